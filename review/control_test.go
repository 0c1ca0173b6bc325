package review

import (
	"errors"
	"strings"
	"testing"
)

var (
	gapControl  = Control{ID: "gap", Type: ControlNumber, Value: "7.25", Min: -1, Max: 10, Step: 0.1, Unit: "px", Tokens: []Token{{"--gap", "4"}}}
	inkControl  = Control{ID: "ink", Type: ControlColor, Value: "#000"}
	flowControl = Control{ID: "flow", Type: ControlChoice, Value: "row", Options: []string{"row", "column"}}
)

func refusalOf(err error) string {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure.Key
	}
	return ""
}

func TestAValueIsCheckedAgainstItsControl(t *testing.T) {
	for _, test := range []struct {
		control Control
		want    map[string]string
	}{
		{gapControl, map[string]string{
			"0.3": "0.3", "8.0 px": "8", "-0": "0", "1e1": "10", "7.25": "7.25", "--gap": "--gap",
			"0.35": "value_number", "10.1": "value_number", "NaN": "value_number", "": "value_number", "1,5": "value_number", "--other": "value_number",
		}},
		{inkControl, map[string]string{
			"#1F6F54": "#1f6f54", "abc": "#aabbcc", "#ffffffff": "#ffffff", "#0008": "#00000088", "#12345": "value_color", "red": "value_color",
		}},
		{flowControl, map[string]string{"column": "column", "row;color:red": "value_choice"}},
	} {
		for text, want := range test.want {
			if got, err := test.control.Accept(text); got+refusalOf(err) != want {
				t.Errorf("%s: %q gave %q, %v; want %s", test.control.ID, text, got, err, want)
			}
		}
	}
}

func TestAProposalNamesWhatIsWrongWithIt(t *testing.T) {
	for _, test := range []struct {
		want  string
		spoil func(*Proposal)
	}{
		{"", func(*Proposal) {}},
		{"proposal_target", func(p *Proposal) { p.Route, p.Selector = "/", "h1" }},
		{"proposal_target", func(p *Proposal) { p.HTML, p.Route = nil, "/" }},
		{"proposal_route", func(p *Proposal) { p.HTML, p.Route, p.Selector = nil, "//example.net", "h1" }},
		{"bundle_too_large", func(p *Proposal) { p.HTML = make(Bundle, MaxBundle+1) }},
		{"title_blank", func(p *Proposal) { p.Title = " " }},
		{"controls_count", func(p *Proposal) { p.Controls = make([]Control, MaxControls+1) }},
		{"control_id", func(p *Proposal) { p.Controls[0].ID = "a b" }},
		{"control_repeated", func(p *Proposal) { p.Controls[1].Property = "--gap" }},
		{"control_css", func(p *Proposal) { p.Controls[0].Unit = "px;" }},
		{"control_type", func(p *Proposal) { p.Controls[0].Type = "slider" }},
		{"control_range", func(p *Proposal) { p.Controls[0].Max = -1 }},
		{"control_options", func(p *Proposal) { p.Controls[2].Options = []string{"row", "URL(//example.net)"} }},
		{"value_number", func(p *Proposal) { p.Controls[0].Value = "11" }},
	} {
		proposal := Proposal{Title: "Card", HTML: Bundle("<p>"), Controls: []Control{gapControl, inkControl, flowControl}}
		test.spoil(&proposal)
		if _, err := proposal.Definition(); refusalOf(err) != test.want {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}
}

func FuzzControlAccept(f *testing.F) {
	for _, seed := range []string{"0.3px", "#AbC", "--gap", "0x1p-1", "row"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, control := range []Control{gapControl, inkControl, flowControl} {
			value, err := control.Accept(text)
			if again, _ := control.Accept(value); err == nil && (again != value || strings.ContainsAny(value, " ;(){}\n")) {
				t.Errorf("%s: %q gave %q, then %q", control.ID, text, value, again)
			}
		}
	})
}
