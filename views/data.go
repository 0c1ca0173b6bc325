package views

import (
	"encoding/json"
	"slices"

	"github.com/proofpin/proofpin/review"
)

// asJSON is for plain data, which always encodes.
func asJSON(value any) string {
	encoded, _ := json.Marshal(value)
	return string(encoded)
}

// toFind leaves out of an anchor what a page does not need to find it again.
func toFind(anchor review.Anchor) review.Anchor {
	anchor.Elements = slices.Clone(anchor.Elements)
	for i := range anchor.Elements {
		anchor.Elements[i].HTML, anchor.Elements[i].Styles = "", nil
	}
	return anchor
}
