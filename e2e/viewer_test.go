package e2e

import (
	"image"
	"math"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/proofpin/proofpin/e2e/rig"
)

func TestViewerByMouse(t *testing.T) {
	t.Parallel()
	proofpin := servePicture(t, "shot.png", rig.PNG(800, 500))
	tab := inViewer(t, proofpin.Open(rig.Device{}))
	other := inViewer(t, proofpin.Open(rig.Device{}))

	tab.Press("Rectangle")
	tab.stroke(.1, .1, .3, .3)
	tab.Press("Arrow")
	tab.Press("Blue")
	tab.stroke(.9, .1, .7, .3)
	tab.Press("Pen")
	tab.Press("Yellow")
	tab.stroke(.1, .9, .2, .7, .3, .9)
	other.shows("[data-colour=blue]", .9, .1, .7, .3)
	other.shows("[data-colour=yellow]", .1, .9, .2, .7, .3, .9)

	tab.Press("Select")
	tab.stroke(.2, .1, .3, .2)
	other.shows("[data-colour=red]", .2, .2, .4, .4)
	tab.stroke(.4, .4, .5, .45)
	other.shows("[data-colour=red]", .2, .2, .5, .45)
	tab.Press("Delete")
	other.Count(other.Locator("[data-mark]"), 2)
	tab.Press("Undo")
	tab.Press("Undo")
	other.shows("[data-colour=red]", .2, .2, .4, .4)
	tab.Press("Redo")
	other.shows("[data-colour=red]", .2, .2, .5, .45)

	tab.Press("Pin")
	tab.stroke(.6, .6)
	tab.comment("Wrong <b>currency</b>")
	tab.stroke(.6, .6, .8, .8)
	other.shows("[data-spot]", .8, .8)
	tab.Press("Delete")
	other.Count(other.Locator("[data-spot]"), 0)
	tab.Press("Undo")
	other.shows("[data-spot]", .8, .8)

	// Hiding is only for the eyes: the markup is still sent.
	tab.Press("Hide markup")
	rig.Check(t, rig.Expect.Locator(tab.Role("link", "Pin 1")).ToBeHidden())
	tab.Press("Zoom in")
	tab.Sees("150%")
	tab.Press("Send to agent")
	agent := proofpin.Agent()
	message := agent.Call("wait_for_feedback", nil)
	rig.Contains(t, message.Text, "## Note 2", "> Wrong <b>currency</b>", "Pin 1, at (x 0.800, y 0.800)", "blue arrow from", "shot.png")
	if len(message.Images) != 1 || !inkNear(message.Images[0], pinInk, .8, .8) || !inkNear(message.Images[0], redInk, .5, .3) {
		t.Fatal("the agent did not get the flattened picture")
	}
	agent.Call("reply", rig.Args{"note": 2, "text": "Euros or pounds?", "status": "question"})
	rig.Check(t, rig.Expect.Locator(other.Role("list", "Thread of pin 1")).ToContainText("Euros or pounds?"))

	// The composer flattens too, in a page that has never opened the viewer.
	other.Press("Answer pin 1")
	rig.Check(t, other.Keyboard().InsertText("Euros"))
	other.Keys("Enter")
	other.Sees("Answer, not sent yet")
	other.Press("Pin")
	other.stroke(.6, .6)
	other.comment("Second")
	other.Press("Close")
	other.Count(other.Locator("[data-viewing]"), 0)
	other.Refresh()
	originalID := copyNamed.FindStringSubmatch(message.Text)[1]
	annotated := func() image.Image {
		return agent.Call("get_image", rig.Args{"image": originalID, "annotated": true}).Images[0]
	}
	if inkNear(annotated(), pinInk, .6, .6) || inkNear(agent.Call("get_note", rig.Args{"note": 2}).Images[0], pinInk, .6, .6) {
		t.Fatal("the agent sees a pin that was not sent")
	}
	other.Send("")
	rig.Contains(t, agent.Call("wait_for_feedback", nil).Text, "> Euros", "Pin 2, at (x 0.600, y 0.600)")
	if last := annotated(); !inkNear(last, pinInk, .6, .6) || !inkNear(last, pinInk, .8, .8) || !inkNear(last, redInk, .5, .3) {
		t.Fatal("the last copy lacks some of the markup")
	}
	if inkNear(agent.Call("get_image", rig.Args{"image": originalID}).Images[0], pinInk, .8, .8) {
		t.Fatal("the original has changed")
	}
}

