package app

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store"
)

// transcriptPage is how many activities fill a page of a transcript.
const transcriptPage = 30

// Record stores activities of one of the agent's messages, new or changed.
func (a *App) Record(ctx context.Context, agent review.Actor, messageID int64, activities []review.Activity) error {
	return a.write(ctx, agent, review.Answer, agent.TaskID, func(tx *store.Tx) error {
		message, err := ownMessage(tx.Reader, agent, messageID)
		if err != nil {
			return err
		}
		if _, err := tx.Session(agent.SessionID); err != nil {
			return err
		}
		return putActivities(tx, message, activities...)
	})
}

// putActivities stores activities. After more than a page at once, people get the latest page in place of each.
func putActivities(tx *store.Tx, message review.Message, activities ...review.Activity) error {
	burst := len(activities) > transcriptPage
	for _, activity := range activities {
		activity.MessageID = message.ID
		err := tx.PutActivity(activity)
		if err == nil && !burst {
			err = tx.Changed(message.TaskID, review.ActivityChanged, activity.ID())
		}
		if err == nil && activity.Kind == review.Permission {
			err = tx.SessionChanged(message.TaskID, message.SessionID)
		}
		if err != nil {
			return err
		}
	}
	if burst {
		return tx.Changed(message.TaskID, review.TranscriptChanged, strconv.FormatInt(message.ID, 10))
	}
	return nil
}

// abandon closes the activities of one kind that a message has left open.
func abandon(tx *store.Tx, message review.Message, kind review.ActivityKind) error {
	open, err := tx.OpenActivities(message.ID, kind)
	if err != nil {
		return err
	}
	for i := range open {
		open[i].Status = review.Abandoned
	}
	return putActivities(tx, message, open...)
}

// Activity returns one activity.
func (a *App) Activity(ctx context.Context, actor review.Actor, taskID string, messageID int64, position int) (review.Activity, error) {
	return a.read(ctx, actor, review.Watch, taskID, func(r store.Reader) (review.Activity, error) {
		return r.Activity(taskID, messageID, position)
	})
}

// Transcript returns the page of a message's activities that ends before a position, or with 0 the latest page.
func (a *App) Transcript(ctx context.Context, actor review.Actor, taskID string, messageID int64, before int) (review.Transcript, error) {
	return a.read(ctx, actor, review.Watch, taskID, func(r store.Reader) (review.Transcript, error) {
		message, err := r.Message(taskID, messageID)
		if err != nil {
			return review.Transcript{}, err
		}
		return transcriptOf(r, message, before)
	})
}

func transcriptOf(r store.Reader, message review.Message, before int) (review.Transcript, error) {
	activities, err := r.ActivitiesBefore(message.ID, cmp.Or(before, math.MaxInt), transcriptPage)
	slices.Reverse(activities)
	return review.Transcript{TaskID: message.TaskID, MessageID: message.ID, Activities: activities}, err
}

// AnswerPermission gives the owner's answer to a permission request that still waits.
func (a *App) AnswerPermission(ctx context.Context, actor review.Actor, answer review.PermissionAnswer) error {
	return a.write(ctx, actor, review.Manage, answer.TaskID, func(tx *store.Tx) error {
		message, err := tx.Message(answer.TaskID, answer.MessageID)
		if err != nil {
			return err
		}
		request, err := tx.Activity(answer.TaskID, answer.MessageID, answer.Position)
		switch {
		case err != nil:
			return err
		case request.Chosen != "" && request.Chosen == answer.OptionID:
			return nil
		case request.Status != review.Waiting || message.State != review.Working:
			return review.Fail(review.Conflict, "permission_closed")
		case !request.Choose(func(option review.Option) bool { return option.ID == answer.OptionID }):
			return review.Fail(review.Invalid, "option_missing")
		}
		return putActivities(tx, message, request)
	})
}

// AwaitPermission returns a recorded permission request once the owner has answered it, or its turn is over.
func (a *App) AwaitPermission(ctx context.Context, agent review.Actor, request review.Activity) (answered review.Activity, err error) {
	if err := agent.Authorize(review.Answer, agent.TaskID); err != nil {
		return answered, err
	}
	err = a.await(ctx, agent.TaskID, func() (bool, error) {
		r := a.store.Read(ctx)
		message, err := ownMessage(r, agent, request.MessageID)
		if err == nil {
			answered, err = r.Activity(agent.TaskID, request.MessageID, request.Position)
		}
		return answered.Status != review.Waiting || message.State != review.Working, err
	})
	return answered, err
}
