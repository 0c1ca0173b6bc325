package app_test

import (
	"strings"
	"testing"

	"github.com/proofpin/proofpin/app"
	"github.com/proofpin/proofpin/review"
)

// hosted returns the same task with a new hosted session, whose agent is never started.
func (d desk) hosted() desk {
	session := must(d.CreateSession(ctx, owner, review.SessionDraft{TaskID: d.task.ID, Key: review.NewID(), Agent: "claude"}))
	d.agent = must(d.Agent(ctx, must(d.SessionToken(owner, session)), app.Whereabouts{}))
	return d
}

func (d desk) sendToAgent(notes ...review.Note) review.Message {
	send := d.sending("", notes...)
	send.SessionID = d.agent.SessionID
	return must(d.Send(ctx, owner, send))
}

func (d desk) followUp(note review.Note) review.Note {
	answer := review.FollowUp{TaskID: d.task.ID, NoteID: note.ID, ID: review.NewID(), Comment: "And this"}
	check(d.SaveFollowUp(ctx, owner, answer))
	return must(d.Note(ctx, owner, d.task.ID, answer.ID))
}

func (d desk) deleteSession() {
	check(d.DeleteSession(ctx, owner, review.SessionChoice{TaskID: d.task.ID, SessionID: d.agent.SessionID}))
}

func TestDeletingASessionLeavesSentWhatAnotherAgentCanRead(t *testing.T) {
	inbox := newDesk(t)
	hosted := inbox.hosted()
	shared, own := inbox.save("Shared"), inbox.save("Own")
	hosted.sendToAgent(shared, own)
	inbox.sendToAgent(inbox.followUp(shared))
	hosted.sendToAgent(inbox.followUp(own))
	hosted.deleteSession()

	_ = inbox.EditNote(ctx, owner, review.NoteEdit{TaskID: inbox.task.ID, NoteID: shared.ID, Version: 1, Comment: "Unsent words"})
	if read := must(inbox.SentThread(ctx, inbox.agent, shared.Number)); read.Comment != "Shared" {
		t.Errorf("the agent reads %q", read.Comment)
	}
	if pending := inbox.pending(); len(pending) != 2 || pending[0].Number != own.Number || pending[1].Number != own.Number {
		t.Errorf("pending: %v", pending)
	}
}

func TestDeletingASessionTakesItsQuestionsDown(t *testing.T) {
	inbox := newDesk(t)
	hosted := inbox.hosted()
	must(hosted.AskToPoint(ctx, hosted.agent, "Which button?"))
	kept := must(inbox.AskToPoint(ctx, inbox.agent, "Which link?"))
	hosted.deleteSession()
	if open := must(inbox.OpenRequests(ctx, owner, inbox.task.ID)); len(open) != 1 || open[0].ID != kept.ID {
		t.Fatalf("open: %+v", open)
	}
}

func TestAThreadNamesOnlyThePicturesThatItsAgentWasSent(t *testing.T) {
	inbox := newDesk(t)
	hosted, picture := inbox.hosted(), inbox.draft("").Picture
	check(inbox.SaveDecision(ctx, owner, review.DecisionSave{DraftEdit: editing(inbox.propose("gap")), Revision: 1, Before: picture, After: picture}))
	note := inbox.pending()[0]
	inbox.sendToAgent(note)
	hosted.sendToAgent(inbox.followUp(note))
	for want, d := range map[int]desk{2: inbox, 1: hosted} {
		thread := must(d.SentThread(ctx, d.agent, note.Number))
		named := strings.Fields(thread.ImageID + " " + thread.AfterImageID)
		for _, id := range named {
			_, err := d.SentImage(ctx, d.agent, id)
			wantKey(t, err, "")
		}
		if len(named) != want {
			t.Errorf("got %d pictures, want %d", len(named), want)
		}
	}
}

func TestAMessageThatWasTurnedAwayUnreadGetsNoProof(t *testing.T) {
	d := newDesk(t).hosted()
	message := d.sendToAgent(d.save("Blue, please"))
	must(d.StartTurn(ctx, d.agent))
	check(d.EndTurn(ctx, d.agent, review.TurnEnd{MessageID: message.ID, State: review.Queued, Fault: &review.Fault{Key: "login"}}))
	if open := must(d.OpenProofs(ctx, owner, d.task.ID)); len(open) != 0 {
		t.Fatalf("got %+v", open)
	}
}
