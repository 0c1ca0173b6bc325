package e2e

import (
	"path/filepath"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/proofpin/proofpin/e2e/rig"
)

func TestTextAndRegionsAreCheckedWhenASilentTurnEnds(t *testing.T) {
	t.Parallel()
	proofpin, page := reviewSample(t)
	drag(t, page, "Text", ".lead")
	page.Save("Typo")
	drag(t, page, "Region", ".plan >> nth=0")
	page.Save("Cheaper")
	drag(t, page, "Region", ".plan >> nth=2")
	page.Save("Forgotten")
	page.Send("")
	proofpin.Run("wait")
	index := filepath.Join(proofpin.Folder, "index.html")
	rewrite(t, index, "somthing", "something")
	rewrite(t, index, "€12", "€10")
	proofpin.Try("wait", "--after", "1", "--timeout", "0")
	showsProof(t, page, 1, "Changed", "something")
	showsProof(t, page, 2, "Changed", "€10")
	showsProof(t, page, 3, "Unchanged")

	rig.Check(t, proofOf(page, 3).GetByText("Reopen").First().Click())
	rig.Check(t, page.Keyboard().Type("Still the same"))
	page.Keys("Enter")
	showsProof(t, page, 3, "Reopened")
	page.Press("Delete note 3")
	showsProof(t, page, 3, "Accept")
}

func TestANewCursorIsAChange(t *testing.T) {
	t.Parallel()
	proofpin, page := reviewSample(t)
	page.Note("h1", "This should look clickable")
	page.Send("")
	proofpin.Run("wait")
	rig.Contains(t, proofpin.Run("reply", "1", "Not yet", "--status", "done"), "Unchanged")
	rewrite(t, filepath.Join(proofpin.Folder, "index.html"), "<h1", `<h1 style="cursor: pointer"`)
	proofpin.Run("reply", "1", "Now", "--status", "done")
	showsProof(t, page, 1, "Changed", "cursor", "pointer")
}

func TestWhatThePersonEnteredIsNoChange(t *testing.T) {
	t.Parallel()
	proofpin := rig.Serve(t, rig.Sample(t), "checkout.html")
	page, agent, styles := proofpin.Open(rig.Device{}), proofpin.Agent(), filepath.Join(proofpin.Folder, "style.css")
	rig.Check(t, page.App("[name=email]").Fill("someone@example.com"))
	rig.Check(t, page.App("h1").Click())
	rehearsing(t, page, func() { noteAtEdge(t, page, "form", "More room") })
	page.Send("")
	agent.Call("wait_for_feedback", nil)
	rig.Check(t, page.App("[name=email]").Fill("another@example.com"))
	rig.Contains(t, replyDone(agent, 1).Text, "Verdict: Unchanged")

	rewrite(t, styles, "--space: 24px", "--space: 40px")
	told := replyDone(agent, 1).Text
	rig.Contains(t, told, "Verdict: Changed", "padding 24px → 40px")
	rig.Lacks(t, told, "example.com")
	rig.Check(t, proofOf(page, 1).GetByRole("button", playwright.LocatorGetByRoleOptions{Name: "Accept"}).Click())
	page.Note("h1", "Say Pay")
	page.Send("")
	rewrite(t, styles, "--space: 40px", "--space: 24px")
	replyDone(agent, 2)
	showsProof(t, page, 1, "Went back to its old look")
	exported := proofpin.Run("export")
	rig.Contains(t, exported, "Unchanged · Went back after it was accepted")
	rig.Lacks(t, exported, "40px → 24px")
}
