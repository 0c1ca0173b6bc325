package preview

import (
	"net/http"
	"slices"
	"strings"
)

const (
	ownCookiePrefix = "proofpin_"
	// disguise hides the prefixes __Host- and __Secure- from a browser that would refuse them over plain HTTP.
	disguise = "__plain"
)

// isOwnCookie also catches "=proofpin_x=1", a nameless cookie that browsers send back as "proofpin_x=1".
func isOwnCookie(pair string) bool {
	return strings.HasPrefix(strings.TrimLeft(pair, "= \t"), ownCookiePrefix)
}

// appCookies returns the pairs of a request that are not Proofpin's, byte for byte.
func appCookies(header http.Header) []string {
	var pairs []string
	for _, line := range header["Cookie"] {
		for pair := range strings.SplitSeq(line, ";") {
			if pair = strings.TrimSpace(pair); pair != "" && !isOwnCookie(pair) {
				pairs = append(pairs, pair)
			}
		}
	}
	return pairs
}

func keepAppCookies(header http.Header) {
	pairs := appCookies(header)
	header.Del("Cookie")
	for i, pair := range pairs {
		if plain := strings.TrimPrefix(pair, disguise); needsSecure(plain) {
			pairs[i] = plain
		}
	}
	if len(pairs) > 0 {
		header.Set("Cookie", strings.Join(pairs, "; "))
	}
}

func needsSecure(pair string) bool {
	pair = strings.ToLower(pair)
	return strings.HasPrefix(pair, "__host-") || strings.HasPrefix(pair, "__secure-")
}

// adoptCookies makes the cookies that the app sets stick to the preview's origin.
func (v *visit) adoptCookies(header http.Header) {
	lines := header["Set-Cookie"]
	header.Del("Set-Cookie")
	for _, line := range lines {
		if !isOwnCookie(line) {
			header.Add("Set-Cookie", v.adoptCookie(line))
		}
	}
	v.spareOwnCookies(header)
}

func (v *visit) adoptCookie(line string) string {
	parts := strings.Split(line, ";")
	secure := v.encrypted() || needsSecure(line) && isLoopback(v.hostname)
	if needsSecure(line) && !secure {
		parts[0] = disguise + parts[0]
	}
	attributes := slices.DeleteFunc(parts[1:], func(attribute string) bool {
		attribute = strings.ToLower(strings.Join(strings.Fields(attribute), ""))
		name, _, _ := strings.Cut(attribute, "=")
		return name == "domain" || !secure && (name == "secure" || name == "partitioned" || attribute == "samesite=none")
	})
	return strings.Join(parts[:1+len(attributes)], ";")
}

// spareOwnCookies turns an app's request to clear all cookies, which would sign out of Proofpin, into clearing its own.
func (v *visit) spareOwnCookies(header http.Header) {
	const name = "Clear-Site-Data"
	if header[name] == nil {
		return
	}
	kinds := strings.ReplaceAll(strings.Join(header[name], ","), `"*"`, `"cache","cookies","storage"`)
	if !strings.Contains(kinds, `"cookies"`) {
		return
	}
	header.Set(name, strings.Join(strings.FieldsFunc(strings.ReplaceAll(kinds, `"cookies"`, ""), func(r rune) bool {
		return r == ',' || r == ' '
	}), ", "))
	for _, pair := range appCookies(v.r.Header) {
		cookie, _, _ := strings.Cut(pair, "=")
		header.Add("Set-Cookie", v.adoptCookie(cookie+"=; Path=/; Max-Age=0; Secure"))
	}
}
