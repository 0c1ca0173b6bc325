package store

import (
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store/db"
)

// Image returns an image of a task.
func (r Reader) Image(taskID, id string) (review.Image, error) {
	row, err := r.q.Image(r.ctx, taskID, id)
	image := review.Image{ID: row.ID, Type: row.Type, Width: int(row.Width), Height: int(row.Height), Bytes: row.Bytes}
	return image, orMissing(err, review.ErrImageMissing)
}

// ImageSentTo reports whether a message to the session carried the image.
func (r Reader) ImageSentTo(sessionID, id string) (bool, error) {
	count, err := r.q.CountImageDeliveries(r.ctx, id, sessionID)
	return count > 0, err
}

// Thumbnail returns the type and bytes of an image's small copy, if one has been made.
func (r Reader) Thumbnail(taskID, id string) (review.Image, error) {
	row, err := r.q.Thumbnail(r.ctx, taskID, id)
	return review.Image{ID: id, Type: row.Type, Bytes: row.Bytes}, orMissing(err, review.ErrImageMissing)
}

// AddImage stores an image.
func (t *Tx) AddImage(taskID string, image review.Image) error {
	return t.q.AddImage(t.ctx, db.AddImageParams{
		ID: image.ID, TaskID: taskID, Type: image.Type, Width: int64(image.Width), Height: int64(image.Height), Bytes: image.Bytes,
	})
}

// AddThumbnail stores the small copy of the image with the same ID.
func (t *Tx) AddThumbnail(thumbnail review.Image) error {
	return t.q.AddThumbnail(t.ctx, thumbnail.ID, thumbnail.Type, thumbnail.Bytes)
}

// ReleaseImage deletes an image unless something still refers to it.
func (t *Tx) ReleaseImage(id string) error {
	if err := t.q.DeleteImage(t.ctx, id); !stillReferenced(err) {
		return err
	}
	return nil
}

// stillReferenced lets the foreign keys do the counting. A refused delete leaves the transaction as it was.
func stillReferenced(err error) bool {
	return sqliteCode(err) == sqlite3.SQLITE_CONSTRAINT
}
