package review

import (
	"regexp"
	"slices"

	"github.com/mazznoer/csscolorparser"
)

var computedColour = regexp.MustCompile(`\b(rgb|oklch|oklab|lch|lab|color)a?\([^()]*\)`)

// sameStyle reports whether two computed values are one. A computed colour keeps its colour space, so white is
// rgb(255, 255, 255) from a hex code and oklch(1 0 0) from a token.
func sameStyle(a, b string) bool {
	return a == b || slices.Equal(computedColour.Split(a, -1), computedColour.Split(b, -1)) &&
		slices.EqualFunc(computedColour.FindAllStringSubmatch(a, -1), computedColour.FindAllStringSubmatch(b, -1), sameColour)
}

// sameColour takes two matches of computedColour. Within one space no rounding is called for, so any difference counts.
func sameColour(a, b []string) bool {
	if a[1] == b[1] {
		return a[0] == b[0]
	}
	x, errA := csscolorparser.Parse(a[0])
	y, errB := csscolorparser.Parse(b[0])
	return errA == nil && errB == nil && x.Clamp().HexString() == y.Clamp().HexString()
}
