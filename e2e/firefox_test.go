package e2e

import (
	"fmt"
	"testing"

	"github.com/proofpin/proofpin/e2e/rig"
)

func TestFirefoxPicksDrawsAndSaves(t *testing.T) {
	t.Parallel()
	proofpin := rig.Serve(t, rig.Repo("e2e", "apps", "widgets"), "index.html")
	firefox := startRasterFirefox(t)
	chrome := firefox.tab
	firefox.call("browsingContext.navigate", bidiObject{"context": chrome, "url": proofpin.Link, "wait": "complete"})
	tree := firefox.call("browsingContext.getTree", bidiObject{"root": chrome})["contexts"].([]any)[0].(bidiObject)
	page := tree["children"].([]any)[0].(bidiObject)["context"].(string)

	value := func(context, expression string) any {
		answer := firefox.call("script.evaluate", bidiObject{"expression": expression, "target": bidiObject{"context": context}, "awaitPromise": false})
		return answer["result"].(bidiObject)["value"]
	}
	until := func(context, condition string) {
		t.Helper()
		rig.Eventually(t, condition, func() bool { return value(context, "!!("+condition+")") == true })
	}
	act := func(context, kind string, actions ...bidiObject) {
		firefox.call("input.performActions", bidiObject{"context": context, "actions": []bidiObject{{"type": kind, "id": kind, "actions": actions}}})
	}
	// drag goes through the middle of an element, from one side to the other by a share of its width.
	drag := func(context, selector string, share float64) {
		box := fmt.Sprintf("document.querySelector(%q).getBoundingClientRect()", selector)
		to := func(side float64) bidiObject {
			x := value(context, fmt.Sprintf("Math.round(%[1]s.x + %[1]s.width * %[2]f)", box, 0.5+side*share/2))
			y := value(context, fmt.Sprintf("Math.round(%[1]s.y + %[1]s.height * %[2]f)", box, 0.5+side*share/3))
			return bidiObject{"type": "pointerMove", "x": x, "y": y}
		}
		act(context, "pointer", to(-1), bidiObject{"type": "pointerDown", "button": 0}, to(1), bidiObject{"type": "pointerUp", "button": 0})
	}

	until(page, `document.querySelector("#host")?.shadowRoot`)
	for index, pick := range []struct {
		mode, selector string
		share          float64
	}{{"element", "#off", 0}, {"text", "#story b", 0.98}, {"region", "#bar", 1}} {
		drag(chrome, "[data-mode="+pick.mode+"]", 0)
		until(page, `document.adoptedStyleSheets.length`)
		drag(page, pick.selector, pick.share)
		until(chrome, `document.activeElement.localName === "textarea" && document.activeElement.form.querySelector("img")?.naturalWidth`)
		// U+E007 is WebDriver's Enter.
		for _, key := range []string{"x", "\uE007"} {
			act(chrome, "key", bidiObject{"type": "keyDown", "value": key}, bidiObject{"type": "keyUp", "value": key})
		}
		until(chrome, fmt.Sprintf(`document.querySelectorAll("#pending img")[%d]?.naturalWidth`, index))
		until(page, fmt.Sprintf(`!document.adoptedStyleSheets.length &&
			document.querySelector("[data-proofpin]")?.shadowRoot.querySelector('[data-proofpin-marker="%d"]:not([hidden])')`, index+1))
	}
	if heard := value(page, `heard.join()`); heard != "" {
		t.Errorf("the app heard %v", heard)
	}
}
