package review

import (
	"cmp"
	"encoding/json"
	"slices"
)

// Element is a thing on a page or in a picture. What is not known is left out.
type Element struct {
	Source     string            `json:"source" validate:"oneof=dom ui ocr"`
	Tag        string            `json:"tag,omitempty"`
	Label      string            `json:"label,omitempty"`
	Role       string            `json:"role,omitempty"`
	Name       string            `json:"name,omitempty"`
	Text       string            `json:"text,omitempty"`
	Selector   string            `json:"selector,omitempty"`
	ID         string            `json:"id,omitempty"`
	Bounds     Rect              `json:"bounds"`
	Confidence *float64          `json:"confidence,omitempty"`
	HTML       string            `json:"html,omitempty"`
	Styles     map[string]string `json:"styles,omitempty" validate:"max=100"`
	Component  string            `json:"component,omitempty"`
	File       string            `json:"file,omitempty"`
	Line       int               `json:"line,omitempty"`
	// UsedIn is the component, file and line that use this element's component from another file.
	UsedIn string `json:"usedIn,omitempty"`
	// Locator is what the page's script needs to find the element again. Only that script reads it.
	Locator json.RawMessage `json:"locator,omitempty"`
}

// Caption names an element in a few words.
func (e Element) Caption() string {
	caption := Abridge(cmp.Or(e.Label, e.Tag), 60)
	// A bare tag, such as div, could be any of many.
	if text := cmp.Or(e.Name, e.Text); caption == e.Tag && text != "" {
		caption += " “" + Abridge(text, 40) + "”"
	}
	return caption
}

// Abridge cuts a text that has more than so many characters, and shows that it did.
func Abridge(text string, characters int) string {
	for position := range text {
		if characters--; characters < 0 {
			return text[:position] + "…"
		}
	}
	return text
}

// ElementsAt returns the smallest element of each source that covers a point, the smallest first.
func ElementsAt(elements []Element, point Point) (found []Element) {
	for _, element := range elements {
		box := element.Bounds
		if point.X >= box.X && point.X <= box.X+box.Width && point.Y >= box.Y && point.Y <= box.Y+box.Height {
			found = append(found, element)
		}
	}
	// A child follows its parent, and wins if they are the same size.
	slices.Reverse(found)
	slices.SortStableFunc(found, func(a, b Element) int {
		return cmp.Compare(a.Bounds.Width*a.Bounds.Height, b.Bounds.Width*b.Bounds.Height)
	})
	seen := map[string]bool{}
	return slices.DeleteFunc(found, func(element Element) bool {
		repeated := seen[element.Source]
		seen[element.Source] = true
		return repeated
	})
}
