package app_test

import (
	"math"
	"strings"
	"testing"

	"github.com/proofpin/proofpin/review"
)

func TestBadDraftsAddNothing(t *testing.T) {
	d := newDesk(t)
	longSelection := `{"kind":"text","text":{"quote":"` + strings.Repeat("a", int(review.MaxSelectedText)+1) + `"}}`
	for key, spoil := range map[string]func(*review.NoteDraft){
		"comment_blank":        func(n *review.NoteDraft) { n.Comment = " \r\n\u00a0" },
		"comment_too_long":     func(n *review.NoteDraft) { n.Comment = strings.Repeat("a", int(review.MaxComment)+1) },
		"anchor_invalid":       func(n *review.NoteDraft) { n.Anchor = "{" },
		"field_invalid":        func(n *review.NoteDraft) { n.ID = "a b" },
		"selection_too_long":   func(n *review.NoteDraft) { n.Anchor = longSelection },
		"region_needs_picture": func(n *review.NoteDraft) { n.Anchor, n.Picture = `{"kind":"region"}`, nil },
		"image_format":         func(n *review.NoteDraft) { n.Picture = []byte("<svg xmlns='http://www.w3.org/2000/svg'/>") },
		"image_damaged":        func(n *review.NoteDraft) { n.Picture = n.Picture[:len(n.Picture)-20] },
		"image_too_large":      func(n *review.NoteDraft) { n.Picture = make([]byte, review.MaxImage+1) },
		"image_too_many_pixels": func(n *review.NoteDraft) {
			n.Picture = []byte("GIF89a\xff\xff\xff\xff\x00\x00\x00")
		},
	} {
		draft := d.draft("Fine")
		spoil(&draft)
		wantKey(t, d.SaveNote(ctx, owner, draft), key)
	}
	if len(d.pending()) != 0 || d.rows(t, "images") != 0 {
		t.Fatal("a refused draft left something behind")
	}
}

func TestPendingLimit(t *testing.T) {
	d := newDesk(t)
	var last review.Note
	for range review.MaxPendingNotes {
		last = d.save("Note")
	}
	refused := d.draft("One more")
	wantKey(t, d.SaveNote(ctx, owner, refused), "too_many_pending")
	d.send("", last)
	wantKey(t, d.SaveNote(ctx, owner, refused), "")
}

func TestDeletingTheLastReferenceDeletesThePicture(t *testing.T) {
	d := newDesk(t)
	unsent, sent := d.save("Unsent"), d.save("Sent")
	d.send("", sent)
	check(d.SaveFollowUp(ctx, owner, review.FollowUp{TaskID: d.task.ID, NoteID: sent.ID, ID: "answer", Comment: "And"}))
	for _, id := range []string{unsent.ID, "answer"} {
		check(d.DeleteNote(ctx, owner, review.NoteEdit{TaskID: d.task.ID, NoteID: id, Version: 1}))
	}
	_, err := d.Image(ctx, owner, d.task.ID, unsent.ImageID)
	wantKey(t, err, "image_missing")
	must(d.Image(ctx, owner, d.task.ID, sent.ImageID))

	must(d.DeleteTask(ctx, owner, d.task.ID))
	for _, table := range []string{"images", "frames", "notes", "messages", "sessions", "changes"} {
		if d.rows(t, table) != 0 {
			t.Errorf("%s outlived their task", table)
		}
	}
}

func TestOtherWordsUnderOneKeyAreRefused(t *testing.T) {
	d := newDesk(t)
	draft := d.draft("First")
	check(d.SaveNote(ctx, owner, draft))
	draft.Comment = "Second"
	wantKey(t, d.SaveNote(ctx, owner, draft), "key_reused")

	send := d.sending("First")
	must(d.Send(ctx, owner, send))
	send.Text = "Second"
	_, err := d.Send(ctx, owner, send)
	wantKey(t, err, "key_reused")
}

func TestRolesInUseCases(t *testing.T) {
	d := newDesk(t)
	guest := func(role review.Role) review.Actor {
		return review.Actor{ID: "guest", Grants: map[string]review.Role{d.task.ID: role}}
	}
	for name, c := range map[string]struct {
		actor               review.Actor
		list, save, sources string
	}{
		"editor":               {guest(review.Editor), "", "", "forbidden"},
		"viewer":               {guest(review.Viewer), "", "forbidden", "forbidden"},
		"agent":                {d.agent, "forbidden", "forbidden", "forbidden"},
		"another task's agent": {d.anotherTask().agent, "task_missing", "task_missing", "task_missing"},
		"stranger":             {review.Actor{}, "task_missing", "task_missing", "task_missing"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := d.PendingBefore(ctx, c.actor, d.task.ID, math.MaxInt)
			wantKey(t, err, c.list)
			wantKey(t, d.SaveNote(ctx, c.actor, d.draft("Note")), c.save)
			_, err = d.Send(ctx, c.actor, d.sending("Text"))
			wantKey(t, err, c.save)
			wantKey(t, d.AddSource(ctx, c.actor, d.task.ID, "3000"), c.sources)
		})
	}
}
