package app_test

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"image"
	"image/png"
	"math"
	"path/filepath"
	"testing"

	"github.com/proofpin/proofpin/app"
	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store"
)

var (
	owner = review.Actor{ID: "owner", IsOwner: true}
	ctx   = context.Background()
)

const elementAnchor = `{"kind":"element","page":{"route":"/cart"},"elements":[{"source":"dom","label":"span.total"}]}`

// desk is one task in a real database, with the agent of its inbox.
type desk struct {
	*app.App
	path  string
	task  review.Task
	agent review.Actor
}

func newDesk(t *testing.T) desk {
	t.Helper()
	path := filepath.Join(t.TempDir(), "proofpin.db")
	database := must(store.Open(ctx, path))
	t.Cleanup(func() { _ = database.Close() })
	return desk{App: app.New(database, app.Keys{Secret: []byte("secret")}, t.TempDir()), path: path}.anotherTask()
}

func (d desk) anotherTask() desk {
	d.task = must(d.CreateTask(ctx, owner, review.TaskDraft{Title: "Shop"}))
	token := must(d.SessionToken(owner, review.Session{ID: d.task.SessionID, TaskID: d.task.ID}))
	d.agent = must(d.Agent(ctx, token, app.Whereabouts{}))
	return d
}

func (d desk) draft(comment string) review.NoteDraft {
	var picture bytes.Buffer
	_ = png.Encode(&picture, image.NewGray(image.Rect(0, 0, 8, 8)))
	return review.NoteDraft{TaskID: d.task.ID, ID: review.NewID(), Comment: comment, Anchor: elementAnchor, Picture: picture.Bytes()}
}

func (d desk) save(comment string) review.Note {
	draft := d.draft(comment)
	check(d.SaveNote(ctx, owner, draft))
	return must(d.Note(ctx, owner, d.task.ID, draft.ID))
}

func (d desk) sending(text string, notes ...review.Note) review.Send {
	send := review.Send{TaskID: d.task.ID, Key: review.NewID(), Text: text}
	for _, note := range notes {
		send.Notes = append(send.Notes, note.Ref())
	}
	return send
}

func (d desk) send(text string, notes ...review.Note) review.Message {
	return must(d.Send(ctx, owner, d.sending(text, notes...)))
}

func (d desk) pending() []review.Note {
	return must(d.PendingBefore(ctx, owner, d.task.ID, math.MaxInt))
}

// sql opens the file from outside, as another program would.
func (d desk) sql(t *testing.T) *sql.DB {
	database := must(sql.Open("sqlite", d.path))
	t.Cleanup(func() { _ = database.Close() })
	return database
}

func (d desk) rows(t *testing.T, table string) (count int) {
	check(d.sql(t).QueryRow("SELECT count(*) FROM " + table).Scan(&count))
	return count
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func keyOf(err error) string {
	if failure, ok := errors.AsType[*review.Error](err); ok {
		return failure.Key
	}
	if err != nil {
		return err.Error()
	}
	return ""
}

func wantKey(t *testing.T, err error, key string) {
	t.Helper()
	if got := keyOf(err); got != key {
		t.Fatalf("got error %q, want %q", got, key)
	}
}
