package store

import (
	"github.com/proofpin/proofpin/review"
)

// FollowedNotes lists the numbers of a message's notes that have a follow-up outside it.
func (r Reader) FollowedNotes(messageID int64) ([]int64, error) {
	return r.q.FollowedNotes(r.ctx, nullableMessage(messageID))
}

// WithdrawMessage leaves a message only its typed text and attachments, which have nowhere to go back to.
// The row stays, so that a repeat of its Send finds it.
func (t *Tx) WithdrawMessage(message review.Message) error {
	if err := t.unstampMarkup(message); err != nil {
		return err
	}
	imageIDs, err := t.q.DeleteMessageImages(t.ctx, message.ID)
	for i := 0; i < len(imageIDs) && err == nil; i++ {
		err = t.ReleaseImage(imageIDs[i])
	}
	if err != nil {
		return err
	}
	if err := t.q.EmptyMessageMarkdown(t.ctx, message.ID); err != nil {
		return err
	}
	return t.SetMessageState(message, review.Withdrawn)
}

// unstampMarkup makes the marks and the added pictures of a message pending again.
func (t *Tx) unstampMarkup(message review.Message) error {
	id := nullableMessage(message.ID)
	marks, err := t.q.UnstampMarks(t.ctx, id)
	for i := 0; i < len(marks) && err == nil; i++ {
		err = t.markChanged(message.TaskID, review.Mark{ID: marks[i].ID, FrameID: marks[i].FrameID})
	}
	if err != nil {
		return err
	}
	if err := t.q.UnstampUploads(t.ctx, id); err != nil {
		return err
	}
	frameIDs, err := t.q.DeleteMessageFrames(t.ctx, message.ID)
	for i := 0; i < len(frameIDs) && err == nil; i++ {
		err = t.Changed(message.TaskID, review.FrameChanged, frameIDs[i])
	}
	return err
}
