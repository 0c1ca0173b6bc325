package store

import (
	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store/db"
)

// AddFrame stores an image and a frame that shows it in its own pixels.
func (t *Tx) AddFrame(taskID string, image review.Image) (review.Frame, error) {
	frame := review.Frame{
		ID: review.NewID(), TaskID: taskID, ImageID: image.ID,
		Space: review.Size{Width: float64(image.Width), Height: float64(image.Height)},
	}
	if err := t.AddImage(taskID, image); err != nil {
		return frame, err
	}
	return frame, t.q.AddFrame(t.ctx, db.AddFrameParams{
		ID: frame.ID, TaskID: taskID, ImageID: image.ID, Width: frame.Space.Width, Height: frame.Space.Height,
	})
}

// ReleaseFrame deletes a frame, and then its image, unless something still refers to them.
func (t *Tx) ReleaseFrame(id string) error {
	if id == "" {
		return nil
	}
	imageID, err := t.q.DeleteFrame(t.ctx, id)
	if stillReferenced(err) {
		return nil
	}
	if err != nil {
		return err
	}
	return t.ReleaseImage(imageID)
}
