package mcp

import (
	"context"
	"fmt"
	"strings"
	"unicode/utf8"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/review/prompt"
)

// fileScheme starts the URI of an attachment, which goes on with its ID and its name.
const fileScheme = "proofpin://files/"

type fileInput struct {
	File string  `json:"file" jsonschema:"The file's id, as the message gives it."`
	Part integer `json:"part,omitempty" jsonschema:"Which part of a long text to return. The default is 1."`
}

func fileTool() tool {
	return define(sdk.Tool{
		Name:        "get_file",
		Description: "Get a file that the person attached to a message.",
		Annotations: readOnly(),
	}, getFile)
}

func getFile(ctx context.Context, call call, input fileInput) (result, error) {
	file, err := call.app.SentFile(ctx, call.agent, input.File)
	if err != nil || !strings.HasPrefix(file.Type, "text/") || !utf8.Valid(file.Bytes) {
		return result{text: describeFile(file), files: []review.Attachment{file}}, err
	}
	text, err := partOf(prompt.Parts(string(file.Bytes), nil), int(input.Part), "get_file")
	return result{text: text}, err
}

func describeFile(file review.Attachment) string {
	return fmt.Sprintf("File %s: %q, %d bytes.", file.ID, file.Name, file.Size)
}
