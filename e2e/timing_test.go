package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/proofpin/proofpin/e2e/rig"
)

func TestANoteIsSavedThoughFurtherScriptsCannotLoad(t *testing.T) {
	t.Parallel()
	_, page := reviewSample(t)
	page.Pick("h1")
	rig.Check(t, page.Field("Comment").Fill("Typed earlier"))
	rig.Check(t, rig.Expect.Locator(page.Locator("#draft img")).ToBeVisible())
	page.Refresh()
	page.Holds(page.Field("Comment"), "Typed earlier")

	// As after an upgrade, when the scripts have other names.
	rig.Check(t, page.Route("**/*.js*", func(route playwright.Route) { _ = route.Abort() }))
	page.Press("Save")
	page.Count(page.Pending(), 1)
}

const pageThatGrowsOnScroll = `<!doctype html><title>Feed</title><h1>Feed</h1><div style="height: 3000px"></div>
<section id="more" style="height: 900px"></section><script>
addEventListener("scroll", () => setTimeout(() => {
  more.innerHTML = '<h2 id="late">Older posts</h2>' + "<p>A post</p>".repeat(20)
}, 500), {once: true})</script>`

func TestATargetThatLoadsOnScrollIsWaitedFor(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	rig.Check(t, os.WriteFile(filepath.Join(folder, "index.html"), []byte(pageThatGrowsOnScroll), 0o644))
	proofpin := rig.Serve(t, folder, "index.html")
	page := proofpin.Open(rig.Device{})
	rig.Check(t, page.App("#more").ScrollIntoViewIfNeeded())
	page.Note("#late", "Remove this")
	page.Send("")
	proofpin.Run("wait")
	proofpin.Run("reply", "1", "Nothing was done", "--status", "done")
	showsProof(t, page, 1, "Unchanged")
}

func TestAnEditFromBeforeAReloadDoesNotUndoALaterOne(t *testing.T) {
	t.Parallel()
	proofpin, page := reviewSample(t)
	page.Tune("h1")
	rig.Check(t, page.Route("**/decisions/*", func(route playwright.Route) { _ = route.Abort() }))
	slide(t, page, "Font size", "20")
	page.Sees("not stored yet")

	// After the reload the replay is slow, so a second request would overtake it.
	rig.Check(t, page.AddInitScript(playwright.Script{Content: new(`
		const send = fetch;
		window.fetch = (url, request) => {
			if (!request?.body?.has?.("edits")) return send(url, request);
			if (window.replay) return (window.later = send(url, request));
			return new Promise((resolve) => {
				window.replay = async () => {
					await window.later;
					const answer = await send(url, request);
					resolve(answer);
				};
			});
		}`)}))
	rig.Must(page.Goto("about:blank"))
	rig.Check(t, page.UnrouteAll())
	rig.Must(page.GoBack())
	rig.Must(page.WaitForFunction("() => !!window.replay", nil))
	rig.Must(page.Evaluate(`document.querySelector(".decision details").open = true`))
	slide(t, page, "Font size", "30")
	rig.Must(page.Evaluate("replay()"))
	client := proofpin.Client()
	rig.Eventually(t, "both edits are stored", func() bool { return client.Draft().Revision > 2 })
	if size := client.Draft().Values["font-size"]; size != "30" {
		t.Errorf("the font size is %s", size)
	}
}
