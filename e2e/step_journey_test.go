package e2e

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/proofpin/proofpin/e2e/rig"
)

// signInScreen is the screen that the sample dumps describe.
const signInScreen = `<body style="margin:0;font:48px sans-serif"><p style="position:absolute;margin:0;left:48px;top:130px">Fresh plants</p>
	<p style="position:absolute;margin:0;left:48px;top:700px;width:624px;line-height:100px;text-align:center">Sign in</p>`

// pointOnStep returns where a point of the 720×1280 scene is in the tab.
func pointOnStep(page rig.Review, x, y float64) (float64, float64) {
	box := rig.Must(page.Locator("#canvas img").BoundingBox())
	return box.X + x*box.Width/720, box.Y + y*box.Height/1280
}

func TestAStepShowsLiveWithItsEvidenceAndAPinNamesTheElementUnderIt(t *testing.T) {
	t.Parallel()
	proofpin := rig.Serve(t, rig.Sample(t), "index.html")
	device := rig.NewPage(t, rig.Device{Viewport: &playwright.Size{Width: 720, Height: 1280}})
	rig.Check(t, device.SetContent(signInScreen))
	shot := stepFile(t, proofpin, "shot.png", rig.Must(device.Screenshot()))
	tesseract := exec.Command(rig.Program(t, "tesseract", "tesseract-ocr"), shot, "words", "tsv")
	tesseract.Dir, tesseract.Env = proofpin.Folder, append(tesseract.Environ(), "OMP_THREAD_LIMIT=1")
	rig.Check(t, tesseract.Run())

	page := proofpin.Open(rig.Device{})
	shows := func(target playwright.Locator, want bool) {
		t.Helper()
		rig.Check(t, rig.Expect.Locator(target).ToBeVisible(playwright.LocatorAssertionsToBeVisibleOptions{Visible: &want}))
	}
	chosen := func(row, x string) {
		t.Helper()
		rig.Check(t, rig.Expect.Locator(page.Locator("[role=option][aria-selected=true]")).ToContainText(row))
		rig.Check(t, rig.Expect.Locator(page.Locator(".step-chosen [data-chosen]")).ToHaveAttribute("x", x))
	}
	rig.Check(t, page.Role("link", "Steps").Click())
	page.Sees("No steps yet")
	record := recordStep(t, proofpin, "Sign <in>", "--before", shot, "--after", shot, "--tap", "360,750", "--ui", dumpSample("uiautomator.xml"), "--ocr", "words.tsv")
	proofpin.Run("step", "Wait", "--action", "sleep", "--text", "2 s")
	proofpin.Run("step", "Scroll", "--before", shot, "--swipe", "360,1000,360,200", "--ocr", "words.tsv")
	page.Count(page.Locator(".step"), 3)
	page.Sees("Sign <in>")
	shows(page.GetByText("No steps yet"), false)

	rig.Check(t, page.Role("link", "Before step 1").Click())
	shows(page.Locator(".step-layer circle.tap"), true)
	shows(page.Locator(".step-boxes"), false)
	rig.Check(t, page.Role("checkbox", "Show boxes").Check())
	shows(page.Locator(".step-boxes .tree"), true)
	rig.Check(t, rig.Expect.Locator(page.Locator(".step-boxes .tree")).ToHaveCSS("stroke-dasharray", "none"))
	rig.Check(t, rig.Expect.Locator(page.Locator(".step-boxes .ocr")).Not().ToHaveCSS("stroke-dasharray", "none"))

	rig.Eventually(t, "the boxes cover exactly the picture", func() bool {
		return *rig.Must(page.Locator(".step-boxes").BoundingBox()) == *rig.Must(page.Locator("#canvas img").BoundingBox())
	})

	// From the list to the boxes, by pointer and by keyboard, and from the boxes to the lists.
	rig.Check(t, page.GetByRole("option").Filter(playwright.LocatorFilterOptions{HasText: "FrameLayout"}).Click())
	chosen("0, 0, 720 × 1232", "0")
	page.Keys("End", "ArrowUp")
	chosen("EditText Password password", "48")
	page.Press("Select")
	word := record.OCRResults[1]
	rig.Check(t, page.Mouse().Click(pointOnStep(page, word.Bounds[0]+20, word.Bounds[1]+20)))
	chosen("plants", fmt.Sprint(word.Bounds[0]))
	shows(page.Role("listbox", "OCR"), true)

	page.Press("Pin")
	rig.Check(t, page.Mouse().Click(pointOnStep(page, 100, 750)))
	page.Focused(page.Locator("#pin-draft textarea"))
	rig.Check(t, page.Keyboard().Type("This does nothing"))
	page.Keys("Enter")
	page.Count(page.Locator(".viewer-pins li"), 1)
	page.Press("Send to agent")
	message := proofpin.Run("wait", "--timeout", "30")
	rig.Contains(t, message, "This does nothing", "android.widget.Button", "com.example.shop:id/submit", "Sign <in>")
	rig.Lacks(t, message, "hunter2", "EditText")

	// Paging passes the step that has no picture, and keeps the boxes on.
	rig.Check(t, page.Locator("#viewer-next").Click())
	rig.Check(t, rig.Expect.Locator(page.Role("link", "After")).ToHaveAttribute("aria-current", "true"))
	page.Count(page.Locator(".step-layer svg"), 0)
	rig.Check(t, page.Locator("#viewer-next").Click())
	rig.Check(t, rig.Expect.Locator(page.Locator(".step-layer .swipe")).ToHaveCSS("animation-name", "swipe"))
	shows(page.Locator(".step-boxes .ocr"), true)
	page.Count(page.Locator("#viewer").GetByText("UI tree"), 0)
}

