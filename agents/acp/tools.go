package acp

import (
	"cmp"
	"slices"

	sdk "github.com/coder/acp-go-sdk"

	"github.com/proofpin/proofpin/review"
)

const serverName = "proofpin"

// Tools says how an agent reaches Proofpin's MCP tools.
type Tools struct {
	Names    []string
	Endpoint string
	// Command starts `proofpin mcp`, for an agent that does not speak MCP over HTTP.
	Command []string
}

func (w *worker) toolServers() []sdk.McpServer {
	if w.abilities.McpCapabilities.Http {
		return []sdk.McpServer{{Http: &sdk.McpServerHttpInline{
			Type: "http", Name: serverName, Url: w.Tools.Endpoint, Headers: []sdk.HttpHeader{{Name: "Authorization", Value: "Bearer " + w.Token}},
		}}}
	}
	return []sdk.McpServer{{Stdio: &sdk.McpServerStdio{
		Name: serverName, Command: w.Tools.Command[0], Env: []sdk.EnvVariable{},
		Args: slices.Concat(w.Tools.Command[1:], []string{"--session", w.Session.ID}),
	}}}
}

// isOwn reports whether a request is for one of Proofpin's tools, which only speak to the people of the task.
// A model can choose the title of a command or an edit, so those never count, whatever they are called.
func (t Tools) isOwn(request review.Activity, name string) bool {
	if request.Action != "other" && request.Action != "" || len(request.Diffs) > 0 {
		return false
	}
	return slices.ContainsFunc(t.Names, func(tool string) bool {
		spellings := []string{
			"mcp__" + serverName + "__" + tool, serverName + "_" + tool, serverName + "/" + tool, tool + " (" + serverName + " MCP Server)",
		}
		return slices.Contains(spellings, cmp.Or(name, request.Title))
	})
}
