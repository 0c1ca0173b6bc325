package views

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/proofpin/proofpin/review"
)

// marker encodes what the framed page needs to find a note again. It never holds the comment.
func marker(note review.Note) string {
	anchor := note.Anchor
	anchor.Elements = slices.Clone(anchor.Elements)
	for i := range anchor.Elements {
		anchor.Elements[i].HTML, anchor.Elements[i].Styles = "", nil
	}
	encoded, _ := json.Marshal(struct {
		ID     string        `json:"id"`
		Number int           `json:"number"`
		Sent   bool          `json:"sent"`
		Anchor review.Anchor `json:"anchor"`
	}{note.ID, note.Number, !note.Pending(), anchor})
	return string(encoded)
}

// whereabouts says in a few words where a note points.
func whereabouts(anchor review.Anchor) string {
	var target string
	switch {
	case anchor.Text != nil:
		target = "“" + abridge(anchor.Text.Quote, 60) + "”"
	case len(anchor.Elements) > 0:
		element := anchor.Elements[0]
		target = abridge(cmp.Or(element.Label, element.Tag), 60)
		// A bare tag, such as div, could be any of many.
		if text := cmp.Or(element.Name, element.Text); target == element.Tag && text != "" {
			target += " “" + abridge(text, 40) + "”"
		}
	}
	place := abridge(anchor.Page.Route, 80)
	switch {
	case anchor.Moment != nil && place == "":
		place = anchor.Moment.Time.String()
	case anchor.Agreement != nil && place == "":
		place = abridge(anchor.Agreement.Title, 80)
	case place == "/" && target != "":
		place = ""
	}
	return strings.Join(slices.DeleteFunc([]string{place, target}, func(s string) bool { return s == "" }), " · ")
}

func abridge(text string, characters int) string {
	for position := range text {
		if characters--; characters < 0 {
			return text[:position] + "…"
		}
	}
	return text
}
