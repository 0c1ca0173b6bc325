package views

import (
	"github.com/a-h/templ"

	"github.com/proofpin/proofpin/review"
)

// TaskPage is all that the review screen shows.
type TaskPage struct {
	review.Workspace
	// Preview is zero if the task has no source.
	Preview      Preview
	Session      review.Session
	Conversation review.Conversation
	PendingList  review.PendingList
	Requests     []review.Request
	Connection   Connection
	// Tab is the one on show. The notes are always rendered, so TabContents is nil for them.
	Tab         string
	TabContents templ.Component
	Pictures    Pictures
	// Revealed is the note that the address asks to jump to.
	Revealed review.Note
}

// Preview is a source as this browser reaches it.
type Preview struct {
	Source review.Source
	// Origin is the preview's own, and Entrance the address that admits this browser and goes on to Route.
	Origin, Entrance, Route string
	// Err says why the preview could not be opened.
	Err error
}
