package rig

import (
	"os"
	"os/exec"
	"sync"
	"testing"

	"github.com/mxschmitt/playwright-go"
)

// patience is how long a journey waits for the page, in milliseconds. It is generous because CI machines are slow.
const patience = 30_000

// unwantedFeatures replaces Playwright's own list. It adds the browser's web-based toolbar, which would start two more
// processes for each context.
const unwantedFeatures = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,PreloadTopChromeWebUI," +
	"WebUIReloadButton,SpareRendererForSitePerProcess,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose," +
	"HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,PaintHolding,OptimizationHints," +
	"NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch,Translate"

// Expect makes assertions that wait for the page.
var Expect = playwright.NewPlaywrightAssertions(patience)

var shared struct {
	sync.Mutex
	driver  *playwright.Playwright
	browser playwright.Browser
}

// Browser returns the Chromium that all tests of this process share. It ends with the process.
func Browser(t testing.TB) playwright.Browser {
	t.Helper()
	shared.Lock()
	defer shared.Unlock()
	if shared.browser != nil {
		return shared.browser
	}
	path := chromium(t)
	options := &playwright.RunOptions{SkipInstallBrowsers: path != nil, Browsers: []string{"chromium"}}
	Check(t, os.Setenv("PLAYWRIGHT_NODEJS_PATH", Program(t, "node", "nodejs")))
	defer lock(t, "playwright")()
	Check(t, playwright.Install(options))
	shared.driver = Must(playwright.Run(options))
	shared.browser = Must(shared.driver.Chromium.Launch(playwright.BrowserTypeLaunchOptions{
		ExecutablePath: path,
		Args: []string{
			"--auto-accept-this-tab-capture", "--disable-quic", "--disable-features=" + unwantedFeatures,
			// Tests serve host names and certificates of their own on loopback.
			"--host-resolver-rules=MAP *.test 127.0.0.1, MAP *.local 127.0.0.1", "--ignore-certificate-errors",
		},
	}))
	return shared.browser
}

// chromium finds the browser on PATH, else installs it as root. Nil leaves it to Playwright's own download.
func chromium(t testing.TB) *string {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return &path
		}
	}
	if _, err := exec.LookPath("apt-get"); err == nil && os.Geteuid() == 0 {
		return new(Program(t, "chromium", "chromium"))
	}
	return nil
}

// Device describes a browser context. The zero value is a desktop.
type Device = playwright.BrowserNewContextOptions

// Phone is a small touch screen.
func Phone() Device {
	return Device{
		Viewport:          &playwright.Size{Width: 360, Height: 740},
		HasTouch:          new(true),
		IsMobile:          new(true),
		DeviceScaleFactor: new(2.0),
	}
}

// NewPage opens a tab in a browser context of its own, which closes with the test.
func NewPage(t testing.TB, device Device) playwright.Page {
	t.Helper()
	if device.Viewport == nil {
		device.Viewport = &playwright.Size{Width: 1360, Height: 820}
	}
	context := Must(Browser(t).NewContext(device))
	context.SetDefaultTimeout(patience)
	t.Cleanup(func() { _ = context.Close() })
	return Must(context.NewPage())
}
