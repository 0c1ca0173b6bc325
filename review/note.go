package review

import (
	"strconv"
	"strings"
	"time"
)

// NoteChanged covers a note and its thread.
const NoteChanged ChangeKind = "note"

// Note is a comment pinned to something seen. It is pending until it has a message.
type Note struct {
	ID     string
	TaskID string
	// Number is what people and agents call the note. A follow-up has the number of the note that it follows.
	Number  int
	Comment string
	Anchor  Anchor
	// FrameID and ImageID are empty if the note has no picture.
	FrameID, ImageID string
	// AfterFrameID and AfterImageID are a second picture, of the same target after a change.
	AfterFrameID, AfterImageID string
	// ParentID is set in a follow-up: a person's answer in the thread of that note.
	ParentID  string
	Author    string
	Version   int
	MessageID int64
	CreatedAt time.Time
}

// Pending reports whether the note has yet to be sent.
func (n Note) Pending() bool { return n.MessageID == 0 }

// IsPin reports whether the note, or the one that it follows, marks a place on its picture.
func (n Note) IsPin() bool { return n.Anchor.Shape != nil }

// Ref names this version of the note.
func (n Note) Ref() NoteRef { return NoteRef{ID: n.ID, Version: n.Version} }

// CheckCurrent refuses a change that was meant for an older version, or for a note that has been sent since.
func (n Note) CheckCurrent(version int) error {
	switch {
	case !n.Pending():
		return Fail(Conflict, "note_sent", "Number", n.Number)
	case n.Version != version:
		return Fail(Conflict, "note_changed", "Number", n.Number)
	default:
		return nil
	}
}

// ErrNoteMissing answers a reference to a note that is not, or no longer, in the task.
var ErrNoteMissing = Fail(NotFound, "note_missing")

// PendingList is the pending notes from a number on, and the versions of the earlier ones, which Send names too.
type PendingList struct {
	Notes   []Note
	From    int
	Earlier NoteRefs
}

// NoteRef is a note as someone last saw it. In a form it is "id:version".
type NoteRef struct {
	ID      string
	Version int
}

func (r NoteRef) String() string { return r.ID + ":" + strconv.Itoa(r.Version) }

// UnmarshalText reads what String wrote.
func (r *NoteRef) UnmarshalText(text []byte) (err error) {
	id, version, _ := strings.Cut(string(text), ":")
	r.ID = id
	r.Version, err = strconv.Atoi(version)
	return err
}

// NoteRefs is the notes that a form names. One field may hold many, since a browser is slow to parse hundreds of fields.
type NoteRefs []NoteRef

func (refs NoteRefs) String() string {
	written := make([]string, len(refs))
	for i, ref := range refs {
		written[i] = ref.String()
	}
	return strings.Join(written, " ")
}

// UnmarshalParams reads a form's fields, each as String wrote it.
func (refs *NoteRefs) UnmarshalParams(fields []string) error {
	written := strings.Fields(strings.Join(fields, " "))
	*refs = make(NoteRefs, len(written))
	for i, text := range written {
		if err := (*refs)[i].UnmarshalText([]byte(text)); err != nil {
			return err
		}
	}
	return nil
}

// NoteDraft asks for a new note. Saving the same ID again changes nothing, so a retry is safe.
type NoteDraft struct {
	TaskID  string `param:"task"`
	ID      string `form:"key" validate:"id"`
	Comment string `form:"comment"`
	Anchor  string `form:"anchor"`
	Picture []byte
}

// Note checks the draft, and returns the note and its picture, if it has one.
func (d NoteDraft) Note() (note Note, picture *Image, err error) {
	note = Note{ID: d.ID, TaskID: d.TaskID}
	if err = Validate(d); err != nil {
		return note, nil, err
	}
	if note.Comment, err = Comment(d.Comment); err != nil {
		return note, nil, err
	}
	if note.Anchor, err = ParseAnchor(d.Anchor); err != nil {
		return note, nil, err
	}
	if len(d.Picture) > 0 {
		image, err := NewImage(d.Picture)
		return note, &image, err
	}
	if note.Anchor.Kind == AnchorRegion || note.IsPin() {
		return note, nil, Fail(Invalid, "region_needs_picture")
	}
	return note, nil, nil
}

// FollowUp asks for a pending answer in the thread of a sent note.
type FollowUp struct {
	TaskID  string `param:"task"`
	NoteID  string `param:"note"`
	ID      string `form:"key" validate:"id"`
	Comment string `form:"comment"`
}

// NoteEdit asks to change, or with no Comment to delete, a version of a pending note.
type NoteEdit struct {
	TaskID  string `param:"task"`
	NoteID  string `param:"note"`
	Version int    `form:"version"`
	Comment string `form:"comment"`
}
