package e2e

import (
	"path/filepath"
	"testing"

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
