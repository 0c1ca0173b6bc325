package app

import (
	"cmp"
	"context"
	"errors"
	"log/slog"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store"
)

// thumbnailSide is sharp in the panel on a screen of double density.
const thumbnailSide = 480

// Image returns a picture of a task.
func (a *App) Image(ctx context.Context, actor review.Actor, taskID, imageID string) (review.Image, error) {
	return a.read(ctx, actor, review.Watch, taskID, func(r store.Reader) (review.Image, error) {
		image, err := r.Image(taskID, imageID)
		if err != nil {
			return image, err
		}
		return image.ForBrowser()
	})
}

// Thumbnail returns a small copy of a picture. It is made when it is first asked for, so that saving does not wait.
func (a *App) Thumbnail(ctx context.Context, actor review.Actor, taskID, imageID string) (review.Image, error) {
	return a.read(ctx, actor, review.Watch, taskID, func(r store.Reader) (review.Image, error) {
		if thumbnail, err := r.Thumbnail(taskID, imageID); !errors.Is(err, review.ErrImageMissing) {
			return thumbnail, err
		}
		image, err := r.Image(taskID, imageID)
		if err != nil {
			return image, err
		}
		thumbnail, err := image.Fit(thumbnailSide)
		if err != nil || len(thumbnail.Bytes) == len(image.Bytes) {
			return thumbnail, err
		}
		if err := a.commit(ctx, func(tx *store.Tx) error { return tx.AddThumbnail(thumbnail) }); err != nil {
			slog.Warn("thumbnail not kept", "error", err)
		}
		return thumbnail, nil
	})
}

// SentImage returns a picture that the agent may see.
func (a *App) SentImage(ctx context.Context, agent review.Actor, imageID string) (review.Image, error) {
	return a.read(ctx, agent, review.Answer, agent.TaskID, func(r store.Reader) (review.Image, error) {
		if shown, err := maySee(r, agent, imageID); !shown {
			return review.Image{}, cmp.Or(err, review.ErrImageMissing)
		}
		return r.Image(agent.TaskID, imageID)
	})
}

// maySee reports whether a picture is one that a message carried to the agent, the original of one, a step's or a
// proof's. Steps come from agents, so any agent of the task may see theirs.
func maySee(r store.Reader, agent review.Actor, imageID string) (bool, error) {
	shown, err := r.ImageSentTo(agent.SessionID, imageID)
	if !shown && err == nil {
		_, shown, err = r.SentCopy(agent.SessionID, imageID, 0)
	}
	if !shown && err == nil {
		shown, err = r.StepShowsImage(agent.TaskID, imageID)
	}
	if !shown && err == nil {
		shown, err = r.ProofShowsImage(agent.SessionID, imageID)
	}
	return shown, err
}

// SentCopy returns the flattened copy of a picture that the agent got in a message, or with 0 the last one.
// If there is none, it returns the picture.
func (a *App) SentCopy(ctx context.Context, agent review.Actor, imageID string, messageID int64) (review.Image, error) {
	copyID, _, err := a.store.Read(ctx).SentCopy(agent.SessionID, imageID, messageID)
	if err != nil {
		return review.Image{}, err
	}
	return a.SentImage(ctx, agent, cmp.Or(copyID, imageID))
}
