package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/proofpin/proofpin/e2e/rig"
	"github.com/proofpin/proofpin/views"
)

// visitor uses Proofpin in one language, by touch or else by keyboard alone.
type visitor struct {
	rig.Review
	t        *testing.T
	language views.Language
	touch    bool
}

// named finds a control by its role and by the catalogue's key for its name.
func (v visitor) named(role playwright.AriaRole, key string, args ...any) playwright.Locator {
	return v.Role(role, v.language.Text(key, args...))
}

func (v visitor) button(key string, args ...any) playwright.Locator {
	return v.named("button", key, args...)
}

func (v visitor) reads(key string, args ...any) {
	v.t.Helper()
	v.Sees(v.language.Text(key, args...))
}

// reach taps a control, or goes to it with Tab, backwards if it comes before the focus.
func (v visitor) reach(control playwright.Locator) {
	v.t.Helper()
	if v.touch {
		rig.Check(v.t, control.Tap())
		return
	}
	rig.Check(v.t, control.WaitFor())
	for range 150 {
		key := rig.Must(control.Evaluate(`(control) => control === document.activeElement ? "" :
			control.compareDocumentPosition(document.activeElement) & Node.DOCUMENT_POSITION_FOLLOWING ? "Shift+Tab" : "Tab"`, nil)).(string)
		if key == "" {
			return
		}
		v.Keys(key)
	}
	v.t.Fatalf("Tab does not reach %s", rig.Must(control.Evaluate("(control) => control.outerHTML", nil)))
}

func (v visitor) use(control playwright.Locator) {
	v.t.Helper()
	v.reach(control)
	if !v.touch {
		v.Keys("Enter")
	}
}

func (v visitor) write(field playwright.Locator, text string) {
	v.t.Helper()
	v.reach(field)
	rig.Check(v.t, v.Keyboard().InsertText(text))
}

// leave closes something with Escape or with its button, and expects the focus on what opened it.
func (v visitor) leave(closer, opener playwright.Locator) {
	v.t.Helper()
	if v.touch {
		v.use(closer)
	} else {
		v.Keys("Escape")
	}
	v.Focused(opener)
}

// tab shows a tab of the panel, which on a phone is in the drawer.
func (v visitor) tab(name string) {
	v.t.Helper()
	if v.touch && !rig.Must(v.Locator("#panel").IsVisible()) {
		v.use(v.Locator("[data-drawer=open]"))
	}
	v.use(v.Locator("[data-tab=" + name + "]"))
}

func (v visitor) showApp() {
	v.t.Helper()
	if v.touch && rig.Must(v.Locator("#panel").IsVisible()) {
		v.leave(v.button("panel.close"), v.Locator("[data-drawer=open]"))
	}
}

// hears waits until screen readers are told a text.
func (v visitor) hears(text string) {
	v.t.Helper()
	rig.Check(v.t, rig.Expect.Locator(v.Locator("#announcer")).ToContainText(text))
}

// The reviewed app is in frames, and is not Proofpin's to judge. Only contrast depends on the colour scheme.
const runAxe = `async (contrastOnly) => {
	const wcag = {type: "tag", values: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]};
	const runOnly = contrastOnly ? ["color-contrast", "link-in-text-block"] : wcag;
	const {violations} = await axe.run({runOnly, iframes: false, resultTypes: ["violations"]});
	return violations.flatMap(({id, nodes}) => nodes.map((node) => id + " at " + node.target + ": " + node.failureSummary));
}`

// audit checks the screen's layout, and has axe-core check it against WCAG 2.2 AA, light and dark.
func (v visitor) audit(screen string) {
	v.t.Helper()
	report := func(check string, problems any) {
		v.t.Helper()
		for _, problem := range problems.([]any) {
			v.t.Errorf("%s, %s: %s", screen, check, problem)
		}
	}
	report("layout", rig.Must(v.Evaluate(string(rig.Must(os.ReadFile("testdata/layout.js"))), v.touch)))
	if rig.Must(v.Evaluate("'axe' in window")) != true {
		source := rig.Must(os.ReadFile(filepath.Join(rig.NodeModules(v.t, "axe"), "axe-core", "axe.min.js")))
		rig.Must(v.Evaluate(string(source) + ";0"))
	}
	for _, scheme := range []*playwright.ColorScheme{playwright.ColorSchemeDark, playwright.ColorSchemeLight} {
		rig.Check(v.t, v.EmulateMedia(playwright.PageEmulateMediaOptions{ColorScheme: scheme}))
		report(string(*scheme), rig.Must(v.Evaluate(runAxe, scheme == playwright.ColorSchemeDark)))
	}
}
