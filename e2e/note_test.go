package e2e

import (
	"bytes"
	"image"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/proofpin/proofpin/e2e/rig"
)

func TestPendingNotesSurviveNavigationAndAKill(t *testing.T) {
	t.Parallel()
	proofpin, page := reviewSample(t)
	marker := func(number string) playwright.Locator { return page.App(`[data-proofpin-marker="` + number + `"]`) }
	page.Note(".badge", "Too faint")
	rig.Check(t, page.App("nav a >> nth=1").Click())
	page.Note(".total", "Cut off")
	rig.Check(t, rig.Expect.Locator(marker("2")).ToBeVisible())
	rig.Check(t, rig.Expect.Locator(marker("1")).ToBeHidden())

	rig.Check(t, page.Pending().First().GetByRole("link").First().Click())
	page.Holds(page.Field("Address"), "/index.html")
	rig.Check(t, marker("1").Click())
	page.Focused(page.Pending().First())

	link, previewOrigin := proofpin.Link, rig.Must(page.Locator("#preview").GetAttribute("data-origin"))
	proofpin.Server.Kill()
	proofpin.Start("index.html")
	other := proofpin.Open(rig.Device{})
	if proofpin.Link != link || rig.Must(other.Locator("#preview").GetAttribute("data-origin")) != previewOrigin {
		t.Fatalf("the link or the preview's port changed: %s", proofpin.Link)
	}
	other.Count(other.Pending(), 2)
	rig.Eventually(t, "the picture loads", func() bool {
		return rig.Must(other.Role("img", "Picture of note 2").Evaluate("img => img.naturalWidth > 20", nil)) == true
	})

	rewrite(t, filepath.Join(proofpin.Folder, "index.html"), `<span class="badge">Most popular</span>`, "")
	other.Sees("Not on the page now")
	other.Sees("Too faint")

	rig.Check(t, other.Locator(".task-menu summary").Click())
	other.Press("Remove " + filepath.Base(proofpin.Folder))
	other.Sees("What do you want to review?")
	other.Press("Edit note 1")
	rig.Check(t, other.Field("Comment").Fill("Much too faint"))
	other.Keys("Enter")
	page.Sees("Much too faint")
	other.Press("Delete note 2")
	page.Count(page.Pending(), 1)
}

func TestTypingSurvivesAReloadAFailedSaveAndUpdates(t *testing.T) {
	t.Parallel()
	proofpin, page := reviewSample(t)
	rig.Check(t, page.Field("Message").Fill("Half a message"))
	page.Pick("h1")
	picture := page.Role("img", "Picture of what you picked")
	rig.Check(t, picture.WaitFor())
	rig.Check(t, page.Keyboard().Type("Half a"))
	proofpin.Client().Note("From elsewhere")
	page.Count(page.Pending(), 1)
	rig.Check(t, page.Keyboard().Type(" comment"))

	page.Refresh()
	page.Holds(page.Field("Comment"), "Half a comment")
	page.Holds(page.Field("Message"), "Half a message")
	rig.Check(t, picture.WaitFor())

	proofpin.Server.Kill()
	page.Press("Save")
	page.Sees("Proofpin is not answering")
	page.Holds(page.Field("Comment"), "Half a comment")
	proofpin.Start()
	page.Press("Save")
	page.Count(page.Pending(), 2)
	page.Count(page.Role("img", "Picture of note 2"), 1)

	reopened := rig.Must(page.Context().NewPage())
	address := page.URL()
	rig.Check(t, page.Close(playwright.PageCloseOptions{RunBeforeUnload: new(true)}))
	rig.Eventually(t, "a new tab takes over the closed one's text", func() bool {
		_ = reopened.Close()
		reopened = rig.Must(page.Context().NewPage())
		return rig.Must(rig.Visit(t, reopened, address).Field("Message").InputValue()) == "Half a message"
	})
}

