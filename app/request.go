package app

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store"
)

// Asked is a request as its agent knows it.
type Asked struct {
	review.Request
	// Token opens the bare picker for this request alone.
	Token string
	// Unseen is true for a new request that no open page shows.
	Unseen bool
}

// AskToPoint puts an agent's question to the people of its task. The same question takes up the earlier request.
func (a *App) AskToPoint(ctx context.Context, agent review.Actor, question string) (asked Asked, err error) {
	err = a.write(ctx, agent, review.Answer, agent.TaskID, func(tx *store.Tx) error {
		if question = strings.TrimSpace(review.Typed(question)); question == "" {
			return review.Fail(review.Invalid, "question_blank")
		}
		if err := review.CheckSize(len(question), review.MaxQuestion, "question_too_long"); err != nil {
			return err
		}
		if asked.Request, err = tx.ResumableRequest(agent, question); !errors.Is(err, review.ErrRequestClosed) {
			return err
		}
		if open, err := tx.OpenRequests(agent.TaskID); err != nil || len(open) >= review.MaxOpenRequests {
			return cmp.Or(err, review.Fail(review.TooLarge, "too_many_requests", "Limit", review.MaxOpenRequests))
		}
		asked.Unseen = !a.attended(agent.TaskID)
		asked.Request = review.Request{
			ID: review.NewID(), TaskID: agent.TaskID, SessionID: agent.SessionID, Question: question, ExpiresAt: tx.Now.Add(review.RequestLife),
		}
		a.announceExpiry(asked.Request)
		return tx.AddRequest(asked.Request)
	})
	asked.Token = a.keys.sign(forPointing, asked.ID)
	return asked, err
}

// announceExpiry makes open pages take a question down when it expires.
func (a *App) announceExpiry(request review.Request) {
	time.AfterFunc(time.Until(request.ExpiresAt)+time.Second, func() {
		_ = a.commit(context.Background(), func(tx *store.Tx) error { return tx.Changed(request.TaskID, review.RequestChanged, request.TaskID) })
	})
}

// resumeExpiries covers the pages that were left open while the server was down, for up to a day.
func (a *App) resumeExpiries(tx *store.Tx) error {
	requests, err := tx.UnclosedRequests(tx.Now.Add(-24 * time.Hour))
	for _, request := range requests {
		a.announceExpiry(request)
	}
	return err
}

// AwaitPointing waits until a request is answered, refused or expired, or until the context ends.
// If the caller is sure to get the result, the same question asks anew from then on.
func (a *App) AwaitPointing(ctx context.Context, agent review.Actor, id string, sure bool) (request review.Request, _ error) {
	err := a.await(ctx, agent.TaskID, func() (_ bool, err error) {
		if request, err = a.store.Read(ctx).Request(id); err == nil && request.SessionID != agent.SessionID {
			err = review.ErrRequestClosed
		}
		return !request.Open(time.Now()), err
	})
	if err != nil {
		return request, err
	}
	err = a.write(ctx, agent, review.Answer, agent.TaskID, func(tx *store.Tx) error {
		notes, err := tx.NotesOfMessage(request.MessageID)
		if err != nil {
			return err
		}
		for _, note := range notes {
			request.Number = note.Number
		}
		if sure {
			return tx.MarkRequestFetched(id, tx.Now.Add(-review.AnswerEcho))
		}
		return tx.MarkRequestFetched(id, tx.Now)
	})
	return request, err
}

// OpenRequests lists the questions that wait for someone to point.
func (a *App) OpenRequests(ctx context.Context, actor review.Actor, taskID string) ([]review.Request, error) {
	return a.read(ctx, actor, review.Watch, taskID, func(r store.Reader) ([]review.Request, error) { return r.OpenRequests(taskID) })
}

// AnswerRequest sends what a person pointed at to the agent that asked. A request takes one answer.
func (a *App) AnswerRequest(ctx context.Context, actor review.Actor, id string, draft review.NoteDraft) error {
	if err := actor.Authorize(review.Edit, draft.TaskID); err != nil {
		return err
	}
	draft.Comment = cmp.Or(strings.TrimSpace(draft.Comment), review.NoComment)
	send, err := review.Send{TaskID: draft.TaskID, Key: draft.ID, Intent: review.IntentAnswer, Pointed: &draft}.Check()
	if err != nil {
		return err
	}
	return a.commit(ctx, func(tx *store.Tx) error {
		if _, err := tx.MessageByKey(send.TaskID, send.Key); !errors.Is(err, review.ErrMessageMissing) {
			return err
		}
		request, err := openRequest(tx, draft.TaskID, id)
		if err != nil {
			return err
		}
		send.SessionID = request.SessionID
		message, err := deliver(tx, actor, send)
		if err != nil {
			return err
		}
		// The agent gets it as the result of its own call, and not through its queue as well.
		return cmp.Or(tx.SetMessageState(message, review.Acknowledged), tx.CloseRequest(request, message.ID))
	})
}

// SkipRequest tells the agent that nobody will point.
func (a *App) SkipRequest(ctx context.Context, actor review.Actor, taskID, id string) error {
	return a.write(ctx, actor, review.Edit, taskID, func(tx *store.Tx) error {
		request, err := openRequest(tx, taskID, id)
		if err != nil {
			return err
		}
		return tx.CloseRequest(request, 0)
	})
}

func openRequest(tx *store.Tx, taskID, id string) (review.Request, error) {
	request, err := tx.Request(id)
	if err == nil && (request.TaskID != taskID || !request.Open(tx.Now)) {
		err = review.ErrRequestClosed
	}
	return request, err
}

// closeRequests takes down the questions of a session that can get no answer any more.
func closeRequests(tx *store.Tx, session review.Session) error {
	open, err := tx.OpenRequests(session.TaskID)
	for i := 0; i < len(open) && err == nil; i++ {
		if open[i].SessionID == session.ID {
			err = tx.CloseRequest(open[i], 0)
		}
	}
	return err
}
