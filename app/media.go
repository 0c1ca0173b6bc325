package app

import (
	"bufio"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"log/slog"
	"os"
	"slices"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store"
)

// mediaBatch is how much one transaction stores, so that other writers never wait for a whole file.
const mediaBatch = 4 * review.MiB

// UploadMedia makes a recording or a video the task's current source.
func (a *App) UploadMedia(ctx context.Context, actor review.Actor, taskID, name string, file io.Reader) error {
	if _, err := a.read(ctx, actor, review.Manage, taskID, func(r store.Reader) (review.Task, error) { return r.Task(taskID) }); err != nil {
		return err
	}
	name, err := review.Title(name)
	source := review.Source{Kind: review.MediaKind(name), Location: name}
	if err != nil || source.Kind == "" {
		return review.Fail(review.Invalid, "media_kind")
	}
	return a.storeMedia(ctx, source.Kind, file, func(tx *store.Tx, media review.Media) error { return showMedia(tx, taskID, source, media) })
}

// importMedia stores the file at a source's location, and shows it in the task that taskOf returns.
func (a *App) importMedia(ctx context.Context, source review.Source, taskOf func(*store.Tx) (string, error)) error {
	file, err := os.Open(source.Location)
	if err != nil {
		return review.Fail(review.Invalid, "file_unreadable", "Cause", err)
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil {
		if err := review.CheckMediaSize(source.Kind, info.Size()); err != nil {
			return err
		}
	}
	return a.storeMedia(ctx, source.Kind, file, func(tx *store.Tx, media review.Media) error {
		taskID, err := taskOf(tx)
		if err != nil {
			return err
		}
		return showMedia(tx, taskID, source, media)
	})
}

// showMedia makes media the current source. Notes point into a source's media, so it is never replaced: another file
// of the same name becomes another source.
func showMedia(tx *store.Tx, taskID string, source review.Source, media review.Media) error {
	sources, err := tx.Sources(taskID)
	if err != nil {
		return err
	}
	source.ID, source.TaskID = review.NewID(), taskID
	for name, number := source.Location, 2; ; number++ {
		taken := slices.IndexFunc(sources, func(other review.Source) bool { return other.Location == source.Location })
		if taken < 0 {
			break
		}
		if stored, _ := tx.MediaOfSource(sources[taken].ID); stored.Digest == media.Digest {
			return tx.UpdateTask(taskID, func(task *review.Task) { task.SourceID = sources[taken].ID })
		}
		source.Location = fmt.Sprintf("%s (%d)", name, number)
	}
	if _, err := tx.PutSource(source); err != nil {
		return err
	}
	if err := tx.KeepMedia(media, source.ID, ""); err != nil {
		return err
	}
	return tx.UpdateTask(taskID, func(task *review.Task) { task.SourceID = source.ID })
}

// storeMedia checks and stores a file in batches, and then runs keep. What keep does not claim is deleted.
func (a *App) storeMedia(ctx context.Context, kind review.SourceKind, file io.Reader, keep func(*store.Tx, review.Media) error) (err error) {
	stored := &mediaWriter{ctx: ctx, app: a, media: review.Media{ID: review.NewID()}}
	if err := a.commit(ctx, func(tx *store.Tx) error { return tx.BeginMedia(stored.media.ID) }); err != nil {
		return err
	}
	defer func() {
		if err := a.commit(ctx, func(tx *store.Tx) error { return tx.DropUnkeptMedia(stored.media.ID) }); err != nil {
			slog.Warn("an unfinished upload stays in the database for now", "error", err)
		}
		// It may have filled the disk.
		if err != nil && stored.media.Size > 0 {
			a.shrink(ctx)
		}
	}()
	digest := sha256.New()
	batches := bufio.NewWriterSize(io.MultiWriter(stored, digest), int(mediaBatch))
	if stored.media.Type, err = review.CopyMedia(batches, file, kind); err != nil {
		return err
	}
	if err := batches.Flush(); err != nil {
		return err
	}
	stored.media.Digest = hex.EncodeToString(digest.Sum(nil))
	return a.commit(ctx, func(tx *store.Tx) error { return keep(tx, stored.media) })
}

type mediaWriter struct {
	ctx   context.Context
	app   *App
	media review.Media
}

func (w *mediaWriter) Write(batch []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	if err := w.app.commit(w.ctx, func(tx *store.Tx) error { return tx.AppendMedia(w.media.ID, w.media.Size, batch) }); err != nil {
		return 0, err
	}
	w.media.Size += int64(len(batch))
	return len(batch), nil
}

// PreviewMedia returns what a source plays, for a browser that AdmitToPreview has let in.
func (a *App) PreviewMedia(ctx context.Context, source review.Source) (review.Media, io.ReadSeeker, error) {
	reader := a.store.Read(ctx)
	media, err := reader.MediaOfSource(source.ID)
	return media, reader.MediaBytes(media), err
}
