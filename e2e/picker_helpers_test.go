package e2e

import (
	"encoding/json"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/proofpin/proofpin/e2e/rig"
)

// picking is a tab on the built binary that also keeps what the page tells the chrome.
type picking struct {
	rig.Review
	t *testing.T
}

type pickedAnchor struct {
	Bounds   playwright.Rect
	Elements []struct {
		Selector, Role, Name, Component, File string
		Line                                  int
		Styles                                map[string]string
	}
	Text struct{ Quote, Prefix, Suffix string }
	JSON string
}

func startPicking(t *testing.T, device rig.Device, folder, target string) picking {
	t.Helper()
	p := picking{rig.Serve(t, folder, target).Open(device), t}
	rig.Must(p.Evaluate(`window.told = {}; addEventListener("message", ({data}) => { told[data.type] = data.body })`))
	return p
}

func pickWidgets(t *testing.T, device rig.Device) picking {
	t.Helper()
	t.Parallel()
	p := startPicking(t, device, rig.Repo("e2e", "apps", "widgets"), "index.html")
	p.shows("#shadowed")
	return p
}

func (p picking) shows(selector string) {
	p.t.Helper()
	rig.Check(p.t, rig.Expect.Locator(p.App(selector).First()).ToBeVisible())
}

func (p picking) lacks(selector string) {
	p.t.Helper()
	rig.Check(p.t, rig.Expect.Locator(p.App(selector)).ToHaveCount(0))
}

// until waits for a condition inside the page. Polling from here works under the page's CSP.
func (p picking) until(condition string) {
	p.t.Helper()
	rig.Eventually(p.t, condition, func() bool { return p.run(condition) == true })
}

func (p picking) run(script string) any { return rig.Must(p.Frame().Evaluate(script)) }

// start presses the key of a mode inside the page.
func (p picking) start(key string) {
	p.t.Helper()
	rig.Check(p.t, p.Locator("iframe[title=Preview]").Focus())
	p.until("document.hasFocus()")
	p.Keys("Alt+" + key)
	p.until("document.adoptedStyleSheets.length === 1")
}

func (p picking) middle(target playwright.Locator) (x, y float64) {
	box := rig.Must(target.BoundingBox())
	return box.X + box.Width/2, box.Y + box.Height/2
}

func (p picking) click(selector string) {
	rig.Check(p.t, p.Mouse().Click(p.middle(p.App(selector))))
}

func (p picking) labelled(label string) {
	p.t.Helper()
	rig.Check(p.t, rig.Expect.Locator(p.App("[data-proofpin-label]")).ToHaveText(label))
}

// picked waits for the draft and its picture, and returns the anchor.
func (p picking) picked() (anchor pickedAnchor) {
	p.t.Helper()
	rig.Eventually(p.t, "the pick has a picture", func() bool {
		return rig.Must(p.Evaluate(`!!told.picture?.png && told.picture.pick === told.picked?.pick`)) == true
	})
	rig.Check(p.t, rig.Expect.Locator(p.Field("Comment")).ToBeFocused())
	anchor.JSON = rig.Must(p.Evaluate(`() => { told.picture = null; return JSON.stringify(told.picked.anchor) }`)).(string)
	rig.Check(p.t, json.Unmarshal([]byte(anchor.JSON), &anchor))
	return anchor
}

func (p picking) cancel() {
	p.t.Helper()
	p.Keys("Escape")
	p.until("document.adoptedStyleSheets.length === 0")
}

func (p picking) want(got, want any) {
	p.t.Helper()
	if got != want {
		p.t.Errorf("got %#v, want %#v", got, want)
	}
}
