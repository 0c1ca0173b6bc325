package acp

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"sync"
	"sync/atomic"

	sdk "github.com/coder/acp-go-sdk"

	"github.com/proofpin/proofpin/app"
	"github.com/proofpin/proofpin/review"
)

// worker runs one agent process for one session, from its start to its end.
type worker struct {
	Config
	app.Launch
	app      *app.App
	recorder *recorder

	process    *process
	connection *sdk.Connection
	abilities  sdk.AgentCapabilities
	// loginHelp is what the agent says of its ways to log in.
	loginHelp string
	remoteID  sdk.SessionId
	prompted  bool
	// forgot is true until people have been told that the agent could not resume.
	forgot bool
	// files is the folder of what was handed over as files.
	files string
	modes modes
	// heard counts the lines that the agent has printed.
	heard   atomic.Int64
	rubbish rubbish
}

// run returns once the agent and its children have ended, and that has been recorded.
func (w *worker) run(parent context.Context) error {
	ctx, cancel := context.WithCancelCause(parent)
	defer cancel(nil)
	// The host may have read the session just before an earlier worker recorded its fault.
	run, err := w.app.AwaitRun(ctx, w.Agent, func(review.Run) bool { return true })
	if err != nil || !run.NeedsAgent() {
		return err
	}
	w.Session = run.Session

	var helpers sync.WaitGroup
	helpers.Go(func() { w.recorder.flushOften(ctx) })
	helpers.Go(func() {
		// This ends when the session is deleted.
		_, err := w.app.AwaitRun(ctx, w.Agent, func(review.Run) bool { return false })
		cancel(err)
	})
	if err = w.connect(ctx, cancel, &helpers); err == nil {
		err = w.serve(ctx)
	}
	cancel(err)
	if w.process != nil {
		w.process.end()
	}
	helpers.Wait()
	if w.files != "" {
		logFailure(os.RemoveAll(w.files))
	}
	logFailure(w.recorder.flush(ctx))
	if parent.Err() != nil {
		return w.app.EndRun(ctx, w.Agent, nil)
	}
	return w.app.EndRun(ctx, w.Agent, w.faultOf(context.Cause(ctx)))
}

// connect starts the agent. The context is cancelled when the agent stops talking.
func (w *worker) connect(ctx context.Context, cancel context.CancelCauseFunc, helpers *sync.WaitGroup) error {
	err := w.app.ReportAgent(ctx, w.Agent, func(agent *review.AgentState) { agent.Phase, agent.Fault = review.Starting, nil })
	if err != nil {
		return err
	}
	words, err := w.Session.Words()
	if err != nil {
		return err
	}
	if w.process, err = startProcess(words, w.Folder, "PROOFPIN_DB="+w.Database, "PROOFPIN_SESSION="+w.Session.ID); err != nil {
		return err
	}
	// A write to an agent that does not read returns only when the pipe is closed.
	context.AfterFunc(ctx, func() { _ = w.process.input.Close() })
	sieve := w.newSieve(ctx)
	w.connection = sdk.NewConnection(w.answer, w.process.input, sieve)
	w.connection.SetLogger(slog.New(slog.DiscardHandler))
	helpers.Go(func() {
		<-w.connection.Done()
		cancel(sieve.failure())
	})
	return nil
}

// serve gives the agent its messages, one at a time.
func (w *worker) serve(ctx context.Context) error {
	if err := w.open(ctx); err != nil {
		return err
	}
	for {
		run, err := w.app.AwaitRun(ctx, w.Agent, func(run review.Run) bool { return run.NeedsAgent() || run.Agent.WantedMode != "" })
		switch {
		case err != nil:
		case run.Agent.WantedMode != "":
			err = w.grantMode(ctx, run.Agent.WantedMode)
		case run.HasNext():
			err = w.takeTurn(ctx)
		default:
			err = w.app.ReportAgent(ctx, w.Agent, func(agent *review.AgentState) { agent.Phase = review.Ready })
		}
		if err != nil {
			return err
		}
	}
}

// faultOf names the cause of an error for people. The process has ended by then.
func (w *worker) faultOf(err error) *review.Fault {
	fault, known := errors.AsType[*review.Fault](err)
	switch {
	case !known && !errors.Is(err, errGone):
		return w.refusal(err)
	case known && fault.Key != faultMute:
		return fault
	case w.rubbish.sample() != "" && w.remoteID == "":
		return &review.Fault{Key: "rubbish", Detail: w.rubbish.sample() + "\n" + w.process.lastWords()}
	case known:
		return &review.Fault{Key: fault.Key, Detail: w.process.lastWords()}
	default:
		return &review.Fault{Key: "crashed", Detail: w.process.lastWords() + "\n" + w.process.command.ProcessState.String()}
	}
}
