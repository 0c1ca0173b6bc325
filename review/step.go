package review

import (
	"cmp"
	"strings"
	"time"
)

// StepChanged is about a step, which its number names.
const StepChanged ChangeKind = "step"

// The timeline opens on its newest few steps, and goes back in longer strides.
const (
	LatestSteps  = 10
	EarlierSteps = 50
)

// ErrStepMissing answers a number that no step of the task has.
var ErrStepMissing = Fail(NotFound, "step_missing")

// Step is one thing that an agent did. It never changes.
type Step struct {
	TaskID string
	Number int
	Title  string
	Author string
	At     time.Time
	Action Action
	// Before and After have no ID if the step lacks that picture.
	Before, After Frame
	// TreeSize and TextCount count the elements of the UI tree and of OCR.
	TreeSize, TextCount int
	// Placed says that the elements are those of the subject. If not, nobody knows where in a picture they are.
	Placed bool
}

// Subject returns the frame that the scene and the action describe: the first that the step has.
func (s Step) Subject() Frame { return cmp.Or(s.Before, s.After) }

// Timeline is a page of a task's steps, oldest first.
type Timeline struct {
	TaskID string
	Steps  []Step
	// HasLater is false on the page that new steps join.
	HasLater bool
}

// Evidence is what is known of the step that a frame belongs to.
type Evidence struct {
	// Step has the Number 0 for a frame that belongs to no step.
	Step
	// Previous and Next are the frames before and after this one on the timeline, if there are any.
	Previous, Next string
	// Elements is empty unless the frame is the step's subject.
	Elements []Element
}

// The types of Action that can be drawn.
const (
	Tap   = "tap"
	Swipe = "swipe"
)

// Action is what was done in a step, in the coordinates of its subject.
type Action struct {
	Type string   `json:"type" jsonschema:"tap, swipe, or any other word, such as type or navigate."`
	X    *float64 `json:"x,omitempty" jsonschema:"Where a tap is or a swipe starts, in the scene's coordinates, else in the picture's pixels."`
	Y    *float64 `json:"y,omitempty"`
	ToX  *float64 `json:"to_x,omitempty" jsonschema:"Where a swipe ends."`
	ToY  *float64 `json:"to_y,omitempty"`
	Text string   `json:"text,omitempty" jsonschema:"What another type of action did."`
}

// Points returns where a tap is, or where a swipe starts and ends. An action that lacks a coordinate has none.
func (a Action) Points() []Point {
	switch {
	case a.X == nil || a.Y == nil:
		return nil
	case a.ToX != nil && a.ToY != nil:
		return []Point{{X: *a.X, Y: *a.Y}, {X: *a.ToX, Y: *a.ToY}}
	case a.Type == Swipe:
		return nil
	default:
		return []Point{{X: *a.X, Y: *a.Y}}
	}
}

// Shape returns the action as a point or an arrow on a frame. It has no spots unless it starts on the frame.
func (a Action) Shape(frame Frame) Shape {
	shape := Shape{Kind: ShapePoint}
	for _, point := range a.Points() {
		shape.Spots = append(shape.Spots, point.Of(frame.Space))
	}
	if len(shape.Spots) == 0 || Validate(shape.Spots[0]) != nil {
		return Shape{}
	}
	if len(shape.Spots) > 1 {
		shape.Kind = ShapeArrow
	}
	return shape
}

// StepDraft is a step as an agent reports it. Only the title is required.
type StepDraft struct {
	Title  string
	Action Action
	// Before and After come from NewImage. They have no ID if they were left out.
	Before, After Image
	Scene         Scene
}

// Step checks the draft, and returns the step without its number and frames.
func (d StepDraft) Step() (step Step, elements []Element, err error) {
	if step.Title, err = Title(d.Title); err != nil {
		return step, nil, err
	}
	step.Action = d.Action
	step.Action.Type, step.Action.Text = strings.ToLower(strings.TrimSpace(Typed(d.Action.Type))), Typed(d.Action.Text)
	if err := CheckSize(len(step.Action.Type)+len(step.Action.Text), MaxComment, "action_too_long"); err != nil {
		return step, nil, err
	}
	if elements, err = d.Scene.elements(); err != nil {
		return step, nil, err
	}
	for _, element := range elements {
		if element.Source == FromOCR {
			step.TextCount++
		} else {
			step.TreeSize++
		}
	}
	step.Placed = d.Scene.Sized() && d.Before.ID+d.After.ID != ""
	return step, elements, nil
}

// StepRecord is a step as --json prints it and exports hold it.
type StepRecord struct {
	Number int       `json:"number"`
	Title  string    `json:"title"`
	At     time.Time `json:"at"`
	Action Action    `json:"action,omitzero"`
	// Before and After are the IDs of images.
	Before string `json:"before,omitempty"`
	After  string `json:"after,omitempty"`
	// Scene is the space of the action and of the bounds, if it is known.
	Scene         Size           `json:"scene,omitzero"`
	UITreeResults []SceneElement `json:"ui_tree_results"`
	OCRResults    []SceneElement `json:"ocr_results"`
	DOMResults    []SceneElement `json:"dom_results,omitempty"`
}

// Record derives a step's lists of results from its elements, which are stored only once. No list is nil.
func (s Step) Record(elements []Element) StepRecord {
	record := StepRecord{
		Number: s.Number, Title: s.Title, At: s.At.UTC(), Action: s.Action, Before: s.Before.ImageID, After: s.After.ImageID,
		UITreeResults: resultsFrom(FromUI, elements), OCRResults: resultsFrom(FromOCR, elements), DOMResults: resultsFrom(FromDOM, elements),
	}
	if s.Placed || len(elements) == 0 {
		record.Scene = s.Subject().Space
	}
	return record
}