func TestTheTimelinePagesWithAndWithoutScripts(t *testing.T) {
	t.Parallel()
	proofpin := rig.Serve(t, rig.Sample(t), "index.html")
	proofpin.Run("step", "First", "--ui", dumpSample("appium-android.xml"))
	proofpin.Run("step", "Second", "--before", stepFile(t, proofpin, "shot.png", rig.PNG(720, 1280)), "--ui", dumpSample("uiautomator.xml"))
	agent := proofpin.Agent()
	for number := 3; number <= 65; number++ {
		agent.Call("add_step", rig.Args{"title": fmt.Sprint("Action ", number)})
	}
	for _, scripts := range []bool{false, true} {
		page := proofpin.Open(rig.Device{JavaScriptEnabled: &scripts})
		steps := page.Locator(".step")
		rig.Check(t, page.Role("link", "Steps").Click())
		page.Count(steps, 10)
		rig.Check(t, rig.Expect.Locator(steps.Last()).ToBeInViewport())
		for _, step := range []string{"#step-6", "#step-1"} {
			rig.Check(t, page.Role("link", "Show earlier steps").Press("Enter"))
			page.Count(page.Locator(step), 1)
		}
		if scripts {
			page.Focused(page.Locator("#step-5"))
			agent.Call("add_step", rig.Args{"title": "Last"})
			page.Count(steps, 66)
			if order := rig.Must(page.Locator(".step-number").AllTextContents()); !strings.HasSuffix(fmt.Sprint(order), " 64 65 66]") {
				t.Fatalf("the steps are in the order %v", order)
			}
		} else {
			page.Count(steps, 5)
		}
		rig.Check(t, page.Locator("#step-1 a").Click())
		page.Sees("Zurück")
		if !scripts {
			rig.Check(t, page.Role("link", "Show later steps").Click())
			page.Sees("Action 51")
		}
		rig.Check(t, page.Role("link", "Before step 2").Click())
		page.Sees("Café & plants")
		rig.Check(t, page.Role("checkbox", "Show boxes").Check())
		rig.Check(t, rig.Expect.Locator(page.Locator(".step-boxes")).ToBeVisible())
	}
}
