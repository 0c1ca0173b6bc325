package store

import (
	"time"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store/db"
)

func requestOf(row db.Request) review.Request {
	return review.Request{
		ID: row.ID, TaskID: row.TaskID, SessionID: row.SessionID, Question: row.Question,
		ExpiresAt: time.UnixMilli(row.ExpiresAt), Closed: row.Closed != 0, MessageID: row.MessageID,
	}
}

// Request returns a request of any task.
func (r Reader) Request(id string) (review.Request, error) {
	row, err := r.q.Request(r.ctx, id)
	return requestOf(row), orMissing(err, review.ErrRequestClosed)
}

// OpenRequests lists the requests of a task that wait for an answer, oldest first.
func (r Reader) OpenRequests(taskID string) ([]review.Request, error) {
	rows, err := r.q.OpenRequests(r.ctx, taskID, time.Now().UnixMilli())
	return each(rows, requestOf), err
}

// UnclosedRequests lists the requests of every task that nobody has answered or skipped, and that expire after a time.
func (r Reader) UnclosedRequests(after time.Time) ([]review.Request, error) {
	rows, err := r.q.UnclosedRequests(r.ctx, after.UnixMilli())
	return each(rows, requestOf), err
}

// ResumableRequest returns the agent's request with that question, if it is open or its answer may not have arrived.
func (t *Tx) ResumableRequest(agent review.Actor, question string) (review.Request, error) {
	row, err := t.q.ResumableRequest(t.ctx, db.ResumableRequestParams{
		TaskID: agent.TaskID, SessionID: agent.SessionID, Question: question,
		Now: t.Now.UnixMilli(), EchoFrom: t.Now.Add(-review.AnswerEcho).UnixMilli(),
	})
	return requestOf(row), orMissing(err, review.ErrRequestClosed)
}

// AddRequest stores an open request.
func (t *Tx) AddRequest(request review.Request) error {
	err := t.q.AddRequest(t.ctx, db.AddRequestParams{
		ID: request.ID, TaskID: request.TaskID, SessionID: request.SessionID, ExpiresAt: request.ExpiresAt.UnixMilli(), Question: request.Question,
	})
	if err != nil {
		return err
	}
	return t.Changed(request.TaskID, review.RequestChanged, request.TaskID)
}

// CloseRequest records the message that answers a request, or with 0 that there will be none.
func (t *Tx) CloseRequest(request review.Request, messageID int64) error {
	if err := t.q.CloseRequest(t.ctx, messageID, request.ID); err != nil {
		return err
	}
	return t.Changed(request.TaskID, review.RequestChanged, request.TaskID)
}

// MarkRequestFetched records when the agent was first given the answer.
func (t *Tx) MarkRequestFetched(id string, at time.Time) error {
	return t.q.MarkRequestFetched(t.ctx, at.UnixMilli(), id)
}
