package review

import "strings"

// Send asks to deliver typed text and exactly these versions of pending notes. The same Key gives the same message.
type Send struct {
	TaskID    string   `param:"task"`
	SessionID string   `form:"session"`
	Key       string   `form:"key" validate:"id"`
	Intent    Intent   `form:"intent" validate:"omitempty,oneof=change question answer"`
	Text      string   `form:"text"`
	Notes     NoteRefs `form:"note"`
	Markup    Markup
	Uploads   []Upload
	// Pointed is a note that goes out at once and is never pending, as when a person asks about what they picked.
	Pointed *NoteDraft `validate:"-"`
}

// ErrKeyReused answers a form that was sent once already with other text, as after the browser's Back button.
var ErrKeyReused = Fail(Conflict, "key_reused")

// Parcel is a checked upload. Picture is nil unless it is one.
type Parcel struct {
	Attachment Attachment
	Picture    *Image
}

// CheckedSend is a Send whose text, files and pointed note have passed their rules.
type CheckedSend struct {
	Send
	Parcels []Parcel
	// Note is zero unless the Send has a pointed note.
	Note        Note
	NotePicture *Image
}

// Check refuses a Send that is malformed, empty or past a limit.
func (s Send) Check() (checked CheckedSend, err error) {
	if s.Intent == IntentQuestion {
		// The composer's form names all that is pending, and a question uses none of it up.
		s.Notes, s.Markup = nil, Markup{}
	}
	checked.Send = s
	if err := Validate(s); err != nil {
		return checked, err
	}
	if len(s.Notes)+len(s.Uploads) == 0 && s.Pointed == nil && s.Markup.Empty() && strings.TrimSpace(s.Text) == "" {
		return checked, Fail(Invalid, "message_empty")
	}
	if err := CheckSize(len(s.Text), MaxMarkdown, "message_too_large"); err != nil {
		return checked, err
	}
	if len(s.Uploads) > MaxAttachments {
		return checked, Fail(TooLarge, "too_many_attachments", "Limit", MaxAttachments)
	}
	checked.Parcels = make([]Parcel, len(s.Uploads))
	for i := 0; i < len(s.Uploads) && err == nil; i++ {
		checked.Parcels[i].Attachment, checked.Parcels[i].Picture, err = s.Uploads[i].Attachment()
	}
	if s.Pointed != nil && err == nil {
		checked.Note, checked.NotePicture, err = s.Pointed.Note()
	}
	return checked, err
}
