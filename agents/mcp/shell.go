package mcp

import (
	"context"
	"errors"
	"net/url"
	"strings"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/proofpin/proofpin/review"
)

// Answer is a tool's whole result, for a shell.
type Answer struct {
	Text   string
	Images []review.Image
	Files  []review.Attachment
	// Data is nil if a tool that waits has nothing yet.
	Data map[string]any
}

// Run calls a tool once.
func (c Client) Run(ctx context.Context, name string, arguments map[string]any) (Answer, error) {
	return answerOf(c.call(ctx, shellParams(name, arguments)))
}

// Await calls a tool that waits until it has something, or until the deadline.
func (c Client) Await(ctx context.Context, name string, arguments map[string]any, deadline time.Time) (Answer, error) {
	for {
		answer, err := answerOf(c.callUntil(ctx, deadline, shellParams(name, arguments)))
		if err != nil || answer.Data != nil || !time.Now().Before(deadline) {
			return answer, err
		}
	}
}

func shellParams(name string, arguments map[string]any) *sdk.CallToolParams {
	return &sdk.CallToolParams{Name: name, Arguments: arguments, Meta: sdk.Meta{shellKey: true}}
}

func answerOf(encoded *sdk.CallToolResult, err error) (answer Answer, _ error) {
	if err != nil {
		return answer, err
	}
	for _, content := range encoded.Content {
		switch content := content.(type) {
		case *sdk.TextContent:
			answer.Text += content.Text
		case *sdk.EmbeddedResource:
			id, name, _ := strings.Cut(strings.TrimPrefix(content.Resource.URI, fileScheme), "/")
			name, _ = url.PathUnescape(name)
			answer.Files = append(answer.Files, review.Attachment{ID: id, Name: name, Bytes: content.Resource.Blob})
		case *sdk.ImageContent:
			id, _ := content.Meta[dataKey].(string)
			answer.Images = append(answer.Images, review.Image{ID: id, Type: content.MIMEType, Bytes: content.Data})
		}
	}
	if encoded.IsError {
		return Answer{}, errors.New(answer.Text)
	}
	answer.Data, _ = encoded.Meta[dataKey].(map[string]any)
	return answer, nil
}
