package app_test

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/proofpin/proofpin/review"
)

func init() {
	check(flag.Set("rapid.seed", "7420"))
	check(flag.Set("rapid.nofailfile", "true"))
}

// Two tabs save, edit, delete and send from lists that may be stale, and repeat any earlier request. Each version of a
// note has a comment of its own, so the delivered Markdown shows what went out, and how often.
func TestInterleavingsDeliverEachVersionAtMostOnceAndLoseNone(t *testing.T) {
	database := newDesk(t)
	rapid.Check(t, func(t *rapid.T) {
		d := database.anotherTask()
		pending := map[string]string{} // the model: comment by note ID
		sent := map[string]bool{}      // by comment
		messages := map[string]int64{} // by idempotency key
		var views [2][]review.Note
		var requests []func()
		comments := 0
		fresh := func() string {
			comments++
			return fmt.Sprintf("<%d>", comments)
		}
		issue := func(request func()) {
			requests = append(requests, request)
			request()
		}
		tab := func(t *rapid.T) *[]review.Note { return &views[rapid.IntRange(0, 1).Draw(t, "tab")] }
		seen := func(t *rapid.T) review.Note {
			view := *tab(t)
			if len(view) == 0 {
				t.Skip("this tab shows no note")
			}
			return rapid.SampledFrom(view).Draw(t, "note")
		}
		current := func(note review.Note) bool { return pending[note.ID] == note.Comment }

		t.Repeat(map[string]func(*rapid.T){
			"look": func(t *rapid.T) { *tab(t) = d.pending() },
			"save": func(*rapid.T) {
				draft := d.draft(fresh())
				pending[draft.ID] = draft.Comment
				issue(func() { check(d.SaveNote(ctx, owner, draft)) })
			},
			"edit": func(t *rapid.T) {
				note, comment := seen(t), fresh()
				issue(func() {
					_ = d.EditNote(ctx, owner, review.NoteEdit{TaskID: d.task.ID, NoteID: note.ID, Version: note.Version, Comment: comment})
					if current(note) {
						pending[note.ID] = comment
					}
				})
			},
			"delete": func(t *rapid.T) {
				note := seen(t)
				issue(func() {
					err := d.DeleteNote(ctx, owner, review.NoteEdit{TaskID: d.task.ID, NoteID: note.ID, Version: note.Version})
					if current(note) != (err == nil) {
						t.Fatalf("delete of %v: %v", note.Ref(), err)
					}
					if err == nil {
						delete(pending, note.ID)
					}
				})
			},
			"send": func(t *rapid.T) {
				notes := *tab(t)
				send := d.sending("Text", notes...)
				issue(func() {
					message, err := d.Send(ctx, owner, send)
					if first, repeated := messages[send.Key]; repeated {
						if message.ID != first {
							t.Fatalf("a repeat gave message %d, not %d: %v", message.ID, first, err)
						}
						return
					}
					stale := slices.ContainsFunc(notes, func(note review.Note) bool { return !current(note) })
					if keyOf(err) == "queue_full" || stale && err != nil {
						return
					}
					if stale || err != nil {
						t.Fatalf("stale: %v, but Send said: %v", stale, err)
					}
					messages[send.Key] = message.ID
					for _, note := range notes {
						sent[note.Comment] = true
						delete(pending, note.ID)
					}
				})
			},
			"retry": func(t *rapid.T) {
				if len(requests) > 0 {
					requests[rapid.IntRange(0, len(requests)-1).Draw(t, "request")]()
				}
			},
			"": func(t *rapid.T) {
				stored := map[string]string{}
				for _, note := range d.pending() {
					stored[note.ID] = note.Comment
				}
				if !maps.Equal(stored, pending) {
					t.Fatalf("pending: %v, want %v", stored, pending)
				}
			},
		})

		var delivered strings.Builder
		for range messages {
			delivery := must(d.NextMessage(ctx, d.agent))
			delivered.WriteString(delivery.Markdown)
			check(d.Acknowledge(ctx, d.agent, delivery.ID))
		}
		for i := 1; i <= comments; i++ {
			comment := fmt.Sprintf("<%d>", i)
			if times := strings.Count(delivered.String(), comment); times > 1 || (times == 1) != sent[comment] {
				t.Fatalf("%s was delivered %d times; sent: %v", comment, times, sent[comment])
			}
		}
	})
}
