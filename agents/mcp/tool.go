// Package mcp is the agents' door: Proofpin's tools over streamable HTTP, and the client that stdio and shells use.
package mcp

import (
	"bytes"
	"context"
	"encoding/json"
	"net/url"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/proofpin/proofpin/app"
	"github.com/proofpin/proofpin/review"
)

const instructions = "A person reviews the running app in Proofpin and sends you notes with pictures. " +
	"Call wait_for_feedback, act on each note, answer each with reply, and then wait again."

// Keys in _meta. A shell asks for a whole result, and gets its data for --json too.
const (
	shellKey = "proofpin/shell"
	dataKey  = "proofpin/data"
)

// tools is every tool, in the order that agents see them.
func tools() []tool {
	return []tool{
		waitTool(),
		noteTool(),
		imageTool(),
		fileTool(),
		pointTool(),
		replyTool(),
		stepTool(),
		decisionTool(),
	}
}

// ToolNames lists the names of Proofpin's tools.
func ToolNames() (names []string) {
	for _, tool := range tools() {
		names = append(names, tool.spec.Name)
	}
	return names
}

type tool struct {
	spec *sdk.Tool
	run  func(ctx context.Context, call call, arguments json.RawMessage) (result, error)
	// waits marks a tool that is safe to repeat, and that waits for the server too if it is not running.
	waits bool
	// prepare runs on the arguments in the stdio process, which has the agent's files. The server reads none for it.
	prepare func(arguments map[string]any) error
}

// call is who runs a tool.
type call struct {
	app       *app.App
	agent     review.Actor
	shell     bool
	pointLink func(token string) string
	// explain turns an error into English.
	explain func(error) string
}

// result is what a tool answers. Clients drop pictures when a result has structured content, so data goes in _meta.
type result struct {
	text   string
	images []review.Image
	files  []review.Attachment
	data   any
}

// define makes a tool whose input schema is that of Input.
func define[Input any](spec sdk.Tool, run func(context.Context, call, Input) (result, error)) tool {
	schema, err := jsonschema.For[Input](nil)
	if err != nil {
		panic(err)
	}
	spec.InputSchema = schema
	return tool{spec: &spec, run: func(ctx context.Context, call call, arguments json.RawMessage) (result, error) {
		var input Input
		decoder := json.NewDecoder(bytes.NewReader(arguments))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&input); err != nil && len(arguments) > 0 {
			return result{}, review.Fail(review.Invalid, "arguments_invalid", "Cause", err)
		}
		return run(ctx, call, input)
	}}
}

func readOnly() *sdk.ToolAnnotations { return &sdk.ToolAnnotations{ReadOnlyHint: true} }

func addsOnly() *sdk.ToolAnnotations {
	return &sdk.ToolAnnotations{DestructiveHint: new(false), OpenWorldHint: new(false)}
}

// integer also takes a number in quotes, which models often send.
type integer int64

func (i *integer) UnmarshalJSON(text []byte) error {
	digits := strings.Trim(string(text), `"`)
	if digits == "null" || digits == "" {
		return nil
	}
	value, err := strconv.ParseInt(digits, 10, 64)
	*i = integer(value)
	return err
}

func (r result) encode(shell bool) (*sdk.CallToolResult, error) {
	encoded := &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: r.text}}}
	for _, image := range r.images {
		fitted, err := image.Fit(review.ModelSide)
		if err != nil {
			return nil, err
		}
		encoded.Content = append(encoded.Content, &sdk.ImageContent{
			Data: fitted.Bytes, MIMEType: fitted.Type, Meta: sdk.Meta{dataKey: image.ID},
		})
	}
	for _, file := range r.files {
		resource := &sdk.ResourceContents{URI: fileScheme + file.ID + "/" + url.PathEscape(file.Name), MIMEType: file.Type, Blob: file.Bytes}
		encoded.Content = append(encoded.Content, &sdk.EmbeddedResource{Resource: resource})
	}
	if shell {
		encoded.Meta = sdk.Meta{dataKey: r.data}
	}
	return encoded, nil
}

func refusal(text string) *sdk.CallToolResult {
	return &sdk.CallToolResult{IsError: true, Content: []sdk.Content{&sdk.TextContent{Text: text}}}
}

// newServer serves every tool through handle.
func newServer(version string, handle func(context.Context, tool, *sdk.CallToolRequest) *sdk.CallToolResult) *sdk.Server {
	server := sdk.NewServer(&sdk.Implementation{Name: "proofpin", Version: version}, &sdk.ServerOptions{Instructions: instructions})
	for _, tool := range tools() {
		server.AddTool(tool.spec, func(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
			return handle(ctx, tool, request), nil
		})
	}
	return server
}
