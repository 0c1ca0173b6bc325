package app

import (
	"context"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store"
)

// encloseAttachments stores the pictures among a Send's files. Its claim stores the rest.
func encloseAttachments(tx *store.Tx, taskID string, parcels []review.Parcel) (enclosed enclosure, _ error) {
	attachments := make([]review.Attachment, len(parcels))
	for i, parcel := range parcels {
		attachments[i] = parcel.Attachment
		if parcel.Picture == nil {
			continue
		}
		frame, err := tx.AddFrame(taskID, *parcel.Picture)
		if err != nil {
			return enclosed, err
		}
		attachments[i].FrameID = frame.ID
		enclosed.pictures = append(enclosed.pictures, review.Picture{ImageID: frame.ImageID})
	}
	enclosed.claim = func(message review.Message) (err error) {
		for i := 0; i < len(attachments) && err == nil; i++ {
			err = tx.AddAttachment(message.ID, attachments[i])
		}
		return err
	}
	return enclosed, nil
}

// contentsOf returns a message with all that its agent gets: Markdown, pictures and other files.
func contentsOf(r store.Reader, message review.Message) (review.Message, error) {
	message, err := r.WithContents(message)
	if err != nil {
		return message, err
	}
	attachments, err := r.Attachments(message.ID)
	for _, attachment := range attachments {
		if attachment.FrameID == "" && err == nil {
			attachment, _, err = r.AttachedFile(message.TaskID, attachment.ID)
			message.Files = append(message.Files, attachment)
		}
	}
	return message, err
}

// AttachedFile returns a file that went with a message.
func (a *App) AttachedFile(ctx context.Context, actor review.Actor, taskID, id string) (review.Attachment, error) {
	return a.read(ctx, actor, review.Watch, taskID, func(r store.Reader) (review.Attachment, error) {
		file, _, err := r.AttachedFile(taskID, id)
		return file, err
	})
}

// SentFile returns a file that a message carried to the agent.
func (a *App) SentFile(ctx context.Context, agent review.Actor, id string) (review.Attachment, error) {
	return a.read(ctx, agent, review.Answer, agent.TaskID, func(r store.Reader) (review.Attachment, error) {
		file, messageID, err := r.AttachedFile(agent.TaskID, id)
		if err != nil {
			return file, err
		}
		if _, err := ownMessage(r, agent, messageID); err != nil {
			return review.Attachment{}, review.ErrAttachmentMissing
		}
		return file, nil
	})
}
