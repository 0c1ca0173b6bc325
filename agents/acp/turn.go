package acp

import (
	"context"
	"errors"
	"sync"
	"time"

	sdk "github.com/coder/acp-go-sdk"

	"github.com/proofpin/proofpin/app"
	"github.com/proofpin/proofpin/review"
)

// stopShare divides the patience into the time that an agent has to obey Stop.
const stopShare = 6

// takeTurn gives the agent its next message, and returns when it has answered. An error ends the agent.
func (w *worker) takeTurn(ctx context.Context) error {
	if w.Session.IsSide() {
		if err := w.setMode(ctx, readOnlyModes...); err != nil {
			return err
		}
	}
	turn, err := w.app.StartTurn(ctx, w.Agent)
	if err != nil || turn.ID == 0 {
		return err
	}
	if err := w.recorder.begin(ctx, turn); err != nil {
		return err
	}
	if w.forgot {
		w.recorder.remark("forgot", "")
		w.forgot = false
	}
	before := w.recorder.count()
	reason, err := w.prompt(ctx, turn)
	end := review.TurnEnd{MessageID: turn.ID, State: review.Finished}
	switch {
	case isRefusal(err):
		end.State, end.Fault = review.Interrupted, w.refusal(err)
	case err != nil:
		return err
	case reason == sdk.StopReasonCancelled:
		end.State = review.Stopped
	case reason == sdk.StopReasonMaxTokens || reason == sdk.StopReasonMaxTurnRequests:
		w.recorder.remark("limit", "")
	case reason == sdk.StopReasonRefusal:
		w.recorder.remark("declined", "")
	}
	needsLogin := end.Fault != nil && end.Fault.Key == faultLogin
	if needsLogin && w.recorder.count() == before {
		end.State = review.Queued
	}
	if err := errors.Join(w.recorder.flush(ctx), w.app.EndTurn(ctx, w.Agent, end)); err != nil || !needsLogin {
		return err
	}
	// Agents read their credentials as they start.
	return end.Fault
}

// prompt sends a message, and passes on what people ask for until the agent has answered.
func (w *worker) prompt(parent context.Context, turn app.Turn) (sdk.StopReason, error) {
	blocks, err := w.blocksOf(parent, turn.Message)
	if err != nil {
		return "", err
	}
	ctx, fail := context.WithCancelCause(parent)
	defer fail(nil)
	defer context.AfterFunc(ctx, func() { _ = w.process.input.Close() })()
	during, over := context.WithCancel(ctx)
	var helpers sync.WaitGroup
	defer helpers.Wait()
	defer over()
	helpers.Go(func() { w.obeyStop(during, fail) })
	helpers.Go(func() { w.followModes(ctx, during, fail) })
	helpers.Go(func() { w.watchSilence(during) })
	// Agents keep nothing of a session that has had no prompt, so only now is there one to resume.
	if !w.prompted {
		w.prompted = true
		helpers.Go(func() {
			logFailure(w.app.ReportAgent(ctx, w.Agent, func(agent *review.AgentState) { agent.RemoteID = string(w.remoteID) }))
		})
	}
	answer, err := w.call[struct{ StopReason sdk.StopReason }](ctx, 0, sdk.AgentMethodSessionPrompt, sdk.PromptRequest{SessionId: w.remoteID, Prompt: blocks})
	return answer.StopReason, err
}

// obeyStop tells the agent when a person presses Stop, and ends an agent that goes on regardless.
func (w *worker) obeyStop(during context.Context, fail context.CancelCauseFunc) {
	if _, err := w.app.AwaitRun(during, w.Agent, func(run review.Run) bool { return run.Turn.State == review.Stopping }); err != nil {
		return
	}
	overdue := time.AfterFunc(w.Patience/stopShare, func() { fail(&review.Fault{Key: "hung"}) })
	defer overdue.Stop()
	// If this fails, the prompt does too.
	_ = w.connection.SendNotification(during, sdk.AgentMethodSessionCancel, sdk.CancelNotification{SessionId: w.remoteID})
	<-during.Done()
}

func (w *worker) followModes(ctx, during context.Context, fail context.CancelCauseFunc) {
	for during.Err() == nil {
		run, err := w.app.AwaitRun(during, w.Agent, func(run review.Run) bool { return run.Agent.WantedMode != "" })
		if err != nil {
			return
		}
		if err := w.grantMode(ctx, run.Agent.WantedMode); err != nil {
			fail(err)
		}
	}
}

// watchSilence tells people of an agent that says nothing for long. It may be running a slow tool, so it is not ended.
func (w *worker) watchSilence(during context.Context) {
	heard, since, shown := w.heard.Load(), time.Now(), review.Ready
	for pause(during, w.Patience/30); during.Err() == nil; pause(during, w.Patience/30) {
		if now := w.heard.Load(); now != heard || w.recorder.asking.Load() > 0 {
			heard, since = now, time.Now()
		}
		phase := review.Ready
		if time.Since(since) > 2*w.Patience {
			phase = review.Silent
		}
		if phase != shown {
			shown = phase
			logFailure(w.app.ReportAgent(during, w.Agent, func(agent *review.AgentState) { agent.Phase = phase }))
		}
	}
}
