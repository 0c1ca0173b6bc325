package prompt

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/proofpin/proofpin/review"
)

// How much of each fact a message shows. get_note shows all of it.
const (
	shortFact     = 200
	longFact      = 400
	selectedText  = 2000
	shownElements = 4
)

var pointsAt = map[review.AnchorKind]string{
	review.AnchorText:     "Points at selected text.",
	review.AnchorElement:  "Points at an element.",
	review.AnchorRegion:   "Points at a region.",
	review.AnchorDecision: "Records a visual decision: put the agreed values into the code.",
}

var elementHeadings = map[review.AnchorKind]string{
	review.AnchorElement: "element", review.AnchorDecision: "element", review.AnchorPoint: "under the pin",
}

// Note renders all that is known of a sent note, and its thread.
func Note(thread review.Thread) string {
	blocks := []string{section(thread, true)}
	for _, entry := range thread.Entries {
		blocks = append(blocks, speaker(entry)+":", blockquote(entry.Text))
	}
	return strings.Join(append(blocks, dataWarning), "\n\n")
}

func speaker(entry review.Entry) string {
	switch {
	case !entry.ByAgent:
		return "The person answered"
	case entry.Status != "":
		return "You replied (" + string(entry.Status) + ")"
	default:
		return "You replied"
	}
}

// section renders one note: the comment first, then what it points at.
func section(thread review.Thread, full bool) string {
	note := thread.Note
	blocks := []string{fmt.Sprintf("%s%d", noteHeading, note.Number), blockquote(note.Comment)}
	if note.ParentID != "" {
		blocks = append(blocks, "This follows up on the note of the same number. get_note has the whole thread.")
		if reply := thread.LastReply(); reply.Text != "" {
			blocks = append(blocks, "It answers:", blockquote(excerpt(reply.Text)))
		}
	}
	data := &pageData{full: full}
	describeAnchor(data, note.Anchor)
	blocks = append(blocks, summary(note))
	if len(data.lines) > 0 {
		blocks = append(blocks, data.String())
	}
	if len(data.cut) > 0 {
		blocks = append(blocks, fmt.Sprintf("Cut: %s. get_note %d has all of it.", strings.Join(data.cut, "; "), note.Number))
	}
	return strings.Join(blocks, "\n\n")
}

func excerpt(text string) string {
	if characters := []rune(text); len(characters) > longFact {
		return string(characters[:longFact]) + "…"
	}
	return text
}

func summary(note review.Note) string {
	what := pointsAt[note.Anchor.Kind]
	if count := len(note.Anchor.Elements); note.Anchor.Kind == review.AnchorElement && count > 1 {
		what = fmt.Sprintf("Points at %d elements.", count)
	}
	if note.Anchor.Agreement != nil && note.ParentID != "" {
		what = "It is about a visual decision. " + laterCommentCounts
	}
	if note.IsPin() {
		what = fmt.Sprintf("Pin %d, %s in fractions of its picture.", note.Anchor.Pin, place(*note.Anchor.Shape))
	}
	if note.ImageID == "" {
		return what + " It has no picture."
	}
	if note.AfterImageID != "" {
		return what + " Pictures: image " + note.ImageID + " before, image " + note.AfterImageID + " after."
	}
	return what + " Picture: image " + note.ImageID + "."
}

func describePage(data *pageData, anchor review.Anchor) {
	page := anchor.Page
	data.add("page", page.Location+page.Route, longFact)
	data.add("title", page.Title, shortFact)
	data.add("viewport", size(page.Viewport)+", scrolled to "+point(page.Scroll), shortFact)
	if anchor.Kind != review.AnchorElement {
		data.add("bounds", box(anchor.Bounds), shortFact)
	}
	if data.full {
		data.add("picture shows", box(anchor.Clip), shortFact)
	}
}

func describeAnchor(data *pageData, anchor review.Anchor) {
	data.add("picture", anchor.Picture, shortFact)
	if anchor.Agreement != nil {
		describeAgreement(data, *anchor.Agreement)
	}
	if anchor.Moment != nil {
		describeMoment(data, *anchor.Moment)
	}
	if anchor.OnPage() {
		describePage(data, anchor)
	} else if anchor.Shape != nil && len(anchor.Elements) > 0 {
		data.add("pin", point(anchor.Shape.Middle().In(anchor.Clip.Size))+" of "+size(anchor.Clip.Size), shortFact)
	}
	if anchor.Text != nil {
		describePassage(data, *anchor.Text)
	}
	elements := anchor.Elements
	if !data.full && len(elements) > shownElements {
		data.cut = append(data.cut, fmt.Sprintf("elements (%d of %d shown)", shownElements, len(elements)))
		elements = elements[:shownElements]
	}
	for _, element := range elements {
		describeElement(data, cmp.Or(elementHeadings[anchor.Kind], "inside"), element)
	}
	var undrawn []string
	for _, part := range anchor.Undrawn {
		undrawn = append(undrawn, part.Kind+" "+part.Label)
	}
	data.add("missing from the picture", strings.Join(undrawn, "; "), longFact)
}

func describePassage(data *pageData, passage review.Passage) {
	data.addExact("selected text", passage.Quote, selectedText)
	boundary := func(b review.Boundary) string {
		return fmt.Sprintf("%s node %d offset %d", b.Selector, b.Node, b.Offset)
	}
	data.add("range", boundary(passage.Start)+" to "+boundary(passage.End), longFact)
	var boxes []string
	for _, rect := range passage.Rects {
		boxes = append(boxes, box(rect))
	}
	data.add("selection boxes", strings.Join(boxes, "; "), shortFact)
	if data.full {
		data.addExact("text before", passage.Prefix, shortFact)
		data.addExact("text after", passage.Suffix, shortFact)
	}
}

func describeElement(data *pageData, heading string, element review.Element) {
	data.add(heading, cmp.Or(element.Label, element.Tag, element.Role, element.Source)+", "+box(element.Bounds), shortFact)
	data.add("  component", element.Component, shortFact)
	file := element.File
	if file != "" && element.Line > 0 {
		file += fmt.Sprintf(":%d", element.Line)
	}
	data.add("  file", file, longFact)
	data.add("  used in", element.UsedIn, longFact)
	data.add("  selector", element.Selector, longFact)
	data.add("  id", element.ID, shortFact)
	data.add("  role", element.Role, shortFact)
	data.add("  name", element.Name, shortFact)
	if element.Text != element.Name {
		data.add("  text", element.Text, shortFact)
	}
	var styles []string
	for _, property := range slices.Sorted(maps.Keys(element.Styles)) {
		styles = append(styles, property+": "+element.Styles[property])
	}
	data.add("  styles", strings.Join(styles, "; "), longFact)
	data.add("  html", element.HTML, longFact)
}
