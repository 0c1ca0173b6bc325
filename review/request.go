package review

import "time"

// RequestChanged covers an agent's request that someone point.
const RequestChanged ChangeKind = "request"

const (
	// RequestLife is how long a request, and its link, stay open.
	RequestLife = 15 * time.Minute
	// AnswerEcho is how long an answer is given again to the same question, since the agent's call may have timed out.
	AnswerEcho = 2 * time.Minute
	// MaxOpenRequests bounds the requests that one task shows.
	MaxOpenRequests = 5
	// MaxQuestion keeps a request short enough for a banner.
	MaxQuestion = 2 * KiB
)

// Request is an agent's question that a person answers by pointing.
type Request struct {
	ID        string
	TaskID    string
	SessionID string
	Question  string
	ExpiresAt time.Time
	// Closed is set by an answer or a refusal. MessageID is the answer's, or 0.
	Closed    bool
	MessageID int64
	// Number is that of the note which the answer made. Only the agent's wait fills it.
	Number int
}

// Open reports whether the request can still be answered.
func (r Request) Open(now time.Time) bool { return !r.Closed && now.Before(r.ExpiresAt) }

// ErrRequestClosed answers a link that has expired or has been used.
var ErrRequestClosed = Fail(NotFound, "request_closed")

// NoComment is the comment of an answer that only points.
const NoComment = "This one."
