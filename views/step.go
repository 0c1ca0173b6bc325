package views

import (
	"context"
	"math"
	"strconv"
	"strings"

	"github.com/proofpin/proofpin/review"
)

// StepsTab is the tab that holds the timeline.
const StepsTab = "steps"

const (
	// boxesPerPath keeps paths few enough to lay out at once, and small enough that a tile of the screen skips most.
	boxesPerPath = 50
	// rowsPerGroup lets the browser skip the groups of a long tree that are out of view.
	rowsPerGroup = 50
	// deepestIndent leaves room for the text of a deep tree. css/evidence.css has a rule for each depth.
	deepestIndent = 6
)

// timelineID is that of the list which new steps join only on the latest page, so that none shows after a gap.
func timelineID(page review.Timeline) string {
	if page.HasLater {
		return "past-steps"
	}
	return "steps"
}

// stepsUntil returns the address of the steps before a number.
func stepsUntil(taskID string, number int, pairs ...string) string {
	return taskView(taskID, append(pairs, "tab", StepsTab, "until", strconv.Itoa(number))...)
}

func pointText(point review.Point) string { return decimal(point.X) + ", " + decimal(point.Y) }

func boundsText(box review.Rect) string {
	return pointText(box.Point) + ", " + decimal(box.Width) + " × " + decimal(box.Height)
}

// boxData is what static/js/evidence.js reads.
func boxData(box review.Rect) string {
	return decimal(box.X) + " " + decimal(box.Y) + " " + decimal(box.Width) + " " + decimal(box.Height)
}

// boxPaths returns the outlines of the elements that come from OCR, or of the others.
func boxPaths(elements []review.Element, ocr bool) (paths []string) {
	var outlines []string
	for i, element := range elements {
		if box := element.Bounds; (element.Source == review.FromOCR) == ocr && box.Width > 0 && box.Height > 0 {
			width := decimal(box.Width)
			outlines = append(outlines, "M"+decimal(box.X)+" "+decimal(box.Y)+"h"+width+"v"+decimal(box.Height)+"h-"+width+"z")
		}
		if len(outlines) == boxesPerPath || len(outlines) > 0 && i == len(elements)-1 {
			paths, outlines = append(paths, strings.Join(outlines, "")), outlines[:0]
		}
	}
	return paths
}

func recognised(elements []review.Element) (words []review.Branch) {
	for _, element := range elements {
		if element.Source == review.FromOCR {
			words = append(words, review.Branch{Element: element})
		}
	}
	return words
}

// shortType leaves out what every type of a platform starts with.
func shortType(name string) string {
	return strings.TrimPrefix(name[strings.LastIndex(name, ".")+1:], "XCUIElementType")
}

// shortID leaves out the Android package.
func shortID(id string) string {
	if _, name, ok := strings.Cut(id, ":id/"); ok {
		return name
	}
	return id
}

func confidenceText(confidence float64) string {
	if confidence < 0 || confidence > 1 {
		return decimal(confidence)
	}
	return decimal(math.Round(confidence*100)) + "%"
}

func actionName(ctx context.Context, action review.Action) string {
	if action.Type == review.Tap || action.Type == review.Swipe {
		return T(ctx, "step."+action.Type)
	}
	return action.Type
}

func actionText(action review.Action) string {
	var points []string
	for _, point := range action.Points() {
		points = append(points, pointText(point))
	}
	return strings.TrimSpace(strings.Join(points, " → ") + " " + action.Text)
}

// gesture is a tap or a swipe as SVG draws it, in a frame's space.
type gesture struct {
	start  review.Point
	radius float64
	// line and head are empty for a tap.
	line, head string
}

// gestureOn returns the action of a step on one of its frames. Its radius is that share of the frame's longer side.
func gestureOn(step review.Step, frame review.Frame, share float64) (drawn gesture, ok bool) {
	shape := step.Action.Shape(frame)
	if frame.ID != step.Subject().ID || len(shape.Spots) == 0 {
		return drawn, false
	}
	drawn = gesture{start: shape.Spots[0].In(frame.Space), radius: max(frame.Space.Width, frame.Space.Height) * share}
	if shape.Kind == review.ShapeArrow {
		end := shape.Spots[1].In(frame.Space)
		angle := math.Atan2(drawn.start.Y-end.Y, drawn.start.X-end.X)
		barb := func(turn float64) string {
			return pointText(review.Point{X: end.X + drawn.radius*math.Cos(angle+turn), Y: end.Y + drawn.radius*math.Sin(angle+turn)})
		}
		drawn.line = "M" + pointText(drawn.start) + "L" + pointText(end)
		drawn.head = "M" + barb(-0.6) + "L" + pointText(end) + "L" + barb(0.6)
	}
	return drawn, true
}
