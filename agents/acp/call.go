package acp

import (
	"context"
	"errors"
	"strings"
	"time"

	sdk "github.com/coder/acp-go-sdk"

	"github.com/proofpin/proofpin/review"
)

const (
	faultMute  = "mute"
	faultLogin = "login"
	// loginRequired is ACP's error code for an agent that nobody has logged in to.
	loginRequired = -32000
	// slowFactor times the patience is how long an agent may take over what can be slow: a download, or a session.
	slowFactor = 4
)

// errGone means that the agent closed its output, which it does by ending.
var errGone = errors.New("the agent has gone")

// call sends a request. With a limit it gives up after that long, even if the agent does not read.
func (w *worker) call[Answer any](ctx context.Context, limit time.Duration, method string, request any) (answer Answer, _ error) {
	if limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, limit, &review.Fault{Key: faultMute})
		defer cancel()
		defer context.AfterFunc(ctx, func() { _ = w.process.input.Close() })()
	}
	answer, err := sdk.SendRequest[Answer](w.connection, ctx, method, request)
	if err == nil {
		return answer, nil
	}
	// The SDK reports a lost connection as it does an agent's own error.
	if w.process.input.broken.Load() {
		pause(ctx, grace)
	}
	select {
	case <-w.connection.Done():
		<-ctx.Done()
	default:
	}
	if ctx.Err() != nil {
		return answer, context.Cause(ctx)
	}
	if w.process.input.broken.Load() {
		return answer, errGone
	}
	return answer, err
}

// isRefusal reports whether an error is the answer of an agent that is still running.
func isRefusal(err error) bool {
	_, ok := errors.AsType[*sdk.RequestError](err)
	return ok
}

// refusal quotes an error that the agent answered with.
func (w *worker) refusal(err error) *review.Fault {
	answer, ok := errors.AsType[*sdk.RequestError](err)
	switch {
	case !ok:
		return &review.Fault{Key: "internal", Detail: err.Error()}
	case answer.Code == loginRequired:
		return &review.Fault{Key: faultLogin, Detail: clip(answer.Message+"\n"+w.loginHelp, maxDetail)}
	default:
		return &review.Fault{Key: "refused", Detail: clip(answer.Message+"\n"+string(answer.Data), maxDetail)}
	}
}

// How much is kept of what explains a fault, and of a tool's input, output and diffs.
const (
	maxDetail = 2 << 10
	maxOutput = 16 << 10
	maxDiff   = 128 << 10
)

// clip shortens text to about limit bytes, and marks the cut.
func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "\n…"
}
