package review

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// The limits of a decision's controls.
const (
	MaxControls = 32
	maxOptions  = 50
	maxTokens   = 100
	maxCSSValue = 200
)

// ControlType says which values a Control takes.
type ControlType string

// The types of Control.
const (
	ControlNumber ControlType = "number"
	ControlColor  ControlType = "color"
	ControlChoice ControlType = "choice"
)

// Control defines one value of a decision. A value is text: a number without its unit, a colour in hex, an option, or
// the name of one of the control's tokens. capture-js/tune/protocol.js mirrors it.
type Control struct {
	ID       string      `json:"id"`
	Label    string      `json:"label"`
	Type     ControlType `json:"type"`
	Property string      `json:"property"`
	// Value is the baseline.
	Value string `json:"value"`
	// Was is the baseline in CSS where Value only comes close, as for a width of auto.
	Was     string   `json:"was,omitempty"`
	Min     float64  `json:"min,omitempty"`
	Max     float64  `json:"max,omitempty"`
	Step    float64  `json:"step,omitempty"`
	Unit    string   `json:"unit,omitempty"`
	Options []string `json:"options,omitempty"`
	Tokens  []Token  `json:"tokens,omitempty"`
}

// Token is a custom property of the app, with the value that it had when the decision was made.
type Token struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

func pattern(text string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("^(" + text + ")$") })
}

var (
	controlID   = pattern(`[A-Za-z][\w-]{0,63}`)
	tokenName   = pattern(`--[\w-]{1,100}`)
	cssProperty = pattern(`--[\w-]{1,100}|-?[a-z][a-z-]{0,63}`)
	cssUnit     = pattern(`[a-zA-Z]{0,8}|%`)
	hexColor    = pattern(`[0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8}`)
	// notInValue finds what would end a declaration or load a file.
	notInValue = pattern(`(?is).*([;{}!\\\x00-\x1f]|/\*|url\(|image-set\().*`)
)

// checkControls returns controls with their defaults filled in, and their values in the one form that is compared.
func checkControls(controls []Control) ([]Control, error) {
	if len(controls) == 0 || len(controls) > MaxControls {
		return nil, Fail(Invalid, "controls_count", "Limit", MaxControls)
	}
	controls = slices.Clone(controls)
	for i := range controls {
		control := &controls[i]
		if err := control.check(); err != nil {
			return nil, err
		}
		if slices.ContainsFunc(controls[:i], func(other Control) bool { return other.ID == control.ID || other.Property == control.Property }) {
			return nil, Fail(Invalid, "control_repeated", "Control", control.ID)
		}
	}
	return controls, nil
}

func (c *Control) check() (err error) {
	if !controlID().MatchString(c.ID) {
		return Fail(Invalid, "control_id", "Control", c.ID)
	}
	if c.Label, err = Title(cmp.Or(strings.TrimSpace(c.Label), c.ID)); err != nil {
		return err
	}
	c.Property = cmp.Or(c.Property, "--"+c.ID)
	switch {
	case !cssProperty().MatchString(c.Property) || !cssUnit().MatchString(c.Unit) || c.Was != "" && !isCSSValue(c.Was):
		return Fail(Invalid, "control_css", "Control", c.ID)
	case c.Type == ControlNumber:
		c.Step = cmp.Or(c.Step, c.defaultStep())
		if c.Min >= c.Max || c.Step <= 0 || c.Step > c.Max-c.Min || max(-c.Min, c.Max) > 1e9 {
			return Fail(Invalid, "control_range", "Control", c.ID)
		}
	case c.Type == ControlChoice:
		distinct := len(slices.Compact(slices.Sorted(slices.Values(c.Options))))
		if distinct != len(c.Options) || distinct < 2 || distinct > maxOptions || slices.ContainsFunc(c.Options, func(o string) bool { return !isCSSValue(o) }) {
			return Fail(Invalid, "control_options", "Control", c.ID, "Limit", maxOptions)
		}
	case c.Type == ControlColor:
		c.Unit = ""
	default:
		return Fail(Invalid, "control_type", "Control", c.ID)
	}
	for i, token := range c.Tokens {
		if value, err := c.literal(token.Value); i >= maxTokens || err != nil || value != token.Value || !tokenName().MatchString(token.Name) {
			return Fail(Invalid, "control_css", "Control", c.ID)
		}
	}
	if c.TokenOf(c.Value) == "" {
		c.Value, err = c.literal(c.Value)
	}
	return err
}

