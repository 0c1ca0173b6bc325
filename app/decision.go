package app

import (
	"cmp"
	"context"
	"slices"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store"
)

// historyPage is how many saved decisions are shown at once.
const historyPage = 50

// Decisions lists a task's open decisions, and a page of its history.
func (a *App) Decisions(ctx context.Context, actor review.Actor, taskID string, skip int) (review.Decisions, error) {
	return a.read(ctx, actor, review.Watch, taskID, func(r store.Reader) (list review.Decisions, err error) {
		if list.Open, err = r.OpenDecisions(taskID); err != nil {
			return list, err
		}
		if list.Saved, err = r.SavedDecisions(taskID, historyPage+1, skip); len(list.Saved) > historyPage {
			list.Saved, list.Earlier = list.Saved[:historyPage], skip+historyPage
		}
		return list, err
	})
}

// Decision returns a decision, open or saved.
func (a *App) Decision(ctx context.Context, actor review.Actor, ref review.DecisionRef) (review.Decision, error) {
	return a.read(ctx, actor, review.Watch, ref.TaskID, func(r store.Reader) (review.Decision, error) { return r.Decision(ref) })
}

// Draft returns the accepted values of a decision.
func (a *App) Draft(ctx context.Context, actor review.Actor, ref review.DecisionRef) (review.Draft, error) {
	return a.read(ctx, actor, review.Watch, ref.TaskID, func(r store.Reader) (review.Draft, error) { return r.Draft(ref) })
}

// Tune opens a decision on a picked element.
func (a *App) Tune(ctx context.Context, actor review.Actor, tuning review.Tuning) error {
	return a.write(ctx, actor, review.Edit, tuning.TaskID, func(tx *store.Tx) error {
		definition, err := tuning.Definition()
		if err != nil {
			return err
		}
		if repeat, err := tx.EverExisted(tuning.TaskID, review.DecisionChanged, tuning.ID); repeat || err != nil {
			return err
		}
		source, err := tx.Source(tuning.TaskID, definition.Anchor.Page.SourceID)
		if err != nil {
			return err
		}
		definition.Anchor.Page.Location = source.Location
		return addDecision(tx, review.DecisionRef{TaskID: tuning.TaskID, DecisionID: tuning.ID}, definition)
	})
}

// ProposeDecision opens a decision for an agent, which hears no more of it unless its note is sent.
func (a *App) ProposeDecision(ctx context.Context, agent review.Actor, proposal review.Proposal) (review.DecisionRef, error) {
	ref := review.DecisionRef{TaskID: agent.TaskID, DecisionID: review.NewID()}
	return ref, a.write(ctx, agent, review.Answer, agent.TaskID, func(tx *store.Tx) error {
		definition, err := proposal.Definition()
		if err != nil {
			return err
		}
		if definition.Bundle != "" {
			err = addBundle(ctx, tx, proposal.HTML)
		} else {
			err = placeOnSource(tx, agent.TaskID, &definition.Anchor.Page)
		}
		if err != nil {
			return err
		}
		return addDecision(tx, ref, definition)
	})
}

// placeOnSource puts a page on the source last shown, or on the first that has pages.
func placeOnSource(tx *store.Tx, taskID string, page *review.Page) error {
	task, err := tx.Task(taskID)
	if err != nil {
		return err
	}
	sources, err := tx.Sources(taskID)
	sources = slices.DeleteFunc(sources, func(s review.Source) bool { return s.Kind != review.SourceServer && s.Kind != review.SourceFolder })
	if len(sources) == 0 {
		return cmp.Or(err, review.Fail(review.Conflict, "proposal_without_source"))
	}
	source := review.Workspace{Task: task, Sources: sources}.Source("")
	page.SourceID, page.Location = source.ID, source.Location
	return nil
}

func addDecision(tx *store.Tx, ref review.DecisionRef, definition review.Definition) error {
	open, err := tx.CountOpenDecisions(ref.TaskID)
	if err != nil {
		return err
	}
	if open >= review.MaxOpenDecisions {
		return review.Fail(review.TooLarge, "too_many_decisions", "Limit", review.MaxOpenDecisions)
	}
	return tx.AddDecision(ref, definition)
}

func openDecision(tx *store.Tx, ref review.DecisionRef) (review.Decision, error) {
	decision, err := tx.Decision(ref)
	if decision.Saved() {
		err = review.ErrDecisionSaved
	}
	return decision, err
}

// DiscardDecision closes an open decision, and leaves nothing of it.
func (a *App) DiscardDecision(ctx context.Context, actor review.Actor, ref review.DecisionRef) error {
	return a.write(ctx, actor, review.Edit, ref.TaskID, func(tx *store.Tx) error {
		decision, err := openDecision(tx, ref)
		if err != nil {
			return err
		}
		return tx.DeleteDecision(decision)
	})
}

// SaveDecision claims one revision, and adds its pending note. If anything fails, the decision stays open.
func (a *App) SaveDecision(ctx context.Context, actor review.Actor, save review.DecisionSave) error {
	// The pictures are decoded before the transaction, so that they hold up no other writer.
	if err := actor.Authorize(review.Edit, save.TaskID); err != nil {
		return err
	}
	seen, pictures, err := save.Evidence()
	if err != nil {
		return err
	}
	return a.commit(ctx, func(tx *store.Tx) error {
		decision, err := tx.Decision(save.DecisionRef)
		switch {
		case err != nil:
			return err
		case decision.Saved() && decision.Revision == save.Revision && len(save.Edits) == 0:
			return nil
		case decision.Saved():
			return review.ErrDecisionSaved
		case decision.Revision != save.Revision:
			return review.ErrDecisionStale
		}
		edits, err := decision.Accept(save.Edits)
		if err != nil {
			return err
		}
		if err := applyEdits(tx, &decision, edits); err != nil {
			return err
		}
		note, err := decision.Note(seen)
		if err != nil {
			return err
		}
		if err := tx.SaveDecision(decision, actor.Name); err != nil {
			return err
		}
		return addNote(tx, actor, note, func(note *review.Note) error { return addBeforeAndAfter(tx, note, pictures) })
	})
}

func addBeforeAndAfter(tx *store.Tx, note *review.Note, pictures []review.Image) error {
	for i, id := range []*string{&note.FrameID, &note.AfterFrameID}[:len(pictures)] {
		frame, err := tx.AddFrame(note.TaskID, pictures[i])
		if err != nil {
			return err
		}
		*id = frame.ID
	}
	return nil
}
