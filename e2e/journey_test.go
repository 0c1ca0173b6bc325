// Package e2e holds journeys through the built binary, in a real browser and with real clients.
package e2e

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/proofpin/proofpin/e2e/rig"
)

// reviewSample opens the sample page on a desktop.
func reviewSample(t *testing.T) (*rig.Proofpin, rig.Review) {
	t.Helper()
	proofpin := rig.Serve(t, rig.Sample(t), "index.html")
	return proofpin, proofpin.Open(rig.Device{})
}

func rewrite(t *testing.T, path, old, replacement string) {
	t.Helper()
	content := string(rig.Must(os.ReadFile(path)))
	rig.Contains(t, content, old)
	rig.Check(t, os.WriteFile(path, []byte(strings.Replace(content, old, replacement, 1)), 0o644))
}

// hasBrandGreen tells a picture of a button from a blank one.
func hasBrandGreen(picture image.Image) bool {
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if r, g, b, _ := picture.At(x, y).RGBA(); r>>8 == 0x1f && g>>8 == 0x6f && b>>8 == 0x54 {
				return true
			}
		}
	}
	return false
}

// drag chooses a mode, and drags from the top left of an element of the app to its bottom right.
func drag(t *testing.T, page rig.Review, mode, selector string) {
	t.Helper()
	box := page.Box(page.App(selector))
	page.Press(mode)
	page.AwaitPicker()
	rig.Check(t, page.Mouse().Move(box.X+1, box.Y+3))
	rig.Check(t, page.Mouse().Down())
	rig.Check(t, page.Mouse().Move(box.X+box.Width-1, box.Y+box.Height-3, playwright.MouseMoveOptions{Steps: new(4)}))
	rig.Check(t, page.Mouse().Up())
	page.Focused(page.Field("Comment"))
}

func TestMainJobOnAViteApp(t *testing.T) {
	t.Parallel()
	folder, port := rig.CopyApp(t, "shop"), rig.FreePort()
	rig.Vite(t, folder, port)
	proofpin := rig.New(t, folder)
	agent := proofpin.Agent()
	for _, tool := range []string{"wait_for_feedback", "get_note", "get_image", "reply"} {
		if !slices.Contains(agent.Tools, tool) {
			t.Fatalf("before the server starts, the tools are %v", agent.Tools)
		}
	}
	proofpin.Start(strconv.Itoa(port))
	page := proofpin.Open(rig.Device{})

	drag(t, page, "Text", ".lead")
	page.Save("Shorter, please")
	drag(t, page, "Region", ".product >> nth=0")
	rig.Check(t, rig.Expect.Locator(page.Role("img", "Picture of what you picked")).ToBeVisible())
	page.Save("Too much padding")
	rig.Check(t, page.App("nav a >> nth=1").Click())
	page.Holds(page.Field("Address"), "/cart?step=2")
	page.Note("[data-testid=checkout]", "Say “Pay now”")
	rig.Check(t, rig.Expect.Locator(page.Locator("#composer")).ToContainText("3 notes"))

	agent.Begin("wait_for_feedback", nil)
	page.Send("Before the demo")
	message := agent.End()
	rig.Contains(t, message.Text, "> Before the demo",
		"## Note 1\n\n> Shorter, please", `selected text: "Made slowly, to be used every day."`, "range: ", "selection boxes: ",
		"## Note 2\n\n> Too much padding", "Points at a region",
		"## Note 3\n\n> Say “Pay now”", fmt.Sprintf("page: http://localhost:%d/cart?step=2", port), "title: Shop", "viewport: ",
		`[data-testid="checkout"]`, "role: button", "name: Check out", "html: <button", "src/Cart.jsx", "used in: App src/App.jsx:")
	rig.Lacks(t, message.Raw, "structuredContent", rig.Must(page.Locator("#preview").GetAttribute("data-origin")))
	if len(message.Text) > 3*1200 || len(message.Images) != 3 || !hasBrandGreen(message.Images[1]) || !hasBrandGreen(message.Images[2]) {
		t.Fatalf("three notes came as %d bytes and %d pictures", len(message.Text), len(message.Images))
	}
	page.Sees("Fetched")

	rewrite(t, filepath.Join(folder, "src", "Cart.jsx"), "Check out", "Pay now")
	rig.Check(t, rig.Expect.Locator(page.App("[data-testid=checkout]")).ToHaveText("Pay now"))
	agent.Call("reply", rig.Args{"note": 3, "text": "In **green** too?", "status": "question"})
	rig.Check(t, rig.Expect.Locator(page.Role("list", "Thread of note 3").Locator("strong")).ToHaveText("green"))
	page.Sees("Answered")

	page.Press("Answer note 3")
	rig.Check(t, page.Keyboard().Type("Keep the colour"))
	page.Keys("Enter")
	page.Count(page.Pending(), 1)
	rig.Lacks(t, agent.Call("get_note", rig.Args{"note": 3}).Text, "Keep the colour")
	page.Send("")
	rig.Contains(t, agent.Call("wait_for_feedback", nil).Text, "## Note 3\n\n> Keep the colour", "> In **green** too?")
	rig.Check(t, rig.Expect.Locator(page.Role("list", "Thread of note 3")).ToContainText("Keep the colour"))
}

