package e2e

import (
	"image"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/proofpin/proofpin/e2e/rig"
)

func proofOf(page rig.Review, number int) playwright.Locator {
	return page.Locator("#panel").GetByRole("group", playwright.LocatorGetByRoleOptions{Name: "Proof of note " + strconv.Itoa(number)})
}

func showsProof(t *testing.T, page rig.Review, number int, texts ...string) {
	t.Helper()
	for _, text := range texts {
		rig.Check(t, rig.Expect.Locator(proofOf(page, number)).ToContainText(text, playwright.LocatorAssertionsToContainTextOptions{UseInnerText: new(true)}))
	}
}

func reopen(t *testing.T, page rig.Review, number int, comment string) {
	t.Helper()
	proof := proofOf(page, number)
	rig.Check(t, proof.GetByRole("button", playwright.LocatorGetByRoleOptions{Name: "Reopen"}).Click())
	rig.Check(t, proof.GetByRole("textbox", playwright.LocatorGetByRoleOptions{Name: "Comment"}).Fill(comment))
	page.Keys("Enter")
	page.Count(page.Pending(), 1)
}

func replyDone(agent *rig.Agent, number int) rig.ToolResult {
	return agent.Call("reply", rig.Args{"note": number, "text": "Edited", "status": "done"})
}

// rehearsedNote makes a note on a page that has been used, and waits for the load that learns how to reach its target.
func rehearsedNote(t *testing.T, page rig.Review, selector, comment string) {
	t.Helper()
	rehearsing(t, page, func() { page.Note(selector, comment) })
}

func rehearsing(t *testing.T, page rig.Review, save func()) {
	t.Helper()
	count := func() any {
		return rig.Must(page.Evaluate(`performance.getEntriesByType("resource").filter(({name}) => name.endsWith("/baseline")).length`))
	}
	want := count().(int) + 2
	save()
	rig.Eventually(t, "the note is rehearsed", func() bool { return count() == want })
}

func hasMarkerColour(picture image.Image) bool {
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if r, g, b, _ := picture.At(x, y).RGBA(); r>>8 == 0x5b && g>>8 == 0x5b && b>>8 == 0xd6 {
				return true
			}
		}
	}
	return false
}

func TestAnAgentThatMissesIsToldAndThenSucceeds(t *testing.T) {
	t.Parallel()
	folder, port := rig.CopyApp(t, "shop"), rig.FreePort()
	styles, source := filepath.Join(folder, "src", "style.css"), filepath.Join(folder, "src", "App.jsx")
	rig.Vite(t, folder, port)
	proofpin := rig.Serve(t, folder, strconv.Itoa(port))
	page, agent := proofpin.Open(rig.Device{}), proofpin.Agent()
	page.Note(".product button >> nth=1", "More padding")
	page.Note(".lead", "Say something else")
	page.Note(".price >> nth=2", "Hide the price")
	page.Send("")
	agent.Call("wait_for_feedback", nil)
	other := page.NewTab()

	rewrite(t, styles, "a {", ".button {\n  padding: 12px;\n}\n\na {")
	rig.Contains(t, replyDone(agent, 1).Text, "Verdict: Unchanged")
	showsProof(t, page, 1, "Unchanged")
	rig.Check(t, other.Close())

	rewrite(t, styles, "padding: 8px", "padding: 12px")
	answer := replyDone(agent, 1)
	rig.Contains(t, answer.Text, "Verdict: Changed", "padding 8px → 12px", "size: ")
	if len(answer.Images) != 1 || !hasBrandGreen(answer.Images[0]) || hasMarkerColour(answer.Images[0]) {
		t.Fatal("want one picture of the button, without its marker")
	}
	showsProof(t, page, 1, "Changed", "padding 8px → 12px")

	rewrite(t, source, "Made slowly, to be used every day.", "Built for life ```")
	rig.Contains(t, replyDone(agent, 2).Text, "Verdict: Changed", "text: \"Made slowly, to be used every day.\" → \"Built for life ```\"")
	rewrite(t, source, `<p className="price">${price}</p>`, `{price !== 35 && <p className="price">${price}</p>}`)
	rig.Contains(t, replyDone(agent, 3).Text, "Verdict: Gone")

	page.Sees("3 notes to review")
	rig.Check(t, page.Role("link", "Notes").Focus())
	page.Keys("v")
	page.Sees("1 of 3")
	page.Keys("2")
	page.Focused(page.Role("slider", "Divide between before and after"))
	page.Keys("3")
	rig.Check(t, rig.Expect.Locator(page.Role("img", "The new picture, with what differs marked")).ToBeVisible())
	page.Keys("a")
	page.Sees("1 of 2")
	page.Keys("r")
	rig.Check(t, page.Keyboard().Type("Without the backticks"))
	page.Keys("Enter")
	page.Sees("1 of 1")
	page.Keys("a")
	page.Sees("All notes are reviewed.")
	page.Count(page.App("proofpin-overlay button"), 1)

	page.Send("")
	reopened := agent.Call("wait_for_feedback", nil)
	rig.Contains(t, reopened.Text, "> Without the backticks", " before, image ")
	if len(reopened.Images) != 2 {
		t.Fatalf("a reopened note came with %d pictures", len(reopened.Images))
	}
	// The second try is measured from the first, and undoes an accepted note on its way.
	rewrite(t, styles, "padding: 12px;\n  border: 0", "padding: 8px;\n  border: 0")
	rig.Contains(t, replyDone(agent, 2).Text, "Verdict: Unchanged")
	showsProof(t, page, 1, "Went back to its old look", "padding 12px → 8px")
	showsProof(t, page, 3, "Accepted")
}

