package app

import (
	"context"
	"errors"
	"io"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store"
)

// KeepClip stores the stretch of a rewound preview that a saved note names. A note's first clip stays.
func (a *App) KeepClip(ctx context.Context, actor review.Actor, taskID, clip string, events io.Reader) error {
	noteID, err := a.read(ctx, actor, review.Edit, taskID, func(r store.Reader) (string, error) { return r.NoteOfClip(taskID, clip) })
	if err != nil {
		return err
	}
	return a.storeMedia(ctx, review.SourceRecording, events, func(tx *store.Tx, media review.Media) error {
		if _, err := tx.Note(taskID, noteID); err != nil {
			return err
		}
		if _, err := tx.MediaOfNote(noteID); !errors.Is(err, review.ErrMediaMissing) {
			return err
		}
		return tx.KeepMedia(media, "", noteID)
	})
}

// Clip returns the events that KeepClip stored.
func (a *App) Clip(ctx context.Context, actor review.Actor, taskID, clip string) (io.Reader, error) {
	return a.read(ctx, actor, review.Watch, taskID, func(r store.Reader) (io.Reader, error) {
		noteID, err := r.NoteOfClip(taskID, clip)
		if err != nil {
			return nil, err
		}
		media, err := r.MediaOfNote(noteID)
		return r.MediaBytes(media), err
	})
}
