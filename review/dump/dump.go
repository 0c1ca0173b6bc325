// Package dump reads what test tools write about a screen: UI trees and OCR results.
package dump

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/proofpin/proofpin/review"
)

// MaxFile is far more than a dump of the most elements that a scene can have.
const MaxFile = 20 * review.MiB

func text(file []byte) ([]byte, error) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), file)
	if err != nil || !utf8.Valid(decoded) {
		return nil, review.Fail(review.Invalid, "dump_not_text")
	}
	return decoded, nil
}

// JSON reads a scene as add_step takes it.
func JSON(file []byte) (scene review.Scene, err error) {
	if file, err = text(file); err != nil {
		return scene, err
	}
	decoder := json.NewDecoder(bytes.NewReader(file))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&scene); err != nil {
		return scene, review.Fail(review.Invalid, "dump_not_scene", "Cause", err)
	}
	return scene, nil
}

// Add returns the scene with a part's elements too, scaled to the scene's space. A scene without one takes the part's.
func Add(scene, part review.Scene) (review.Scene, error) {
	if !scene.Sized() {
		scene.Width, scene.Height = part.Width, part.Height
	}
	across, down := 1.0, 1.0
	if part.Sized() {
		across, down = scene.Width/part.Width, scene.Height/part.Height
	}
	// Rounding moves the shape a little. More than that is a crop, a rotation or another screen.
	if math.Abs(across/down-1) > 0.02 {
		return scene, review.Fail(review.Invalid, "dump_shape_differs", "Found", spell(part.Size()), "Wanted", spell(scene.Size()))
	}
	scene.Elements = slices.Clone(scene.Elements)
	for _, element := range part.Elements {
		if box := element.Box(); box != (review.Rect{}) && (across != 1 || down != 1) {
			element.Bounds = []float64{round(box.X * across), round(box.Y * down), round(box.Width * across), round(box.Height * down)}
		}
		scene.Elements = append(scene.Elements, element)
	}
	return scene, nil
}

// CheckWithin refuses a tree that does not give its screen's size, and cannot be in the pixels of the picture.
func CheckWithin(tree review.Scene, picture review.Size) error {
	if len(tree.Elements) == 0 {
		return nil
	}
	// The root is a window, which is on the screen. What scrolls in it need not be.
	root := tree.Elements[0].Box()
	reach := review.Size{Width: root.X + root.Width, Height: root.Y + root.Height}
	if reach.Width > picture.Width || reach.Height > picture.Height {
		return review.Fail(review.Invalid, "dump_past_picture", "Found", spell(reach), "Wanted", spell(picture))
	}
	return nil
}

func round(value float64) float64 { return math.Round(value*100) / 100 }

func spell(size review.Size) string { return fmt.Sprintf("%g×%g", size.Width, size.Height) }
