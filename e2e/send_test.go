package e2e

import (
	"net/url"
	"os"
	"regexp"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/proofpin/proofpin/e2e/rig"
)

func TestAskUsesUpNoPendingNote(t *testing.T) {
	t.Parallel()
	proofpin, page := reviewSample(t)
	proofpin.Client().Note("Stays pending")
	page.Pick(".badge")
	rig.Check(t, page.Keyboard().Type("Why is this faint?"))
	page.Press("Ask about this")
	asked := proofpin.Run("wait")
	rig.Contains(t, asked, "# Message 1, a question", "change nothing", "## Note 2\n\n> Why is this faint?", "span.badge", ".png")
	rig.Lacks(t, asked, "Stays pending")
	page.Count(page.Role("img", "Picture of note 2"), 1)

	page.Pick("h1")
	rig.Check(t, page.Field("Message").Fill("And this?"))
	page.Press("Ask")
	rig.Contains(t, proofpin.Run("wait", "--after", "1"), "## Note 3\n\n> And this?", "element: h1")
	rig.Check(t, rig.Expect.Locator(page.Field("Comment")).ToBeHidden())

	rig.Check(t, page.Field("Message").Fill("What is **this** app?"))
	page.Press("Ask")
	rig.Contains(t, proofpin.Run("wait", "--after", "2", "--json"), `"intent":"question"`, `"markdown":"What is **this** app?"`)
	page.Count(page.Pending(), 1)
}

func TestFilesAndPastedPicturesGoWithAMessage(t *testing.T) {
	t.Parallel()
	proofpin, page := reviewSample(t)
	rig.Check(t, page.Locator("#composer [type=file]").SetInputFiles([]playwright.InputFile{
		{Name: "brand <b>notes.html", Buffer: []byte("<script>alert(1)</script>")}, {Name: "wrong.txt", Buffer: []byte("No")},
	}))
	page.Press("Remove wrong.txt")
	rig.Must(page.Field("Message").Evaluate(`async (field) => {
		const canvas = new OffscreenCanvas(30, 20);
		canvas.getContext("2d").fillRect(0, 0, 30, 20);
		const clipboardData = new DataTransfer();
		clipboardData.items.add(new File([await canvas.convertToBlob()], "pasted.png", { type: "image/png" }));
		field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
	}`, nil))
	page.Sees("pasted.png")
	page.Refresh()
	page.Sees("pasted.png")
	page.Send("Like this")
	page.Count(page.Role("img", "pasted.png"), 1)
	page.Count(page.Locator("#chosen-files li"), 0)
	page.Count(page.Role("link", "brand _b_notes.html"), 1)

	agent := proofpin.Agent()
	if message := agent.Call("wait_for_feedback", nil); len(message.Images) != 1 || message.Images[0].Bounds().Dx() != 30 {
		t.Fatalf("the agent got %d pictures", len(message.Images))
	}
	printed := proofpin.Run("wait")
	file := regexp.MustCompile(`File (\w+): (.*notes.html)`).FindStringSubmatch(printed)
	rig.Contains(t, string(rig.Must(os.ReadFile(file[2]))), "alert(1)")
	rig.Contains(t, agent.Call("get_file", rig.Args{"file": file[1]}).Text, "<script>alert(1)</script>")
	client := proofpin.Client()
	download := client.Page(client.Find(`(/files/\w+)`))
	rig.Contains(t, download.Header.Get("Content-Disposition")+download.Header.Get("Content-Type")+download.Body, "attachment;", "octet-stream", "alert(1)")
	cut := map[string][]byte{"file": rig.PNG(50, 50)[:60]}
	rig.Contains(t, client.Submit("/messages", url.Values{"key": {"cut"}}, cut).Body, "damaged or cut short")
}
