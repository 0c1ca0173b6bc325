package preview

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/zstd"
)

const document = "<!doctype html><html><head><title>App</title></head><body>Hello</body></html>"

var injectedTag = regexp.MustCompile(`<script src="/__proofpin/[^>]*></script>`)

// marked shortens the injected tag to a bar.
func marked(body string) string { return injectedTag.ReplaceAllString(body, "|") }

func page(body string, pairs ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		for i := 0; i < len(pairs); i += 2 {
			w.Header().Add(pairs[i], pairs[i+1])
		}
		http.ServeContent(w, r, "", time.Unix(1e9, 0), strings.NewReader(body))
	}
}

func flush(w http.ResponseWriter, text string) {
	_, _ = io.WriteString(w, text)
	w.(http.Flusher).Flush()
}

func TestTheAppSeesItsOwnOriginAndOnlyItsOwnCookies(t *testing.T) {
	f := openApp(t, func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintln(w, r.Host, r.RequestURI)
		_ = r.Header.Write(w)
	})
	app := f.source.Location
	seen := f.get("/a%2Fb//c?x=1;y=%zz", "Origin", f.origin, "Referer", f.origin+"/from?q",
		"Cookie", `proofpin_session=s; json={"a": 1}; `+pass+"; __plain__Host-id=7").body
	contains(t, seen, strings.TrimPrefix(app, "http://")+" /a%2Fb//c?x=1;y=%zz\n")
	contains(t, seen, "Origin: "+app+"\r\n")
	contains(t, seen, "Referer: "+app+"/from?q\r\n")
	contains(t, seen, "Cookie: json={\"a\": 1}; __Host-id=7\r\n")
	equal(t, strings.Contains(strings.ToLower(seen+f.get("/", "Cookie", pass+"; a=b", omitHeader, "1").body), "proofpin"), false)

	for _, foreign := range []string{"http://evil.test", "null", f.origin + "0", "http://127.0.0.1:7420"} {
		seen := f.do(http.MethodPost, "/", "x", "Origin", foreign, "Referer", foreign+"/").body
		contains(t, seen, "Origin: "+foreign+"\r\n")
		contains(t, seen, "Referer: "+foreign+"/\r\n")
	}
}

func TestCookiesStickToThePreview(t *testing.T) {
	f := openApp(t, func(w http.ResponseWriter, r *http.Request) { w.Header().Set("Set-Cookie", r.Header.Get("Set")) })
	for _, c := range []struct{ host, set, want string }{
		{"127.0.0.1", "a=1; Domain=shop.test; Path=/x; Secure; SameSite=None; HttpOnly", "a=1; Path=/x; HttpOnly"},
		{"127.0.0.1", "__Host-a=1; Secure; Path=/", "__Host-a=1; Secure; Path=/"},
		{"phone.test", "__Host-a=1; Secure; Path=/", "__plain__Host-a=1; Path=/"},
		{"127.0.0.1", "proofpin_session=mine; Path=/_proofpin/", ""},
		{"127.0.0.1", "= proofpin_pass=mine", ""},
	} {
		equal(t, f.get("/", "Host", c.host, "Set", c.set).header.Get("Set-Cookie"), c.want)
	}
	cleared := openApp(t, page("", "Clear-Site-Data", `"*"`)).get("/", "Cookie", pass+"; id=1").header
	equal(t, cleared.Get("Clear-Site-Data"), `"cache", "storage"`)
	equal(t, strings.Join(cleared["Set-Cookie"], ","), "id=; Path=/; Max-Age=0")
}

func TestCompressedPages(t *testing.T) {
	for coding, compress := range map[string]func(io.Writer) io.WriteCloser{
		"gzip":    func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) },
		"deflate": func(w io.Writer) io.WriteCloser { return zlib.NewWriter(w) },
		"br":      func(w io.Writer) io.WriteCloser { return brotli.NewWriter(w) },
		"zstd":    func(w io.Writer) io.WriteCloser { return must(zstd.NewWriter(w)) },
	} {
		var packed bytes.Buffer
		writer := compress(&packed)
		must(io.WriteString(writer, document))
		equal(t, writer.Close(), nil)
		f := openApp(t, page(packed.String(), "Content-Encoding", coding))
		shown := f.get("/", navigate...)
		equal(t, marked(shown.body), strings.Replace(document, "<title>", "|<title>", 1))
		equal(t, shown.header.Get("Content-Encoding"), "")
		equal(t, f.get("/").body, packed.String())
	}
}