const statefulPage = `<!doctype html><title>Account</title><link rel="stylesheet" href="style.css">
<main><h1>Account</h1><input id="name" autofocus><button id="open" onclick="ask.showModal()">Delete account</button>
<p id="count">Clicked 0 times</p><button id="add" onclick="count.textContent = 'Clicked 1 times'">Add</button>
<dialog id="ask"><p id="warning">This cannot be undone</p><button onclick="ask.close()">Cancel</button></dialog></main>
<script>document.getElementById("name").focus(); ask.showModal(); ask.close()</script>`

func TestATargetThatNeedsAStateIsCheckedThere(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	styles := filepath.Join(folder, "style.css")
	rig.Check(t, os.WriteFile(filepath.Join(folder, "index.html"), []byte(statefulPage), 0o644))
	rig.Check(t, os.WriteFile(styles, []byte("#warning { color: black } #open:hover { color: green }"), 0o644))
	proofpin := rig.Serve(t, folder, "index.html")
	page, agent := proofpin.Open(rig.Device{}), proofpin.Agent()
	rig.Check(t, page.App("#add").Click())
	rehearsedNote(t, page, "#count", "Say once")
	rig.Check(t, page.App("#open").Hover())
	page.Keys("Alt+e")
	rig.Check(t, rig.Expect.Locator(page.Button("Element")).ToHaveAttribute("aria-pressed", "true"))
	box := page.Box(page.App("#open"))
	rig.Check(t, rig.Expect.Locator(page.App("#open")).ToHaveAttribute("data-proofpin-hover", ""))
	rig.Check(t, page.Mouse().Click(box.X+5, box.Y+5))
	page.Save("Another colour on hover")
	rig.Check(t, page.App("#open").Click())
	rehearsedNote(t, page, "#warning", "Make it red")
	page.Send("")
	agent.Call("wait_for_feedback", nil)

	// The hidden page asks for the focus as it loads, and the person is typing.
	rig.Check(t, page.Field("Message").Focus())
	rig.Must(page.Evaluate(`window.blurs = 0; document.activeElement.addEventListener("blur", () => blurs++)`))
	rig.Contains(t, replyDone(agent, 2).Text, "Verdict: Unchanged")
	if blurs := rig.Must(page.Evaluate("blurs")); blurs != 0 {
		t.Errorf("the check took the focus %v times", blurs)
	}

	rewrite(t, styles, "black } #open:hover { color: green", "red } #open:hover { color: blue")
	rig.Check(t, rig.Expect.Locator(page.App("#count")).ToHaveText("Clicked 0 times"))
	rig.Contains(t, replyDone(agent, 2).Text, "Verdict: Changed", "color rgb(0, 128, 0) → rgb(0, 0, 255)")
	agent.Begin("reply", rig.Args{"note": 1, "text": "Edited", "status": "done"})
	agent.Begin("reply", rig.Args{"note": 3, "text": "Edited", "status": "done"})
	showsProof(t, page, 1, "Not checked", "only in some state")
	showsProof(t, page, 3, "Not checked", "only in some state")
	rig.Check(t, proofOf(page, 3).GetByRole("button", playwright.LocatorGetByRoleOptions{Name: "Check now"}).Click())
	page.Sees("The preview does not show this note’s target")
	rig.Check(t, page.App("#open").Click())
	showsProof(t, page, 3, "Changed", "color #000000 → #ff0000")
}

func TestAcceptAndReopenWorkWithoutJavaScript(t *testing.T) {
	t.Parallel()
	proofpin := rig.Serve(t, rig.Sample(t), "index.html")
	client := proofpin.Client()
	client.Send("", client.Note("Smaller"), client.Note("Bolder"))
	proofpin.Run("wait")
	rig.Contains(t, proofpin.Run("reply", "1", "Edited", "--status", "done"), "Verdict: Not checked. No open review page")
	rig.Contains(t, proofpin.Run("reply", "2", "Edited", "--status", "done", "--json"), `"verdict":"unchecked"`)

	page := proofpin.Open(rig.Device{JavaScriptEnabled: new(false)})
	press := func(number int, name string) {
		rig.Check(t, proofOf(page, number).GetByRole("button", playwright.LocatorGetByRoleOptions{Name: name}).Click())
	}
	showsProof(t, page, 1, "Not checked", "Waiting for an open review page")
	press(1, "Accept")
	showsProof(t, page, 1, "Accepted")
	press(2, "Reopen")
	rig.Check(t, page.Field("Comment").Fill("Bolder still"))
	press(2, "Save")
	showsProof(t, page, 2, "Reopened")
	rig.Check(t, rig.Expect.Locator(page.Pending()).ToContainText("Bolder still"))
}
