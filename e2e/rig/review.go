package rig

import (
	"regexp"
	"testing"

	"github.com/mxschmitt/playwright-go"
)

// Review is a tab on Proofpin. It finds things as people do, by role and name.
type Review struct {
	t testing.TB
	playwright.Page
}

// Open signs a new browser in, and shows the page that the link leads to.
func (p *Proofpin) Open(device Device) Review {
	p.t.Helper()
	return Visit(p.t, NewPage(p.t, device), p.Link)
}

// Visit shows an address in a tab.
func Visit(t testing.TB, page playwright.Page, address string) Review {
	t.Helper()
	_, err := page.Goto(address)
	Check(t, err)
	return Review{t: t, Page: page}
}

// NewTab opens the same page in another tab of the same browser.
func (r Review) NewTab() Review {
	r.t.Helper()
	return Visit(r.t, Must(r.Context().NewPage()), r.URL())
}

// Role finds what has a role and exactly that accessible name.
func (r Review) Role(role playwright.AriaRole, name string) playwright.Locator {
	return r.GetByRole(role, playwright.PageGetByRoleOptions{Name: name, Exact: new(true)})
}

// Button finds a button by its name.
func (r Review) Button(name string) playwright.Locator { return r.Role("button", name) }

// Field finds a text field by its name.
func (r Review) Field(name string) playwright.Locator { return r.Role("textbox", name) }

// Pending finds the cards of the pending notes.
func (r Review) Pending() playwright.Locator {
	return r.Role("list", "Pending notes").Locator(":scope > li")
}

// App finds something in the previewed page.
func (r Review) App(selector string) playwright.Locator {
	return r.FrameLocator("iframe[title=Preview]").Locator(selector)
}

// Frame returns the previewed page, to run scripts in.
func (r Review) Frame() playwright.Frame {
	return Must(Must(r.EvaluateHandle(`document.querySelector("iframe[title=Preview]")`)).AsElement().ContentFrame())
}

// Press clicks a button.
func (r Review) Press(name string) {
	r.t.Helper()
	Check(r.t, r.Button(name).Click())
}

// Keys presses keys, one after another.
func (r Review) Keys(keys ...string) {
	r.t.Helper()
	for _, key := range keys {
		Check(r.t, r.Keyboard().Press(key))
	}
}

// Sees waits until text is on show.
func (r Review) Sees(text string) {
	r.t.Helper()
	Check(r.t, Expect.Locator(r.GetByText(text).Locator("visible=true").First()).ToBeVisible())
}

// Box returns where something is in the tab, once it is on show.
func (r Review) Box(target playwright.Locator) playwright.Rect {
	r.t.Helper()
	Check(r.t, target.ScrollIntoViewIfNeeded())
	return *Must(target.BoundingBox())
}

// Pick chooses Element, and clicks something in the app.
func (r Review) Pick(selector string) {
	r.t.Helper()
	box := r.Box(r.App(selector))
	x, y := box.X+box.Width/2, box.Y+box.Height/2
	r.Press("Element")
	// The page loads its picker on demand. The label shows that it is there.
	nudge := 0.0
	Eventually(r.t, "the candidate has a label", func() bool {
		nudge = 1 - nudge
		Check(r.t, r.Mouse().Move(x+nudge, y))
		return Must(r.App("[data-proofpin-label]").IsVisible())
	})
	Check(r.t, r.Mouse().Click(x, y))
	Check(r.t, Expect.Locator(r.Field("Comment")).ToBeFocused())
}

// Save types a comment into the open draft, and saves it.
func (r Review) Save(comment string) {
	r.t.Helper()
	draft := r.Role("form", "New note")
	Check(r.t, draft.GetByRole("textbox").Fill(comment))
	Check(r.t, draft.GetByRole("button", playwright.LocatorGetByRoleOptions{Name: "Save"}).Click())
	Check(r.t, Expect.Locator(draft).ToBeHidden())
	Check(r.t, Expect.Locator(r.Locator("#pending")).ToContainText(comment))
}

// Note picks an element of the app, and saves a comment on it.
func (r Review) Note(selector, comment string) {
	r.t.Helper()
	r.Pick(selector)
	r.Save(comment)
}

// Send sends the pending notes with a typed message, which may be empty.
func (r Review) Send(text string) {
	r.t.Helper()
	Check(r.t, r.Field("Message").Fill(text))
	r.Press("Send")
	Check(r.t, Expect.Locator(r.Field("Message")).ToBeEmpty())
	Check(r.t, Expect.Locator(r.Pending()).ToHaveCount(0))
}

// Count waits until a locator finds that many.
func (r Review) Count(target playwright.Locator, count int) {
	r.t.Helper()
	Check(r.t, Expect.Locator(target).ToHaveCount(count))
}

// Holds waits until a field has a value.
func (r Review) Holds(field playwright.Locator, value string) {
	r.t.Helper()
	Check(r.t, Expect.Locator(field).ToHaveValue(value))
}

// Focused waits until something has the focus.
func (r Review) Focused(target playwright.Locator) {
	r.t.Helper()
	Check(r.t, Expect.Locator(target).ToBeFocused())
}

// Refresh reloads the tab.
func (r Review) Refresh() {
	r.t.Helper()
	_, err := r.Reload()
	Check(r.t, err)
}

// AwaitPicker returns once the page has the mode that was just chosen. It then holds input until its picker has loaded.
func (r Review) AwaitPicker() {
	r.t.Helper()
	Check(r.t, Expect.Locator(r.Locator("#hint")).ToContainText(regexp.MustCompile(`Click|Select|Drag|Tap`)))
	Must(r.Frame().Evaluate("new Promise(requestAnimationFrame)"))
}
