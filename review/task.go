package review

import "time"

// Task owns the sources, notes and sessions of one piece of work.
type Task struct {
	ID    string
	Title string
	// Folder is where agents work on this task.
	Folder string
	// Revision grows with each transaction that changes something in the task.
	Revision int64
	// SourceID is the source last shown, and SessionID the primary session.
	SourceID, SessionID string
	CreatedAt           time.Time
}

// TaskSummary is a row of the task list.
type TaskSummary struct {
	Task
	Pending int
}

// ErrTaskMissing also answers those who may not know that a task exists.
var ErrTaskMissing = Fail(NotFound, "task_missing")

// Workspace is what every view of a task needs.
type Workspace struct {
	Task     Task
	Sources  []Source
	Sessions []Session
	Pending  int
	// FoundByFolder is true if agents that start in the task's folder get this task without naming it.
	FoundByFolder bool
}

// Source returns the source with that id, else the one last shown, else the first. It is zero if the task has none.
func (w Workspace) Source(id string) Source {
	return firstOf(w.Sources, func(s Source) string { return s.ID }, id, w.Task.SourceID)
}

// Session returns the session with that id, else the primary one.
func (w Workspace) Session(id string) Session {
	return firstOf(w.Sessions, func(s Session) string { return s.ID }, id, w.Task.SessionID)
}

func firstOf[T any](items []T, idOf func(T) string, ids ...string) (none T) {
	for _, id := range ids {
		for _, item := range items {
			if idOf(item) == id {
				return item
			}
		}
	}
	if len(items) == 0 {
		return none
	}
	return items[0]
}

// TaskDraft asks for a task in a folder, and for a source if Target is set.
type TaskDraft struct {
	Title  string `form:"title"`
	Folder string `form:"folder"`
	Target string `form:"target"`
}
