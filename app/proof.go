package app

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store"
)

// How long a reply waits for a tab to take its check on, for the check in all, and for a preview that is already in
// the state that the target needs.
const (
	claimPatience = 10 * time.Second
	checkPatience = 30 * time.Second
	statePatience = 3 * time.Second
)

// OpenProofs lists the proofs that wait for a check or for the person.
func (a *App) OpenProofs(ctx context.Context, actor review.Actor, taskID string) ([]review.Proof, error) {
	return a.read(ctx, actor, review.Watch, taskID, func(r store.Reader) ([]review.Proof, error) { return r.OpenProofs(taskID) })
}

// ProofThread returns the thread of a note that has a proof.
func (a *App) ProofThread(ctx context.Context, actor review.Actor, taskID, noteID string) (review.Thread, error) {
	return a.read(ctx, actor, review.Watch, taskID, func(r store.Reader) (review.Thread, error) { return provenThread(r, taskID, noteID) })
}

func provenThread(r store.Reader, taskID, noteID string) (review.Thread, error) {
	note, err := r.Note(taskID, noteID)
	if err != nil {
		return review.Thread{}, err
	}
	thread, err := r.RootThread(note)
	if err == nil && !thread.Proof.Exists() {
		err = review.ErrProofMissing
	}
	return thread, err
}

// requestProof asks for a check of a note that an agent has worked on in a message.
func requestProof(tx *store.Tx, thread review.Thread, messageID int64) error {
	proof := thread.Proof
	if !proof.Exists() {
		proof = review.Proof{NoteID: thread.ID, TaskID: thread.TaskID, Number: thread.Number, Before: thread.Shot()}
	} else if messageID > proof.MessageID && proof.After.FrameID != "" && proof.Verdict != review.NotChecked {
		// The person answered what they saw then, so this try is measured from there.
		looks, err := tx.Looks(thread.ID)
		if err := cmp.Or(err, tx.SaveLooks(thread.ID, review.Looks{Before: looks.After})); err != nil {
			return err
		}
		proof.Before = proof.After
	}
	// A Reopen that has yet to reach the agent still stands.
	if reopening, err := tx.Note(thread.TaskID, proof.ReopenedBy); err != nil || !reopening.Pending() && reopening.MessageID <= messageID {
		proof.ReopenedBy = ""
	}
	proof.MessageID, proof.Accepted = max(proof.MessageID, messageID), false
	proof.Finding, proof.After, proof.Relapse = review.Finding{}, review.Shot{}, ""
	if thread.Anchor.HasLiveTarget() {
		proof.Finding = review.Finding{Verdict: review.NotChecked, Obstacle: review.NoChecker}
	}
	return tx.SaveProof(withCheckDue(proof, tx.Now))
}

func withCheckDue(proof review.Proof, now time.Time) review.Proof {
	proof.Round++
	if proof.Verdict != "" {
		proof.Stage, proof.DueAt, proof.Checker, proof.ClaimedUntil = review.OnLoad, now, "", time.Time{}
	}
	return proof
}

// proveTurn asks for a check of each note that a turn may have changed, whether or not the agent replied to it.
func proveTurn(tx *store.Tx, message review.Message) error {
	if message.Intent != review.IntentChange {
		return nil
	}
	if err := proveNotes(tx, message, true); err != nil {
		return err
	}
	return tx.WatchAccepted(message.TaskID)
}

