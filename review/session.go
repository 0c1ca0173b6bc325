package review

// SessionKind says how a Session gets its messages.
type SessionKind string

// Inbox is a session that an outside agent reads through MCP or the command line.
const Inbox SessionKind = "inbox"

// Session is one agent's conversation in a task.
type Session struct {
	ID     string
	TaskID string
	Kind   SessionKind
	// Name is empty for a task's first inbox.
	Name string
}

// ErrSessionMissing answers a reference to a session that is not in the task.
var ErrSessionMissing = Fail(NotFound, "session_missing")
