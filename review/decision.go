package review

import (
	"slices"
	"strings"
	"time"
)

// DecisionChanged covers a decision's existence and its saving, and DraftChanged only its values.
const (
	DecisionChanged ChangeKind = "decision"
	DraftChanged    ChangeKind = "draft"
)

// MaxOpenDecisions is how many decisions of a task may be open at once.
const MaxOpenDecisions = 20

// Decision is a definition that never changes, a draft that editors share, and at last the saved result.
type Decision struct {
	Draft
	Definition
	TaskID    string
	CreatedAt time.Time
	// SavedAt is zero while the decision is open.
	SavedAt time.Time
	SavedBy string
}

// Definition is what a decision is about. Its target is a bundle or a live element.
type Definition struct {
	Title    string    `json:"title"`
	Controls []Control `json:"controls"`
	// Proposed is true if an agent defined the controls, and false if they were read from a picked element.
	Proposed bool `json:"proposed,omitempty"`
	// Bundle is the digest of the target's HTML.
	Bundle string `json:"bundle,omitempty"`
	// Anchor is the live target. That of a proposal has only a page and a selector.
	Anchor Anchor `json:"anchor,omitzero"`
}

// Draft is the accepted value of each control. Revision grows with each change.
type Draft struct {
	ID       string            `json:"id"`
	Revision int64             `json:"revision"`
	Values   map[string]string `json:"values"`
}

// Refusals of a change to a decision.
var (
	ErrDecisionMissing = Fail(NotFound, "decision_missing")
	ErrDecisionSaved   = Fail(Conflict, "decision_saved")
	ErrDecisionStale   = Fail(Conflict, "decision_stale")
)

// Saved reports whether the decision has its result, after which nothing in it changes.
func (d Decision) Saved() bool { return !d.SavedAt.IsZero() }

// Baseline returns the value that each control starts from.
func (d Definition) Baseline() map[string]string {
	values := map[string]string{}
	for _, control := range d.Controls {
		values[control.ID] = control.Value
	}
	return values
}

// Accept checks each edit against its control, and returns the edits with their values in the form that is compared.
func (d Definition) Accept(edits []ControlEdit) (_ []ControlEdit, err error) {
	edits = slices.Clone(edits)
	for i, edit := range edits {
		index := slices.IndexFunc(d.Controls, func(control Control) bool { return control.ID == edit.Control })
		if index < 0 {
			return nil, Fail(Invalid, "control_missing", "Control", edit.Control)
		}
		if edits[i].Value, err = d.Controls[index].Accept(edit.Value); err != nil {
			return nil, err
		}
	}
	return edits, nil
}

// Agreement returns what the decision sets, as old and new. What nobody tuned on a picked element is left to the app,
// where it may follow a tuned value, as a length in em does.
func (d Decision) Agreement() Agreement {
	agreement := Agreement{DecisionID: d.ID, Title: d.Title, Bundle: d.Bundle}
	if d.Proposed && len(d.Anchor.Elements) > 0 {
		agreement.Selector = d.Anchor.Elements[0].Selector
	}
	for _, control := range d.Controls {
		if value := control.agreed(d.Values[control.ID]); d.Proposed || value.Changed() {
			agreement.Values = append(agreement.Values, value)
		}
	}
	return agreement
}

// Note returns the pending note that the decision becomes. Seen is the live target as it was pictured, if it was.
func (d Decision) Note(seen *Anchor) (Note, error) {
	agreement := d.Agreement()
	var lines []string
	// A picked element's title is the page's text, which must not pass for a person's comment.
	if d.Proposed {
		lines = append(lines, d.Title)
	}
	for _, value := range agreement.Changes() {
		lines = append(lines, value.Line())
	}
	if len(lines) == 0 {
		return Note{}, Fail(Invalid, "decision_unchanged")
	}
	anchor := d.Anchor
	if seen != nil && d.Bundle == "" {
		anchor = *seen
		anchor.Page.SourceID, anchor.Page.Location = d.Anchor.Page.SourceID, d.Anchor.Page.Location
	}
	anchor.Kind, anchor.Agreement = AnchorDecision, &agreement
	return Note{ID: "decision-" + d.ID, TaskID: d.TaskID, Comment: strings.Join(lines, "\n"), Anchor: anchor}, nil
}

// ControlEdit sets one control. Each client numbers its edits, and one that is no later than the last accepted from that
// client for that control is a repeat or a straggler, and is passed over.
type ControlEdit struct {
	Client   string `json:"client" validate:"id"`
	Sequence int64  `json:"sequence" validate:"min=1"`
	Control  string `json:"control"`
	Value    string `json:"value"`
}

// DecisionRef names a decision of a task.
type DecisionRef struct {
	TaskID     string `param:"task"`
	DecisionID string `param:"decision"`
}

// DraftEdit asks for edits, which are accepted or refused together.
type DraftEdit struct {
	DecisionRef
	Edits []ControlEdit `validate:"max=32,dive"`
}

// DecisionSave asks to save one revision of a draft. Its edits are those typed into the same form.
type DecisionSave struct {
	DraftEdit
	Revision int64
	// Anchor, Before and After are what the saver's browser saw. Without JavaScript they are empty.
	Anchor        string
	Before, After []byte
}

// Evidence checks the save, and returns the target as it was seen and its two pictures, if they came.
func (s DecisionSave) Evidence() (seen *Anchor, pictures []Image, _ error) {
	if err := Validate(s.DraftEdit); err != nil {
		return nil, nil, err
	}
	if s.Anchor != "" {
		anchor, err := parseLiveTarget(s.Anchor)
		if err != nil {
			return nil, nil, err
		}
		seen = &anchor
	}
	if len(s.Before)+len(s.After) == 0 {
		return seen, nil, nil
	}
	before, err := NewImage(s.Before)
	if err != nil {
		return nil, nil, err
	}
	after, err := NewImage(s.After)
	return seen, []Image{before, after}, err
}

// Decisions is what the Decisions tab lists, newest first.
type Decisions struct {
	Open, Saved []Decision
	// Earlier is how many saved decisions to skip for the next page. It is zero on the last.
	Earlier int
}
