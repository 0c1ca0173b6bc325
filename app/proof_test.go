package app_test

import (
	"fmt"
	"testing"

	"github.com/proofpin/proofpin/review"
)

func lookWith(colour string) string {
	return fmt.Sprintf(`{"parts":[[{"label":"span.total"}]],"styles":[{"color":%q}]}`, colour)
}

// finished returns a note that was red when it was made, and that the agent has said is done.
func (d desk) finished() review.Note {
	note := d.save("Blue, please")
	check(d.SaveBaseline(ctx, owner, review.BaselineReport{TaskID: d.task.ID, NoteID: note.ID, Baseline: `{"reach":"load","seen":` + lookWith("red") + `}`}))
	must(d.FetchMessage(ctx, d.agent, d.send("", note).ID))
	d.finish(note)
	return note
}

func (d desk) finish(note review.Note) {
	check(d.Reply(ctx, d.agent, review.Reply{Number: note.Number, Text: "Edited", Status: review.ReplyDone}))
}

func (d desk) proof(note review.Note) review.Proof {
	return must(d.ProofThread(ctx, owner, d.task.ID, note.ID)).Proof
}

func (d desk) sight(note review.Note, round int, colour string) review.Proof {
	check(d.ReportCheck(ctx, owner, review.CheckReport{
		TaskID: d.task.ID, NoteID: note.ID, Round: round, Source: review.FromLoad,
		Sighting: `{"look":` + lookWith(colour) + `}`, Picture: d.draft("").Picture,
	}))
	return d.proof(note)
}

func (d desk) choice(proof review.Proof) review.ProofChoice {
	return review.ProofChoice{TaskID: d.task.ID, NoteID: proof.NoteID, ID: review.NewID(), Comment: "Darker", Seen: proof.Version()}
}

func TestOneTabMakesACheckAndAnotherTakesOverFromADeadOne(t *testing.T) {
	d := newDesk(t)
	note := d.finished()
	if proof := must(d.AwaitProof(ctx, d.agent, note.Number)); proof.Obstacle != review.NoChecker {
		t.Fatalf("with no page open the agent got %+v", proof)
	}
	claim := func(tab string) review.Checks {
		return must(d.ClaimChecks(ctx, owner, review.CheckClaim{TaskID: d.task.ID, Checker: tab}))
	}
	if first, second := claim("one"), claim("two"); len(first.OnLoad) != 1 || len(second.OnLoad) != 0 || !second.Later {
		t.Fatalf("two tabs got %+v and %+v", first, second)
	}
	must(d.sql(t).Exec("UPDATE proofs SET claimed_until = claimed_until - ?", review.ClaimLasts.Milliseconds()))
	if len(claim("two").OnLoad) != 1 {
		t.Fatal("a silent tab keeps its check")
	}
	_, err := d.ClaimChecks(ctx, d.agent, review.CheckClaim{TaskID: d.task.ID, Checker: "three"})
	wantKey(t, err, "forbidden")
}

func TestALateSightingIsDroppedAndNothingIsAcceptedUnseen(t *testing.T) {
	d := newDesk(t)
	note := d.finished()
	missed := d.sight(note, 1, "red")
	d.finish(note)
	if late := d.sight(note, 1, "red"); missed.Verdict != review.Unchanged || late.Verdict != review.NotChecked {
		t.Fatalf("got %s, and then %s", missed.Verdict, late.Verdict)
	}
	changed := d.sight(note, 2, "blue")
	wantKey(t, d.AcceptProof(ctx, owner, d.choice(missed)), "proof_changed")
	if images := d.rows(t, "images"); images != 2 {
		t.Errorf("%d pictures are kept, for one before and one after", images)
	}
	must(d.SentImage(ctx, d.agent, changed.After.ImageID))
	_, err := d.SentImage(ctx, d.anotherTask().agent, changed.After.ImageID)
	wantKey(t, err, "image_missing")
}

func TestAnAcceptedNoteKeepsWatch(t *testing.T) {
	for colour, want := range map[string]review.Relapse{"blue": "", "red": review.Reverted, "green": review.ChangedAgain} {
		d := newDesk(t)
		note := d.finished()
		check(d.AcceptProof(ctx, owner, d.choice(d.sight(note, 1, "blue"))))
		d.finished()
		if got := d.sight(note, d.proof(note).Round, colour); got.Relapse != want || got.Accepted != (want == "") || got.Stage != "" {
			t.Errorf("%s: got %+v", colour, got)
		}
	}
}

func TestATurnThatEndsWithoutAReplyIsChecked(t *testing.T) {
	d := newDesk(t)
	silent, declined := d.save("One"), d.save("Two")
	message := d.send("", silent, declined)
	check(d.Reply(ctx, d.agent, review.Reply{Number: declined.Number, Text: "No", Status: review.ReplyDeclined}))
	check(d.EndTurn(ctx, d.agent, review.TurnEnd{MessageID: message.ID, State: review.Finished}))
	if open := must(d.OpenProofs(ctx, owner, d.task.ID)); len(open) != 1 || open[0].NoteID != silent.ID || open[0].Stage != review.OnLoad {
		t.Fatalf("got %+v", open)
	}
}

func TestMarksOnAProofsPictureOutliveTheNextCheck(t *testing.T) {
	d := newDesk(t)
	note := d.finished()
	frameID := d.sight(note, 1, "blue").After.FrameID
	check(d.SaveMark(ctx, owner, review.MarkDraft{
		TaskID: d.task.ID, FrameID: frameID, ID: "arrow", Colour: "red", Shape: `{"kind":"arrow","spots":[{"x":0,"y":0},{"x":1,"y":1}]}`,
	}))
	d.finish(note)
	if pending := must(d.PendingFrames(ctx, owner, d.task.ID)); len(pending) != 1 || pending[0].NewMarks != 1 {
		t.Fatalf("pending: %+v", pending)
	}
}

func TestDeletingAWithdrawnNoteDeletesItsProofsPicture(t *testing.T) {
	d := newDesk(t)
	note := d.save("Blue, please")
	message := d.send("", note)
	d.finish(note)
	d.sight(note, 1, "blue")
	check(d.Withdraw(ctx, owner, review.MessageChoice{TaskID: d.task.ID, MessageID: message.ID}))
	check(d.DeleteNote(ctx, owner, review.NoteEdit{TaskID: d.task.ID, NoteID: note.ID, Version: 1}))
	if images := d.rows(t, "images"); images != 0 {
		t.Fatalf("%d pictures are left", images)
	}
}
