package store

import (
	"encoding/json"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store/db"
)

func markOf(row db.Mark) (review.Mark, error) {
	mark := review.Mark{
		ID: row.ID, FrameID: row.FrameID, Position: row.Position, Colour: row.Colour, Width: row.Width, MessageID: row.MessageID.Int64,
	}
	err := json.Unmarshal([]byte(row.Shape), &mark.Shape)
	return mark, err
}

// Mark returns a mark of a frame.
func (r Reader) Mark(frameID, id string) (review.Mark, error) {
	row, err := r.q.Mark(r.ctx, frameID, id)
	if err != nil {
		return review.Mark{}, orMissing(err, review.ErrMarkMissing)
	}
	return markOf(row)
}

// Marks lists the marks of a frame from the bottom up.
func (r Reader) Marks(frameID string) ([]review.Mark, error) {
	rows, err := r.q.Marks(r.ctx, frameID)
	return decodeEach(rows, err, markOf)
}

// CountOtherMarks counts the marks that share a frame with one.
func (r Reader) CountOtherMarks(mark review.Mark) (int, error) {
	count, err := r.q.CountOtherMarks(r.ctx, mark.FrameID, mark.ID)
	return int(count), err
}

// PutMark adds or changes a mark, which is then pending.
func (t *Tx) PutMark(taskID string, mark review.Mark) error {
	shape, err := json.Marshal(mark.Shape)
	if err != nil {
		return err
	}
	err = t.q.PutMark(t.ctx, db.PutMarkParams{
		ID: mark.ID, TaskID: taskID, FrameID: mark.FrameID, Colour: mark.Colour, Width: mark.Width, Shape: string(shape),
	})
	if err != nil {
		return err
	}
	return t.markChanged(taskID, mark)
}

// DeleteMark deletes a mark.
func (t *Tx) DeleteMark(taskID string, mark review.Mark) error {
	if err := t.q.DeleteMark(t.ctx, mark.FrameID, mark.ID); err != nil {
		return err
	}
	return t.markChanged(taskID, mark)
}

func (t *Tx) markChanged(taskID string, mark review.Mark) error {
	if err := t.q.NextFrameVersion(t.ctx, mark.FrameID); err != nil {
		return err
	}
	if err := t.Changed(taskID, review.MarkChanged, mark.Key()); err != nil {
		return err
	}
	return t.Changed(taskID, review.FrameChanged, mark.FrameID)
}

// StampSheet records that a message carried a sheet, flattened as copyID unless that is empty.
func (t *Tx) StampSheet(sheet review.Sheet, copyID string, messageID int64) error {
	message := nullableMessage(messageID)
	if sheet.Named {
		if err := t.q.StampMarks(t.ctx, message, sheet.ID); err != nil {
			return err
		}
	}
	if err := t.q.StampUpload(t.ctx, message, sheet.ID); err != nil {
		return err
	}
	err := t.q.AddMessageFrame(t.ctx, db.AddMessageFrameParams{
		MessageID: messageID, FrameID: sheet.ID, CopyID: nullable(copyID), Marks: int64(len(sheet.Marks)), Pins: int64(len(sheet.Pins)),
	})
	if err != nil {
		return err
	}
	return t.Changed(sheet.TaskID, review.FrameChanged, sheet.ID)
}

// SentMarkup lists the sheets that a message carried.
func (r Reader) SentMarkup(messageID int64) ([]review.SentMarkup, error) {
	rows, err := r.q.MessageFrames(r.ctx, messageID)
	return each(rows, func(row db.MessageFramesRow) review.SentMarkup {
		return review.SentMarkup{
			FrameID: row.FrameID, Name: row.FileName, ImageID: row.ImageID, CopyID: row.CopyID.String, Marks: int(row.Marks), Pins: int(row.Pins),
		}
	}), err
}

// SentCopy reports whether a session was sent the frame that an image is the original or a copy of. It also returns
// the flattened copy of that frame that the session got in a message, or with 0 the last one, if there is one.
func (r Reader) SentCopy(sessionID, imageID string, messageID int64) (copyID string, sent bool, err error) {
	rows, err := r.q.FrameDeliveries(r.ctx, sessionID, imageID)
	for _, row := range rows {
		if row.CopyID.Valid && (messageID == 0 || row.ID == messageID) {
			return row.CopyID.String, true, nil
		}
	}
	return "", len(rows) > 0, err
}
