package preview

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"maps"
	"net/http"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// maxBundleScripts keeps the policy within what browsers and proxies take as a header. Later scripts do not run.
const maxBundleScripts = 500

// confineBundle lets a page run the scripts that are written in it, in an opaque origin and with no network.
func confineBundle(header http.Header, page []byte, publicOrigin string) {
	policy := "sandbox allow-scripts; default-src 'none'; script-src 'unsafe-hashes' " + strings.Join(scriptHashes(page), " ") +
		"; style-src 'unsafe-inline'; img-src data: blob:; media-src data: blob:; font-src data:; worker-src 'none'" +
		"; form-action 'none'; base-uri 'none'"
	if publicOrigin != "" {
		policy += "; frame-ancestors " + publicOrigin
	}
	header.Set(policyHeader, policy)
	// A hash also admits a script from any address whose integrity attribute names it. A second policy shuts that out.
	header.Add(policyHeader, "script-src 'unsafe-inline'")
	// These cover what no policy does: preconnects, name lookups and WebRTC.
	header.Set("Connection-Allowlist", "()")
	header.Set("X-DNS-Prefetch-Control", "off")
}

// scriptHashes returns a source expression for each script element and event handler attribute.
func scriptHashes(page []byte) []string {
	hashes := map[string]bool{}
	add := func(script string) {
		if sum := sha256.Sum256([]byte(script)); len(hashes) < maxBundleScripts {
			hashes["'sha256-"+base64.StdEncoding.EncodeToString(sum[:])+"'"] = true
		}
	}
	tokens := html.NewTokenizer(bytes.NewReader(page))
	for inScript := false; tokens.Next() != html.ErrorToken; {
		token := tokens.Token()
		if inScript && token.Type == html.TextToken {
			add(token.Data)
		}
		inScript = token.Type == html.StartTagToken && token.Data == "script"
		for _, attribute := range token.Attr {
			if strings.HasPrefix(attribute.Key, "on") {
				add(attribute.Val)
			}
		}
	}
	return slices.Sorted(maps.Keys(hashes))
}