func TestMainJobOnAFileByKeyboardAndShell(t *testing.T) {
	t.Parallel()
	proofpin, page := reviewSample(t)
	for _, client := range []string{"claude mcp add proofpin -- ", "codex mcp add proofpin -- ", "gemini mcp add proofpin ", `{"mcpServers":`} {
		page.Sees(client)
	}
	rig.Check(t, page.App("h1").WaitFor())

	for _, mode := range []string{"Element", "Text", "Region"} {
		page.Keys(strings.ToLower(mode[:1]))
		rig.Check(t, rig.Expect.Locator(page.Button(mode)).ToHaveAttribute("aria-pressed", "true"))
		page.AwaitPicker()
		page.Keys("Escape")
		page.Focused(page.Button(mode))
		rig.Check(t, rig.Expect.Locator(page.Button(mode)).ToHaveAttribute("aria-pressed", "false"))
	}

	page.Keys("e")
	rig.Eventually(t, "a key moves the candidate", func() bool {
		page.Keys("ArrowDown")
		return rig.Must(page.App("[data-proofpin-label]").IsVisible())
	})
	page.Keys("Enter")
	page.Focused(page.Field("Comment"))
	page.Keys("Enter")
	page.Sees("Type a comment first.")
	rig.Check(t, page.Keyboard().Type("By keyboard"))
	page.Keys("Enter")
	page.Count(page.Pending(), 1)
	page.Focused(page.Button("Element"))
	rig.Eventually(t, "Tab reaches the message", func() bool {
		page.Keys("Tab")
		return rig.Must(page.Evaluate("document.activeElement.ariaLabel")) == "Message"
	})
	page.Keys("Enter")

	printed := proofpin.Run("wait")
	rig.Contains(t, printed, "## Note 1\n\n> By keyboard", "index.html")
	path := strings.TrimSpace(printed[strings.LastIndex(printed, ": ")+2:])
	rig.Contains(t, string(rig.Must(os.ReadFile(path))), "\x89PNG")
	rig.Contains(t, proofpin.Run("wait", "--json"), `"id":1`, `"notes":[1]`, path)
	proofpin.Run("reply", "1", "Not possible", "--status", "declined")
	page.Sees("Declined")
	if result := proofpin.Try("wait", "--timeout", "0"); result.Code != 124 {
		t.Fatalf("the message came again after a reply: %+v", result)
	}

	rig.Check(t, page.Context().GrantPermissions([]string{"clipboard-read"}))
	rig.Check(t, page.Role("link", "Copy as Markdown").Click())
	page.Sees("Copied.")
	rig.Contains(t, rig.Must(page.Evaluate("navigator.clipboard.readText()")).(string), "## Note 1\n\n> By keyboard")
}

func TestMainJobOnAPhone(t *testing.T) {
	t.Parallel()
	proofpin := rig.Serve(t, rig.Sample(t), ".")
	page := proofpin.Open(rig.Phone())
	fitsFingers := func() {
		t.Helper()
		problems := rig.Must(page.Evaluate(`[...document.querySelectorAll("button, summary, a.icon-button, .tab, .where")]
			.filter((e) => e.checkVisibility() && Math.min(e.offsetWidth, e.offsetHeight) < 44).map((e) => e.outerHTML)
			.concat(document.documentElement.scrollWidth > innerWidth ? ["overflow"] : [])`)).([]any)
		if len(problems) > 0 {
			t.Fatal(problems)
		}
	}
	box := page.Box(page.App("h1"))
	rig.Check(t, page.Button("Element").Tap())
	page.AwaitPicker()
	rig.Check(t, page.Touchscreen().Tap(int(box.X+20), int(box.Y+10)))
	rig.Check(t, page.Field("Comment").Fill("Too large here"))
	fitsFingers()
	rig.Check(t, page.Button("Save").Tap())
	page.Focused(page.Button("Element"))

	rig.Check(t, page.Button("Notes").Tap())
	page.Count(page.Pending(), 1)
	fitsFingers()
	rig.Check(t, page.Button("Send").Tap())
	rig.Contains(t, proofpin.Run("wait"), "> Too large here", "element: h1", "viewport: 360×")
	rig.Check(t, page.Button("Close the panel").Tap())
	page.Focused(page.Button("Notes"))
}
