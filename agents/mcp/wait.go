package mcp

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/proofpin/proofpin/app"
	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/review/prompt"
)

// longestWait is how long one call may wait. Clients give up at 60 seconds.
const longestWait = 45 * time.Second

// Patience is the input of every tool that waits.
type Patience struct {
	TimeoutSeconds *float64 `json:"timeout_seconds,omitempty" jsonschema:"How long to wait. The default and the most is 45."`
}

func (p Patience) duration() time.Duration {
	if p.TimeoutSeconds == nil || *p.TimeoutSeconds > longestWait.Seconds() {
		return longestWait
	}
	return time.Duration(*p.TimeoutSeconds * float64(time.Second))
}

type waitInput struct {
	After integer `json:"after,omitempty" jsonschema:"The id of the message that you last got. Passing it acknowledges that message."`
	Patience
	Message integer `json:"message,omitempty" jsonschema:"The id of a message to read again, instead of waiting."`
	Part    integer `json:"part,omitempty" jsonschema:"Which part of a long message to return. The default is 1."`
}

// messageData is a message in the output of --json.
type messageData struct {
	ID       int64         `json:"id"`
	Intent   review.Intent `json:"intent"`
	Notes    []int         `json:"notes"`
	Markdown string        `json:"markdown"`
}

func waitTool() tool {
	defined := define(sdk.Tool{
		Name: "wait_for_feedback",
		Description: "Wait for the person's next message: review notes with pictures. " +
			"A message comes again until you acknowledge it, by a reply to one of its notes or by passing its id as after.",
		Annotations: readOnly(),
	}, wait)
	defined.waits = true
	return defined
}

func wait(ctx context.Context, call call, input waitInput) (result, error) {
	if input.After != 0 {
		if err := call.app.Acknowledge(ctx, call.agent, int64(input.After)); err != nil {
			return result{}, err
		}
	}
	waiting, cancel := context.WithTimeout(ctx, input.duration())
	defer cancel()
	var delivery app.Delivery
	var err error
	if input.Message != 0 {
		delivery, err = call.app.FetchMessage(ctx, call.agent, int64(input.Message))
	} else {
		delivery, err = call.app.NextMessage(waiting, call.agent)
	}
	// A shell takes a result without data for "nothing yet" and asks again, so it gets the error.
	if errors.Is(err, review.ErrSessionHosted) && !call.shell {
		return result{text: "Do not wait: in this session each message reaches you as a prompt. Finish your work and end your turn."}, nil
	}
	if err != nil && waiting.Err() != nil {
		return result{text: "No message yet. Call wait_for_feedback again to keep waiting."}, nil
	}
	if err != nil {
		return result{}, err
	}
	return deliver(ctx, call, delivery, int(input.Part))
}

func deliver(ctx context.Context, call call, delivery app.Delivery, number int) (result, error) {
	parts := []prompt.Part{{Markdown: delivery.Markdown, Pictures: delivery.Pictures}}
	if !call.shell {
		parts = prompt.Parts(delivery.Markdown, delivery.Pictures)
	}
	part, number, err := choosePart(parts, number)
	if err != nil {
		return result{}, err
	}
	answer := result{
		text: heading(delivery, number, len(parts)) + "\n\n" + strings.TrimRight(part.Markdown, "\n") + "\n\n---\n" +
			nextStep(call, delivery, number, len(parts)),
		data: messageData{ID: delivery.ID, Intent: delivery.Intent, Notes: append([]int{}, delivery.Numbers...), Markdown: delivery.Markdown},
	}
	if call.shell {
		answer.files = delivery.Files
	} else if number == 1 {
		for _, file := range delivery.Files {
			answer.text += "\nAttached, for get_file: " + describeFile(file)
		}
	}
	for _, picture := range part.Pictures {
		image, err := call.app.SentImage(ctx, call.agent, picture.ImageID)
		if err != nil {
			return result{}, err
		}
		answer.images = append(answer.images, image)
	}
	return answer, nil
}

func heading(delivery app.Delivery, part, parts int) string {
	text := fmt.Sprintf("# Message %d", delivery.ID)
	if delivery.Intent == review.IntentQuestion {
		text += ", a question"
	}
	if parts > 1 {
		text += fmt.Sprintf(" (part %d of %d)", part, parts)
	}
	return text
}

func nextStep(call call, delivery app.Delivery, part, parts int) string {
	switch {
	case call.shell && len(delivery.Numbers) > 0:
		return fmt.Sprintf("Answer each note: proofpin reply NOTE TEXT --status done. Then: proofpin wait --after %d", delivery.ID)
	case call.shell:
		return fmt.Sprintf("When you are done: proofpin wait --after %d", delivery.ID)
	case part == parts:
		return fmt.Sprintf("When you are done, call wait_for_feedback with after=%d.", delivery.ID)
	}
	more := fmt.Sprintf("There is more. Before you act, call wait_for_feedback with message=%d and part=%d.", delivery.ID, part+1)
	if len(delivery.Numbers) > 0 {
		more += fmt.Sprintf(" The whole message has notes %v, and get_note returns any of them.", slices.Compact(slices.Clone(delivery.Numbers)))
	}
	return more
}
