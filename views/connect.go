package views

import (
	"slices"

	"github.com/kballard/go-shellquote"

	"github.com/proofpin/proofpin/review"
)

// Connection is how an outside agent reaches an inbox. Only the owner is given one.
type Connection struct {
	// Command starts `proofpin mcp` for this database.
	Command []string
	// Endpoint and Token are for a client that speaks MCP over HTTP.
	Endpoint, Token string
}

type recipe struct{ client, line string }

// recipes returns the line that connects each client to the session.
func (c Connection) recipes(workspace review.Workspace, session review.Session) []recipe {
	pinned := append(slices.Clone(c.Command), "--session", session.ID)
	command := pinned
	if workspace.FoundByFolder && session.ID == workspace.Sessions[0].ID {
		command = c.Command
	}
	// Cursor does not start its servers in the project's folder.
	cursor := asJSON(map[string]any{"mcpServers": map[string]any{"proofpin": map[string]any{"command": pinned[0], "args": pinned[1:]}}})
	line := shellquote.Join(command...)
	return []recipe{
		{"Claude Code", "claude mcp add proofpin -- " + line},
		{"Codex", "codex mcp add proofpin -- " + line},
		{"Gemini", "gemini mcp add proofpin " + shellquote.Join(command[0]) + " -- " + shellquote.Join(command[1:]...)},
		{"Cursor (.cursor/mcp.json)", cursor},
	}
}

// hasAgent reports whether an agent is known to read the conversation.
func hasAgent(page review.Conversation) bool {
	return page.Before != 0 || slices.ContainsFunc(page.Exchanges, func(item review.Exchange) bool { return item.State != review.Queued && item.State != review.Withdrawn })
}