// proveNotes asks for the first check of a message's notes, and with again for another of those that have had one.
func proveNotes(tx *store.Tx, message review.Message, again bool) error {
	notes, err := tx.NotesOfMessage(message.ID)
	if err != nil {
		return err
	}
	for _, note := range notes {
		thread, err := tx.RootThread(note)
		if err != nil {
			return err
		}
		reply, proof := thread.LastReply(), thread.Proof
		leftAlone := !reply.At.Before(message.CreatedAt) && (reply.Status == review.ReplyQuestion || reply.Status == review.ReplyDeclined)
		decided := proof.MessageID >= message.ID && (!again || !proof.Awaits() || proof.Verdict == "")
		if leftAlone || decided {
			continue
		}
		if proof.MessageID >= message.ID {
			// The agent may have gone on after its reply.
			err = tx.SaveProof(withCheckDue(proof, tx.Now))
		} else {
			err = requestProof(tx, thread, message.ID)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// AcceptProof closes a note. It is checked again after later turns.
func (a *App) AcceptProof(ctx context.Context, actor review.Actor, choice review.ProofChoice) error {
	return a.write(ctx, actor, review.Edit, choice.TaskID, func(tx *store.Tx) error {
		thread, err := provenThread(tx.Reader, choice.TaskID, choice.NoteID)
		proof := thread.Proof
		if err != nil || proof.Accepted {
			return err
		}
		if err := proof.CheckCurrent(choice.Seen); err != nil {
			return err
		}
		proof.Accepted, proof.Relapse, proof.ReopenedBy = true, "", ""
		return tx.SaveProof(proof)
	})
}

// ReopenProof makes a pending follow-up that carries the pictures from before and after.
func (a *App) ReopenProof(ctx context.Context, actor review.Actor, choice review.ProofChoice) error {
	return a.write(ctx, actor, review.Edit, choice.TaskID, func(tx *store.Tx) error {
		thread, err := provenThread(tx.Reader, choice.TaskID, choice.NoteID)
		if err != nil {
			return err
		}
		proof := thread.Proof
		if err := addFollowUp(tx, actor, choice.FollowUp, proof); err != nil {
			return err
		}
		// A retry may come after the follow-up was sent or deleted.
		if note, err := tx.Note(choice.TaskID, choice.ID); errors.Is(err, review.ErrNoteMissing) || err == nil && !note.Pending() {
			return nil
		}
		proof.Accepted, proof.ReopenedBy, proof.Stage = false, choice.ID, ""
		return tx.SaveProof(proof)
	})
}

// CheckAgain asks for another check of a note, against the same picture from before.
func (a *App) CheckAgain(ctx context.Context, actor review.Actor, choice review.ProofChoice) error {
	return a.write(ctx, actor, review.Edit, choice.TaskID, func(tx *store.Tx) error {
		thread, err := provenThread(tx.Reader, choice.TaskID, choice.NoteID)
		if err != nil {
			return err
		}
		return tx.SaveProof(withCheckDue(thread.Proof, tx.Now))
	})
}

// AwaitProof returns the proof of a note that the agent has finished, once it is checked or will not be soon.
func (a *App) AwaitProof(ctx context.Context, agent review.Actor, number int) (proof review.Proof, _ error) {
	thread, err := a.SentThread(ctx, agent, number)
	if err != nil || !a.attended(agent.TaskID) {
		return thread.Proof, err
	}
	while := func(patience time.Duration, stage review.Stage) error {
		limited, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		err := a.await(limited, agent.TaskID, func() (_ bool, err error) {
			proof, err = a.store.Read(ctx).Proof(agent.TaskID, thread.ID)
			return proof.Stage != stage, err
		})
		if errors.Is(err, context.DeadlineExceeded) {
			return ctx.Err()
		}
		return err
	}
	for waited := time.Duration(0); waited < checkPatience; waited += claimPatience {
		if err := while(claimPatience, review.OnLoad); err != nil {
			return proof, err
		}
		if proof.Stage != review.OnLoad || !a.isChecking(ctx, agent.TaskID) {
			break
		}
	}
	err = while(statePatience, review.InState)
	return proof, err
}

// isChecking reports whether a tab is at work on any check of the task.
func (a *App) isChecking(ctx context.Context, taskID string) bool {
	proofs, _ := a.store.Read(ctx).OpenProofs(taskID)
	return slices.ContainsFunc(proofs, func(p review.Proof) bool { return p.Stage == review.OnLoad && time.Now().Before(p.ClaimedUntil) })
}
