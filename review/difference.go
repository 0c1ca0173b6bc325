package review

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
)

// MaxDifferences is how many differences a proof lists.
const MaxDifferences = 12

const (
	// Layout is exact to a 64th of a pixel, but a box that moves can be rounded the other way.
	sizeSlack = 0.5
	// shownLength is how much of a value is kept, and lead how much of that comes before the first change.
	shownLength = 100
	lead        = 24
)

var differenceOrder = []DifferenceKind{PartGone, InText, InStyle, InContents, InSize, InDetail, InPicture, InPosition}

// counts reports whether any difference is in the target itself.
func counts(found []Difference) bool {
	return slices.ContainsFunc(found, func(d Difference) bool { return d.Kind != InPosition })
}

func includes(found []Difference, kind DifferenceKind) bool {
	return slices.ContainsFunc(found, func(d Difference) bool { return d.Kind == kind })
}

// comparison collects the differences between two looks.
type comparison struct {
	before, after Look
	sameDevice    bool
	found         []Difference
	// told keeps a style that children inherit from being listed for each of them.
	told map[Difference]bool
	// shifted is set when something inside has another box, which is worth saying only if nothing explains it.
	shifted bool
	// unplaced is set when a part moves by itself.
	unplaced bool
}

// differences lists what differs between two looks, the most telling first.
func differences(before, after Look) []Difference {
	c := comparison{before: before, after: after, sameDevice: before.Device == after.Device, told: map[Difference]bool{}}
	for index, old := range before.Parts {
		var now []Node
		if index < len(after.Parts) {
			now = after.Parts[index]
		}
		c.comparePart(old, now)
	}
	// Several elements can be as they were, and yet lie further apart.
	if a, b := before.Bounds.Size, after.Bounds.Size; len(c.found) == 0 && len(before.Parts) > 1 && c.sameDevice && !sameSize(a, b) && !c.unplaced {
		c.add(Difference{Kind: InSize, Old: formatSize(a), New: formatSize(b)})
	}
	if len(c.found) == 0 && (c.shifted || before.Rest != after.Rest) {
		c.add(Difference{Kind: InDetail})
	}
	if c.sameDevice && !near(before.Bounds.Point, after.Bounds.Point, sizeSlack) {
		c.add(Difference{Kind: InPosition, Old: formatPoint(before.Bounds.Point), New: formatPoint(after.Bounds.Point)})
	}
	slices.SortStableFunc(c.found, func(a, b Difference) int {
		return cmp.Compare(slices.Index(differenceOrder, a.Kind), slices.Index(differenceOrder, b.Kind))
	})
	return c.found
}

func (c *comparison) add(difference Difference) {
	anywhere := difference
	anywhere.Part = ""
	if !c.told[anywhere] {
		c.told[anywhere] = true
		difference.Old, difference.New = excerpts(difference.Old, difference.New)
		c.found = append(c.found, difference)
	}
}

func (c *comparison) comparePart(old, now []Node) {
	if len(old) == 0 || len(now) == 0 {
		if len(old) > 0 {
			c.add(Difference{Kind: PartGone, Name: old[0].Label})
		} else if len(now) > 0 {
			c.add(Difference{Kind: InContents, Part: now[0].Label, Old: "0", New: strconv.Itoa(len(now))})
		}
		return
	}
	part := ""
	if len(c.before.Parts) > 1 {
		part = old[0].Label
	}
	if a, b := old[0].Box, now[0].Box; c.sameDevice && a != nil && b != nil && !sameSize(a.Size, b.Size) {
		c.add(Difference{Kind: InSize, Part: part, Old: formatSize(a.Size), New: formatSize(b.Size)})
	}
	c.unplaced = c.unplaced || old[0].Box == nil || now[0].Box == nil
	c.compareStyles(part, old[0], now[0])
	if len(old) != len(now) {
		// The nodes no longer pair up.
		c.compareText(part, wording(old), wording(now))
		c.add(Difference{Kind: InContents, Part: part, Old: strconv.Itoa(len(old)), New: strconv.Itoa(len(now))})
		return
	}
	c.compareText(part, old[0].Text, now[0].Text)
	for index := 1; index < len(old); index++ {
		a, b := old[index], now[index]
		c.compareText(a.Label, a.Text, b.Text)
		c.compareStyles(a.Label, a, b)
		if c.sameDevice && a.Box != nil && b.Box != nil && !(sameSize(a.Box.Size, b.Box.Size) && near(a.Box.Point, b.Box.Point, sizeSlack)) {
			c.shifted = true
		}
	}
}

