package e2e

import (
	"flag"
	"path/filepath"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/proofpin/proofpin/e2e/rig"
)

var screenshot = flag.String("screenshot", "", "where to keep the picture of the README's round")

func TestTheRoundInTheReadme(t *testing.T) {
	t.Parallel()
	proofpin := rig.Serve(t, rig.Sample(t), ".")
	proofpin.Client().Accept("/rename", map[string][]string{"title": {"Fernway"}}, nil)
	page := proofpin.Open(rig.Device{Viewport: &playwright.Size{Width: 1320, Height: 760}, DeviceScaleFactor: new(1.5)})
	page.Note(".popular .choose", "Shorter than the other buttons")
	page.Send("")
	proofpin.Run("wait")
	rewrite(t, filepath.Join(proofpin.Folder, "style.css"), "padding: 3px 16px", "padding: 10px 16px")
	proofpin.Run("reply", "1", "Gave it the same padding as the others.", "--status", "done")
	page.Sees("Changed")
	page.Note(".lead", "Typo: “somthing”")
	page.Pick(".badge")
	rig.Check(t, page.Keyboard().Type("Too faint to read"))
	rig.Check(t, page.Role("img", "Picture of what you picked").WaitFor())
	if *screenshot != "" {
		rig.Must(page.Screenshot(playwright.PageScreenshotOptions{Path: screenshot, Animations: playwright.ScreenshotAnimationsDisabled}))
	}
}