func (c Control) defaultStep() float64 {
	if c.Max-c.Min > 2 && c.Min == math.Trunc(c.Min) && !strings.Contains(c.Value, ".") {
		return 1
	}
	return 0.01
}

func isCSSValue(text string) bool {
	return strings.TrimSpace(text) != "" && len(text) <= maxCSSValue && !notInValue().MatchString(text)
}

// Accept checks a value against the definition, and returns it in the one form that is compared.
func (c Control) Accept(text string) (string, error) {
	if c.TokenOf(text) != "" {
		return text, nil
	}
	value, err := c.literal(text)
	// The baseline and the tokens are what the app has, which need not be on a step.
	if err != nil || c.Type != ControlNumber || value == c.Value || slices.ContainsFunc(c.Tokens, func(t Token) bool { return t.Value == value }) {
		return value, err
	}
	number, _ := strconv.ParseFloat(value, 64)
	if steps := (number - c.Min) / c.Step; math.Abs(steps-math.Round(steps)) > 1e-4 {
		return "", c.outOfRange()
	}
	return value, nil
}

func (c Control) literal(text string) (string, error) {
	switch c.Type {
	case ControlNumber:
		number, err := strconv.ParseFloat(strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(text), c.Unit)), 64)
		if err != nil || math.IsNaN(number) || number < c.Min || number > c.Max {
			return "", c.outOfRange()
		}
		return Decimal(number), nil
	case ControlColor:
		digits := strings.TrimPrefix(strings.ToLower(strings.TrimSpace(text)), "#")
		if !hexColor().MatchString(digits) {
			return "", Fail(Invalid, "value_color", "Control", c.Label)
		}
		if len(digits) <= 4 {
			var long []byte
			for _, digit := range []byte(digits) {
				long = append(long, digit, digit)
			}
			digits = string(long)
		}
		return "#" + digits[:6] + strings.TrimSuffix(digits[6:], "ff"), nil
	default:
		if !slices.Contains(c.Options, text) {
			return "", Fail(Invalid, "value_choice", "Control", c.Label, "Options", strings.Join(c.Options, ", "))
		}
		return text, nil
	}
}

func (c Control) outOfRange() error {
	return Fail(Invalid, "value_number", "Control", c.Label, "Min", Decimal(c.Min), "Max", Decimal(c.Max), "Step", Decimal(c.Step))
}

// Decimal writes a number with no exponent, and zero with no sign.
func Decimal(number float64) string { return strconv.FormatFloat(number+0, 'f', -1, 64) }

// TokenOf returns the token that a value names, if it does.
func (c Control) TokenOf(value string) string {
	if slices.ContainsFunc(c.Tokens, func(token Token) bool { return token.Name == value }) {
		return value
	}
	return ""
}

// Resolve returns what a token stands for, and any other value as it is.
func (c Control) Resolve(value string) string {
	for _, token := range c.Tokens {
		if token.Name == value {
			return token.Value
		}
	}
	return value
}

func (c Control) agreed(value string) AgreedValue {
	agreed := AgreedValue{
		Label: c.Label, Property: c.Property,
		Old: cmp.Or(c.Was, c.Resolve(c.Value)+c.Unit), OldToken: c.TokenOf(c.Value),
		New: c.Resolve(value) + c.Unit, NewToken: c.TokenOf(value),
	}
	if value == c.Value {
		agreed.New = agreed.Old
	}
	return agreed
}
