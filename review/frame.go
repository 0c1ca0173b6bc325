package review

import "math"

// FrameChanged covers a frame's existence, and what of it waits for Send.
const FrameChanged ChangeKind = "frame"

// MaxPendingFrames is how many pictures of a task may wait for Send.
const MaxPendingFrames = 50

// Frame is an Image with the coordinate space that points and elements on it use.
type Frame struct {
	ID      string
	TaskID  string
	ImageID string
	Space   Size
	// Pixels is the image's own size, the right way up.
	Pixels Size
	// Name is that of the file that the picture came from, if it did.
	Name string
	// Version grows with each change to the frame's marks.
	Version int
}

// FrameRef is a frame's marks as someone last saw them.
type FrameRef = NoteRef

// Ref names this version of the frame's marks.
func (f Frame) Ref() FrameRef { return FrameRef{ID: f.ID, Version: f.Version} }

// Stroke is how many pixels wide a mark is drawn, so that it looks alike on pictures of any size.
func (f Frame) Stroke() float64 {
	return max(2, math.Round(math.Sqrt(f.Pixels.Width*f.Pixels.Height)/280))
}

// ErrFrameMissing answers a reference to a frame that is not, or no longer, in the task.
var ErrFrameMissing = Fail(NotFound, "frame_missing")

// Backlog is a frame with what of it waits for Send, apart from pins, which are notes.
type Backlog struct {
	Frame
	NewMarks int
	// IsNew is true for an uploaded picture that has not been sent.
	IsNew bool
}

// Pending reports whether the frame goes with the next Send.
func (b Backlog) Pending() bool { return b.IsNew || b.NewMarks > 0 }

// FrameView is all that the viewer shows of a frame.
type FrameView struct {
	Backlog
	Evidence Evidence
	// Subject is the note that the picture was taken for, if there is one.
	Subject Note
	Marks   []Mark
	// Pins also holds the follow-ups to pins that wait for Send.
	Pins           []Thread
	Previous, Next string
}

// FrameEdit asks to discard what waits for Send in a version of a frame.
type FrameEdit struct {
	TaskID  string `param:"task"`
	FrameID string `param:"frame"`
	Version int    `form:"version"`
}
