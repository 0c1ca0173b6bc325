package views

import (
	"context"
	"slices"
	"strings"

	"github.com/proofpin/proofpin/review"
)

// DecisionsTab is the tab with the inspector and the history.
const DecisionsTab = "decisions"

// DecisionsPage is all that the Decisions tab shows.
type DecisionsPage struct {
	review.Decisions
	TaskID string
	// Chosen is the decision to unfold. Without it the newest open one is.
	Chosen string
	// BundleOrigin is where this browser finds bundles, unless BundleRefusal says why it cannot.
	BundleOrigin  string
	BundleRefusal error
}

func (p DecisionsPage) unfolds(decision review.Decision) bool {
	return decision.ID == p.Chosen || p.Chosen == "" && len(p.Open) > 0 && decision.ID == p.Open[0].ID
}

// decisionView returns the address of a live decision's page, with the decision unfolded beside it.
func decisionView(decision review.Decision) string {
	page := decision.Anchor.Page
	return taskView(decision.TaskID, "source", page.SourceID, "route", page.Route, "tab", DecisionsTab, "decision", decision.ID)
}

// definitionData encodes what the scripts need to show a decision on its target.
func definitionData(definition review.Definition) string {
	definition.Anchor = toFind(definition.Anchor)
	return asJSON(definition)
}

// controlLabel is the agent's own words, or the name of the property that was read from a picked element.
func controlLabel(ctx context.Context, decision review.Decision, label string) string {
	key := "decision.property." + label
	if text := T(ctx, key); !decision.Proposed && text != key {
		return text
	}
	return label
}

// controlGroup names the kind of thing that a picked element's property sets.
func controlGroup(property string) string {
	switch first, _, _ := strings.Cut(property, "-"); {
	case strings.HasSuffix(property, "color"):
		return "colour"
	case strings.HasSuffix(property, "radius"):
		return "radius"
	case first == "width" || first == "height":
		return "size"
	case slices.Contains([]string{"font", "line", "letter", "text"}, first):
		return "type"
	default:
		return "spacing"
	}
}

func startsGroup(decision review.Decision, index int) bool {
	return !decision.Proposed && (index == 0 || controlGroup(decision.Controls[index].Property) != controlGroup(decision.Controls[index-1].Property))
}

// typedControl returns what a control's field held when its form was refused, else its usual value. After a stale Save
// only the fields that the person changed are kept, so that the others show the latest values.
func typedControl(ctx context.Context, action, field, usual string) string {
	refusal := audience(ctx).Refusal
	if refusal == nil || !strings.HasPrefix(refusal.Action, action) || refusal.Values.Get(field) == refusal.Values.Get("shown-"+field) {
		return usual
	}
	return refusal.Values.Get(field)
}
