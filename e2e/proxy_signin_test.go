package e2e

import (
	"crypto/rand"
	"html"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/proofpin/proofpin/e2e/rig"
)

// appWithSignIn serves an app that signs in as OAuth does, at a provider on another site that refuses to be framed.
func appWithSignIn(t *testing.T) string {
	provider := strings.Replace(serveLocally(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/widget" {
			answerHTML(w, "<p>A widget from elsewhere</p>")
			return
		}
		w.Header().Set("X-Frame-Options", "DENY")
		answerHTML(w, `<a href="`+html.EscapeString(r.FormValue("return"))+`">Allow</a>`)
	}), "localhost", "127.0.0.1", 1)

	return serveLocally(t, func(w http.ResponseWriter, r *http.Request) {
		start := func() string {
			state := rand.Text()
			http.SetCookie(w, &http.Cookie{Name: "state", Value: state, SameSite: http.SameSiteLaxMode})
			return provider + "/authorize?return=" + url.QueryEscape("http://"+r.Host+"/callback?state="+state)
		}
		switch {
		case r.URL.Path == "/callback":
			if state, err := r.Cookie("state"); err == nil && state.Value == r.FormValue("state") {
				http.SetCookie(w, &http.Cookie{Name: "session", Value: "1", HttpOnly: true})
			}
			http.Redirect(w, r, "/", http.StatusFound)
		case len(r.CookiesNamed("session")) > 0:
			answerHTML(w, "<h1>Signed in at "+r.URL.Path+"</h1>")
		case r.URL.Path == "/account":
			http.Redirect(w, r, start(), http.StatusFound)
		case r.URL.Path == "/guarded":
			answerHTML(w, `<script>location = "`+start()+`"</script>`)
		case r.URL.Path == "/widget":
			http.Redirect(w, r, provider+"/widget", http.StatusFound)
		case r.URL.Path == "/":
			answerHTML(w, `<a href="`+start()+`">By link</a> <form method="post" action="/account"><button>By form</button></form>
				<iframe src="/widget"></iframe>`)
		}
	})
}

func TestProxySignInFinishesInATab(t *testing.T) {
	t.Parallel()
	app := appWithSignIn(t)
	for _, way := range [][2]string{{"/account"}, {"/guarded"}, {"/", "By link"}, {"/", "By form"}} {
		route, control := way[0], way[1]
		t.Run(control+route, func(t *testing.T) {
			p := previewOf(t, app+route)
			if control != "" {
				rig.Check(t, rig.Expect.Locator(p.frame.FrameLocator("iframe").GetByText("A widget from elsewhere")).ToBeVisible())
				p.press(control)
			}
			tab, err := p.page.Context().ExpectPage(func() error { return p.page.GetByText("Continue in a new tab").Click() })
			rig.Check(t, err)
			rig.Check(t, tab.GetByText("Allow", playwright.PageGetByTextOptions{Exact: new(true)}).Click())
			rig.Check(t, rig.Expect.Locator(tab.GetByText("Signed in")).ToBeVisible())
			rig.Check(t, tab.Close())

			// To Playwright every tab has the focus all the time, so none is told that it came back.
			rig.Must(p.page.Evaluate(`dispatchEvent(new Event("focus"))`))
			p.shows("Signed in at " + route)
			rig.Check(t, rig.Expect.Locator(p.page.Locator("#lost")).ToBeHidden())
		})
	}
}