func TestCancellingAddsNothingAndCanBeUndone(t *testing.T) {
	t.Parallel()
	proofpin, page := reviewSample(t)
	page.Pick("h1")
	rig.Check(t, page.Keyboard().Type("Second thoughts"))
	page.Keys("Escape")
	page.Focused(page.Button("Element"))
	rig.Check(t, rig.Expect.Locator(page.App("[data-proofpin-label]")).ToBeHidden())
	rig.Lacks(t, proofpin.Client().Page("").Body, "Second thoughts")
	page.Press("Undo")
	page.Holds(page.Field("Comment"), "Second thoughts")
}

func TestALostAnswerDoesNotSaveOrSendTwice(t *testing.T) {
	t.Parallel()
	proofpin, page := reviewSample(t)
	rig.Must(page.Evaluate(`const send = fetch;
		window.fetch = async (url, request) => {
			const response = await send(url, request);
			if (window.loseAnswer && /(notes|messages)$/.test(url)) throw new TypeError("lost");
			return response;
		}; 0`))
	twice := func(button string) {
		rig.Must(page.Evaluate("window.loseAnswer = true"))
		page.Press(button)
		page.Sees("Proofpin is not answering")
		rig.Must(page.Evaluate("window.loseAnswer = false"))
		page.Press(button)
	}
	page.Pick("h1")
	rig.Check(t, page.Keyboard().Type("Once"))
	twice("Save")
	rig.Check(t, rig.Expect.Locator(page.Field("Comment")).ToBeHidden())
	page.Count(page.Pending(), 1)
	rig.Check(t, page.Field("Message").Fill("Only once"))
	twice("Send")
	page.Holds(page.Field("Message"), "")
	proofpin.Run("wait")
	if result := proofpin.Try("wait", "--after", "1", "--timeout", "0"); result.Code != 124 {
		t.Fatalf("a second message came: %+v", result)
	}
}

func TestWhenThePageCannotBeDrawn(t *testing.T) {
	t.Parallel()
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write([]byte(`<!doctype html><h1 style="height: 200px">No canvas here</h1><script>
			HTMLCanvasElement.prototype.getContext = OffscreenCanvas.prototype.getContext = () => { throw new Error("blocked") }</script>`))
	}))
	defer app.Close()
	proofpin := rig.Serve(t, t.TempDir(), app.URL)
	page := proofpin.Open(rig.Device{})

	drag(t, page, "Region", "h1")
	page.Sees("this region cannot be saved")
	rig.Check(t, page.Keyboard().Type("Look here"))
	page.Press("Save")
	rig.Check(t, rig.Expect.Locator(page.GetByRole("alert").Locator("visible=true")).ToContainText("cannot be saved"))
	page.Count(page.Pending(), 0)

	page.Pick("h1")
	page.Holds(page.Field("Comment"), "Look here")
	page.Sees("This note has no picture")
	page.Save("Look here")
	page.Sees("No picture")
	page.Send("")
	rig.Contains(t, proofpin.Run("wait"), "It has no picture.")
}

func TestExactPicture(t *testing.T) {
	t.Parallel()
	proofpin, page := reviewSample(t)
	page.Pick("[data-testid=choose-grove]")
	picture := page.Role("img", "Picture of what you picked")
	drawn := rig.Must(picture.GetAttribute("src"))
	rig.Check(t, page.Locator("[data-exact]").Click())
	rig.Check(t, rig.Expect.Locator(picture).Not().ToHaveAttribute("src", drawn))
	page.Save("Exactly")
	page.Send("")
	printed := proofpin.Run("wait")
	exact, _, err := image.Decode(bytes.NewReader(rig.Must(os.ReadFile(strings.TrimSpace(printed[strings.LastIndex(printed, ": ")+2:])))))
	rig.Check(t, err)
	size := exact.Bounds().Size()
	button, corner := exact.At(size.X/4, size.Y/2), exact.At(size.X/2, size.Y-3)
	if r, g, _, _ := button.RGBA(); r>>8 > 0x40 || g>>8 < 0x58 {
		t.Fatalf("the button is %v", button)
	}
	if r, _, _, _ := corner.RGBA(); r>>8 < 0xe0 {
		t.Fatalf("below the button is %v", corner)
	}
}
