package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/proofpin/proofpin/e2e/rig"
)

func TestTheChromeBrowsesLikeABrowser(t *testing.T) {
	t.Parallel()
	folder, port := rig.CopyApp(t, "shop"), rig.FreePort()
	rig.Vite(t, folder, port)
	proofpin := rig.Serve(t, folder, fmt.Sprint(port))
	page := proofpin.Open(rig.Device{})
	shows := func(route, heading string) {
		t.Helper()
		page.Holds(page.Field("Address"), route)
		rig.Check(t, rig.Expect.Locator(page.App("h1")).ToHaveText(heading))
	}
	shows("/", "Kitchen goods")
	rig.Check(t, page.App("button >> nth=0").Click())
	rig.Check(t, page.App("nav a >> nth=1").Click())
	shows("/cart?step=2", "Your cart")
	page.Press("Back")
	shows("/", "Kitchen goods")
	page.Press("Forward")
	shows("/cart?step=2", "Your cart")
	rig.Check(t, rig.Expect.Locator(page.App(".total")).ToHaveText("Total: $18"))
	page.Press("Reload")
	rig.Check(t, rig.Expect.Locator(page.App(".total")).ToHaveText("Total: $0"))

	for typed, route := range map[string]string{"cart?a=1": "/cart?a=1", fmt.Sprintf("localhost:%d/cart#b", port): "/cart#b"} {
		rig.Check(t, page.Field("Address").Fill(typed))
		page.Keys("Enter")
		shows(route, "Your cart")
	}
	rig.Check(t, page.Field("Address").Fill("https://example.com/"))
	page.Keys("Enter")
	page.Sees("That address is not part of this source")
	page.Keys("Escape")

	isWide := func(width int) {
		t.Helper()
		rig.Eventually(t, fmt.Sprint("the app's width is ", width), func() bool { return rig.Must(page.Frame().Evaluate("innerWidth")) == width })
	}
	page.Press("Phone")
	isWide(390)
	page.Press("Tablet")
	isWide(820)
	rig.Check(t, page.Role("spinbutton", "Width in pixels").Fill("1600"))
	page.Keys("Enter")
	isWide(1600)
	page.Note("[data-testid=checkout]", "Picked while scaled down")
	rig.Check(t, rig.Expect.Locator(page.Pending()).ToContainText("button"))

	route := rig.Must(page.Field("Address").InputValue())
	client := proofpin.Client()
	rig.Eventually(t, "the visit is recorded", func() bool { return client.Find(`data-route="(.*?)"`) == route })
	proofpin.Server.Kill()
	proofpin.Start()
	page = proofpin.Open(rig.Device{})
	shows(route, "Your cart")
}

func TestATaskHasSeveralSources(t *testing.T) {
	t.Parallel()
	proofpin, page := reviewSample(t)
	page.Note(".badge", "On the first source")
	second := filepath.Join(t.TempDir(), "my site")
	rig.Check(t, os.Mkdir(second, 0o755))
	rig.Check(t, os.WriteFile(filepath.Join(second, "index.html"), []byte(`<h1>Second <span class="badge">Most popular</span></h1>`), 0o644))

	rig.Check(t, page.Locator(".task-menu summary").Click())
	rig.Check(t, page.Field("Port, URL or path").Fill("file://"+strings.ReplaceAll(second, " ", "%20")+"/index.html"))
	page.Press("Add source")
	rig.Check(t, rig.Expect.Locator(page.App("h1")).ToContainText("Second"))
	page.Note("h1", "On the second source")
	page.Count(page.App("[data-proofpin-marker]"), 1)

	rig.Check(t, page.Pending().First().GetByRole("link").First().Click())
	rig.Check(t, rig.Expect.Locator(page.App(`[data-proofpin-marker="1"]`)).ToBeVisible())
	rig.Check(t, page.Locator(".task-menu summary").Click())
	rig.Check(t, page.Role("link", "my site").Click())
	rig.Check(t, rig.Expect.Locator(page.App(`[data-proofpin-marker="2"]`)).ToBeVisible())
	page.Send("")
	rig.Contains(t, proofpin.Run("wait"), "my site/index.html")
}

func TestALostBridgeIsExplainedAndRecovers(t *testing.T) {
	t.Parallel()
	_, page := reviewSample(t)
	rig.Check(t, page.App("h1").WaitFor())
	rig.Must(page.Frame().Evaluate(`location = "/style.css"`))
	page.Sees("Proofpin cannot reach this page")
	page.Press("Back to the app")
	rig.Check(t, rig.Expect.Locator(page.Locator("#lost")).ToBeHidden())
	page.Note("h1", "Pointing works again")
}
