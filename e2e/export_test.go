package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/proofpin/proofpin/e2e/rig"
)

func TestExportsShowWhatWasSentWithItsProof(t *testing.T) {
	t.Parallel()
	proofpin, page := reviewSample(t)
	rig.Check(t, page.App("h1").WaitFor())
	rig.Check(t, page.Field("Address").Fill("/index.html?token=hunter2"))
	page.Keys("Enter")
	rig.Eventually(t, "the page has loaded", func() bool { return strings.Contains(page.URL(), "hunter2") })
	page.Note(".popular .choose", "Too <b>short</b>")
	page.Send("")
	proofpin.Run("wait")
	rewrite(t, filepath.Join(proofpin.Folder, "style.css"), "padding: 3px 16px", "padding: 10px 16px")
	proofpin.Run("reply", "1", "Padded ![it](https://example.com/it.png)", "--status", "done")
	page.Sees("Changed")
	page.Press("Accept")
	page.Sees("Accepted")
	proofpin.Run("step", "Opened the plans")
	proofpin.Client().Note("Never sent")
	proofpin.Server.Kill()

	proofpin.Run("export", "review.html")
	exported := rig.Visit(t, page.Page, "file://"+filepath.Join(proofpin.Folder, "review.html"))
	exported.Sees("Too <b>short</b>")
	exported.Sees("Changed · Accepted")
	if shown := rig.Must(exported.Evaluate("[...document.images].map((image) => image.naturalWidth > 100).join()")); shown != "true,true" {
		t.Fatalf("the pictures are %v", shown)
	}

	proofpin.Run("export", "my review.md")
	markdown := string(rig.Must(os.ReadFile(filepath.Join(proofpin.Folder, "my review.md"))))
	rig.Contains(t, markdown, `> Too \<b\>short\</b\>`, "| Before | After |", `!\[it\]`)
	picture := regexp.MustCompile(`!\[After\]\(<my%20review-pictures/(.*?)>\)`).FindStringSubmatch(markdown)[1]
	rig.Contains(t, string(rig.Must(os.ReadFile(filepath.Join(proofpin.Folder, "my review-pictures", picture)))), "\x89PNG")
	for _, text := range []string{markdown, proofpin.Run("export")} {
		rig.Contains(t, text, "1 note, 1 accepted", "3px", "10px", "Opened the plans", "ui_tree_results", "ocr_results")
		rig.Lacks(t, text, "Never sent", "hunter2")
	}
}
