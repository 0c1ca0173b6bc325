package mcp

import (
	"context"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"sync"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/proofpin/proofpin/app"
	"github.com/proofpin/proofpin/review"
)

// whereHeader carries a shell's whereabouts, encoded as a query because a folder's name can hold any character.
const whereHeader = "Proofpin-Where"

// Door answers MCP over streamable HTTP. It keeps no sessions, so a restart breaks no client.
type Door struct {
	App     *app.App
	Version string
	// Explain turns an error into English.
	Explain func(error) string
	// PointLink returns the address of a request's bare picker.
	PointLink func(token string) string
	// Stopping ends the calls that are waiting.
	Stopping context.Context
}

// Handler returns the endpoint. The caller checks Host and Origin.
func (d Door) Handler() http.Handler {
	server := sync.OnceValue(func() *sdk.Server { return newServer(d.Version, d.run) })
	endpoint := sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return server() }, &sdk.StreamableHTTPOptions{
		Stateless: true, JSONResponse: true, DisableLocalhostProtection: true,
		MaxRequestBodyBytes: int64(maxRequest), PropagateRequestCancellation: true,
	})
	limited := d.withinLimits(endpoint)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, err := d.agent(r.Context(), r.Header); review.CodeOf(err) == review.Unauthenticated {
			w.Header().Set("WWW-Authenticate", "Bearer")
			http.Error(w, d.Explain(err), http.StatusUnauthorized)
			return
		}
		limited.ServeHTTP(w, r)
	})
}

func (d Door) agent(ctx context.Context, header http.Header) (review.Actor, error) {
	where, _ := url.ParseQuery(header.Get(whereHeader))
	_, token, _ := strings.Cut(header.Get("Authorization"), " ")
	return d.App.Agent(ctx, token, app.Whereabouts{
		Folder: where.Get("folder"), TaskID: where.Get("task"), SessionID: where.Get("session"),
	})
}

func (d Door) run(ctx context.Context, tool tool, request *sdk.CallToolRequest) *sdk.CallToolResult {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(d.Stopping, cancel)()
	encoded, err := d.answer(ctx, tool, request)
	if err == nil {
		return encoded
	}
	if review.CodeOf(err) == review.Internal {
		slog.Error("tool failed", "tool", tool.spec.Name, "error", err)
	}
	return refusal(d.Explain(err))
}

func (d Door) answer(ctx context.Context, tool tool, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
	agent, err := d.agent(ctx, request.Extra.Header)
	if err != nil {
		return nil, err
	}
	if err := checkTokens(request.Params.Arguments); err != nil {
		return nil, err
	}
	shell := request.Params.Meta[shellKey] == true
	answer, err := tool.run(ctx, call{app: d.App, agent: agent, shell: shell, explain: d.Explain, pointLink: d.PointLink}, request.Params.Arguments)
	if err != nil {
		return nil, err
	}
	return answer.encode(shell)
}
