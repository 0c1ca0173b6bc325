package review

import "encoding/json"

// AnchorKind says what a note points at.
type AnchorKind string

// The kinds of Anchor.
const (
	AnchorText     AnchorKind = "text"
	AnchorElement  AnchorKind = "element"
	AnchorRegion   AnchorKind = "region"
	AnchorPoint    AnchorKind = "point"
	AnchorDecision AnchorKind = "decision"
)

// Anchor is what a note points at, as it was then. capture-js/protocol.js mirrors it.
type Anchor struct {
	Kind AnchorKind `json:"kind" validate:"oneof=text element region point"`
	Page Page       `json:"page"`
	// Bounds is what was picked, and Clip what the picture shows, both in the viewport.
	Bounds   Rect      `json:"bounds"`
	Clip     Rect      `json:"clip"`
	Elements []Element `json:"elements" validate:"max=32,dive"`
	Text     *Passage  `json:"text,omitempty" validate:"required_if=Kind text"`
	Undrawn  []Undrawn `json:"undrawn,omitempty" validate:"max=100"`
	// Shape is the point or rectangle that is meant on the note's picture. It makes the note a pin.
	Shape *Shape `json:"shape,omitempty" validate:"required_if=Kind point"`
	// Moment is when, in a recording or a video, the note was made.
	Moment *Moment `json:"moment,omitempty"`
	// Agreement is the values of a saved decision. Proofpin sets it.
	Agreement *Agreement `json:"agreement,omitempty"`
	// Pin is the pin's number within its picture, and Picture what that picture was called. Proofpin sets both.
	Pin     int    `json:"pin,omitempty"`
	Picture string `json:"picture,omitempty"`
}

// OnPage reports whether the anchor was made in a previewed page, rather than on a picture alone.
func (a Anchor) OnPage() bool { return a.Page != Page{} }

// Page is where a note was made. It never holds the preview's address, which does not last.
type Page struct {
	SourceID string `json:"source"`
	// Location is the source's, kept here because the note outlives the source.
	Location string  `json:"location"`
	Route    string  `json:"route" validate:"omitempty,startswith=/,max=8192"`
	Title    string  `json:"title"`
	Viewport Size    `json:"viewport"`
	Scroll   Point   `json:"scroll"`
	Density  float64 `json:"density"`
}

// Passage is selected text, with what surrounds it.
type Passage struct {
	Quote  string   `json:"quote" validate:"required"`
	Prefix string   `json:"prefix"`
	Suffix string   `json:"suffix"`
	Start  Boundary `json:"start"`
	End    Boundary `json:"end"`
	Rects  []Rect   `json:"rects"`
}

// Boundary is an end of a DOM range: an offset in a child node of an element.
type Boundary struct {
	Selector string `json:"selector"`
	Node     int    `json:"node"`
	Offset   int    `json:"offset"`
}

// Undrawn is a part of the page that is missing from a picture.
type Undrawn struct {
	Kind  string `json:"kind"`
	Label string `json:"label"`
}

// ParseAnchor reads and checks an anchor that a browser sent.
func ParseAnchor(encoded string) (Anchor, error) {
	var anchor Anchor
	if err := CheckSize(len(encoded), MaxAnchor, "anchor_too_large"); err != nil {
		return anchor, err
	}
	if err := json.Unmarshal([]byte(encoded), &anchor); err != nil {
		return anchor, Fail(Invalid, "anchor_invalid")
	}
	anchor.Agreement = nil
	if anchor.Text != nil {
		if err := CheckSize(len(anchor.Text.Quote), MaxSelectedText, "selection_too_long"); err != nil {
			return anchor, err
		}
	}
	anchor.Pin, anchor.Picture = 0, ""
	if err := Validate(anchor); err != nil || anchor.Shape == nil {
		return anchor, err
	}
	anchor.Pin = 1
	return anchor, anchor.Shape.Check(ShapePoint, ShapeRectangle)
}
