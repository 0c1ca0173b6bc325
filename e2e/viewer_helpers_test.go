package e2e

import (
	"bytes"
	"encoding/json"
	"image"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/proofpin/proofpin/e2e/rig"
	"github.com/proofpin/proofpin/review"
)

var (
	pinInk    = color.RGBA{R: 0x5b, G: 0x5b, B: 0xd6}
	redInk    = color.RGBA{R: 0xf0, G: 0x31, B: 0x3a}
	copyNamed = regexp.MustCompile(`Image (\w+), .* Image (\w+) is a copy`)
)

// servePicture runs `proofpin NAME` on a file.
func servePicture(t *testing.T, name string, content []byte) *rig.Proofpin {
	folder := t.TempDir()
	rig.Check(t, os.WriteFile(filepath.Join(folder, name), content, 0o600))
	return rig.Serve(t, folder, name)
}

// viewerTab is a tab whose viewer is open. Its positions are fractions of the picture.
type viewerTab struct {
	t *testing.T
	rig.Review
}

func inViewer(t *testing.T, tab rig.Review) viewerTab {
	t.Helper()
	rig.Check(t, rig.Expect.Locator(tab.Locator(".layers[data-placed]")).ToBeVisible())
	return viewerTab{t, tab}
}

func (v viewerTab) at(x, y float64) (float64, float64) {
	box := rig.Must(v.Locator(".layers").BoundingBox())
	return box.X + x*box.Width, box.Y + y*box.Height
}

// stroke drags the mouse through x, y pairs.
func (v viewerTab) stroke(path ...float64) {
	rig.Check(v.t, v.Mouse().Move(v.at(path[0], path[1])))
	rig.Check(v.t, v.Mouse().Down())
	for i := 2; i < len(path); i += 2 {
		x, y := v.at(path[i], path[i+1])
		rig.Check(v.t, v.Mouse().Move(x, y, playwright.MouseMoveOptions{Steps: new(4)}))
	}
	rig.Check(v.t, v.Mouse().Up())
}

// comment fills in the box of a new pin, and saves it.
func (v viewerTab) comment(text string) {
	v.t.Helper()
	v.Focused(v.Role("form", "New pin").GetByRole("textbox"))
	rig.Check(v.t, v.Keyboard().InsertText(text))
	v.Keys("Control+Enter")
	rig.Check(v.t, rig.Expect.Locator(v.Role("list", "Pins")).ToContainText(text))
	rig.Check(v.t, rig.Expect.Locator(v.Role("form", "New pin")).ToBeHidden())
}

// shows waits until exactly one element matches, with a shape through the x, y pairs.
func (v viewerTab) shows(selector string, path ...float64) {
	v.t.Helper()
	var shape review.Shape
	defer func() {
		if v.t.Failed() {
			v.t.Logf("%s is %v", selector, shape)
		}
	}()
	rig.Eventually(v.t, selector+" has its shape", func() bool {
		_ = json.Unmarshal([]byte(rig.Must(v.Locator(selector).GetAttribute("data-shape"))), &shape)
		same := 2*len(shape.Spots) == len(path)
		for i := 0; same && i < len(shape.Spots); i++ {
			same = math.Hypot(shape.Spots[i].X-path[2*i], shape.Spots[i].Y-path[2*i+1]) < 0.006
		}
		return same
	})
}

func isInk(pixel color.Color, ink color.RGBA) bool {
	r, g, b, _ := pixel.RGBA()
	off := func(got uint32, want uint8) float64 { return math.Abs(float64(got>>8) - float64(want)) }
	return off(r, ink.R)+off(g, ink.G)+off(b, ink.B) < 40
}

// inkNear reports whether a picture has an ink within a few pixels of a spot.
func inkNear(picture image.Image, ink color.RGBA, x, y float64) bool {
	size := picture.Bounds().Size()
	for dx := -9; dx <= 9; dx++ {
		for dy := -9; dy <= 9; dy++ {
			if isInk(picture.At(int(x*float64(size.X))+dx, int(y*float64(size.Y))+dy), ink) {
				return true
			}
		}
	}
	return false
}

func storedImage(t *testing.T, client *rig.Client, path string) image.Image {
	picture, _, err := image.Decode(bytes.NewReader([]byte(client.Page("/images/" + path).Body)))
	rig.Check(t, err)
	return picture
}
