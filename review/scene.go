package review

import (
	"cmp"
	"slices"
	"strings"
)

// The limits of a scene.
const (
	MaxSceneElements = 5000
	MaxSceneText     = 2 * MiB
)

// The sources of a scene's elements.
const (
	FromUI  = "ui"
	FromOCR = "ocr"
	FromDOM = "dom"
)

// ErrSceneTooLarge refuses more than MaxSceneElements.
var ErrSceneTooLarge = Fail(TooLarge, "scene_too_many_elements", "Limit", MaxSceneElements)

// Scene is what a tool saw on the screen, in coordinates of its own.
type Scene struct {
	Width    float64        `json:"width,omitempty" jsonschema:"The screen's width in the units of the bounds. Without width and height no boxes are drawn."`
	Height   float64        `json:"height,omitempty"`
	Elements []SceneElement `json:"elements,omitempty" jsonschema:"At most 5000, parents before their children."`
}

// SceneElement is an Element as agents and scripts write and read it.
type SceneElement struct {
	Source     string    `json:"source,omitempty" jsonschema:"ui (the default), ocr or dom."`
	Type       string    `json:"type,omitempty"`
	Text       string    `json:"text,omitempty"`
	ID         string    `json:"id,omitempty"`
	Bounds     []float64 `json:"bounds,omitempty" jsonschema:"[x, y, width, height]"`
	Confidence *float64  `json:"confidence,omitempty" jsonschema:"From 0 to 1."`
}

// Size returns the scene's coordinate space.
func (s Scene) Size() Size { return Size{Width: s.Width, Height: s.Height} }

// Sized reports whether the scene's coordinate space is known.
func (s Scene) Sized() bool { return s.Width > 0 && s.Height > 0 }

// Box returns the element's bounds, which are zero if they are incomplete.
func (e SceneElement) Box() Rect {
	// Tools give the largest number that they have for a box that is nowhere.
	if len(e.Bounds) != 4 || min(e.Bounds[2], e.Bounds[3]) < 0 || max(slices.Max(e.Bounds), -slices.Min(e.Bounds)) > 1e9 {
		return Rect{}
	}
	return Rect{X: e.Bounds[0], Y: e.Bounds[1], Width: e.Bounds[2], Height: e.Bounds[3]}
}

func (s Scene) elements() ([]Element, error) {
	if len(s.Elements) > MaxSceneElements {
		return nil, ErrSceneTooLarge
	}
	elements, size := make([]Element, len(s.Elements)), 0
	for i, given := range s.Elements {
		source := cmp.Or(strings.ToLower(strings.TrimSpace(given.Source)), FromUI)
		if source != FromUI && source != FromOCR && source != FromDOM {
			return nil, Fail(Invalid, "scene_source_unknown", "Number", i+1)
		}
		size += len(given.Type) + len(given.Text) + len(given.ID)
		elements[i] = Element{
			Source: source, Role: Typed(given.Type), Text: Typed(given.Text), ID: Typed(given.ID),
			Bounds: given.Box(), Confidence: given.Confidence,
		}
	}
	return elements, CheckSize(size, MaxSceneText, "scene_too_much_text")
}

func resultsFrom(source string, elements []Element) []SceneElement {
	results := []SceneElement{}
	for _, element := range elements {
		if element.Source != source {
			continue
		}
		result := SceneElement{Source: source, Type: element.Role, Text: element.Text, ID: element.ID, Confidence: element.Confidence}
		if box := element.Bounds; box != (Rect{}) {
			result.Bounds = []float64{box.X, box.Y, box.Width, box.Height}
		}
		results = append(results, result)
	}
	return results
}

// Branch is an element with its depth in the UI tree.
type Branch struct {
	Element
	Depth int
}

// Tree returns the elements that do not come from OCR. Each lies under the latest one whose bounds enclose it.
func Tree(elements []Element) (tree []Branch) {
	var ancestors []Rect
	for _, element := range elements {
		if element.Source == FromOCR {
			continue
		}
		if element.Bounds == (Rect{}) {
			tree = append(tree, Branch{Element: element, Depth: len(ancestors)})
			continue
		}
		for len(ancestors) > 0 && !encloses(ancestors[len(ancestors)-1], element.Bounds) {
			ancestors = ancestors[:len(ancestors)-1]
		}
		tree = append(tree, Branch{Element: element, Depth: len(ancestors)})
		ancestors = append(ancestors, element.Bounds)
	}
	return tree
}

func encloses(outer, inner Rect) bool {
	return outer.X <= inner.X && inner.X+inner.Width <= outer.X+outer.Width &&
		outer.Y <= inner.Y && inner.Y+inner.Height <= outer.Y+outer.Height
}
