package views

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/proofpin/proofpin/review"
)

// Markup keeps its colours in both themes, because it lies on a picture and is flattened into it.
var inks = map[string]string{"red": "#f0313a", "yellow": "#ffc400", "green": "#12b259", "blue": "#0a84ff", "black": "#111113"}

const pinInk = "#5b5bd6"

// opensFrame makes a link open the viewer.
func opensFrame(taskID, frameID string) templ.Attributes {
	return templ.Attributes{"href": taskView(taskID, "frame", frameID), "data-frame": frameID}
}

// opensNote makes a link open a note's picture, at its pin if it is one.
func opensNote(note review.Note) templ.Attributes {
	attributes := opensFrame(note.TaskID, note.FrameID)
	if note.IsPin() {
		attributes["data-pin"] = cmp.Or(note.ParentID, note.ID)
	}
	return attributes
}

func decimal(value float64) string {
	return strconv.FormatFloat(math.Round(value*1e4)/1e4, 'f', -1, 64)
}

func percentOf(fraction float64) string { return decimal(100*fraction) + "%" }

func pixelBox(size review.Size) string {
	return "0 0 " + decimal(size.Width) + " " + decimal(size.Height)
}

// outline is a mark's SVG path in pixels. static/js/viewer/shape.js draws the same until the mark is saved.
func outline(shape review.Shape, pixels review.Size) string {
	spots, end := shape.Spots, ""
	if shape.Kind == review.ShapeRectangle {
		a, b := spots[0], spots[1]
		spots, end = []review.Spot{a, {X: b.X, Y: a.Y}, b, {X: a.X, Y: b.Y}}, "Z"
	}
	pairs := make([]string, len(spots))
	for i, spot := range spots {
		pairs[i] = decimal(spot.In(pixels).X) + "," + decimal(spot.In(pixels).Y)
	}
	return "M" + strings.Join(pairs, " ") + end
}
