package e2e

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/proofpin/proofpin/e2e/rig"
)

// previewed is a tab that shows a target in the chrome.
type previewed struct {
	t     *testing.T
	page  rig.Review
	frame playwright.FrameLocator

	mutex      sync.Mutex
	complaints []string
}

func previewOf(t *testing.T, target string) *previewed {
	p := &previewed{t: t, page: rig.Visit(t, rig.NewPage(t, rig.Device{}), "about:blank")}
	p.frame = p.page.FrameLocator(`iframe[title="Preview"]`)
	complain := func(text string) {
		p.mutex.Lock()
		defer p.mutex.Unlock()
		p.complaints = append(p.complaints, text)
	}
	p.page.OnPageError(func(err error) { complain(err.Error()) })
	p.page.OnConsole(func(message playwright.ConsoleMessage) {
		// The bridge makes up for the autofocus that Chromium reports as blocked.
		harmless := strings.HasSuffix(message.Location().URL, "/favicon.ico") || strings.HasPrefix(message.Text(), "Blocked autofocusing")
		fromChrome := strings.Contains(message.Location().URL, "/_proofpin/")
		if message.Type() == "error" && !harmless && !fromChrome {
			complain(message.Text())
		}
	})
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(p.errors())
		}
	})
	link := rig.Serve(t, t.TempDir(), target).Link
	rig.Must(p.page.Goto(link, playwright.PageGotoOptions{WaitUntil: playwright.WaitUntilStateDomcontentloaded}))
	return p
}

func (p *previewed) errors() string {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return strings.Join(p.complaints, "\n")
}

func (p *previewed) hadNoErrors() {
	p.t.Helper()
	if p.errors() != "" {
		p.t.Error("the console has errors")
	}
}

func (p *previewed) shows(text string) {
	p.t.Helper()
	rig.Check(p.t, rig.Expect.Locator(p.frame.GetByText(text).First()).ToBeVisible())
}

func (p *previewed) press(text string) {
	p.t.Helper()
	rig.Check(p.t, p.frame.GetByText(text, playwright.FrameLocatorGetByTextOptions{Exact: new(true)}).First().Click())
}

// gives runs the body of an async function in the app's page and compares its result, as text.
func (p *previewed) gives(want, code string) {
	p.t.Helper()
	got, err := p.frame.Locator("html").Evaluate("async () => {"+code+"}", nil)
	if err != nil || fmt.Sprint(got) != want {
		p.t.Errorf("%s\ngot %v, %v; want %s", code, got, err, want)
	}
}

// serveLocally returns the origin of a server, by the name that people use for this machine.
func serveLocally(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return strings.Replace(server.URL, "127.0.0.1", "localhost", 1)
}

func answerHTML(w http.ResponseWriter, body string) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = io.WriteString(w, "<!doctype html>"+body)
}

func replaceInFile(t *testing.T, path, old, replacement string) {
	t.Helper()
	edited := strings.Replace(string(rig.Must(os.ReadFile(path))), old, replacement, 1)
	rig.Check(t, os.WriteFile(path, []byte(edited), 0o644))
}

func (p *previewed) isAt(route string) {
	p.t.Helper()
	rig.Check(p.t, rig.Expect.Locator(p.page.Locator("#address [name=route]")).ToHaveValue(route))
}

// captures picks the heading, and waits for its picture.
func (p *previewed) captures() {
	p.t.Helper()
	p.page.Pick("h1")
	rig.Check(p.t, rig.Expect.Locator(p.page.Locator("#draft [data-picture] img")).ToBeVisible())
}
