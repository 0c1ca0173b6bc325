package e2e

import (
	"database/sql"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/mxschmitt/playwright-go"
	_ "modernc.org/sqlite"

	"github.com/proofpin/proofpin/e2e/rig"
)

// tuningTeam opens the task for two editors and a viewer, who is on a phone.
func tuningTeam(proofpin *rig.Proofpin) (first, second, viewer rig.Review) {
	return proofpin.Open(rig.Device{}), proofpin.Invite("editor", "Second editor").Open(rig.Device{}), proofpin.Invite("viewer", "Viewer").Open(rig.Phone())
}

func showDecisions(t *testing.T, page rig.Review) {
	t.Helper()
	if opener := page.Locator("[data-drawer=open]"); rig.Must(opener.IsVisible()) {
		rig.Check(t, opener.Click())
	}
	rig.Check(t, page.Role("link", "Decisions").Click())
}

func slide(t *testing.T, page rig.Review, name, value string) {
	t.Helper()
	rig.Check(t, page.Role("slider", name).Fill(value))
}

func choose(t *testing.T, page rig.Review, name, value string) {
	t.Helper()
	_, err := page.Role("combobox", name).SelectOption(playwright.SelectOptionValues{Values: &[]string{value}})
	rig.Check(t, err)
}

func TestTuningAViteAppTogether(t *testing.T) {
	t.Parallel()
	folder, port := rig.CopyApp(t, "shop"), rig.FreePort()
	rig.Vite(t, folder, port)
	proofpin := rig.Serve(t, folder, strconv.Itoa(port))
	first, second, viewer := tuningTeam(proofpin)
	const card = ".products > :nth-child(2)"
	everyoneSees := func(property, value string) {
		t.Helper()
		for _, page := range []rig.Review{first, second, viewer} {
			page.Styled(page.App(card), property, value)
		}
	}
	const traces = `document.adoptedStyleSheets.length + document.querySelector("main").outerHTML`
	rig.Check(t, second.App(card).WaitFor())
	untouched := rig.Must(second.Frame().Evaluate(traces))

	// The controls start from the computed values and their tokens, and change one element for everyone.
	first.Tune(card)
	first.Holds(first.Role("slider", "Padding"), "16")
	first.Holds(first.Role("combobox", "Padding token"), "--gap")
	first.Holds(first.Field("Background"), "#ffffff")
	slide(t, first, "Padding", "24")
	everyoneSees("padding-top", "24px")
	second.Styled(second.App(".products > :first-child"), "padding-top", "16px")

	// Unfinished colour text survives edits to other controls, and to its own.
	showDecisions(t, second)
	rig.Check(t, second.Field("Background").Fill("#ff"))
	choose(t, first, "Background token", "--brand")
	slide(t, first, "Radius", "20")
	everyoneSees("background-color", "rgb(31, 111, 84)")
	second.Holds(second.Role("slider", "Radius"), "20")
	second.Holds(second.Field("Background"), "#ff")
	rig.Check(t, second.Field("Background").PressSequentially("eedd"))
	everyoneSees("background-color", "rgb(255, 238, 221)")

	// A hot reload that replaces the element keeps the values.
	rewrite(t, filepath.Join(folder, "src", "App.jsx"), `<article className="product">`, `<article key="new" className="product fresh">`)
	rig.Check(t, first.App(card+".fresh").WaitFor())
	everyoneSees("padding-top", "24px")
	rewrite(t, filepath.Join(folder, "src", "App.jsx"), `className="product fresh"`, `className="product"`)
	second.Count(second.App(".fresh"), 0)
	second.Refresh()
	everyoneSees("padding-top", "24px")

	// Show current is each person's own: held by pointer, Space or touch, or toggled.
	peek := first.Button("Show current")
	for _, gesture := range [][2]func() error{
		{func() error { rig.Check(t, peek.Hover()); return first.Mouse().Down() }, func() error { return first.Mouse().Up() }},
		{func() error { return first.Keyboard().Down("Space") }, func() error { return first.Keyboard().Up("Space") }},
		{func() error { return peek.DispatchEvent("click", nil) }, func() error { return peek.Blur() }},
	} {
		rig.Check(t, gesture[0]())
		first.Styled(first.App(card), "padding-top", "16px")
		second.Styled(second.App(card), "padding-top", "24px")
		rig.Check(t, gesture[1]())
		first.Styled(first.App(card), "padding-top", "24px")
	}
	showDecisions(t, viewer)
	viewer.Holds(viewer.Role("slider", "Padding"), "24")
	rig.Check(t, rig.Expect.Locator(viewer.Role("slider", "Padding")).ToBeDisabled())
	viewer.Count(viewer.Locator(".decision footer button"), 1)
	rig.Check(t, rig.Expect.Locator(viewer.App(card)).ToBeInViewport())
	button, preview := viewer.Box(viewer.Button("Show current")), viewer.Box(viewer.Locator("#preview"))
	if inspector := viewer.Box(viewer.Locator("#panel")); preview.Height < 200 || inspector.Y < preview.Y+preview.Height-1 {
		t.Errorf("on a phone the inspector at %v covers the app at %v", inspector, preview)
	}
	finger := rig.Must(viewer.Context().NewCDPSession(viewer.Page))
	rig.Must(finger.Send("Input.dispatchTouchEvent", rig.Args{"type": "touchStart", "touchPoints": []rig.Args{{"x": button.X + 9, "y": button.Y + 9}}}))
	viewer.Styled(viewer.App(card), "padding-top", "16px")
	rig.Must(finger.Send("Input.dispatchTouchEvent", rig.Args{"type": "touchEnd", "touchPoints": []rig.Args{}}))
	viewer.Styled(viewer.App(card), "padding-top", "24px")

	second.Press("Reset")
	everyoneSees("padding-top", "16px")
	first.Holds(first.Field("Background"), "#ffffff")

	// The second editor's padding is stored, but its answer is lost. The replay must not undo the first's, and must bring the radius.
	var cutOff atomic.Bool
	cutOff.Store(true)
	var once atomic.Bool
	rig.Check(t, second.Route("**/decisions/*", func(route playwright.Route) {
		if !cutOff.Load() {
			_ = route.Continue()
			return
		}
		if !once.Swap(true) {
			_, _ = route.Fetch()
		}
		_ = route.Abort()
	}))
	slide(t, second, "Padding", "40")
	second.Sees("not stored yet")
	first.Holds(first.Role("slider", "Padding"), "40")
	slide(t, first, "Padding", "28")
	slide(t, second, "Radius", "12")
	second.Holds(second.Role("spinbutton", "Radius"), "12")
	everyoneSees("padding-top", "28px")
	cutOff.Store(false)
	everyoneSees("border-top-left-radius", "12px")
	second.Holds(second.Role("slider", "Padding"), "28")

	// A Save that an edit overtakes shows the latest values.
	client := proofpin.Client()
	rig.Check(t, first.Route("**/save", func(route playwright.Route) {
		client.Submit("/decisions/"+client.Draft().ID, rig.ControlEdit("late", 1, "background-color", "--brand"), nil)
		_ = route.Continue()
	}, 1))
	first.Press("Save decision")
	first.Sees("Check the latest values")
	first.Holds(first.Field("Background"), "#1f6f54")

	// A deferred foreign key makes the commit itself fail.
	database := rig.Must(sql.Open("sqlite", proofpin.Database+"?_pragma=busy_timeout(5000)"))
	defer database.Close()
	rig.Must(database.Exec(`CREATE TABLE doomed (task TEXT REFERENCES tasks (id) DEFERRABLE INITIALLY DEFERRED);
		CREATE TRIGGER doom AFTER UPDATE ON decisions BEGIN INSERT INTO doomed VALUES ('none'); END`))
	first.Press("Save decision")
	rig.Eventually(t, "the commit fails", func() bool { return strings.Contains(proofpin.Server.Stderr.String(), "FOREIGN KEY") })
	rig.Check(t, rig.Expect.Locator(first.Locator(".decision [data-error]")).Not().ToBeEmpty())
	first.Count(first.Locator("#pending > li"), 0)
	rig.Must(database.Exec("DROP TRIGGER doom"))

	first.Press("Save decision")
	for _, page := range []rig.Review{first, second, viewer} {
		page.Sees("var(--gap) (16px) → 28px")
		page.Count(page.Button("Save decision"), 0)
	}
	everyoneSees("padding-top", "16px")
	if now := rig.Must(second.Frame().Evaluate(traces)); now != untouched {
		t.Errorf("the page was %s\nand is left as %s", untouched, now)
	}

	rig.Check(t, first.Role("link", "Notes").Click())
	first.Send("")
	message := proofpin.Agent().Call("wait_for_feedback", nil)
	rig.Contains(t, message.Text, "## Note 1", "padding: var(--gap) (16px) → 28px", "border-radius: var(--radius) (6px) → 12px",
		"background-color: #ffffff → var(--brand) (#1f6f54)", "article.product", "App.jsx")
	if len(message.Images) != 2 || rig.PercentOff(message.Images[0], message.Images[1]) < 20 {
		t.Errorf("want a white card before and a green one after, got %d pictures", len(message.Images))
	}
}

