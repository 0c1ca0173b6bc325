package review

import "strings"

// Send asks to deliver typed text and exactly these versions of pending notes. The same Key gives the same message.
type Send struct {
	TaskID    string    `param:"task"`
	SessionID string    `form:"session"`
	Key       string    `form:"key" validate:"id"`
	Intent    Intent    `form:"intent" validate:"omitempty,oneof=change question"`
	Text      string    `form:"text"`
	Notes     []NoteRef `form:"note"`
	Markup    Markup
}

// Check refuses a Send that is malformed, empty or too long.
func (s Send) Check() error {
	if err := Validate(s); err != nil {
		return err
	}
	if len(s.Notes) == 0 && s.Markup.Empty() && strings.TrimSpace(s.Text) == "" {
		return Fail(Invalid, "message_empty")
	}
	return CheckSize(len(s.Text), MaxMarkdown, "message_too_large")
}

// ErrKeyReused answers a form that was sent once already with other text, as after the browser's Back button.
var ErrKeyReused = Fail(Conflict, "key_reused")
