package app

import (
	"cmp"
	"context"
	"math"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store"
)

// Launch is what it takes to start a hosted session's agent.
type Launch struct {
	Session review.Session
	Folder  string
	// Agent is the actor for the session's use cases, and Token stands for the same actor at the MCP endpoint.
	Agent review.Actor
	Token string
}

// Recover records that no agent is running and no upload is arriving. Only the server calls it, as it starts.
func (a *App) Recover(ctx context.Context) error {
	a.sweep(ctx)
	return a.commit(ctx, func(tx *store.Tx) error {
		sessions, err := tx.HostedSessions()
		for i := 0; i < len(sessions) && err == nil; i++ {
			err = endRun(tx, sessions[i].ID, nil)
		}
		return cmp.Or(err, a.resumeExpiries(tx))
	})
}

// Launches lists the sessions that need an agent: those of a task, or with no task all. Only the server calls it.
func (a *App) Launches(ctx context.Context, taskID string) (launches []Launch, err error) {
	r := a.store.Read(ctx)
	var sessions []review.Session
	if taskID == "" {
		sessions, err = r.HostedSessions()
	} else {
		sessions, err = r.Sessions(taskID)
	}
	for _, session := range sessions {
		if err != nil || session.Kind != review.Hosted {
			continue
		}
		var run review.Run
		if run, err = r.Run(session); err == nil && run.NeedsAgent() {
			var task review.Task
			task, err = r.Task(session.TaskID)
			launches = append(launches, Launch{session, task.Folder, agentOf(session), a.keys.sign(forSession, session.ID)})
		}
	}
	return launches, err
}

// AwaitRun returns the agent's run once it is as wanted. It fails when the session is deleted.
func (a *App) AwaitRun(ctx context.Context, agent review.Actor, wanted func(review.Run) bool) (run review.Run, err error) {
	if err := agent.Authorize(review.Answer, agent.TaskID); err != nil {
		return run, err
	}
	err = a.await(ctx, agent.TaskID, func() (bool, error) {
		run, err = runOf(a.store.Read(ctx), agent.SessionID)
		return err == nil && wanted(run), err
	})
	return run, err
}

// ReportAgent changes what is kept about a hosted agent.
func (a *App) ReportAgent(ctx context.Context, agent review.Actor, change func(*review.AgentState)) error {
	return a.write(ctx, agent, review.Answer, agent.TaskID, func(tx *store.Tx) error { return tx.UpdateAgent(agent.SessionID, change) })
}

// EndRun records that an agent's process has ended: by a fault, or with nil because Proofpin stops.
func (a *App) EndRun(ctx context.Context, agent review.Actor, fault *review.Fault) error {
	return a.write(ctx, agent, review.Answer, agent.TaskID, func(tx *store.Tx) error { return endRun(tx, agent.SessionID, fault) })
}

func endRun(tx *store.Tx, sessionID string, fault *review.Fault) error {
	run, err := runOf(tx.Reader, sessionID)
	switch {
	case err != nil:
	case run.Turn.State == review.Stopping:
		err = endTurn(tx, run.Turn, review.Stopped)
	case run.Turn.State == review.Working:
		err = endTurn(tx, run.Turn, review.Interrupted)
	}
	if err != nil || fault == nil && run.Agent.Phase == review.Asleep {
		return err
	}
	return settle(tx, sessionID, review.Asleep, fault)
}

// settle puts an agent into a phase. With a fault it holds the queue instead, so that one failure costs one turn.
func settle(tx *store.Tx, sessionID string, phase review.Phase, fault *review.Fault) error {
	latest, err := tx.MessagesBefore(sessionID, math.MaxInt64, 1)
	if err != nil {
		return err
	}
	return tx.UpdateAgent(sessionID, func(agent *review.AgentState) {
		agent.Phase, agent.Fault = phase, fault
		if fault != nil {
			agent.Phase = review.Faulty
		}
		if len(latest) > 0 {
			agent.HeldAt = latest[0].ID
		}
	})
}
