package store

import (
	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store/db"
)

// Attachments lists the attachments of a message, without their bytes.
func (r Reader) Attachments(messageID int64) ([]review.Attachment, error) {
	rows, err := r.q.Attachments(r.ctx, messageID)
	return each(rows, func(row db.AttachmentsRow) review.Attachment {
		return review.Attachment{
			ID: row.ID, Name: row.Name, Type: row.Type, Size: int(row.Size), FrameID: row.FrameID.String, ImageID: row.ImageID.String,
		}
	}), err
}

// AttachedFile returns an attachment that is not a picture, and the ID of its message.
func (r Reader) AttachedFile(taskID, id string) (review.Attachment, int64, error) {
	row, err := r.q.AttachedFile(r.ctx, taskID, id)
	file := review.Attachment{ID: row.ID, Name: row.Name, Type: row.Type, Size: int(row.Size), Bytes: row.Bytes}
	return file, row.MessageID, orMissing(err, review.ErrAttachmentMissing)
}

// AddAttachment attaches a file to a message.
func (t *Tx) AddAttachment(messageID int64, file review.Attachment) error {
	return t.q.AddAttachment(t.ctx, db.AddAttachmentParams{
		ID: file.ID, MessageID: messageID, FrameID: nullable(file.FrameID),
		Name: file.Name, Type: file.Type, Size: int64(file.Size), Bytes: file.Bytes,
	})
}
