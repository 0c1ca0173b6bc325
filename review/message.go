package review

import "time"

// MessageChanged covers a message and its state.
const MessageChanged ChangeKind = "message"

// Intent says whether a message asks for a change or only for an answer.
type Intent string

// The intents.
const (
	IntentChange   Intent = "change"
	IntentQuestion Intent = "question"
	// IntentAnswer is a person's answer to an agent's request to point.
	IntentAnswer Intent = "answer"
)

// MessageState is how far a message has got.
type MessageState string

// The states. A fetched message comes again, since the agent may have timed out before it arrived.
const (
	Queued       MessageState = "queued"
	Fetched      MessageState = "fetched"
	Acknowledged MessageState = "acknowledged"
	Answered     MessageState = "answered"
)

// The states of a hosted agent's turn, and of a message that a person took back while it was queued.
const (
	Working     MessageState = "working"
	Stopping    MessageState = "stopping"
	Finished    MessageState = "finished"
	Stopped     MessageState = "stopped"
	Interrupted MessageState = "interrupted"
	Withdrawn   MessageState = "withdrawn"
)

// MessageChoice names a message.
type MessageChoice struct {
	TaskID    string `param:"task"`
	MessageID int64  `param:"message"`
}

// Message is what one Send gave to one session. Only its state changes.
type Message struct {
	ID        int64
	TaskID    string
	SessionID string
	Key       string
	Intent    Intent
	// Text is what the person typed, and Markdown all that the agent reads. Lists leave Markdown out.
	Text, Markdown string
	State          MessageState
	Author         string
	CreatedAt      time.Time
	Pictures       []Picture
	// Files are the attachments that are not pictures.
	Files []Attachment
}

// Picture is an image that goes with a message. Number is its note's, or 0.
type Picture struct {
	ImageID string
	Number  int
}

// Exchange is a message with the threads of its notes.
type Exchange struct {
	Message
	Threads     []Thread
	Attachments []Attachment
	Markup      []SentMarkup
	// Session is the one whose conversation shows the message. A hosted one has a Transcript: its latest page.
	Session    Session
	Transcript Transcript
}

// Conversation is a page of a session's messages, oldest first.
type Conversation struct {
	Exchanges []Exchange
	// Before asks for the page before this one. It is 0 if there is none.
	Before int64
	// Deferred is set if the page has no messages yet, and the latest should follow.
	Deferred bool
	// Runs holds a hosted session, and then its side session if it has one.
	Runs []Run
}

// ErrMessageMissing also answers an agent that asks for another session's message.
var ErrMessageMissing = Fail(NotFound, "message_missing")