func TestViewerByKeyboard(t *testing.T) {
	t.Parallel()
	proofpin := rig.Serve(t, rig.Sample(t), "index.html")
	client := proofpin.Client()
	client.Accept("/files", nil, map[string][]byte{"file": rig.PNG(500, 250)})
	client.Note("The heading is too large")
	page := proofpin.Open(rig.Device{})
	opener := page.Role("link", "Open file")
	rig.Check(t, opener.Press("Enter"))
	tab := inViewer(t, page)

	tab.Keys("r", "Enter", "Shift+ArrowRight", "Shift+ArrowDown", "Enter")
	tab.shows("[data-colour=red]", .5, .5, .6, .7)
	tab.Keys("4", "a", "Enter", "Shift+ArrowRight", "Enter")
	tab.shows("[data-colour=blue]", .6, .7, .7, .7)
	tab.Keys("2", "p", "Enter", "Shift+ArrowUp", "Shift+ArrowRight", "Enter")
	tab.shows("[data-colour=yellow]", .7, .7, .7, .5, .8, .5)
	tab.Keys("c", "Enter")
	tab.comment("By keyboard")
	tab.Keys("v", "Enter", "ArrowLeft", "Shift+ArrowDown")
	tab.Sees("Rectangle, 1 of 4")
	tab.shows("[data-colour=red]", .48, .5, .58, .74)
	tab.Keys("Shift+Enter", "ArrowUp")
	tab.shows("[data-spot]", .8, .46)
	tab.Keys("Shift+Enter", "Delete")
	tab.Count(tab.Locator("[data-mark]"), 2)
	tab.Keys("Control+z")
	tab.Count(tab.Locator("[data-mark]"), 3)
	tab.Keys("Control+Shift+z", "+")
	tab.Count(tab.Locator("[data-mark]"), 2)
	tab.Sees("150%")
	rig.Check(t, tab.Button("Send to agent").Press("Enter"))
	sent := proofpin.Run("wait")
	rig.Contains(t, sent, "> By keyboard", "red rectangle from (x 0.480, y 0.500) to (x 0.580, y 0.740)", "is a copy")
	rig.Lacks(t, sent, "heading is too large", "pen line")

	// A pin on a note's picture names the element of the page under it.
	tab.Sees("Sent as note")
	tab.Keys("ArrowRight")
	rig.Check(t, rig.Expect.Locator(tab.Role("dialog", "Picture of note 1")).ToBeVisible())
	tab.Focused(tab.Role("application", "Picture"))
	tab.Keys("c", "Enter")
	tab.comment("This word")
	rig.Check(t, tab.Button("Send to agent").Press("Enter"))
	rig.Contains(t, proofpin.Run("wait", "--after", "1"), "under the pin: h1", "main > h1")
	tab.Count(tab.Locator("#pending > li"), 1)
	tab.Keys("Escape", "Escape")
	tab.Focused(opener)

	rig.Check(t, tab.Role("link", "Picture of note 1").Press("Enter"))
	inViewer(t, page).Keys("Escape")
	tab.Focused(tab.Role("link", "Picture of note 1"))
}

