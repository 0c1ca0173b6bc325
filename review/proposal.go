package review

import (
	"encoding/json"
	"strings"
)

// Proposal is an agent's request for a decision: on HTML, or on what a selector matches at a route.
type Proposal struct {
	Title           string
	Controls        []Control
	HTML            Bundle
	Route, Selector string
}

// Definition checks the proposal. A live target still needs its source.
func (p Proposal) Definition() (definition Definition, err error) {
	definition.Proposed = true
	live := p.Route != "" && strings.TrimSpace(p.Selector) != "" && len(p.HTML) == 0
	if !live && (len(p.HTML) == 0 || p.Route+p.Selector != "") {
		return definition, Fail(Invalid, "proposal_target")
	}
	if err := CheckSize(len(p.HTML), MaxBundle, "bundle_too_large"); err != nil {
		return definition, err
	}
	if definition.Title, err = Title(p.Title); err != nil {
		return definition, err
	}
	if definition.Controls, err = checkControls(p.Controls); err != nil {
		return definition, err
	}
	if !live {
		definition.Bundle = p.HTML.Digest()
		return definition, nil
	}
	if !strings.HasPrefix(p.Route, "/") || strings.HasPrefix(p.Route, "//") || len(p.Route)+len(p.Selector) > 8192 {
		return definition, Fail(Invalid, "proposal_route")
	}
	element := Element{Source: FromDOM, Label: p.Selector, Selector: p.Selector}
	definition.Anchor = Anchor{Kind: AnchorElement, Page: Page{Route: p.Route}, Elements: []Element{element}}
	return definition, nil
}

// Tuning asks for a decision on a picked element. Asking with the same ID again changes nothing.
type Tuning struct {
	TaskID   string `param:"task"`
	ID       string `form:"key" validate:"id,max=48"`
	Anchor   string `form:"anchor"`
	Controls string `form:"controls"`
}

// Definition checks the element, and the controls that its page offered.
func (t Tuning) Definition() (definition Definition, err error) {
	if err := Validate(t); err != nil {
		return definition, err
	}
	if definition.Anchor, err = parseLiveTarget(t.Anchor); err != nil {
		return definition, err
	}
	if json.Unmarshal([]byte(t.Controls), &definition.Controls) != nil {
		return definition, Fail(Invalid, "anchor_invalid")
	}
	for i := range definition.Controls {
		control := &definition.Controls[i]
		control.Label, control.Property = control.ID, control.ID
	}
	if definition.Controls, err = checkControls(definition.Controls); err != nil {
		return definition, err
	}
	definition.Title, err = Title(definition.Anchor.Elements[0].Caption())
	return definition, err
}

// parseLiveTarget reads the anchor of a live target, which is one element.
func parseLiveTarget(encoded string) (Anchor, error) {
	anchor, err := ParseAnchor(encoded)
	if err == nil && (anchor.Kind != AnchorElement || len(anchor.Elements) != 1 || anchor.Shape != nil) {
		err = Fail(Invalid, "anchor_invalid")
	}
	return anchor, err
}
