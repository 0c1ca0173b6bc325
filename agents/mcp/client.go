package mcp

import (
	"context"
	"encoding/json"
	"maps"
	"net/http"
	"net/url"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/proofpin/proofpin/app"
	"github.com/proofpin/proofpin/review"
)

// ErrNotRunning says that no server is running on the database.
var ErrNotRunning = review.Fail(review.Unavailable, "not_running")

// Client calls the tools of the running server, wherever it is at the time of each call.
type Client struct {
	// Find returns the server's endpoint and a token, or ErrNotRunning.
	Find    func() (endpoint, token string, err error)
	Where   app.Whereabouts
	Version string
	// Explain turns an error into English.
	Explain func(error) string
}

// ServeStdio offers the tools on stdin and stdout until the agent closes them. The server need not be running yet.
func (c Client) ServeStdio(ctx context.Context) error {
	return newServer(c.Version, c.relay).Run(ctx, &sdk.StdioTransport{MaxLineLength: int(maxRequest)})
}

func (c Client) relay(ctx context.Context, tool tool, request *sdk.CallToolRequest) *sdk.CallToolResult {
	arguments := map[string]any{}
	var patience Patience
	// What is malformed here is passed on, and the server says what is wrong with it.
	_ = json.Unmarshal(request.Params.Arguments, &patience)
	_ = json.Unmarshal(request.Params.Arguments, &arguments)
	if tool.prepare != nil {
		if err := tool.prepare(arguments); err != nil {
			return refusal(c.Explain(err))
		}
	}
	params := &sdk.CallToolParams{Name: tool.spec.Name, Arguments: arguments}
	var answer *sdk.CallToolResult
	var err error
	if tool.waits {
		answer, err = c.callUntil(ctx, time.Now().Add(patience.duration()), params)
	} else {
		answer, err = c.call(ctx, params)
	}
	if err != nil {
		return refusal(c.Explain(err))
	}
	return answer
}

// callUntil runs a tool that waits, and goes on through a server's start or restart.
func (c Client) callUntil(ctx context.Context, deadline time.Time, params *sdk.CallToolParams) (*sdk.CallToolResult, error) {
	arguments := map[string]any{}
	maps.Copy(arguments, params.Arguments.(map[string]any))
	params.Arguments = arguments
	for {
		arguments["timeout_seconds"] = max(0, time.Until(deadline).Seconds())
		answer, err := c.call(ctx, params)
		if review.CodeOf(err) != review.Unavailable || time.Now().After(deadline) {
			return answer, err
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(100 * time.Millisecond):
		}
	}
}

func (c Client) call(ctx context.Context, params *sdk.CallToolParams) (*sdk.CallToolResult, error) {
	endpoint, token, err := c.Find()
	if err != nil {
		return nil, err
	}
	where := url.Values{"folder": {c.Where.Folder}, "task": {c.Where.TaskID}, "session": {c.Where.SessionID}}
	header := withHeader{"Authorization": "Bearer " + token, whereHeader: where.Encode()}
	transport := &sdk.StreamableClientTransport{
		Endpoint: endpoint, HTTPClient: &http.Client{Transport: header}, DisableStandaloneSSE: true, MaxRetries: -1,
	}
	session, err := sdk.NewClient(&sdk.Implementation{Name: "proofpin", Version: c.Version}, nil).Connect(ctx, transport, nil)
	var answer *sdk.CallToolResult
	if err == nil {
		defer session.Close()
		answer, err = session.CallTool(ctx, params)
	}
	if err != nil && ctx.Err() == nil {
		return nil, review.Fail(review.Unavailable, "server_unreachable", "Cause", err)
	}
	return answer, err
}

// Loopback carries requests to the local server. It ignores HTTP_PROXY, which would be handed the token.
var Loopback = &http.Transport{}

type withHeader map[string]string

func (h withHeader) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	for name, value := range h {
		request.Header.Set(name, value)
	}
	return Loopback.RoundTrip(request)
}
