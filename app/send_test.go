package app_test

import (
	"context"
	"strings"
	"sync"
	"testing"

	"github.com/proofpin/proofpin/review"
)

func TestRefusedSendKeepsEveryNote(t *testing.T) {
	d := newDesk(t)
	first, second := d.save("First"), d.save("Second")
	elsewhere := d.anotherTask()
	for key, spoil := range map[string]func(*review.Send){
		"note_changed":      func(s *review.Send) { s.Notes[1].Version = 7 },
		"send_note_deleted": func(s *review.Send) { s.Notes[1] = elsewhere.save("Other").Ref() },
		"session_missing":   func(s *review.Send) { s.SessionID = elsewhere.task.SessionID },
		"message_too_large": func(s *review.Send) { s.Text = strings.Repeat("a", int(review.MaxMarkdown)) },
		"message_empty":     func(s *review.Send) { s.Text, s.Notes = " ", nil },
	} {
		send := d.sending("Text", first, second)
		spoil(&send)
		_, err := d.Send(ctx, owner, send)
		wantKey(t, err, key)
	}
	if len(d.pending()) != 2 || d.rows(t, "messages") != 0 {
		t.Fatal("a refused Send changed something")
	}
}

func TestSendIsOneTransaction(t *testing.T) {
	d := newDesk(t)
	send := d.sending("", d.save("First"), d.save("Second"))
	outside := d.sql(t)
	must(outside.Exec("CREATE TRIGGER fail BEFORE UPDATE ON notes WHEN new.number = 2 BEGIN SELECT raise(ABORT, 'no'); END"))
	events := 0
	d.Listen(func(review.Event) { events++ })
	if _, err := d.Send(ctx, owner, send); err == nil || events != 0 || len(d.pending()) != 2 || d.rows(t, "messages") != 0 {
		t.Fatalf("a Send that failed at its last step left a trace: %v", err)
	}
	must(outside.Exec("DROP TRIGGER fail"))
	if message := must(d.Send(ctx, owner, send)); len(message.Pictures) != 2 || events != 1 {
		t.Fatalf("the retry gave %d pictures and %d events", len(message.Pictures), events)
	}
}

func TestRepeatedSendGivesTheFirstMessageEvenWithAFullQueue(t *testing.T) {
	d := newDesk(t)
	send := d.sending("Once", d.save("First"))
	ids := make([]int64, 8)
	var racing sync.WaitGroup
	for i := range ids {
		racing.Go(func() { ids[i] = must(d.Send(ctx, owner, send)).ID })
	}
	racing.Wait()
	for range review.MaxQueuedMessages - 1 {
		d.send("More")
	}
	later := d.save("Later")
	_, err := d.Send(ctx, owner, d.sending("", later))
	wantKey(t, err, "queue_full")
	for _, id := range append(ids, must(d.Send(ctx, owner, send)).ID) {
		if id != ids[0] {
			t.Fatalf("one key gave messages %d and %d", ids[0], id)
		}
	}
	if pending := d.pending(); len(pending) != 1 || pending[0].ID != later.ID {
		t.Fatalf("pending: %v", pending)
	}
}

func TestAMessageComesAgainUntilAcknowledged(t *testing.T) {
	d := newDesk(t)
	note := d.save("First")
	first, second := d.send("", note), d.send("Text only")
	next := func() int64 {
		over, cancel := context.WithCancel(ctx)
		cancel()
		delivery, _ := d.NextMessage(over, d.agent)
		return delivery.ID
	}
	want := func(id int64, why string) {
		t.Helper()
		if got := next(); got != id {
			t.Fatalf("%s: got message %d, want %d", why, got, id)
		}
	}
	check(d.Acknowledge(ctx, d.agent, second.ID))
	want(first.ID, "the oldest comes first")
	want(first.ID, "a fetch is not an acknowledgement")
	check(d.Reply(ctx, d.agent, review.Reply{Number: 1, Text: "Which one?", Status: review.ReplyQuestion}))
	want(second.ID, "acknowledging before the fetch does not count")
	check(d.Acknowledge(ctx, d.agent, second.ID))
	want(0, "all are acknowledged")

	check(d.SaveFollowUp(ctx, owner, review.FollowUp{TaskID: d.task.ID, NoteID: note.ID, ID: "answer", Comment: "The left one"}))
	if thread := must(d.SentThread(ctx, d.agent, 1)); len(thread.Entries) != 1 {
		t.Fatalf("the agent sees an answer that was not sent: %v", thread.Entries)
	}
	third := d.send("", d.pending()...)
	check(d.Reply(ctx, d.agent, review.Reply{Number: 1, Text: "Guessed"}))
	want(third.ID, "a reply does not acknowledge an answer that is still queued")
}

func TestARepeatedAskWithOtherWordsIsNoRetry(t *testing.T) {
	d := newDesk(t)
	draft := d.draft("Why red?")
	ask := review.Send{TaskID: d.task.ID, Key: draft.ID, Intent: review.IntentQuestion, Pointed: &draft}
	if first, again := must(d.Send(ctx, owner, ask)), must(d.Send(ctx, owner, ask)); first.ID != again.ID {
		t.Fatalf("one key gave messages %d and %d", first.ID, again.ID)
	}
	draft.Comment = "Why red? And why so small?"
	_, err := d.Send(ctx, owner, ask)
	wantKey(t, err, "key_reused")
}