func (c *comparison) compareText(part, old, now string) {
	if old != now && old != restless && now != restless {
		c.add(Difference{Kind: InText, Part: part, Old: old, New: now})
	}
}

func (c *comparison) compareStyles(part string, a, b Node) {
	old, now := c.before.styleOf(a), c.after.styleOf(b)
	for _, name := range namesIn(old, now) {
		// These are never empty, so a stored look without one says nothing of it.
		unread := (name == "cursor" || name == "marker color") && old[name] == ""
		if sameStyle(old[name], now[name]) || old[name] == restless || now[name] == restless || unread {
			continue
		}
		if c.sameDevice || !snapsAlike(name, old[name], now[name]) {
			c.add(Difference{Kind: InStyle, Part: part, Name: name, Old: withoutUnseenShadows(old[name]), New: withoutUnseenShadows(now[name])})
		}
	}
}

// withoutUnseenShadows drops the transparent shadows that Tailwind puts before a real one, which would fill the excerpt.
func withoutUnseenShadows(value string) string {
	return strings.ReplaceAll(value, "rgba(0, 0, 0, 0) 0px 0px 0px 0px, ", "")
}

// snapsAlike reports whether two lines could be one, each rounded down to whole pixels of its own screen.
func snapsAlike(name, a, b string) bool {
	widthA, restA, _ := strings.Cut(a, "px")
	widthB, restB, _ := strings.Cut(b, "px")
	x, errA := strconv.ParseFloat(widthA, 64)
	y, errB := strconv.ParseFloat(widthB, 64)
	isLine := name == "outline" || strings.HasPrefix(name, "border") && name != "border-radius"
	return isLine && errA == nil && errB == nil && restA == restB && math.Abs(x-y) < 0.7
}

func wording(nodes []Node) string {
	var words []string
	for _, node := range nodes {
		if node.Text != restless {
			words = append(words, strings.Fields(node.Text)...)
		}
	}
	return strings.Join(words, " ")
}

// excerpts cuts two long values to where they start to differ. It cuts at spaces, so that an address stays whole
// enough for its secrets to be recognised.
func excerpts(a, b string) (string, string) {
	x, y := []rune(a), []rune(b)
	if max(len(x), len(y)) <= shownLength {
		return a, b
	}
	start := 0
	for start < min(len(x), len(y)) && x[start] == y[start] {
		start++
	}
	differsAt := start
	for start = max(0, start-lead); start > 0 && x[start-1] != ' ' && x[start-1] < 0x2e80; {
		start--
	}
	cut := func(text []rune) string {
		end := min(len(text), differsAt+shownLength-lead)
		excerpt := string(text[start:end])
		if start > 0 {
			excerpt = "…" + excerpt
		}
		if end < len(text) {
			excerpt += "…"
		}
		return excerpt
	}
	return cut(x), cut(y)
}

func near(a, b Point, slack float64) bool {
	return math.Abs(a.X-b.X) <= slack && math.Abs(a.Y-b.Y) <= slack
}

func sameSize(a, b Size) bool {
	return near(Point{a.Width, a.Height}, Point{b.Width, b.Height}, sizeSlack)
}

func formatPixels(value float64) string {
	return strconv.FormatFloat(math.Round(value*10)/10+0, 'g', 8, 64)
}

func formatSize(s Size) string { return formatPixels(s.Width) + "×" + formatPixels(s.Height) }

func formatPoint(p Point) string { return formatPixels(p.X) + ", " + formatPixels(p.Y) }
