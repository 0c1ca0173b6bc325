package e2e

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/proofpin/proofpin/e2e/rig"
)

var screenshot = flag.String("screenshot", "", "where to keep the picture of the README's round")

// interFont stands in for the system font of a desktop, which a server lacks.
const interFont = `<fontconfig><include>/etc/fonts/fonts.conf</include><match target="pattern">
<test name="family" qual="any"><string>DejaVu Sans</string></test>
<edit name="family" mode="prepend" binding="strong"><string>Inter</string></edit></match></fontconfig>`

func TestTheRoundInTheReadme(t *testing.T) {
	if *screenshot == "" {
		t.Parallel()
	} else {
		rig.Debian(t, "fonts-inter")
		fonts := filepath.Join(t.TempDir(), "fonts.conf")
		rig.Check(t, os.WriteFile(fonts, []byte(interFont), 0o644))
		t.Setenv("FONTCONFIG_FILE", fonts)
	}
	folder := filepath.Join(t.TempDir(), "fernway")
	rig.Check(t, os.Rename(rig.Sample(t), folder))
	proofpin := rig.Serve(t, folder, ".")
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
