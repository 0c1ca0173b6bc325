package mcp

import (
	"context"
	"fmt"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/review/prompt"
)

type replyInput struct {
	Note   integer            `json:"note" jsonschema:"The note's number."`
	Text   string             `json:"text" jsonschema:"What you did, or what you need to know. Markdown."`
	Status review.ReplyStatus `json:"status,omitempty" jsonschema:"done, question or declined."`
}

func replyTool() tool {
	return define(sdk.Tool{
		Name: "reply",
		Description: "Answer a note. The person sees the reply at once, in the note's thread. It acknowledges the note's message. " +
			"With status done, save your edit first: the page is checked, and you get a verdict, the changes and a new picture.",
		Annotations: addsOnly(),
	}, reply)
}

// checkedReply is what a shell gets as JSON.
type checkedReply struct {
	review.Reply
	Verdict review.Verdict `json:"verdict,omitempty"`
	Changes []string       `json:"changes,omitempty"`
}

func reply(ctx context.Context, call call, input replyInput) (result, error) {
	answer := review.Reply{Number: int(input.Note), Text: input.Text, Status: input.Status}
	replied := result{text: fmt.Sprintf("Replied to note %d.", input.Note), data: answer}
	if err := call.app.Reply(ctx, call.agent, answer); err != nil || answer.Status != review.ReplyDone {
		return replied, err
	}
	proof, err := call.app.AwaitProof(ctx, call.agent, answer.Number)
	if err != nil || proof.Verdict == "" {
		return replied, err
	}
	replied.text += "\n\n" + prompt.Proof(proof)
	replied.data = checkedReply{Reply: answer, Verdict: proof.Verdict, Changes: prompt.Changes(proof.Finding)}
	if proof.After.ImageID == "" {
		return replied, nil
	}
	// A later check may have replaced the picture already, and the reply stands without it.
	if picture, err := call.app.SentImage(ctx, call.agent, proof.After.ImageID); err == nil {
		replied.images = []review.Image{picture}
	}
	return replied, nil
}
