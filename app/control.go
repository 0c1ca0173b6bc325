package app

import (
	"cmp"
	"context"
	"maps"
	"sync"
	"time"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store"
)

// editPace is the least time from a commit of a draft to the next. It grows with the hands that shared the commit, so
// that one hand hardly waits, and a crowd costs each watching browser about one update a frame.
func editPace(hands int) time.Duration {
	return min(time.Duration(hands)*4*time.Millisecond, 12*time.Millisecond)
}

// Tuner takes edits to drafts. Those that arrive during a commit go into the next one together.
type Tuner struct {
	app   *App
	mutex sync.Mutex
	// waiting has an entry for each draft that is being committed.
	waiting map[review.DecisionRef][]*editTurn
}

type editTurn struct {
	edits []review.ControlEdit
	draft review.Draft
	err   error
	done  chan struct{}
}

// NewTuner returns the use cases that edit drafts.
func NewTuner(app *App) *Tuner {
	return &Tuner{app: app, waiting: map[review.DecisionRef][]*editTurn{}}
}

// Edit returns once the edits are on disk, with a draft that has taken them into account.
func (t *Tuner) Edit(actor review.Actor, edit review.DraftEdit) (review.Draft, error) {
	if err := cmp.Or(actor.Authorize(review.Edit, edit.TaskID), review.Validate(edit)); err != nil {
		return review.Draft{}, err
	}
	turn := &editTurn{edits: edit.Edits, done: make(chan struct{})}
	t.mutex.Lock()
	turns, running := t.waiting[edit.DecisionRef]
	t.waiting[edit.DecisionRef] = append(turns, turn)
	t.mutex.Unlock()
	if !running {
		go t.run(edit.DecisionRef)
	}
	<-turn.done
	return turn.draft, turn.err
}

// Reset is a client's edit of every control to its baseline.
func (t *Tuner) Reset(ctx context.Context, actor review.Actor, ref review.DecisionRef, client string) error {
	decision, err := t.app.Decision(ctx, actor, ref)
	if err != nil {
		return err
	}
	reset := review.DraftEdit{DecisionRef: ref}
	for _, control := range decision.Controls {
		reset.Edits = append(reset.Edits, review.ControlEdit{Client: client, Sequence: 1, Control: control.ID, Value: control.Value})
	}
	_, err = t.Edit(actor, reset)
	return err
}

func (t *Tuner) run(ref review.DecisionRef) {
	for turns := t.take(ref); len(turns) > 0; turns = t.take(ref) {
		rested := time.After(editPace(len(turns)))
		var decision review.Decision
		err := t.app.commit(context.Background(), func(tx *store.Tx) (err error) {
			if decision, err = openDecision(tx, ref); err != nil {
				return err
			}
			var edits []review.ControlEdit
			for _, turn := range turns {
				// One editor's bad value is no reason to refuse the others.
				turn.edits, turn.err = decision.Accept(turn.edits)
				edits = append(edits, turn.edits...)
			}
			return applyEdits(tx, &decision, edits)
		})
		for _, turn := range turns {
			turn.draft, turn.err = decision.Draft, cmp.Or(turn.err, err)
			close(turn.done)
		}
		<-rested
	}
}

// take returns the waiting turns. With none, it ends the draft's run.
func (t *Tuner) take(ref review.DecisionRef) []*editTurn {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	turns := t.waiting[ref]
	if t.waiting[ref] = nil; len(turns) == 0 {
		delete(t.waiting, ref)
	}
	return turns
}

// applyEdits gives the draft its next revision, unless the edits leave its values as they are.
func applyEdits(tx *store.Tx, decision *review.Decision, edits []review.ControlEdit) error {
	before := maps.Clone(decision.Values)
	for _, edit := range edits {
		latest, err := tx.AdvanceSequence(decision.ID, edit)
		if err != nil {
			return err
		}
		if latest {
			decision.Values[edit.Control] = edit.Value
		}
	}
	if maps.Equal(before, decision.Values) {
		return nil
	}
	decision.Revision++
	return tx.PutDraft(decision.TaskID, decision.Draft)
}