func TestViewerByTouchOnA4KPicture(t *testing.T) {
	t.Parallel()
	proofpin := servePicture(t, "4k.png", rig.PNG(3840, 2160))
	tab := inViewer(t, proofpin.Open(rig.Phone()))
	screen := rig.Must(tab.Context().NewCDPSession(tab.Page))
	finger := func(x, y float64) rig.Args {
		x, y = tab.at(x, y)
		return rig.Args{"x": x, "y": y}
	}
	// Each step says where all the fingers are.
	touch := func(steps ...[]rig.Args) {
		for i, fingers := range append(steps, []rig.Args{}) {
			kind := map[int]string{0: "touchStart", len(steps): "touchEnd"}[i]
			if kind == "" {
				kind = "touchMove"
			}
			rig.Must(screen.Send("Input.dispatchTouchEvent", rig.Args{"type": kind, "touchPoints": fingers}))
		}
	}
	swipe := func(x, y, toX, toY float64) { touch([]rig.Args{finger(x, y)}, []rig.Args{finger(toX, toY)}) }
	choose := func(names ...string) {
		for _, name := range names {
			rig.Check(t, tab.Button(name).Tap())
			rig.Check(t, rig.Expect.Locator(tab.Button(name)).ToHaveAttribute("aria-pressed", "true"))
		}
	}

	choose("Rectangle")
	swipe(.1, .1, .4, .5)
	choose("Arrow", "Black")
	swipe(.9, .1, .7, .3)
	tab.shows("[data-colour=black]", .9, .1, .7, .3)
	choose("Pen", "Yellow")
	swipe(.1, .9, .4, .9)
	tab.shows("[data-colour=yellow]", .1, .9, .4, .9)
	choose("Select")
	swipe(.25, .1, .35, .2)
	tab.shows("[data-colour=red]", .2, .2, .5, .6)
	swipe(.2, .2, .05, .05)
	tab.shows("[data-colour=red]", .5, .6, .05, .05)

	const x, y = 0.7137, 0.6291
	choose("Pin")
	touch([]rig.Args{finger(x, y)})
	tab.comment("Exactly here")
	touch([]rig.Args{finger(.45, .2), finger(.55, .2)}, []rig.Args{finger(.35, .2), finger(.65, .2)})
	rig.Eventually(t, "a pinch zooms in", func() bool { return rig.Must(tab.Locator(".layers").BoundingBox()).Width > 900 })
	if rig.Must(tab.Evaluate("document.querySelector('#viewer').scrollWidth > innerWidth")) == true {
		t.Error("the viewer overflows sideways")
	}
	rig.Check(t, tab.Button("Send to agent").Tap())

	flat := storedImage(t, proofpin.Client(), copyNamed.FindStringSubmatch(proofpin.Run("wait"))[2])
	var pin image.Rectangle
	for py := 1200; py < 1520; py++ {
		for px := 2580; px < 2900; px++ {
			if isInk(flat.At(px, py), pinInk) {
				pin = pin.Union(image.Rect(px, py, px+1, py+1))
			}
		}
	}
	off := math.Hypot(float64(pin.Min.X+pin.Max.X)/2-x*3840, float64(pin.Min.Y+pin.Max.Y)/2-y*2160)
	if t.Logf("the pin is %.2f pixels off", off); off > 1 || flat.Bounds().Size() != image.Pt(3840, 2160) {
		t.Errorf("the pin covers %v of %v", pin, flat.Bounds())
	}
}

func TestViewerKeepsADrawingWhileTheServerIsDown(t *testing.T) {
	t.Parallel()
	proofpin := servePicture(t, "shot.png", rig.PNG(800, 500))
	tab := inViewer(t, proofpin.Open(rig.Device{}))
	proofpin.Server.Kill()
	tab.Press("Arrow")
	tab.stroke(.1, .1, .5, .5)
	tab.Sees("Your drawing is kept")
	// The file is unchanged, so this is the same picture.
	proofpin.Start("shot.png")
	tab.shows("[data-mark][data-order]", .1, .1, .5, .5)

	plain := rig.Visit(t, rig.NewPage(t, rig.Device{JavaScriptEnabled: new(false)}), proofpin.Link)
	rig.Check(t, plain.GetByText("Draw and pin").Click())
	rig.Check(t, rig.Expect.Locator(plain.Locator("[data-mark] path")).ToBeVisible())
	plain.Press("Send to agent")
	rig.Contains(t, proofpin.Run("wait"), "the markup is not drawn on it", "red arrow from (x 0.100, y 0.100) pointing at (x 0.500, y 0.500)")
	plain.Press("Close")
	plain.Sees("sent as the original, with coordinates")
	rig.Check(t, plain.Locator(".task-menu > summary").Click())
	rig.Check(t, plain.GetByLabel("Add a picture").SetInputFiles(playwright.InputFile{Name: "more.png", Buffer: rig.PNG(40, 40)}))
	plain.Press("Upload")
	rig.Check(t, rig.Expect.Locator(plain.Role("dialog", "more.png")).ToBeVisible())
}
