package preview

import (
	"compress/gzip"
	"compress/zlib"
	"crypto/rand"
	"fmt"
	"html"
	"io"
	"net/http"
	"strings"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/zstd"
)

const (
	policyHeader = "Content-Security-Policy"
	// injectedHeader tells the service worker's addition that a page has the bridge.
	injectedHeader = "Proofpin-Bridge"
	// navigationHeaders are what tells a page with the bridge from the same page fetched as data.
	navigationHeaders = "Sec-Fetch-Mode, Upgrade-Insecure-Requests"
)

// setting is a data attribute of the injected script.
type setting struct{ name, value string }

// upstreamSetting names the app's own origin.
const upstreamSetting = "upstream"

func mediaType(header http.Header) string {
	name, _, _ := strings.Cut(header.Get("Content-Type"), ";")
	return strings.ToLower(strings.TrimSpace(name))
}

func isHTML(header http.Header) bool {
	return mediaType(header) == "text/html" || mediaType(header) == "application/xhtml+xml"
}

// allowFraming lets the chrome and the preview's own pages frame a response, and nobody else.
func (v *visit) allowFraming(header http.Header) {
	header.Del("X-Frame-Options")
	editPolicies(header, func(p policy) policy { return p.without("frame-ancestors") })
	header.Add(policyHeader, "frame-ancestors 'self' "+hostSource(v.chromeOrigin()))
}

// addScript makes one of Proofpin's scripts the first of an HTML response, as it streams.
func (v *visit) addScript(response *http.Response, script string, settings ...setting) {
	header := response.Header
	needs := needs{origin: v.origin, nonce: rand.Text()}
	var tag strings.Builder
	fmt.Fprintf(&tag, `<script src="%s" data-chrome="%s" nonce="%s"`, assetURL(script), html.EscapeString(v.chromeOrigin()), needs.nonce)
	if limits := connectLimits(header); limits != "" {
		settings = append(settings, setting{"connect", limits})
	}
	for _, s := range settings {
		fmt.Fprintf(&tag, ` data-%s="%s"`, s.name, html.EscapeString(s.value))
		if s.name == upstreamSetting {
			needs.upstream = s.value
		}
	}
	editPolicies(header, needs.loosen)
	v.allowFraming(header)
	header.Set(injectedHeader, "1")
	// A 304 would pair the cached tag with a newer policy, or pass this page off as the app's own bytes.
	header.Del("Etag")
	header.Del("Last-Modified")
	page := injection{
		tag:     tag.String() + "></script>",
		charset: charsetOf(header),
		policy:  func(text string) string { return editPolicyList(text, needs.loosen) },
	}
	rewriteBody(response, page.copy)
}

// rewriteBody passes a response's decompressed body through edit. It leaves alone a coding that it does not know.
func rewriteBody(response *http.Response, edit func(io.Writer, io.Reader) error) {
	decode, known := decoders[strings.ToLower(response.Header.Get("Content-Encoding"))]
	if !known {
		return
	}
	for _, name := range []string{"Content-Encoding", "Content-Length", "Accept-Ranges", "Content-Digest", "Repr-Digest"} {
		response.Header.Del(name)
	}
	original := response.Body
	reader, writer := io.Pipe()
	response.Body, response.ContentLength = reader, -1
	go func() {
		defer original.Close()
		plain, err := decode(original)
		if err == nil {
			defer plain.Close()
			err = edit(writer, plain)
		}
		writer.CloseWithError(err)
	}()
}

func undecoded(r io.Reader) (io.ReadCloser, error) { return io.NopCloser(r), nil }

var decoders = map[string]func(io.Reader) (io.ReadCloser, error){
	"":         undecoded,
	"identity": undecoded,
	"deflate":  zlib.NewReader,
	"gzip":     func(r io.Reader) (io.ReadCloser, error) { return gzip.NewReader(r) },
	"br":       func(r io.Reader) (io.ReadCloser, error) { return io.NopCloser(brotli.NewReader(r)), nil },
	"zstd": func(r io.Reader) (io.ReadCloser, error) {
		decoder, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1))
		if err != nil {
			return nil, err
		}
		return decoder.IOReadCloser(), nil
	},
}
