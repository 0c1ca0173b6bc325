package review

// Agreement is what the note of a saved decision carries.
type Agreement struct {
	// DecisionID names the decision in the history.
	DecisionID string `json:"decision"`
	Title      string `json:"title"`
	// Bundle is the SHA-256 of the HTML that was tuned. It is empty for a live element.
	Bundle string `json:"bundle,omitempty"`
	// Selector is that of a proposal for the running app. The values are for all that it matches.
	Selector string `json:"selector,omitempty"`
	// Values has each control of a proposal, and the changed ones of a picked element.
	Values []AgreedValue `json:"values"`
}

// AgreedValue is what a control set, before and after. Old and New are CSS, with their units.
type AgreedValue struct {
	Label    string `json:"label"`
	Property string `json:"property"`
	Old      string `json:"old"`
	New      string `json:"new"`
	// OldToken and NewToken name the app's custom properties that hold the values, such as --space-2.
	OldToken string `json:"oldToken,omitempty"`
	NewToken string `json:"newToken,omitempty"`
}

// Changed reports whether the value, or the token that gives it, is another than before.
func (v AgreedValue) Changed() bool { return v.Old != v.New || v.OldToken != v.NewToken }

// Change says "old → new", with the tokens where there are some.
func (v AgreedValue) Change() string {
	return withToken(v.Old, v.OldToken) + " → " + withToken(v.New, v.NewToken)
}

// Line says "property: old → new".
func (v AgreedValue) Line() string { return v.Property + ": " + v.Change() }

func withToken(value, token string) string {
	if token == "" {
		return value
	}
	return "var(" + token + ") (" + value + ")"
}

// Changes returns the values that were changed.
func (a Agreement) Changes() (changes []AgreedValue) {
	for _, value := range a.Values {
		if value.Changed() {
			changes = append(changes, value)
		}
	}
	return changes
}
