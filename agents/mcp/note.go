package mcp

import (
	"context"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/review/prompt"
)

type noteInput struct {
	Note integer `json:"note" jsonschema:"The note's number."`
	Part integer `json:"part,omitempty" jsonschema:"Which part of a long note to return. The default is 1."`
}

func noteTool() tool {
	return define(sdk.Tool{
		Name:        "get_note",
		Description: "Get all that is known of a note that you were sent: its full context, its thread and its picture.",
		Annotations: readOnly(),
	}, getNote)
}

func getNote(ctx context.Context, call call, input noteInput) (result, error) {
	thread, err := call.app.SentThread(ctx, call.agent, int(input.Note))
	if err != nil {
		return result{}, err
	}
	parts := []prompt.Part{{Markdown: prompt.Note(thread)}}
	if !call.shell {
		parts = prompt.Parts(parts[0].Markdown, nil)
	}
	text, err := partOf(parts, int(input.Part), "get_note")
	if err != nil {
		return result{}, err
	}
	answer := result{text: text, data: map[string]any{"note": thread.Number, "markdown": text}}
	if input.Part > 1 || thread.ImageID == "" {
		return answer, nil
	}
	image, err := call.app.SentCopy(ctx, call.agent, thread.ImageID, thread.MessageID)
	answer.images = []review.Image{image}
	if thread.AfterImageID != "" && err == nil {
		image, err = call.app.SentImage(ctx, call.agent, thread.AfterImageID)
		answer.images = append(answer.images, image)
	}
	return answer, err
}
