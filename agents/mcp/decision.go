package mcp

import (
	"context"
	"encoding/json"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/proofpin/proofpin/review"
)

type decisionInput struct {
	Title    string         `json:"title" jsonschema:"What is to be decided, in one line."`
	Controls []controlInput `json:"controls" jsonschema:"1 to 32 values to tune."`
	HTML     string         `json:"html,omitempty" jsonschema:"A self-contained page that uses var(--<id>). It gets no network. Leave it out to tune the running app."`
	Route    string         `json:"route,omitempty" jsonschema:"A path in the running app, such as /cart. It needs selector."`
	Selector string         `json:"selector,omitempty" jsonschema:"The CSS selector of what to tune at that route."`
}

type controlInput struct {
	ID       string             `json:"id" jsonschema:"The control sets the custom property --<id>, unless it has property."`
	Label    string             `json:"label"`
	Type     review.ControlType `json:"type" jsonschema:"number, color or choice."`
	Value    scalar             `json:"value" jsonschema:"The current value: a number, #rrggbb, or one of the options."`
	Min      float64            `json:"min,omitempty"`
	Max      float64            `json:"max,omitempty"`
	Step     float64            `json:"step,omitempty"`
	Unit     string             `json:"unit,omitempty" jsonschema:"Such as px."`
	Options  []scalar           `json:"options,omitempty" jsonschema:"The CSS values of a choice."`
	Property string             `json:"property,omitempty" jsonschema:"A CSS property to set on the selected elements, or on the body of html."`
}

// scalar takes a string or a number.
type scalar string

func (s *scalar) UnmarshalJSON(text []byte) error {
	var number float64
	if json.Unmarshal(text, &number) == nil && string(text) != "null" {
		*s = scalar(review.Decimal(number))
		return nil
	}
	return json.Unmarshal(text, (*string)(s))
}

func decisionTool() tool {
	decision := define(sdk.Tool{
		Name: "propose_decision",
		Description: "Let people tune values with sliders, colours and choices, on HTML of yours or on an element of the running app. " +
			"If they save and send it, the agreed values come as a note through wait_for_feedback.",
		Annotations: addsOnly(),
	}, proposeDecision)
	control := decision.spec.InputSchema.(*jsonschema.Schema).Properties["controls"].Items
	for _, value := range []*jsonschema.Schema{control.Properties["value"], control.Properties["options"].Items} {
		value.Type, value.AnyOf = "", []*jsonschema.Schema{{Type: "string"}, {Type: "number"}}
	}
	return decision
}

func proposeDecision(ctx context.Context, call call, input decisionInput) (result, error) {
	proposal := review.Proposal{Title: input.Title, HTML: review.Bundle(input.HTML), Route: input.Route, Selector: input.Selector}
	for _, given := range input.Controls {
		control := review.Control{
			ID: given.ID, Label: given.Label, Type: given.Type, Value: string(given.Value), Property: given.Property,
			Min: given.Min, Max: given.Max, Step: given.Step, Unit: given.Unit,
		}
		for _, option := range given.Options {
			control.Options = append(control.Options, string(option))
		}
		proposal.Controls = append(proposal.Controls, control)
	}
	ref, err := call.app.ProposeDecision(ctx, call.agent, proposal)
	text := "Proposed. It is in the Decisions tab. Call wait_for_feedback: the agreed values come as a note once they are sent."
	if input.HTML != "" {
		text += " The HTML is kept under sha256 " + proposal.HTML.Digest() + "."
	}
	return result{text: text, data: map[string]string{"decision": ref.DecisionID}}, err
}
