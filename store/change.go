package store

import (
	"slices"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store/db"
)

// Changed records that something in a task was made, changed or deleted, so that open pages show it again.
// A task gains one revision in a transaction, however much changes.
func (t *Tx) Changed(taskID string, kind review.ChangeKind, id string) error {
	index := slices.IndexFunc(t.Events, func(event review.Event) bool { return event.TaskID == taskID })
	if index < 0 {
		revision, err := t.q.NextRevision(t.ctx, taskID)
		if err != nil {
			return orMissing(err, review.ErrTaskMissing)
		}
		index = len(t.Events)
		t.Events = append(t.Events, review.Event{TaskID: taskID, Revision: revision})
	}
	event := &t.Events[index]
	if !event.Touches(kind) {
		event.Kinds = append(event.Kinds, kind)
	}
	return t.q.RecordChange(t.ctx, db.RecordChangeParams{TaskID: taskID, Kind: string(kind), Subject: id, Revision: event.Revision})
}

// ChangesSince lists what changed after a revision, and returns a revision that the list reaches.
func (r Reader) ChangesSince(taskID string, since int64) ([]review.Change, int64, error) {
	rows, err := r.q.ChangesSince(r.ctx, taskID, since)
	if err != nil {
		return nil, 0, err
	}
	if len(rows) == 0 {
		// A commit may come between the two queries, and the list does not reach that one.
		revision, err := r.q.Revision(r.ctx, taskID)
		return nil, min(revision, since), orMissing(err, review.ErrTaskMissing)
	}
	return each(rows, func(row db.ChangesSinceRow) review.Change {
		return review.Change{Kind: review.ChangeKind(row.Kind), ID: row.Subject}
	}), rows[len(rows)-1].Revision, nil
}

// EverExisted reports whether something was ever in the task, even if it has been deleted since.
func (r Reader) EverExisted(taskID string, kind review.ChangeKind, id string) (bool, error) {
	count, err := r.q.CountChanges(r.ctx, taskID, string(kind), id)
	return count > 0, err
}
