package preview

import (
	"bufio"
	"io"
	"net/http"
	"strings"
)

// answerWriter passes on an app's answer with nothing added and nothing held back.
type answerWriter struct{ http.ResponseWriter }

func (w answerWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w answerWriter) WriteHeader(status int) {
	if status < http.StatusOK {
		w.Header().Del("Set-Cookie") // early answers are not adapted
	} else if _, typed := w.Header()["Content-Type"]; !typed {
		w.Header()["Content-Type"] = nil // or net/http would guess one
	}
	w.ResponseWriter.WriteHeader(status)
}

// Write flushes, which ReverseProxy does only for answers of unknown length.
func (w answerWriter) Write(p []byte) (int, error) {
	n, err := w.ResponseWriter.Write(p)
	if flusher, ok := w.ResponseWriter.(http.Flusher); ok {
		flusher.Flush()
	}
	return n, err
}

// sniffType names the type of an untyped answer that a browser would take for HTML.
func sniffType(response *http.Response) {
	if response.Header.Get("Content-Type") != "" || response.Header.Get("X-Content-Type-Options") != "" {
		return
	}
	body := bufio.NewReader(response.Body)
	response.Body = struct {
		io.Reader
		io.Closer
	}{body, response.Body}
	_, _ = body.Peek(1)
	if start, _ := body.Peek(body.Buffered()); strings.HasPrefix(http.DetectContentType(start), "text/html") {
		response.Header.Set("Content-Type", "text/html")
	}
}
