package e2e

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/proofpin/proofpin/e2e/rig"
)

// echoRequest answers with what it was sent, in whatever way it was asked.
func echoRequest(w http.ResponseWriter, r *http.Request) {
	seen := strings.Join(strings.Fields(fmt.Sprintln(
		r.Method, r.RequestURI, r.Header.Get("Cookie"), r.Header.Get("Authorization"), string(rig.Must(io.ReadAll(r.Body))))), " ")
	switch {
	case r.Header.Get("Upgrade") != "":
		if socket, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true}); err == nil {
			_ = socket.Write(r.Context(), websocket.MessageText, []byte(r.Header.Get("Origin")))
			_ = socket.Close(websocket.StatusNormalClosure, "")
		}
	case r.Header.Get("Accept") == "text/event-stream":
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprintf(w, "data: %s\n\n", seen)
	default:
		_, _ = io.WriteString(w, seen)
	}
}

// requestHelpers gives each way to make a request the same shape.
const requestHelpers = `
	const text = async (...args) => (await fetch(...args)).text();
	const first = (source) => new Promise((resolve, reject) => {
		source.onmessage = (event) => { resolve(event.data); source.close(); };
		source.onerror = reject;
	});
	const xhr = (method, url) => new Promise((resolve, reject) => {
		const request = Object.assign(new XMLHttpRequest(), { onload: () => resolve(request.responseText), onerror: reject });
		request.open(method, url);
		request.setRequestHeader("Authorization", "token");
		request.send("body");
	});`

func TestProxyKeepsTheAppsOwnAddressInside(t *testing.T) {
	t.Parallel()
	app := serveLocally(t, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/echo":
			echoRequest(w, r)
		case "/module.js":
			w.Header().Set("Content-Type", "text/javascript")
			_, _ = io.WriteString(w, `document.body.append("Module ran")`)
		case "/redirect":
			http.Redirect(w, r, "http://"+r.Host+"/redirected", http.StatusFound)
		default:
			http.SetCookie(w, &http.Cookie{Name: "id", Value: "1", Domain: "shop.test", Secure: true})
			w.Header().Set("X-Frame-Options", "DENY")
			answerHTML(w, strings.ReplaceAll(`<h1>`+r.Method+` `+r.URL.Path+`</h1>
				<a href="APP/linked">Link</a> <a href="/top" target="_top">Top</a> <a href="/redirect">Redirect</a>
				<form method="post" action="APP/posted"><button>Post</button></form>
				<form method="post" action="APP/submitted"><button type="button" onclick="form.submit()">Submit</button></form>
				<button onclick="location.href = 'APP/assigned'">Assign</button>
				<script type="module" src="APP/module.js"></script>`, "APP", "http://"+r.Host))
		}
	})
	p := previewOf(t, app)
	p.shows("Module ran")
	for control, reached := range map[string]string{
		"Link": "GET /linked", "Top": "GET /top", "Redirect": "GET /redirected",
		"Post": "POST /posted", "Submit": "POST /submitted", "Assign": "GET /assigned",
	} {
		p.press(control)
		p.shows(reached)
		p.isAt(strings.Fields(reached)[1])
	}
	helpers := requestHelpers + fmt.Sprintf("const app = %q;", app)
	p.gives("PUT /echo id=1 a", helpers+`return text(new Request(app + "/echo", { method: "PUT", body: "a" }))`)
	p.gives("GET /echo", helpers+`return text("/echo", { credentials: "omit" })`)
	p.gives("POST /echo id=1 token body", helpers+`return xhr("POST", app + "/echo")`)
	p.gives(app, helpers+`return first(new WebSocket(app.replace("http", "ws") + "/echo"))`)
	p.gives("/pushed", helpers+`history.pushState(null, "", app + "/pushed"); return location.pathname`)
}

func TestProxyReachesAnAPIThatNamesOnlyTheApp(t *testing.T) {
	t.Parallel()
	app := serveLocally(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/strict" {
			w.Header().Set("Content-Security-Policy", "connect-src 'self'")
		}
		http.SetCookie(w, &http.Cookie{Name: "id", Value: "1"})
		answerHTML(w, `<h1>At `+r.URL.Path+`</h1><a href="/strict">Strict</a>`)
	})
	apiFor := func(origin string) string {
		return serveLocally(t, func(w http.ResponseWriter, r *http.Request) {
			if origin == "*" || r.Header.Get("Origin") == origin {
				w.Header().Set("Access-Control-Allow-Origin", origin)
				w.Header().Set("Access-Control-Allow-Credentials", "true")
				w.Header().Set("Access-Control-Allow-Methods", "PUT")
				w.Header().Set("Access-Control-Allow-Headers", "Authorization")
			}
			echoRequest(w, r)
		})
	}
	helpers := requestHelpers + fmt.Sprintf("const api = %q, open = %q, closed = %q;", apiFor(app), apiFor("*"), apiFor("http://other.test"))
	p := previewOf(t, app)
	p.shows("At /")
	p.gives("PUT /items?a=1 id=1 x", helpers+`return text(api + "/items?a=1", { method: "PUT", body: "x", credentials: "include" })`)
	p.gives("GET /items", helpers+`return text(new URL("/items", api))`)
	p.gives("PUT /orders token body", helpers+`return xhr("PUT", api + "/orders")`)
	p.gives("GET /events", helpers+`return first(new EventSource(api + "/events"))`)
	p.gives("GET /events id=1", helpers+`return first(new EventSource(api + "/events", { withCredentials: true }))`)
	p.gives(app, helpers+`return first(new WebSocket(api.replace("http", "ws")))`)
	p.gives("PUT /items token body", helpers+`return xhr("PUT", open + "/items")`)
	p.hadNoErrors()

	// What fails outside the preview fails inside it.
	p.gives("TypeError", helpers+`return text(closed).catch((error) => error.name)`)
	p.press("Strict")
	p.shows("At /strict")
	p.gives("TypeError", helpers+`return text(api + "/items").catch((error) => error.name)`)
}

