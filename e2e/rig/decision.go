package rig

import (
	"encoding/json"
	"html"
	"net/url"
	"regexp"

	"github.com/mxschmitt/playwright-go"
)

// Tune chooses Tune, clicks the left edge of something in the app, and waits for its inspector.
func (r Review) Tune(selector string) {
	r.t.Helper()
	box := r.Box(r.App(selector))
	x, y := box.X+4, box.Y+box.Height/2
	r.Press("Tune")
	nudge := 0.0
	Eventually(r.t, "the candidate has a label", func() bool {
		nudge = 1 - nudge
		Check(r.t, r.Mouse().Move(x+nudge, y))
		return Must(r.App("[data-proofpin-label]").IsVisible())
	})
	Check(r.t, r.Mouse().Click(x, y))
	Check(r.t, r.Button("Save decision").WaitFor())
}

// Bundle finds something in the HTML that an agent proposed.
func (r Review) Bundle(selector string) playwright.Locator {
	return r.FrameLocator("#bundle iframe").FrameLocator("iframe").Locator(selector)
}

// Styled waits until something has a computed style.
func (r Review) Styled(target playwright.Locator, property, value string) {
	r.t.Helper()
	Check(r.t, Expect.Locator(target).ToHaveCSS(property, value))
}

// Draft is the accepted state of a decision.
type Draft struct {
	ID       string
	Revision int
	Values   map[string]string
}

var draftState = regexp.MustCompile(`<data id="draft-[^"]+" value="([^"]+)"`)

// Draft reads the task's newest open decision.
func (c *Client) Draft() (draft Draft) {
	c.t.Helper()
	match := draftState.FindStringSubmatch(c.Page("/tabs/decisions").Body)
	if match == nil {
		c.t.Fatal("the task has no decision")
	}
	Check(c.t, json.Unmarshal([]byte(html.UnescapeString(match[1])), &draft))
	return draft
}

// ControlEdit returns the fields of one numbered edit, as the script sends it.
func ControlEdit(client string, sequence int, control, value string) url.Values {
	edits := []Args{{"client": client, "sequence": sequence, "control": control, "value": value}}
	return url.Values{"edits": {string(Must(json.Marshal(edits)))}}
}
