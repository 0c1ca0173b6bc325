package mcp

import (
	"context"
	"fmt"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/proofpin/proofpin/review"
)

type replyInput struct {
	Note   integer            `json:"note" jsonschema:"The note's number."`
	Text   string             `json:"text" jsonschema:"What you did, or what you need to know. Markdown."`
	Status review.ReplyStatus `json:"status,omitempty" jsonschema:"done, question or declined."`
}

func replyTool() tool {
	return define(sdk.Tool{
		Name:        "reply",
		Description: "Answer a note. The person sees the reply at once, in the note's thread. It acknowledges the note's message.",
		Annotations: &sdk.ToolAnnotations{DestructiveHint: new(false), OpenWorldHint: new(false)},
	}, reply)
}

func reply(ctx context.Context, call call, input replyInput) (result, error) {
	answer := review.Reply{Number: int(input.Note), Text: input.Text, Status: input.Status}
	err := call.app.Reply(ctx, call.agent, answer)
	return result{text: fmt.Sprintf("Replied to note %d.", input.Note), data: answer}, err
}
