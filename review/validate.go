package review

import (
	"errors"
	"strings"
	"sync"
	"unicode"

	"github.com/go-playground/validator/v10"
)

var tagRules = sync.OnceValue(func() *validator.Validate {
	rules := validator.New(validator.WithRequiredStructEnabled())
	rules.RegisterAlias("id", "min=1,max=64,printascii,excludesall= :/\\\"'<>&#?%.")
	return rules
})

// Validate checks the validate tags of input, and names the first field that breaks one.
func Validate(input any) error {
	err := tagRules().Struct(input)
	broken, ok := errors.AsType[validator.ValidationErrors](err)
	if !ok {
		return err
	}
	_, field, _ := strings.Cut(broken[0].Namespace(), ".")
	rule := strings.TrimSpace(broken[0].ActualTag() + " " + broken[0].Param())
	return Fail(Invalid, "field_invalid", "Field", field, "Rule", rule)
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Typed returns text as the person typed it: forms send line ends as CRLF. It holds nothing that a terminal would act on.
func Typed(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && !unicode.IsSpace(r) {
			return unicode.ReplacementChar
		}
		return r
	}, lineEnds.Replace(strings.ToValidUTF8(text, "\uFFFD")))
}

// Comment returns typed text that is neither blank nor too long.
func Comment(text string) (string, error) {
	text = strings.TrimSpace(Typed(text))
	if text == "" {
		return "", Fail(Invalid, "comment_blank")
	}
	return text, CheckSize(len(text), MaxComment, "comment_too_long")
}

// Title returns typed text as one line that is neither blank nor too long.
func Title(text string) (string, error) {
	text = strings.Join(strings.Fields(Typed(text)), " ")
	if text == "" {
		return "", Fail(Invalid, "title_blank")
	}
	if len([]rune(text)) > MaxTitle {
		return "", Fail(TooLarge, "title_too_long", "Limit", MaxTitle)
	}
	return text, nil
}
