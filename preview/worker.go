package preview

import (
	"io"
	"net/http"
)

func isWorkerScript(r *http.Request) bool { return r.Header.Get("Service-Worker") == "script" }

// extendWorker appends what keeps the bridge in the pages that a service worker answers by itself.
// At the end, it moves no line of the app's code and leaves "use strict" first.
func (v *visit) extendWorker(response *http.Response) {
	editPolicies(response.Header, needs{origin: v.origin}.loosen)
	response.Header.Del("Etag")
	response.Header.Del("Last-Modified")
	rewriteBody(response, func(w io.Writer, script io.Reader) error {
		if _, err := io.Copy(w, script); err != nil {
			return err
		}
		_, err := io.WriteString(w, "\n;"+string(assets()[workerScript].content))
		return err
	})
}

// injectForWorker adds the bridge to a page that a service worker took from its cache or made up.
func (s *site) injectForWorker(v *visit) {
	// No form and no other origin can send this header, so nobody can have their HTML shown on this origin.
	if v.r.Method != http.MethodPost || v.r.Header.Get(injectedHeader) == "" || v.navigation || !v.fromOwnPage() {
		http.Error(v.w, http.StatusText(http.StatusForbidden), http.StatusForbidden)
		return
	}
	response := &http.Response{StatusCode: http.StatusOK, Body: v.r.Body, Header: http.Header{}}
	for _, name := range []string{"Content-Type", policyHeader, policyHeader + "-Report-Only"} {
		response.Header[name] = v.r.Header[name]
	}
	_ = http.NewResponseController(v.w).EnableFullDuplex()
	v.addScript(response, bridgeScript, s.content.settings()...)
	v.send(response)
}
