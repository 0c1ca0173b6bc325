package acp

import (
	"context"
	"encoding/json"
	"slices"

	sdk "github.com/coder/acp-go-sdk"

	"github.com/proofpin/proofpin/review"
)

// lookingActions are the kinds of tool for which a side session may ask the owner. It is refused every other.
var lookingActions = []string{"read", "search", "think", "fetch"}

// answer handles the agent's requests. Proofpin offers it no files and no terminal: agents have their own.
func (w *worker) answer(ctx context.Context, method string, params json.RawMessage) (any, *sdk.RequestError) {
	if method != sdk.ClientMethodSessionRequestPermission {
		return nil, sdk.NewMethodNotFound(method)
	}
	var asked struct {
		ToolCall update
		Options  []review.Option
	}
	if err := json.Unmarshal(params, &asked); err != nil {
		return nil, sdk.NewInvalidParams(err.Error())
	}
	outcome := sdk.NewRequestPermissionOutcomeCancelled()
	if chosen := w.decide(ctx, asked.ToolCall, asked.Options); chosen != "" {
		outcome = sdk.NewRequestPermissionOutcomeSelected(sdk.PermissionOptionId(chosen))
	}
	return sdk.RequestPermissionResponse{Outcome: outcome}, nil
}

// decide returns the ID of the option that answers a permission request, or nothing if it is cancelled.
func (w *worker) decide(ctx context.Context, call update, options []review.Option) string {
	var request review.Activity
	w.recorder.edit(func() {
		if known := w.recorder.tools[call.ToolCallID]; known != nil {
			request = *known
		}
		call.patch(&request, w.Folder)
		request.Kind, request.Status, request.Options = review.Permission, review.Waiting, options
		if w.Tools.isOwn(request, call.Name) && request.Choose(ofKind(review.AllowOnce)) {
			return
		}
		if w.Session.IsSide() && !slices.Contains(lookingActions, request.Action) || len(options) == 0 {
			request.Status = review.Denied
			request.Choose(ofKind(review.RejectOnce))
		}
		request = *w.recorder.add(request)
	})
	if request.Status != review.Waiting {
		return request.Chosen
	}
	w.recorder.asking.Add(1)
	defer w.recorder.asking.Add(-1)
	if w.recorder.flush(ctx) != nil {
		return ""
	}
	answered, err := w.app.AwaitPermission(ctx, w.Agent, request)
	if err != nil || answered.Status == review.Waiting {
		request.Status = review.Abandoned
		logFailure(w.app.Record(ctx, w.Agent, request.MessageID, []review.Activity{request}))
		return ""
	}
	return answered.Chosen
}

func ofKind(kind string) func(review.Option) bool {
	return func(option review.Option) bool { return option.Kind == kind }
}
