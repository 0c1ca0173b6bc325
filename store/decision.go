package store

import (
	"database/sql"
	"encoding/json"
	"time"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store/db"
)

// decisionRow is the shape that every query for decisions returns.
type decisionRow = struct {
	Decision      db.Decision
	DecisionDraft db.DecisionDraft
}

func draftOf(row db.DecisionDraft) (review.Draft, error) {
	draft := review.Draft{ID: row.DecisionID, Revision: row.Revision}
	err := json.Unmarshal([]byte(row.Accepted), &draft.Values)
	return draft, err
}

func decisionOf(row decisionRow) (decision review.Decision, err error) {
	stored := row.Decision
	decision = review.Decision{TaskID: stored.TaskID, CreatedAt: time.UnixMilli(stored.CreatedAt), SavedBy: stored.SavedBy}
	if stored.SavedAt.Valid {
		decision.SavedAt = time.UnixMilli(stored.SavedAt.Int64)
	}
	if decision.Draft, err = draftOf(row.DecisionDraft); err == nil {
		err = json.Unmarshal([]byte(stored.Definition), &decision.Definition)
	}
	return decision, err
}

func decisionsOf[Row ~decisionRow](rows []Row, err error) ([]review.Decision, error) {
	return decodeEach(rows, err, func(row Row) (review.Decision, error) { return decisionOf(decisionRow(row)) })
}

// Decision returns a decision of a task.
func (r Reader) Decision(ref review.DecisionRef) (review.Decision, error) {
	row, err := r.q.Decision(r.ctx, ref.TaskID, ref.DecisionID)
	if err != nil {
		return review.Decision{}, orMissing(err, review.ErrDecisionMissing)
	}
	return decisionOf(row)
}

// Draft returns only the values of a decision.
func (r Reader) Draft(ref review.DecisionRef) (review.Draft, error) {
	row, err := r.q.DecisionDraft(r.ctx, ref.TaskID, ref.DecisionID)
	if err != nil {
		return review.Draft{}, orMissing(err, review.ErrDecisionMissing)
	}
	return draftOf(row)
}

// OpenDecisions lists the decisions of a task that are not saved, newest first.
func (r Reader) OpenDecisions(taskID string) ([]review.Decision, error) {
	return decisionsOf(r.q.OpenDecisions(r.ctx, taskID))
}

// CountOpenDecisions counts the decisions of a task that are not saved.
func (r Reader) CountOpenDecisions(taskID string) (int, error) {
	count, err := r.q.CountOpenDecisions(r.ctx, taskID)
	return int(count), err
}

// SavedDecisions lists a part of a task's history, newest first.
func (r Reader) SavedDecisions(taskID string, count, skip int) ([]review.Decision, error) {
	return decisionsOf(r.q.SavedDecisions(r.ctx, taskID, int64(count), int64(skip)))
}

// Bundle returns the bytes with a digest, as long as some decision is about them.
func (r Reader) Bundle(digest string) (review.Bundle, error) {
	bundle, err := r.q.Bundle(r.ctx, digest)
	return bundle, orMissing(err, review.ErrBundleMissing)
}

// AddBundle stores a bundle unless it is there.
func (t *Tx) AddBundle(bundle review.Bundle) error {
	return t.q.AddBundle(t.ctx, bundle.Digest(), bundle)
}

// AddDecision stores an open decision whose draft is its baseline.
func (t *Tx) AddDecision(ref review.DecisionRef, definition review.Definition) error {
	encoded, err := json.Marshal(definition)
	if err != nil {
		return err
	}
	err = t.q.AddDecision(t.ctx, db.AddDecisionParams{
		ID: ref.DecisionID, TaskID: ref.TaskID, Bundle: nullable(definition.Bundle), CreatedAt: t.Now.UnixMilli(), Definition: string(encoded),
	})
	if err != nil {
		return err
	}
	if err := t.Changed(ref.TaskID, review.DecisionChanged, ref.DecisionID); err != nil {
		return err
	}
	return t.PutDraft(ref.TaskID, review.Draft{ID: ref.DecisionID, Revision: 1, Values: definition.Baseline()})
}

// PutDraft stores a revision of a decision's values.
func (t *Tx) PutDraft(taskID string, draft review.Draft) error {
	values, err := json.Marshal(draft.Values)
	if err != nil {
		return err
	}
	if err := t.q.PutDecisionDraft(t.ctx, draft.ID, draft.Revision, string(values)); err != nil {
		return err
	}
	return t.Changed(taskID, review.DraftChanged, draft.ID)
}

// AdvanceSequence records an edit's number, and reports whether it is its client's latest for that control.
func (t *Tx) AdvanceSequence(decisionID string, edit review.ControlEdit) (bool, error) {
	rows, err := t.q.AdvanceSequence(t.ctx, db.AdvanceSequenceParams{
		DecisionID: decisionID, Client: edit.Client, Control: edit.Control, Sequence: edit.Sequence,
	})
	return rows > 0, err
}

// SaveDecision makes the present draft the result.
func (t *Tx) SaveDecision(decision review.Decision, saver string) error {
	if err := t.q.SaveDecision(t.ctx, sql.NullInt64{Int64: t.Now.UnixMilli(), Valid: true}, saver, decision.ID); err != nil {
		return err
	}
	if err := t.q.DeleteSequences(t.ctx, decision.ID); err != nil {
		return err
	}
	return t.Changed(decision.TaskID, review.DecisionChanged, decision.ID)
}

// DeleteDecision deletes a decision, but not its bundle.
func (t *Tx) DeleteDecision(decision review.Decision) error {
	if err := t.q.DeleteDecision(t.ctx, decision.ID); err != nil {
		return err
	}
	return t.Changed(decision.TaskID, review.DecisionChanged, decision.ID)
}
