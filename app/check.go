package app

import (
	"cmp"
	"context"
	"slices"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store"
)

// SaveBaseline keeps how a new note's target looked, or what a load showed of it.
func (a *App) SaveBaseline(ctx context.Context, actor review.Actor, report review.BaselineReport) error {
	return a.write(ctx, actor, review.Edit, report.TaskID, func(tx *store.Tx) error {
		note, err := tx.Note(report.TaskID, report.NoteID)
		if err != nil {
			return err
		}
		baseline, err := tx.Baseline(note.ID)
		switch {
		case err != nil:
		case baseline.Seen == nil:
			baseline, err = review.ParseReport[review.Baseline](report.Baseline)
		case report.Sighting != "":
			err = rehearse(tx, note, &baseline, report.Sighting)
		}
		if err != nil {
			return err
		}
		return tx.SaveBaseline(note.ID, baseline)
	})
}

func rehearse(tx *store.Tx, note review.Note, baseline *review.Baseline, encoded string) error {
	sighting, err := review.ParseReport[review.Sighting](encoded)
	message := review.Message{State: review.Queued}
	if err == nil && !note.Pending() {
		message, err = tx.Message(note.TaskID, note.MessageID)
	}
	if err == nil {
		baseline.Rehearse(sighting, message.State != review.Queued)
	}
	return err
}

// ClaimChecks gives a tab the due checks of one page, those that an agent may be waiting for first.
func (a *App) ClaimChecks(ctx context.Context, actor review.Actor, claim review.CheckClaim) (checks review.Checks, err error) {
	err = a.write(ctx, actor, review.Edit, claim.TaskID, func(tx *store.Tx) error {
		if err := review.Validate(claim); err != nil {
			return err
		}
		if claim.Renew {
			return tx.RenewClaims(claim.TaskID, claim.Checker)
		}
		proofs, err := tx.OpenProofs(claim.TaskID)
		if err != nil {
			return err
		}
		var fresh, watched []review.Proof
		for _, proof := range proofs {
			if proof.Accepted {
				watched = append(watched, proof)
			} else if proof.Stage != "" {
				fresh = append(fresh, proof)
			}
		}
		for _, proof := range slices.Concat(fresh, watched) {
			if err := offerCheck(tx, claim, proof, &checks); err != nil {
				return err
			}
		}
		return nil
	})
	return checks, err
}

func offerCheck(tx *store.Tx, claim review.CheckClaim, proof review.Proof, checks *review.Checks) error {
	note, err := tx.Note(proof.TaskID, proof.NoteID)
	page := note.Anchor.Page
	if err != nil || page.Location != claim.Location {
		return err
	}
	if proof.Stage == review.OnLoad {
		due := proof.DueAt
		if page.Density != claim.Density {
			due = due.Add(review.OwnScreenFirst)
		}
		taken := proof.Checker != claim.Checker && tx.Now.Before(proof.ClaimedUntil)
		first := checks.OnLoad[:min(1, len(checks.OnLoad))]
		elsewhere := slices.ContainsFunc(first, func(c review.Check) bool {
			return c.Anchor.Page.Route != page.Route || c.Anchor.Page.Viewport != page.Viewport
		})
		if tx.Now.Before(due) || taken || elsewhere {
			checks.Later = true
			return nil
		}
	}
	baseline, err := tx.Baseline(note.ID)
	check := review.Check{
		NoteID: note.ID, Round: proof.Round, Anchor: note.Anchor, Handles: baseline.Handles,
		Expected: baseline.IsOnLoad(), Age: tx.Now.Sub(proof.DueAt).Milliseconds(),
	}
	if err != nil || proof.Stage == review.InState {
		checks.InState = append(checks.InState, check)
		return err
	}
	checks.OnLoad = append(checks.OnLoad, check)
	return tx.ClaimCheck(note.ID, claim.Checker)
}

// ReportCheck turns what a page saw into a verdict. An answer to an earlier request, or a second one, is dropped.
func (a *App) ReportCheck(ctx context.Context, actor review.Actor, report review.CheckReport) error {
	// Pictures are decoded and compared before the transaction, so that they hold up no other writer.
	hearing, err := a.read(ctx, actor, review.Edit, report.TaskID, func(r store.Reader) (review.Hearing, error) { return hearingOf(r, report) })
	if err != nil || !hearing.Proof.Takes(report) {
		return err
	}
	outcome := hearing.Outcome()
	return a.commit(ctx, func(tx *store.Tx) error {
		proof, err := tx.Proof(report.TaskID, report.NoteID)
		if err != nil || !proof.Takes(report) || proof.Accepted != hearing.Proof.Accepted && proof.Verdict != review.NotChecked {
			return err
		}
		outcome.Proof.Accepted = proof.Accepted && outcome.Proof.Relapse == ""
		if outcome.Looks == nil {
			return tx.SaveProof(outcome.Proof)
		}
		if picture := hearing.Picture; picture.ID != "" {
			frame, err := tx.AddFrame(report.TaskID, picture)
			if err != nil {
				return err
			}
			outcome.Proof.After.FrameID, outcome.Proof.After.ImageID = frame.ID, picture.ID
		}
		return cmp.Or(tx.SaveProof(outcome.Proof), tx.SaveLooks(report.NoteID, *outcome.Looks))
	})
}

func hearingOf(r store.Reader, report review.CheckReport) (hearing review.Hearing, err error) {
	if err := review.Validate(report); err != nil {
		return hearing, err
	}
	thread, err := provenThread(r, report.TaskID, report.NoteID)
	if err != nil {
		return hearing, err
	}
	hearing.Proof, hearing.Anchor, hearing.Source = thread.Proof, thread.Anchor, report.Source
	hearing.FollowedUp = thread.Proof.MessageID > thread.MessageID
	if hearing.Sighting, err = review.ParseReport[review.Sighting](report.Sighting); err != nil {
		return hearing, err
	}
	if len(report.Picture) > 0 {
		if hearing.Picture, err = review.NewImage(report.Picture); err != nil {
			return hearing, err
		}
	}
	if hearing.Baseline, err = r.Baseline(thread.ID); err != nil {
		return hearing, err
	}
	if hearing.Looks, err = r.Looks(thread.ID); err != nil {
		return hearing, err
	}
	// Until a note is reopened or relapses, it is compared with its own picture.
	if thread.Proof.Before.FrameID == thread.FrameID {
		hearing.Looks.Before = new(review.FirstLook(thread.Anchor, hearing.Baseline))
	}
	if imageID := hearing.Proof.Reference().ImageID; imageID != "" {
		hearing.Reference, err = r.Image(report.TaskID, imageID)
	}
	return hearing, err
}
