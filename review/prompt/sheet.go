package prompt

import (
	"fmt"
	"strings"

	"github.com/proofpin/proofpin/review"
)

// shownMarks is how many marks a message lists when its picture shows them all anyway.
const shownMarks = 20

var markNames = map[review.ShapeKind]string{review.ShapeRectangle: "rectangle", review.ShapeArrow: "arrow", review.ShapePath: "pen line"}

// Sheet renders a picture and what is drawn on it. With no copyID, the original goes with the message.
func Sheet(sheet review.Sheet, copyID string) string {
	text := fmt.Sprintf("Image %s, %s pixels.", sheet.ImageID, size(sheet.Pixels))
	switch {
	case copyID != "":
		text += fmt.Sprintf(" Image %s is a copy with the person's markup drawn on it. get_image returns either.", copyID)
	case !sheet.Bare():
		text += " This is the original: the markup is not drawn on it, so go by the coordinates."
	}
	blocks := []string{"## Picture", text}
	if sheet.Title != "" {
		data := &pageData{}
		data.add("name", sheet.Title, shortFact)
		blocks = append(blocks, data.String())
	}
	if sheet.Bare() {
		return strings.Join(blocks, "\n\n")
	}
	var lines []string
	for _, pin := range sheet.Pins {
		lines = append(lines, fmt.Sprintf("- pin %d %s", pin.Number, place(pin.Shape)))
	}
	for i, mark := range sheet.Marks {
		if i == shownMarks && copyID != "" {
			lines = append(lines, fmt.Sprintf("- %d more marks, which the copy shows", len(sheet.Marks)-i))
			break
		}
		lines = append(lines, fmt.Sprintf("- %s %s %s", mark.Colour, markNames[mark.Shape.Kind], place(mark.Shape)))
	}
	return strings.Join(append(blocks, "Markup, in fractions of the picture from its top left:", strings.Join(lines, "\n")), "\n\n")
}

func place(shape review.Shape) string {
	from, to := shape.Extent()
	switch shape.Kind {
	case review.ShapePoint:
		return "at " + spot(from)
	case review.ShapeArrow:
		return "from " + spot(shape.Spots[0]) + " pointing at " + spot(shape.Spots[1])
	default:
		return "from " + spot(from) + " to " + spot(to)
	}
}

func spot(s review.Spot) string { return fmt.Sprintf("(x %.3f, y %.3f)", s.X, s.Y) }
