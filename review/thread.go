package review

import (
	"slices"
	"time"
)

// ReplyStatus is what an agent says became of a note. It may be empty.
type ReplyStatus string

// The statuses of a Reply.
const (
	ReplyDone     ReplyStatus = "done"
	ReplyQuestion ReplyStatus = "question"
	ReplyDeclined ReplyStatus = "declined"
)

// Reply is an agent's answer to a note.
type Reply struct {
	Number int         `json:"note"`
	Text   string      `json:"text"`
	Status ReplyStatus `json:"status,omitempty" validate:"omitempty,oneof=done question declined"`
}

// Entry is one turn in a thread: an agent's reply, or a person's follow-up that was sent.
type Entry struct {
	ByAgent bool
	Author  string
	Text    string
	Status  ReplyStatus
	// SessionID is the session that wrote the reply or got the follow-up.
	SessionID string
	// MessageID is the message that carried a follow-up.
	MessageID int64
	At        time.Time
}

// Thread is a note and what was said about it since.
type Thread struct {
	Note
	Entries []Entry
	Proof   Proof
}

// LastReply returns the agent's latest turn, which is zero if it has not answered.
func (t Thread) LastReply() Entry {
	for _, entry := range slices.Backward(t.Entries) {
		if entry.ByAgent {
			return entry
		}
	}
	return Entry{}
}

// LatestMessageID returns the last message that carried the note or a follow-up. People see the thread there.
func (t Thread) LatestMessageID() int64 {
	latest := t.MessageID
	for _, entry := range t.Entries {
		latest = max(latest, entry.MessageID)
	}
	return latest
}

// SeenBy returns the thread without the turns of other sessions.
func (t Thread) SeenBy(sessionID string) Thread {
	t.Entries = slices.DeleteFunc(slices.Clone(t.Entries), func(e Entry) bool { return e.SessionID != sessionID })
	return t
}
