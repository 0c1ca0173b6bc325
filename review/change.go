package review

import "slices"

// ChangeKind names the noun that a Change is about. Each noun's file declares its own.
type ChangeKind string

// TaskChanged covers a task's title, sources and sessions.
const TaskChanged ChangeKind = "task"

// Change says that something was made, changed or deleted. Readers look up what it is now.
type Change struct {
	Kind ChangeKind
	ID   string
}

// Event announces that a task has reached a revision. It is published after the commit.
type Event struct {
	TaskID   string
	Revision int64
	// Kinds names the nouns that changed.
	Kinds []ChangeKind
}

// Touches reports whether a noun of one of the kinds changed.
func (e Event) Touches(kinds ...ChangeKind) bool {
	return slices.ContainsFunc(e.Kinds, func(kind ChangeKind) bool { return slices.Contains(kinds, kind) })
}
