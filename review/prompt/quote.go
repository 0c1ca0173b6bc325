package prompt

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/proofpin/proofpin/review"
)

// blockquote keeps a person's text from opening a heading or a fence of the message itself.
func blockquote(text string) string {
	return "> " + strings.ReplaceAll(review.Typed(text), "\n", "\n> ")
}

// pageData is a fenced block of facts from the page. Each fact is one line that starts with its name, so no page
// content can close the fence or pass for a heading.
type pageData struct {
	lines []string
	// full turns off the cutting of long values.
	full bool
	cut  []string
}

// add writes a fact of at most limit characters, unless it is empty.
func (d *pageData) add(name, value string, limit int) {
	value = strings.Join(strings.FieldsFunc(value, breaksLine), " ")
	if value != "" {
		d.lines = append(d.lines, name+": "+d.shorten(name, value, limit))
	}
}

// addExact writes a fact as a string literal, so that its white space survives.
func (d *pageData) addExact(name, value string, limit int) {
	if value != "" {
		d.lines = append(d.lines, name+": "+strconv.Quote(d.shorten(name, value, limit)))
	}
}

func (d *pageData) shorten(name, value string, limit int) string {
	value = redact(value)
	if d.full || len(value) <= limit {
		return value
	}
	characters := []rune(value)
	if len(characters) <= limit {
		return value
	}
	d.cut = append(d.cut, fmt.Sprintf("%s (%d of %d characters shown)", name, limit, len(characters)))
	return string(characters[:limit]) + "…"
}

func (d *pageData) String() string {
	return "```page-data\n" + strings.Join(d.lines, "\n") + "\n```"
}

func breaksLine(r rune) bool {
	return unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
}

func pixels(value float64) string {
	// Adding zero turns -0 into 0.
	return strconv.FormatFloat(math.Round(value*10)/10+0, 'f', -1, 64)
}

func point(p review.Point) string { return pixels(p.X) + "," + pixels(p.Y) }

func size(s review.Size) string { return pixels(s.Width) + "×" + pixels(s.Height) }

func box(r review.Rect) string { return size(r.Size) + " at " + point(r.Point) }
