package e2e

import (
	"strings"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/proofpin/proofpin/e2e/rig"
)

func TestPickerReachesAwkwardElementsAndLeavesNoTrace(t *testing.T) {
	p := pickWidgets(t, rig.Device{})
	const state = `document.documentElement.outerHTML + [...document.styleSheets[0].cssRules].map((r) => r.cssText)`
	before := p.run(state)
	targets := map[string]playwright.Locator{
		"#host >>> #shadowed": p.App("#shadowed"),
		"#inner >>> #framed":  p.App("#inner"),
	}
	for _, selector := range []string{"#off", "#away", "#ghost", "#turned", "#zoomed", "#bar"} {
		targets[selector] = p.App(selector)
	}
	for selector, target := range targets {
		p.start("e")
		x, y := p.middle(target)
		if strings.HasPrefix(selector, "#inner") {
			x, y = x-40, y-10
		}
		rig.Check(t, p.Mouse().Click(x, y))
		p.want(p.picked().Elements[0].Selector, selector)
		p.lacks("[data-proofpin-label]")
		p.cancel()
	}
	p.want(p.run(`heard.join()`), "")
	p.want(p.run(state), before)
	p.click("#plain")
	p.until(`heard.includes("click")`)
}

func TestPickerKeepsDialogsAndPopoversOpen(t *testing.T) {
	p := pickWidgets(t, rig.Device{})
	for _, open := range [][2]string{{"#more", "#hint"}, {"#open", "#question"}} {
		p.click(open[0])
		p.shows(open[1])
		p.Pick(open[1])
		p.want(p.picked().Elements[0].Selector, open[1])
		p.cancel()
		p.start("e")
		p.click("h1")
		p.picked()
		p.cancel()
		p.start("r")
		p.cancel()
		p.shows(open[1])
		p.click("h1")
		rig.Check(t, rig.Expect.Locator(p.App(open[1])).ToBeHidden())
	}
}

func TestPickerHoldsHoverAndAnimations(t *testing.T) {
	p := pickWidgets(t, rig.Device{})
	rig.Check(t, p.App("#menu").Hover())
	p.start("e")
	rig.Check(t, p.Mouse().Move(p.middle(p.App("h1"))))
	p.labelled("h1")
	p.until(`document.getAnimations()[0].playbackRate === 0`)
	p.click("#item")
	p.want(p.picked().Elements[0].Selector, "#item")
	rig.Check(t, p.Mouse().Move(p.middle(p.App("h1"))))
	p.shows("#item")
	picture := p.Role("img", "Picture of what you picked")
	drawn := rig.Must(picture.GetAttribute("src"))
	rig.Check(t, p.Locator("[data-exact]").Click())
	rig.Check(t, rig.Expect.Locator(picture).Not().ToHaveAttribute("src", drawn))
	p.shows("#item")
	p.cancel()
	rig.Check(t, rig.Expect.Locator(p.App("#item")).ToBeHidden())
	p.until(`document.getAnimations()[0].playbackRate === 1`)
}

func TestPickerByKeyboardAlone(t *testing.T) {
	p := pickWidgets(t, rig.Device{})
	p.start("e")
	for _, step := range [][2]string{
		{"Tab", "button#plain"}, {"ArrowRight", "button#off"}, {"ArrowUp", "div.row"}, {"ArrowDown", "button#off"},
		{"Shift+Enter", "button#off"}, {"ArrowLeft", "button#plain"},
	} {
		p.Keys(step[0])
		p.labelled(step[1])
	}
	p.Keys("Enter")
	both := p.picked().Elements
	p.want(both[0].Selector+" "+both[1].Selector, "#off #plain")
	p.cancel()

	p.start("t")
	p.Keys("ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight", "Shift+ArrowRight", "Shift+ArrowRight", "Shift+ArrowLeft", "Enter")
	p.want(p.picked().Text.Quote, "are fired")
	p.cancel()

	p.start("r")
	p.Keys("ArrowLeft", "Shift+ArrowRight", "Shift+Alt+ArrowUp", "Enter")
	region := p.picked().Bounds
	p.want([2]float64{region.Width, region.Height}, [2]float64{336, 191})
}

