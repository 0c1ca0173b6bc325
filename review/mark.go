package review

import (
	"crypto/sha256"
	"fmt"
	"strings"
)

// MarkChanged covers one mark. The change's ID is what Mark.Key returns.
const MarkChanged ChangeKind = "mark"

// MaxMarks is how many marks a frame may have.
const MaxMarks = 500

// Colours lists the colours of marks. The first is the usual one.
var Colours = []string{"red", "yellow", "green", "blue", "black"}

// Mark is a shape drawn on a frame. It is pending until it has a message, and again once it is changed.
type Mark struct {
	ID, FrameID string
	// Position orders the marks of a frame from the bottom up.
	Position int64
	Colour   string
	// Width is in pixels of the frame's image.
	Width     float64
	Shape     Shape
	MessageID int64
}

// Key names the mark within its task.
func (m Mark) Key() string { return m.FrameID + "-" + m.ID }

// SplitMarkKey reads what Mark.Key wrote.
func SplitMarkKey(key string) (frameID, markID string) {
	frameID, markID, _ = strings.Cut(key, "-")
	return frameID, markID
}

// Refusals about marks.
var (
	ErrMarkMissing   = Fail(NotFound, "mark_missing")
	ErrMarkupChanged = Fail(Conflict, "markup_changed")
)

// MarkDraft asks to draw, change, or with no Shape delete, the mark with an ID that the caller made.
type MarkDraft struct {
	TaskID  string `param:"task"`
	FrameID string `param:"frame"`
	ID      string `param:"mark" validate:"alphanum,max=64"`
	Colour  string `form:"colour" validate:"oneof=red yellow green blue black"`
	Shape   string `form:"shape"`
}

// Mark checks the draft, and returns the mark that it makes on a frame.
func (d MarkDraft) Mark(frame Frame) (Mark, error) {
	if err := Validate(d); err != nil {
		return Mark{}, err
	}
	shape, err := ParseShape(d.Shape, ShapeRectangle, ShapeArrow, ShapePath)
	if err != nil {
		return Mark{}, err
	}
	width := frame.Stroke()
	return Mark{ID: d.ID, FrameID: frame.ID, Colour: d.Colour, Width: width, Shape: shape.Simplified(frame.Pixels, width/8)}, nil
}

// Markup is the drawings that go with a Send.
type Markup struct {
	// Frames are the pictures to send with all their marks.
	Frames []FrameRef
	// Copies holds what the browser flattened, by the Digest of the sheet that each shows.
	Copies map[string]Image
}

// Empty reports whether the Send names no picture.
func (m Markup) Empty() bool { return len(m.Frames) == 0 }

// Sheet is a frame with exactly the marks and pins that one Send may show to its agent.
type Sheet struct {
	Frame
	// Title is what the picture is called in the message. It may be empty.
	Title string
	Marks []Mark
	Pins  []Pin
	// Named is true if the Send asked for the frame itself, and not only for pins on it.
	Named bool
}

// Bare reports whether nothing is drawn on the sheet.
func (s Sheet) Bare() bool { return len(s.Marks)+len(s.Pins) == 0 }

// Digest differs between any two sheets that look different.
func (s Sheet) Digest() string {
	hash := sha256.New()
	fmt.Fprint(hash, s.ID, s.Pins)
	for _, mark := range s.Marks {
		fmt.Fprint(hash, mark.Colour, mark.Width, mark.Shape)
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:16])
}

// SentMarkup is a picture's markup as a message carried it.
type SentMarkup struct {
	FrameID, Name, ImageID string
	// CopyID is the flattened image. It is empty if the original went.
	CopyID      string
	Marks, Pins int
}
