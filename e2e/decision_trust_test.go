package e2e

import (
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/proofpin/proofpin/e2e/rig"
)

// pressesItsOwnKeys plays Alt+U and Enter. It first waits out the five seconds for which a browser counts the test's
// last call as a person's input.
const pressesItsOwnKeys = `() => void setTimeout(async () => {
  const press = (init) => document.body.dispatchEvent(new KeyboardEvent("keydown", {bubbles: true, ...init}));
  const until = async (done) => { while (!done()) await new Promise(requestAnimationFrame) };
  const picking = () => document.adoptedStyleSheets.length > 0;
  press({key: "u", altKey: true});
  await until(picking);
  press({key: "Enter"});
  await until(() => !picking());
  console.log("over");
}, 5500)`

func TestAPageCannotOpenADecisionByItself(t *testing.T) {
	t.Parallel()
	_, page := reviewSample(t)
	rig.Check(t, page.App("h1").WaitFor())
	rig.Must(page.ExpectConsoleMessage(func() error {
		_, err := page.Frame().Evaluate(pressesItsOwnKeys)
		return err
	}, playwright.PageExpectConsoleMessageOptions{
		Predicate: func(message playwright.ConsoleMessage) bool { return message.Text() == "over" },
	}))

	// A person's keys do open one.
	rig.Check(t, page.App("h1").Click())
	page.Keys("Alt+u")
	rig.Check(t, page.App("[data-proofpin-label]").WaitFor())
	page.Keys("Enter")
	page.Count(page.Locator("#open-decisions .decision").Filter(playwright.LocatorFilterOptions{HasText: "h1"}), 1)
	page.Count(page.Locator("#open-decisions .decision"), 1)
}