func TestPickerGathersUntilShiftIsReleased(t *testing.T) {
	p := pickWidgets(t, rig.Device{})
	p.start("e")
	for _, selectors := range [][]string{{"h1"}, {"#plain", "#off"}} {
		rig.Check(t, p.Keyboard().Down("Shift"))
		for _, selector := range selectors {
			p.click(selector)
		}
		rig.Check(t, p.Keyboard().Up("Shift"))
	}
	p.want(len(p.picked().Elements), 3)
}

func TestPickerTextByMouse(t *testing.T) {
	p := pickWidgets(t, rig.Device{})
	bold := p.Box(p.App("#story b"))
	y := bold.Y + bold.Height/2
	p.start("t")
	rig.Check(t, p.Mouse().Move(bold.X+bold.Width-1, y))
	rig.Check(t, p.Mouse().Down())
	rig.Check(t, p.Mouse().Move(bold.X+1, y))
	rig.Check(t, p.Mouse().Up())
	p.want(p.picked().Text.Quote, "second firing")
	p.cancel()

	p.start("t")
	p.click("#story b")
	p.want(p.picked().Text.Quote, "The second firing melts the glaze.")
	p.cancel()

	p.run(`getSelection().selectAllChildren(document.querySelector("#care"))`)
	p.Press("Text")
	p.want(p.picked().Text.Quote, "Wash by hand.")
}

func TestPickerByTouch(t *testing.T) {
	p := pickWidgets(t, rig.Phone())
	x, y := p.middle(p.App("#plain"))
	p.start("e")
	rig.Check(t, p.Touchscreen().Tap(int(x), int(y)))
	p.want(p.picked().Elements[0].Selector, "#plain")
	p.cancel()

	input := rig.Must(p.Context().NewCDPSession(p.Page))
	drag := func(x, y, right, down float64) {
		for step, kind := range []string{"touchStart", "touchMove", "touchMove", "touchMove", "touchEnd"} {
			points := []map[string]float64{{"x": x + right*float64(step)/3, "y": y + down*float64(step)/3}}
			if kind == "touchEnd" {
				points = points[:0]
			}
			rig.Must(input.Send("Input.dispatchTouchEvent", map[string]any{"type": kind, "touchPoints": points}))
		}
	}
	bold := p.Box(p.App("#story b"))
	p.start("t")
	drag(bold.X+1, bold.Y+bold.Height/2, bold.Width-2, 0)
	p.want(p.picked().Text.Quote, "second firing")
	p.cancel()
	p.start("t")
	rig.Check(t, p.Touchscreen().Tap(int(bold.X+9), int(bold.Y+9)))
	p.want(p.picked().Text.Quote, "The second firing melts the glaze.")
	p.cancel()

	swipe := func() { drag(x, y+200, 30, -120) }
	p.start("r")
	swipe()
	p.want(p.picked().Bounds.Height, 120.0)
	p.want(p.run(`scrollY + heard.join()`), "0")
	p.cancel()
	swipe()
	p.until(`scrollY > 0`)
}

func TestPickerContextHasNoGeneratedNamesOrSecrets(t *testing.T) {
	p := pickWidgets(t, rig.Device{})
	p.Pick(".submit")
	button := p.picked().Elements[0]
	p.want([4]string{button.Selector, button.Role, button.Name, button.Component},
		[4]string{`[data-testid="login"] button.submit`, "button", "Sign in", ""})
	p.want(button.Styles["color"], "rgb(0, 0, 0)")
	p.cancel()

	p.Pick("[type=password]")
	p.want(strings.Contains(p.picked().JSON, "s3cret"), false)
	p.cancel()
	p.start("e")
	rig.Check(t, p.Mouse().Move(p.middle(p.App("#away"))))
	p.Keys("ArrowUp", "ArrowUp", "Enter")
	page := p.picked().JSON
	p.want(strings.Contains(page, "s3cret"), false)
	p.want(strings.Contains(page, "page=2"), true)
}
