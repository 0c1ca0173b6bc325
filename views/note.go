package views

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/proofpin/proofpin/review"
)

// marker encodes what the framed page needs to find a note again. It never holds the comment.
func marker(note review.Note) string {
	return asJSON(struct {
		ID     string        `json:"id"`
		Number int           `json:"number"`
		Sent   bool          `json:"sent"`
		Anchor review.Anchor `json:"anchor"`
	}{note.ID, note.Number, !note.Pending(), toFind(note.Anchor)})
}

// whereabouts says in a few words where a note points.
func whereabouts(anchor review.Anchor) string {
	return dotted(placeOf(anchor), targetOf(anchor))
}

func placeOf(anchor review.Anchor) string {
	switch route := anchor.Page.Route; {
	case route == "" && anchor.Moment != nil:
		return anchor.Moment.Time.String()
	case route == "" && anchor.Agreement != nil:
		return review.Abridge(anchor.Agreement.Title, 80)
	case route == "/" && targetOf(anchor) != "":
		return ""
	default:
		return review.Abridge(route, 80)
	}
}

func targetOf(anchor review.Anchor) string {
	if anchor.Text != nil {
		return "“" + review.Abridge(anchor.Text.Quote, 60) + "”"
	}
	if len(anchor.Elements) == 0 {
		return ""
	}
	return anchor.Elements[0].Caption()
}

// pictureName names the picture that a pin is on. That of a file's page goes by the file, without the owner's folders.
func pictureName(anchor review.Anchor) string {
	if filepath.IsAbs(anchor.Picture) {
		return filepath.Base(anchor.Picture)
	}
	return anchor.Picture
}

// dotted joins the parts that are not empty.
func dotted(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}
