package store

import (
	"encoding/json"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store/db"
)

func activityOf(row db.Activity) (review.Activity, error) {
	activity := review.Activity{
		MessageID: row.MessageID, Position: int(row.Position), Kind: review.ActivityKind(row.Kind), Status: review.ActivityStatus(row.Status),
	}
	err := json.Unmarshal([]byte(row.Content), &activity)
	return activity, err
}

// Activity returns an activity of a task.
func (r Reader) Activity(taskID string, messageID int64, position int) (review.Activity, error) {
	row, err := r.q.Activity(r.ctx, taskID, messageID, int64(position))
	if err != nil {
		return review.Activity{}, orMissing(err, review.ErrActivityMissing)
	}
	return activityOf(row)
}

// ActivitiesBefore lists up to limit activities of a message that come before a position, newest first.
func (r Reader) ActivitiesBefore(messageID int64, before, limit int) ([]review.Activity, error) {
	rows, err := r.q.ActivitiesBefore(r.ctx, messageID, int64(before), int64(limit))
	return decodeEach(rows, err, activityOf)
}

// OpenActivities lists the activities of one kind in a message that are waiting or under way.
func (r Reader) OpenActivities(messageID int64, kind review.ActivityKind) ([]review.Activity, error) {
	rows, err := r.q.OpenActivities(r.ctx, messageID, string(kind))
	return decodeEach(rows, err, activityOf)
}

// PutActivity stores an activity, or its new state. The caller records the change.
func (t *Tx) PutActivity(activity review.Activity) error {
	content, err := json.Marshal(activity)
	if err != nil {
		return err
	}
	return t.q.PutActivity(t.ctx, db.PutActivityParams{
		MessageID: activity.MessageID, Position: int64(activity.Position), Kind: string(activity.Kind),
		Status: string(activity.Status), Content: string(content),
	})
}
