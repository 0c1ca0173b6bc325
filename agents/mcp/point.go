package mcp

import (
	"context"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/proofpin/proofpin/review"
)

type pointInput struct {
	Question string `json:"question" jsonschema:"What the person should point at, such as: Which button do you mean?"`
	Patience
}

func pointTool() tool {
	defined := define(sdk.Tool{
		Name: "ask_to_point",
		Description: "Ask the person to point at something in the running app, and wait. Returns what they picked, with its picture. " +
			"If there is no answer yet, or the call times out, call again with the same question: that goes on waiting.",
		Annotations: readOnly(),
	}, askToPoint)
	defined.waits = true
	return defined
}

func askToPoint(ctx context.Context, call call, input pointInput) (result, error) {
	asked, err := call.app.AskToPoint(ctx, call.agent, input.Question)
	if err != nil {
		return result{}, err
	}
	link := call.pointLink(asked.Token)
	if asked.Unseen && !call.shell {
		return result{text: "No review page is open. Show the person this link, then call ask_to_point with the same question: " + link}, nil
	}
	waiting, cancel := context.WithTimeout(ctx, input.duration())
	defer cancel()
	request, err := call.app.AwaitPointing(waiting, call.agent, asked.ID, call.shell)
	switch {
	case err != nil && waiting.Err() != nil && call.shell:
		return result{text: "Point at it here: " + link}, nil
	case err != nil && waiting.Err() != nil:
		return result{text: "No answer yet. Call ask_to_point with the same question to keep waiting. The person can also answer at " + link}, nil
	case err != nil:
		return result{}, err
	case !request.Closed:
		return result{}, review.Fail(review.NotFound, "request_expired", "Minutes", review.RequestLife.Minutes())
	case request.MessageID == 0:
		return result{text: "The person chose not to point.", data: map[string]any{"skipped": true}}, nil
	}
	answer, err := getNote(ctx, call, noteInput{Note: integer(request.Number)})
	answer.text = "The person pointed at this.\n\n" + answer.text
	return answer, err
}
