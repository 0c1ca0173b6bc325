package review

import (
	"encoding/json"
	"maps"
	"slices"
)

// MaxLook bounds what a page says about one target.
const MaxLook = 2 * MiB

// Look is how a target is drawn, as the page reads it from the DOM. capture-js/proof/protocol.js mirrors it.
type Look struct {
	// Device is equal for two looks whose sizes and pixels can be compared.
	Device string `json:"device" validate:"max=500"`
	Dark   bool   `json:"dark"`
	// Theme is what the app's own switch is set to, and Around a hash of the words beside the target.
	Theme  string `json:"theme,omitempty" validate:"max=10"`
	Around string `json:"around,omitempty" validate:"max=100"`
	// FilledIn is true if the target is a field that the person has changed.
	FilledIn bool `json:"filledIn,omitempty"`
	// AfterLoad is true if a check saw it in a page that had only been loaded. Proofpin sets it.
	AfterLoad bool `json:"afterLoad,omitempty"`
	// Bounds is the target in the viewport.
	Bounds Rect `json:"bounds"`
	// Parts has a list for each element of the target: itself, then what it holds. That of a missing one is empty.
	Parts [][]Node `json:"parts" validate:"max=32,dive,max=200,dive"`
	// Styles holds each set of styles once.
	Styles []map[string]string `json:"styles" validate:"max=500,dive,max=150"`
	// Rest is a hash of the nodes that were too many to list.
	Rest string `json:"rest" validate:"max=100"`
	// Areas is what the target covers, Media the pictures in it, and Restless what moves by itself, all in the viewport.
	Areas    []Rect `json:"areas" validate:"max=100"`
	Media    []Rect `json:"media" validate:"max=100"`
	Restless []Rect `json:"restless" validate:"max=100"`
	// PictureSize is the length of the picture that was drawn with the look. A person can replace that picture.
	PictureSize int `json:"pictureSize"`
}

// hasOtherScheme and hasOtherNeighbours pass over what a stored look does not say.
func (l Look) hasOtherScheme(now Look) bool {
	return l.Dark != now.Dark || l.Theme != "" && l.Theme != now.Theme
}

func (l Look) hasOtherNeighbours(now Look) bool { return l.Around != "" && l.Around != now.Around }

// Node is an element or a pseudo-element.
type Node struct {
	Label string `json:"label" validate:"max=200"`
	Text  string `json:"text" validate:"max=5000"`
	// Box is relative to the first node of the part. It is nil where it says nothing.
	Box *Rect `json:"box"`
	// Style is an index into the look's Styles, which also hold telling attributes.
	Style int `json:"style" validate:"min=0"`
}

// restless stands for a text or a value that changes by itself.
const restless = "~"

func (l Look) styleOf(node Node) map[string]string {
	if node.Style >= len(l.Styles) {
		return nil
	}
	return l.Styles[node.Style]
}

// sketchOf makes do with the few facts that every note has of its elements.
func sketchOf(elements []Element, bounds Rect, page Page) Look {
	look := Look{Device: formatSize(page.Viewport) + "@" + formatPixels(page.Density), Bounds: bounds, Areas: []Rect{bounds}, Media: []Rect{bounds}}
	for index, element := range elements {
		look.Parts = append(look.Parts, []Node{{Label: element.Label, Text: element.Text, Box: &Rect{Size: element.Bounds.Size}, Style: index}})
		look.Styles = append(look.Styles, element.Styles)
	}
	return look
}

// Reach says whether loading a note's route is enough to see its target as the person saw it.
type Reach string

// The reaches. It is empty while that is not known.
const (
	ByLoading Reach = "load"
	// ByActing is a target that a load lacks, and Enclosed one whose surroundings it lacks too, as in a dialog.
	ByActing Reach = "state"
	Enclosed Reach = "enclosed"
	// Altered is a target that a load shows, but not as the person saw it, or of which it shows only a twin.
	Altered Reach = "altered"
)

// Baseline is what was learnt of a target when its note was made.
type Baseline struct {
	// Handles is what the page's script needs to find the target, and to hover or focus what was. Only it reads them.
	Handles json.RawMessage `json:"handles"`
	Seen    *Look           `json:"seen" validate:"required"`
	Reach   Reach           `json:"reach" validate:"omitempty,oneof=load state enclosed altered"`
	// Loaded is the look of an Altered target after a load.
	Loaded *Look `json:"loaded,omitempty"`
}

// IsOnLoad reports whether a load was known to show the target.
func (b *Baseline) IsOnLoad() bool { return b.Reach == ByLoading || b.Reach == Altered }

// Rehearse learns the reach from a load that was made as the note was saved. Once an agent has the note, a target
// that differs may be its work, and then nothing is learnt.
func (b *Baseline) Rehearse(sighting Sighting, delivered bool) {
	switch found := sighting.Look != nil; {
	case b.Reach != "" || sighting.Obstacle != "":
	case found && !counts(differences(*b.Seen, *sighting.Look)) && (delivered || !b.Seen.hasOtherNeighbours(*sighting.Look)):
		b.Reach = ByLoading
	case delivered:
	case found:
		b.Reach, b.Loaded = Altered, sighting.Look
	case sighting.Surrounded:
		b.Reach = ByActing
	default:
		b.Reach = Enclosed
	}
}

// Sighting is what a page reports of a target.
type Sighting struct {
	Obstacle Obstacle `json:"obstacle" validate:"omitempty,oneof=broken redirected"`
	// Look is nil if the target is not on show. Surrounded then says that its parent is, and Vacant that its place is empty.
	Look       *Look `json:"look"`
	Surrounded bool  `json:"surrounded"`
	Vacant     bool  `json:"vacant"`
	// Elements and Page are for a note that has no Baseline.
	Elements []Element `json:"elements" validate:"max=32,dive"`
	Page     Page      `json:"page"`
	// Bounds is the target, or the place where it was. Clip is what the picture shows.
	Bounds Rect `json:"bounds"`
	Clip   Rect `json:"clip"`
	// Values has an entry for each value of a saved decision.
	Values []ComputedValue `json:"values" validate:"max=32,dive"`
}

// ComputedValue is a property's value in the page, and what the old and the agreed one compute to there.
type ComputedValue struct {
	Actual string `json:"actual" validate:"max=1000"`
	Old    string `json:"old" validate:"max=1000"`
	Agreed string `json:"agreed" validate:"max=1000"`
}

// ParseReport reads and checks a Baseline or a Sighting.
func ParseReport[Report Baseline | Sighting](encoded string) (report Report, _ error) {
	if err := CheckSize(len(encoded), MaxLook, "look_too_large"); err != nil {
		return report, err
	}
	if json.Unmarshal([]byte(encoded), &report) != nil {
		return report, Fail(Invalid, "look_invalid")
	}
	return report, Validate(report)
}

func namesIn(a, b map[string]string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b)))))
}
