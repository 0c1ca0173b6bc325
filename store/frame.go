package store

import (
	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store/db"
)

// Frame returns a frame of a task.
func (r Reader) Frame(taskID, id string) (review.Frame, error) {
	row, err := r.q.Frame(r.ctx, taskID, id)
	return review.Frame{
		ID: row.Frame.ID, TaskID: row.Frame.TaskID, ImageID: row.Frame.ImageID, Name: row.Frame.FileName, Version: int(row.Frame.Version),
		Space:  review.Size{Width: row.Frame.Width, Height: row.Frame.Height},
		Pixels: review.Size{Width: float64(row.PixelWidth), Height: float64(row.PixelHeight)},
	}, orMissing(err, review.ErrFrameMissing)
}

// GalleryFrames lists the frames that notes, uploads and messages show, oldest first.
func (r Reader) GalleryFrames(taskID string) ([]string, error) {
	return r.q.GalleryFrames(r.ctx, taskID)
}

// PendingFrames lists the frames of which something waits for Send.
func (r Reader) PendingFrames(taskID string) ([]string, error) {
	return r.q.PendingFrames(r.ctx, taskID)
}

// Backlog returns a frame with what of it waits for Send.
func (r Reader) Backlog(taskID, frameID string) (review.Backlog, error) {
	frame, err := r.Frame(taskID, frameID)
	if err != nil {
		return review.Backlog{}, err
	}
	row, err := r.q.FrameBacklog(r.ctx, frameID)
	return review.Backlog{Frame: frame, NewMarks: int(row.Marks), IsNew: row.Uploads > 0}, orMissing(err, review.ErrFrameMissing)
}

// AddUpload stores a picture that waits for Send by itself.
func (t *Tx) AddUpload(taskID, name string, image review.Image) (review.Frame, error) {
	frame, err := t.AddFrame(taskID, image)
	if err != nil {
		return frame, err
	}
	frame.Name = name
	if err := t.q.NameFrame(t.ctx, name, frame.ID); err != nil {
		return frame, err
	}
	if err := t.q.AddUpload(t.ctx, frame.ID, taskID); err != nil {
		return frame, err
	}
	return frame, t.Changed(taskID, review.FrameChanged, frame.ID)
}

// DiscardUpload keeps a picture out of the next Send, and deletes it unless something else shows it.
func (t *Tx) DiscardUpload(frame review.Frame) error {
	if err := t.q.DeletePendingUpload(t.ctx, frame.ID); err != nil {
		return err
	}
	if err := t.ReleaseFrame(frame.ID); err != nil {
		return err
	}
	return t.Changed(frame.TaskID, review.FrameChanged, frame.ID)
}

// AddFrame stores an image and a frame that shows it in its own pixels.
func (t *Tx) AddFrame(taskID string, image review.Image) (review.Frame, error) {
	frame := review.Frame{ID: review.NewID(), TaskID: taskID, ImageID: image.ID, Space: image.Size(), Pixels: image.Size()}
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
	deleted, err := t.q.DeleteFrame(t.ctx, id)
	if stillReferenced(err) {
		return nil
	}
	if err != nil {
		return err
	}
	if deleted.Version > 0 {
		// Its marks have gone with it.
		if err := t.Changed(deleted.TaskID, review.FrameChanged, id); err != nil {
			return err
		}
	}
	return t.ReleaseImage(deleted.ImageID)
}
