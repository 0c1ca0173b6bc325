package rig

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mxschmitt/playwright-go"
	"github.com/orisano/pixelmatch"
)

// Picture decodes a PNG onto white.
func Picture(encoded []byte) *image.RGBA {
	decoded := Must(png.Decode(bytes.NewReader(encoded)))
	picture := Blank(decoded.Bounds())
	draw.Draw(picture, picture.Bounds(), decoded, image.Point{}, draw.Over)
	return picture
}

// Base64Picture decodes a PNG that a page returned as base64 or as a data: URL.
func Base64Picture(text string) *image.RGBA {
	return Picture(Must(base64.StdEncoding.DecodeString(text[strings.Index(text, ",")+1:])))
}

// Blank is a white picture. Its score shows how much a comparison can tell.
func Blank(bounds image.Rectangle) *image.RGBA {
	picture := image.NewRGBA(bounds)
	draw.Draw(picture, bounds, image.NewUniform(color.White), image.Point{}, draw.Src)
	return picture
}

// Screenshot is the browser's own picture of a part of the viewport.
func Screenshot(page playwright.Page, clip playwright.Rect) *image.RGBA {
	return Picture(Must(page.Screenshot(playwright.PageScreenshotOptions{Clip: &clip})))
}

// PercentOff is the share of pixels that differ by pixelmatch's defaults. Pictures of different sizes differ in all.
func PercentOff(got, want image.Image) float64 {
	off, err := pixelmatch.MatchPixel(got, want)
	if err != nil {
		return 100
	}
	return 100 * float64(off) / float64(want.Bounds().Dx()*want.Bounds().Dy())
}

// KeepPictures saves pictures side by side, in the folder that PROOFPIN_PICTURES names, if it names one.
func KeepPictures(t testing.TB, name string, pictures ...image.Image) {
	t.Helper()
	folder := os.Getenv("PROOFPIN_PICTURES")
	if folder == "" {
		return
	}
	step := pictures[0].Bounds().Size().Add(image.Pt(8, 0))
	sheet := image.NewRGBA(image.Rect(0, 0, step.X*len(pictures), step.Y))
	for index, picture := range pictures {
		draw.Draw(sheet, picture.Bounds().Add(image.Pt(step.X*index, 0)), picture, image.Point{}, draw.Src)
	}
	Check(t, os.MkdirAll(folder, 0o755))
	file := Must(os.Create(filepath.Join(folder, strings.ReplaceAll(name, "/", "-")+".png")))
	defer file.Close()
	Check(t, png.Encode(file, sheet))
}

// WatchPageScript is the raster's part of the first script, for pages that are served without the proxy.
func WatchPageScript() string {
	source := Must(os.ReadFile(Repo("capture-js", "raster", "early.js")))
	return fmt.Sprintf("{%s\nwatchPage()}", strings.ReplaceAll(string(source), "export ", ""))
}

// NewScreen opens a tab like NewLocalPage, in a Chromium of its own that has scrollbars and a screen of the given
// density. Emulated density would not do: it lays pages out as if the density were 1.
func NewScreen(t testing.TB, density float64, width, height int) playwright.Page {
	t.Helper()
	browser := Must(Browser(t).BrowserType().Launch(playwright.BrowserTypeLaunchOptions{
		ExecutablePath:    chromium(t),
		IgnoreDefaultArgs: []string{"--hide-scrollbars"},
		Args:              []string{fmt.Sprint("--force-device-scale-factor=", density), fmt.Sprintf("--window-size=%d,%d", width, height), "--disable-quic"},
	}))
	t.Cleanup(func() { _ = browser.Close() })
	page := Must(browser.NewPage(playwright.BrowserNewPageOptions{NoViewport: new(true), Proxy: refusingProxy(t)}))
	page.SetDefaultTimeout(patience)
	return page
}
