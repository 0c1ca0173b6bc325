package preview

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
)

func relayed(route, api string) string { return route + relayParameter + url.QueryEscape(api) }

func (f *fixture) relays(address string) string {
	return f.get(relaysPath + "?method=GET&url=" + url.QueryEscape(address)).body
}

func TestAnAPIThatNamesTheAppIsRelayed(t *testing.T) {
	f := openApp(t, page(document))
	app := f.source.Location
	api := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Origin") == app && r.URL.Path != "/private" {
			w.Header().Set(allowOrigin, app)
			w.Header().Set("Access-Control-Allow-Methods", "PUT")
			w.Header().Set("Access-Control-Allow-Credentials", fmt.Sprint(r.URL.Path == "/me"))
		}
		if r.Method != http.MethodOptions && r.URL.Path == "/old" {
			http.Redirect(w, r, "/me?a", http.StatusFound)
		}
		fmt.Fprint(w, r.Method, " ", r.RequestURI, " ", r.Header.Get("Cookie"))
	})
	cookies := []string{"Cookie", pass + "; id=1"}
	equal(t, f.relays(api+"/me"), "yes")
	equal(t, f.do(http.MethodPut, relayed("/me?a=b&", api), "x", cookies...).body, "PUT /me?a=b id=1")
	equal(t, f.get(relayed("/public?", api), cookies...).body, "GET /public ")
	equal(t, f.get(relayed("/old?", api)).header.Get("Location"), f.origin+relayed("/me?a&", api))

	equal(t, f.get(relayed("/private?", api)).status, http.StatusForbidden)
	equal(t, f.do(http.MethodDelete, relayed("/me?", api), "").status, http.StatusForbidden)
	for _, foreign := range [][]string{navigate, {"Origin", "http://evil.test"}, {"Sec-Fetch-Site", "same-site"}} {
		equal(t, f.get(relayed("/me?", api), foreign...).status, http.StatusForbidden)
	}
}

func TestOtherServicesGetOnlyAPreflight(t *testing.T) {
	f := openApp(t, page(document))
	for name, allowed := range map[string]func(origin string) string{
		"no CORS":        func(string) string { return "" },
		"another origin": func(string) string { return "http://other.test" },
		"any origin":     func(string) string { return "*" },
		"each origin":    func(origin string) string { return origin },
	} {
		service := serve(t, func(w http.ResponseWriter, r *http.Request) {
			if r.Method != http.MethodOptions {
				t.Errorf("%s: got %s", name, r.Method)
			}
			w.Header().Set(allowOrigin, allowed(r.Header.Get("Origin")))
		})
		equal(t, f.relays(service), "no")
		equal(t, f.get(relayed("/?", service)).status, http.StatusForbidden)
	}
}

func TestTheChromeAndOtherHostsAreNeverAsked(t *testing.T) {
	f := openApp(t, page(document))
	chrome := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("the relay sent a request") })
	f.config.ChromePort = portOf(must(url.Parse(chrome)))
	padded := strings.Replace(chrome, "127.0.0.1:", "127.0.0.1:0", 1)
	for _, address := range []string{chrome, padded, f.origin, "file:///", "%"} {
		equal(t, f.relays(address), "no")
		equal(t, f.get(relayed("/?", address)).status, http.StatusForbidden)
	}
	app := f.site("source").content.(*upstream).current.Load()
	equal(t, app.relay.reaches(&url.URL{Scheme: "http", Host: "elsewhere.test"}), false)
}
