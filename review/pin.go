package review

// PinDraft asks for a note at a place on a frame. Saving the same ID again changes nothing.
type PinDraft struct {
	TaskID  string `param:"task"`
	FrameID string `param:"frame"`
	ID      string `form:"key" validate:"id"`
	Comment string `form:"comment"`
	Shape   string `form:"shape"`
}

// Note checks the draft, and returns its note.
func (d PinDraft) Note() (note Note, err error) {
	note = Note{ID: d.ID, TaskID: d.TaskID, FrameID: d.FrameID}
	if err = Validate(d); err != nil {
		return note, err
	}
	if note.Comment, err = Comment(d.Comment); err != nil {
		return note, err
	}
	shape, err := ParseShape(d.Shape, ShapePoint, ShapeRectangle)
	note.Anchor = Anchor{Kind: AnchorPoint, Shape: &shape}
	if shape.Kind == ShapeRectangle {
		note.Anchor.Kind = AnchorRegion
	}
	return note, err
}

// PinMove asks to move a pending pin.
type PinMove struct {
	TaskID string `param:"task"`
	NoteID string `param:"note"`
	Shape  string `form:"shape"`
}

// Pin is a note as it is drawn on its picture. It never holds the comment.
type Pin struct {
	Number int
	Shape  Shape
}

// Pin returns how a note that is a pin is drawn.
func (n Note) Pin() Pin { return Pin{Number: n.Anchor.Pin, Shape: *n.Anchor.Shape} }

// ElementsOnPicture returns the elements of a note that was made in a page, with bounds in the space of its picture.
func (a Anchor) ElementsOnPicture(space Size) (elements []Element) {
	if a.Clip.Width <= 0 || a.Clip.Height <= 0 {
		return nil
	}
	scaleX, scaleY := space.Width/a.Clip.Width, space.Height/a.Clip.Height
	for _, element := range a.Elements {
		box := element.Bounds
		element.Bounds = Rect{Point{(box.X - a.Clip.X) * scaleX, (box.Y - a.Clip.Y) * scaleY}, Size{box.Width * scaleX, box.Height * scaleY}}
		elements = append(elements, element)
	}
	return elements
}