func TestProxyCapturesUnderStrictPolicies(t *testing.T) {
	t.Parallel()
	const (
		dynamic = "default-src 'none'; script-src 'nonce-app' 'strict-dynamic'; style-src 'self'; require-trusted-types-for 'script'"
		body    = `<link rel="stylesheet" href="/style.css"><h1>Locked down</h1>
			<script nonce="app">window.blocked = []; addEventListener("securitypolicyviolation", (e) => blocked.push(e.effectiveDirective))</script>
			<script>window.ran = true</script><img src="/logo.png" alt="">`
	)
	for name, policy := range map[string]struct{ header, meta string }{
		"header": {header: dynamic + "; frame-ancestors 'none'; trusted-types 'none'"},
		"meta":   {meta: dynamic},
		"both":   {header: "default-src 'none'; script-src 'nonce-app'; style-src 'self'", meta: "script-src 'nonce-app'"},
	} {
		t.Run(name, func(t *testing.T) {
			p := previewOf(t, serveLocally(t, func(w http.ResponseWriter, r *http.Request) {
				if r.URL.Path == "/style.css" {
					w.Header().Set("Content-Type", "text/css")
					_, _ = io.WriteString(w, "h1 { color: teal }")
					return
				}
				w.Header().Set("Content-Security-Policy", policy.header)
				answerHTML(w, `<meta http-equiv="Content-Security-Policy" content="`+policy.meta+`">`+body)
			}))
			p.shows("Locked down")
			p.captures()
			p.gives("undefined true", `return window.ran + " " + blocked.includes("script-src-elem")`)
			p.gives("img-src", `return new Promise((resolve) => {
				addEventListener("securitypolicyviolation", (event) => event.blockedURI.endsWith("own.png") && resolve(event.effectiveDirective));
				new Image().src = "/own.png";
			})`)
		})
	}
}

func TestProxyKeepsTheBridgeInPagesFromAServiceWorker(t *testing.T) {
	t.Parallel()
	app := serveLocally(t, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/worker.js":
			w.Header().Set("Content-Type", "text/javascript")
			_, _ = io.WriteString(w, `
				oninstall = (event) => event.waitUntil(caches.open("app").then((cache) => cache.add("/shell")));
				onfetch = (event) => event.respondWith(caches.match("/shell"));`)
		case "/shell":
			w.Header().Set("X-Frame-Options", "DENY")
			w.Header().Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'")
			answerHTML(w, "<h1>Offline shell</h1>")
		default:
			answerHTML(w, `<h1>Online</h1><script>
				navigator.serviceWorker.register("/worker.js");
				navigator.serviceWorker.ready.then(() => location.assign("/next"));</script>`)
		}
	})
	p := previewOf(t, app)
	p.shows("Offline shell")
	p.isAt("/next")
	rig.Must(p.page.Reload()) // the entrance now passes through the worker too
	p.shows("Offline shell")
	p.captures()
}

func TestProxyReloadsFilesInTenTabsAndKeepsTheScroll(t *testing.T) {
	t.Parallel()
	folder := filepath.Join(t.TempDir(), "my site")
	rig.Check(t, os.MkdirAll(filepath.Join(folder, "css"), 0o755))
	write := func(name, content string) {
		rig.Check(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o644))
	}
	write("index.html", `<!doctype html><link rel="stylesheet" href="css/a.css"><h1>Café</h1><a href="later page.html">Later</a>`)
	write("css/a.css", `html { scroll-behavior: smooth } body { height: 5000px }`)
	p := previewOf(t, folder)
	p.shows("Café")
	p.gives("1200", `scrollTo({ top: 1200, behavior: "instant" }); return scrollY`)

	tabs := []*previewed{p}
	for len(tabs) < 10 {
		page := p.page.NewTab()
		tabs = append(tabs, &previewed{t: t, page: page, frame: page.FrameLocator(`iframe[title="Preview"]`)})
	}
	replaceInFile(t, filepath.Join(folder, "css", "a.css"), "5000px", "4000px")
	for _, tab := range tabs {
		rig.Check(t, rig.Expect.Locator(tab.frame.Locator("body")).ToHaveCSS("height", "4000px"))
	}
	rig.Check(t, rig.Expect.Locator(p.frame.Locator("html")).ToHaveJSProperty("scrollTop", 1200))

	p.press("Later")
	p.shows("There is no file")
	write("later page.html", "<h1>Written later</h1>")
	p.shows("Written later")
}
