package store

import (
	"cmp"
	"encoding/json"
	"time"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store/db"
)

// shownProof is the part of a proof that is kept as JSON.
type shownProof struct {
	review.Finding
	Before  review.Shot    `json:"before"`
	After   review.Shot    `json:"after"`
	Relapse review.Relapse `json:"relapse,omitempty"`
}

func proofOf(row db.Proof) (review.Proof, error) {
	var shown shownProof
	err := json.Unmarshal([]byte(row.Shown), &shown)
	return review.Proof{
		NoteID: row.NoteID, TaskID: row.TaskID, Number: int(row.Number),
		Finding: shown.Finding, Before: shown.Before, After: shown.After, Relapse: shown.Relapse,
		Accepted: row.Accepted != 0, ReopenedBy: row.ReopenedBy.String, MessageID: row.LastMessage,
		Round: int(row.Round), Stage: review.Stage(row.Stage), DueAt: time.UnixMilli(row.DueAt),
		Checker: row.Checker, ClaimedUntil: time.UnixMilli(row.ClaimedUntil),
	}, err
}

func proofsOf(rows []db.Proof, err error) ([]review.Proof, error) {
	return decodeEach(rows, err, proofOf)
}

// Proof returns the proof of a note, which is zero if no agent has worked on it.
func (r Reader) Proof(taskID, noteID string) (review.Proof, error) {
	row, err := r.q.Proof(r.ctx, taskID, noteID)
	if err != nil {
		return review.Proof{}, orMissing(err, nil)
	}
	return proofOf(row)
}

// Proofs lists all proofs of a task, by number.
func (r Reader) Proofs(taskID string) ([]review.Proof, error) {
	return proofsOf(r.q.Proofs(r.ctx, taskID))
}

// OpenProofs lists the proofs that wait for a check or for the person, by number.
func (r Reader) OpenProofs(taskID string) ([]review.Proof, error) {
	return proofsOf(r.q.OpenProofs(r.ctx, taskID))
}

// SaveProof stores a proof, and deletes the pictures that it no longer shows unless something else does.
func (t *Tx) SaveProof(proof review.Proof) error {
	old, err := t.Proof(proof.TaskID, proof.NoteID)
	if err != nil {
		return err
	}
	shown, err := json.Marshal(shownProof{Finding: proof.Finding, Before: proof.Before, After: proof.After, Relapse: proof.Relapse})
	if err != nil {
		return err
	}
	row := db.SaveProofParams{
		NoteID: proof.NoteID, TaskID: proof.TaskID, Number: int64(proof.Number),
		BeforeFrameID: nullable(proof.Before.FrameID), AfterFrameID: nullable(proof.After.FrameID), ReopenedBy: nullable(proof.ReopenedBy),
		LastMessage: proof.MessageID, Round: int64(proof.Round), Stage: string(proof.Stage), DueAt: proof.DueAt.UnixMilli(),
		Checker: proof.Checker, ClaimedUntil: proof.ClaimedUntil.UnixMilli(), Shown: string(shown),
	}
	if proof.Accepted {
		row.Accepted = 1
	}
	if err := t.q.SaveProof(t.ctx, row); err != nil {
		return err
	}
	return cmp.Or(t.releaseProof(old), t.Changed(proof.TaskID, review.NoteChanged, proof.NoteID), t.Changed(proof.TaskID, review.ProofsChanged, ""))
}

// releaseProof lets go of the pictures that a proof showed. One that has marks goes on waiting for Send.
func (t *Tx) releaseProof(proof review.Proof) error {
	for _, frameID := range []string{proof.Before.FrameID, proof.After.FrameID} {
		if frameID == "" {
			continue
		}
		backlog, err := t.q.FrameBacklog(t.ctx, frameID)
		if err == nil && backlog.Marks == 0 {
			err = t.ReleaseFrame(frameID)
		}
		if err := orMissing(err, nil); err != nil {
			return err
		}
	}
	return nil
}

// WatchAccepted asks for another check of each accepted note that has had one.
func (t *Tx) WatchAccepted(taskID string) error {
	if err := t.q.WatchAccepted(t.ctx, t.Now.Add(review.WatchDelay).UnixMilli(), taskID); err != nil {
		return err
	}
	return t.Changed(taskID, review.ProofsChanged, "")
}

// ClaimCheck leaves a note's check to one tab for a while.
func (t *Tx) ClaimCheck(noteID, checker string) error {
	return t.q.ClaimCheck(t.ctx, checker, t.Now.Add(review.ClaimLasts).UnixMilli(), noteID)
}

// RenewClaims leaves a tab its checks for another while.
func (t *Tx) RenewClaims(taskID, checker string) error {
	return t.q.RenewClaims(t.ctx, t.Now.Add(review.ClaimLasts).UnixMilli(), taskID, checker)
}

// ProofShowsImage reports whether an image is the new picture of a note that the session worked on.
func (r Reader) ProofShowsImage(sessionID, imageID string) (bool, error) {
	count, err := r.q.CountProofImages(r.ctx, imageID, sessionID)
	return count > 0, err
}

// Baseline returns what was learnt of a note's target when it was made, which may be nothing.
func (r Reader) Baseline(noteID string) (review.Baseline, error) {
	return decodeOptional[review.Baseline](r.q.Baseline(r.ctx, noteID))
}

// SaveBaseline stores a note's baseline.
func (t *Tx) SaveBaseline(noteID string, baseline review.Baseline) error {
	encoded, err := json.Marshal(baseline)
	if err != nil {
		return err
	}
	return t.q.SaveBaseline(t.ctx, noteID, string(encoded))
}

// Looks returns those of a note's proof.
func (r Reader) Looks(noteID string) (review.Looks, error) {
	return decodeOptional[review.Looks](r.q.ProofLooks(r.ctx, noteID))
}

// SaveLooks stores those of a note's proof.
func (t *Tx) SaveLooks(noteID string, looks review.Looks) error {
	encoded, err := json.Marshal(looks)
	if err != nil {
		return err
	}
	return t.q.SaveProofLooks(t.ctx, noteID, string(encoded))
}