func TestOnlyNavigationsGetTheBridge(t *testing.T) {
	f := openApp(t, page(document, "Etag", `"1"`))
	data := f.get("/", "Sec-Fetch-Mode", "cors", "Accept", "text/html")
	equal(t, data.body, document)
	equal(t, data.header.Get("Vary"), navigationHeaders)
	equal(t, f.get("/", "Accept", "text/html, application/xhtml+xml").body, document)
	equal(t, f.get("/", "If-None-Match", data.header.Get("Etag")).status, http.StatusNotModified)
	equal(t, f.get("/", "Range", "bytes=2-8").body, "doctype")

	// A phone on plain HTTP, which has the page cached as data.
	shown := f.get("/", "Upgrade-Insecure-Requests", "1", "If-None-Match", `"1"`)
	contains(t, shown.body, bridgeStart)
	equal(t, shown.header.Get("Etag")+shown.header.Get("Last-Modified"), "")

	equal(t, openApp(t, page(document, "Content-Disposition", "attachment")).get("/", navigate...).body, document)
	untyped := openApp(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header()["Content-Type"] = nil
		flush(w, document)
	})
	contains(t, untyped.get("/", navigate...).body, bridgeStart)
	equal(t, untyped.get("/").header.Get("Content-Type"), "")
}

func TestPagesStream(t *testing.T) {
	parts := []string{"<!doctype html>", "<head><script>let a", " = 1</script>", "Loading", "<p>done"}
	next := make(chan struct{}, len(parts))
	f := openApp(t, func(w http.ResponseWriter, _ *http.Request) {
		for _, part := range parts {
			flush(w, part)
			<-next
		}
	})
	_, body := f.stream(http.MethodGet, "/", nil, navigate...) //nolint:bodyclose // closed with the test
	var got []byte
	for _, part := range parts {
		for !bytes.HasSuffix(got, []byte(strings.TrimPrefix(part, "<head>"))) {
			got = append(got, must(body.ReadByte()))
		}
		next <- struct{}{}
	}
	equal(t, marked(string(got)), "<!doctype html><head>|<script>let a = 1</script>Loading<p>done")
}

func TestUploadsStream(t *testing.T) {
	f := openApp(t, func(w http.ResponseWriter, r *http.Request) {
		_ = http.NewResponseController(w).EnableFullDuplex()
		flush(w, string(must(io.ReadAll(io.LimitReader(r.Body, 6)))))
		fmt.Fprint(w, must(io.Copy(io.Discard, r.Body)))
	})
	upload, sender := io.Pipe()
	go func() { _, _ = io.WriteString(sender, "first\n") }()
	_, body := f.stream(http.MethodPost, "/", upload) //nolint:bodyclose // closed with the test
	equal(t, must(body.ReadString('\n')), "first\n")
	must(sender.Write(make([]byte, 8<<20)))
	equal(t, sender.Close(), nil)
	equal(t, string(must(io.ReadAll(body))), "8388608")
}

func TestRedirects(t *testing.T) {
	f := openApp(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Location", r.Header.Get("To"))
		w.Header().Set("Refresh", "0; url="+r.Header.Get("To"))
		w.Header().Set("Set-Cookie", "state=1")
		w.WriteHeader(http.StatusFound)
	})
	app := f.source.Location
	signIn := "https://id.test/?back=" + app + "/done"
	for to, want := range map[string]string{
		app + "/a?b#c": f.origin + "/a?b#c",
		strings.Replace(app, "127.0.0.1", "LOCALHOST", 1): f.origin,
		strings.TrimPrefix(app, "http:") + "/a":           f.origin + "/a",
		"../a":                                            "../a",
		app + "0/":                                        app + "0/",
		signIn:                                            signIn,
	} {
		moved := f.get("/", append(navigate, "Sec-Fetch-Dest", "document", "To", to)...).header
		equal(t, moved.Get("Location"), want)
		equal(t, moved.Get("Refresh"), "0; url="+want)
	}

	stopped := f.get("/", append(navigate, "Sec-Fetch-Dest", "iframe", "To", signIn)...)
	equal(t, stopped.header.Get("Location"), "")
	equal(t, stopped.header.Get("Set-Cookie"), "state=1")
	contains(t, stopped.body, "preview_left")
	contains(t, stopped.body, `data-url="`+signIn+`"`)

	contains(t, f.get(leavePath+"?url=https://id.test/%22", navigate...).body, `data-url="https://id.test/&#34;"`)
	equal(t, f.get(leavePath+"?url=javascript:go()", navigate...).status, http.StatusForbidden)
	equal(t, f.get(leavePath+"?url=https://id.test/", "Sec-Fetch-Site", "cross-site").status, http.StatusForbidden)
}

func TestAnEmptyErrorIsExplained(t *testing.T) {
	f := openApp(t, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNotFound) })
	shown := f.get("/", navigate...)
	equal(t, shown.status, http.StatusNotFound)
	contains(t, marked(shown.body), "|<p>preview_status")
	equal(t, f.get("/").body, "")
}

func TestServiceWorkers(t *testing.T) {
	f := openApp(t, page(`"use strict" // app`))
	equal(t, f.get("/sw.js", "Service-Worker", "script").body, "\"use strict\" // app\n;"+string(assets()[workerScript].content))

	asked := []string{"Content-Type", "text/html", injectedHeader, "1"}
	equal(t, marked(f.do(http.MethodPost, injectPath, "<p>cached", asked...).body), "|<p>cached")
	for _, forged := range [][]string{asked[:2], append(navigate, asked...), append([]string{"Origin", "http://evil.test"}, asked...)} {
		equal(t, f.do(http.MethodPost, injectPath, "<p>forged", forged...).status, http.StatusForbidden)
	}
}
