package app

import (
	"context"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store"
)

// imageSource checks a picture, whether it was uploaded or named as a target. It runs before the transaction.
func imageSource(file review.Upload) (review.Source, error) {
	picture, err := file.Picture()
	return review.Source{Kind: review.SourceImage, Location: file.SafeName(), Picture: &picture}, err
}

// keepPicture stores the picture of an image source. Other kinds of source have no frame.
func keepPicture(tx *store.Tx, source review.Source) (review.Source, error) {
	if source.Kind != review.SourceImage {
		source.FrameID = ""
		return source, nil
	}
	if err := checkFrameRoom(tx, source.TaskID, ""); err != nil {
		return source, err
	}
	frame, err := tx.AddUpload(source.TaskID, source.Name(), *source.Picture)
	source.FrameID = frame.ID
	return source, err
}

// AddFiles adds uploaded files to a task, all or none, and returns the first.
func (a *App) AddFiles(ctx context.Context, actor review.Actor, taskID string, files []review.Upload) (first review.Source, err error) {
	if err := actor.Authorize(review.Edit, taskID); err != nil {
		return first, err
	}
	if len(files) == 0 {
		return first, review.Fail(review.Invalid, "file_none")
	}
	sources := make([]review.Source, len(files))
	for i, file := range files {
		if sources[i], err = imageSource(file); err != nil {
			return first, err
		}
		sources[i].TaskID = taskID
	}
	err = a.commit(ctx, func(tx *store.Tx) error {
		_, err := tx.Task(taskID)
		for i := 0; i < len(sources) && err == nil; i++ {
			sources[i], err = keepPicture(tx, sources[i])
		}
		return err
	})
	return sources[0], err
}
