package review

import "encoding/json"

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
	// Locator is what the page's script needs to find the element again. Only that script reads it.
	Locator json.RawMessage `json:"locator,omitempty"`
}