func TestAProposalOnTheAppWorksWithAndWithoutJavaScript(t *testing.T) {
	t.Parallel()
	proofpin, page := reviewSample(t)
	agent := proofpin.Agent()
	propose := func(title string) {
		agent.Call("propose_decision", rig.Args{"title": title, "route": "/checkout.html", "selector": "h1", "controls": []rig.Args{
			{"id": "size", "label": "Heading size", "type": "number", "value": 42, "min": 20, "max": 60, "step": 2, "unit": "px", "property": "font-size"},
			{"id": "ink", "label": "Ink", "type": "color", "value": "#1D2420", "property": "color"},
		}})
	}
	propose("Heading <b>weight</b>")
	page.Sees("New decision: Heading <b>weight</b>")
	page.Press("Show")
	page.Holds(page.Field("Address"), "/checkout.html")

	plain := proofpin.Open(rig.Device{JavaScriptEnabled: new(false)})
	showDecisions(t, plain)
	size := plain.Role("spinbutton", "Heading size")
	rig.Check(t, size.Fill("31"))
	plain.Press("Apply")
	plain.Sees("Heading size must be a number from 20 to 60, in steps of 2.")
	plain.Holds(size, "31")

	// Escape gives up unfinished text, and Enter says what is wrong with it.
	rig.Check(t, page.Field("Ink").Fill("#12"))
	page.Keys("Enter")
	page.Sees("Ink must be a colour in hex")
	page.Keys("Escape")
	page.Holds(page.Field("Ink"), "#1d2420")

	// A plain form changes only what was typed into it.
	rig.Check(t, page.Field("Ink").Fill("#aa0000"))
	page.Styled(page.App("h1"), "color", "rgb(170, 0, 0)")
	rig.Check(t, size.Fill("30"))
	plain.Press("Apply")
	page.Styled(page.App("h1"), "font-size", "30px")
	plain.Holds(plain.Field("Ink"), "#aa0000")
	plain.Press("Reset")
	page.Holds(page.Field("Ink"), "#1d2420")
	plain.Holds(size, "42")
	rig.Check(t, size.Fill("50"))
	plain.Press("Save decision")
	plain.Sees("42px → 50px")
	rig.Check(t, rig.Expect.Locator(page.Locator("#pending")).ToContainText("font-size: 42px → 50px"))

	propose("Second thoughts")
	slide(t, page, "Heading size", "20")
	page.Styled(page.App("h1"), "font-size", "20px")
	page.OnDialog(func(dialog playwright.Dialog) { _ = dialog.Accept() })
	page.Press("Discard decision")
	rig.Check(t, rig.Expect.Locator(page.App("h1")).Not().ToHaveCSS("font-size", "20px"))
	page.Count(page.Locator(".decision"), 1)
}
