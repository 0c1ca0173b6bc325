package acp

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"path/filepath"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/proofpin/proofpin/review"
)

// update is the fields of every session update that Proofpin shows. A permission request has those of a tool call.
type update struct {
	SessionUpdate string
	// Content is one block in a chunk, and a list in a tool call.
	Content json.RawMessage

	ToolCallID, Name, Title, Kind string
	Status                        review.ActivityStatus
	RawInput                      json.RawMessage

	Entries       []review.PlanEntry
	CurrentModeID string
	modeOffer
}

type block struct {
	Type, Text, URI string
	Resource        struct{ Text, URI string }
}

func (b block) String() string {
	if b.Type == "text" {
		return b.Text
	}
	return cmp.Or(b.Resource.Text, b.Resource.URI, b.URI, "["+b.Type+"]")
}

func (w *worker) apply(ctx context.Context, u update) error {
	switch u.SessionUpdate {
	case "agent_message_chunk":
		w.recorder.say(review.Speech, u.text())
	case "agent_thought_chunk":
		w.recorder.say(review.Thought, u.text())
	case "tool_call", "tool_call_update":
		w.recorder.tool(u.ToolCallID, func(call *review.Activity) { u.patch(call, w.Folder) })
	case "plan":
		w.recorder.plan(u.Entries)
	case "current_mode_update":
		w.modes.enter(u.CurrentModeID)
		return w.app.ReportAgent(ctx, w.Agent, w.modes.describe)
	case "config_option_update":
		w.modes.offer(u.modeOffer)
		return w.app.ReportAgent(ctx, w.Agent, w.modes.describe)
	}
	return w.recorder.keepUp(ctx)
}

func (u update) text() string {
	var content block
	if json.Unmarshal(u.Content, &content) != nil {
		return ""
	}
	return content.String()
}

// patch changes a tool call by the fields that the update has.
func (u update) patch(call *review.Activity, folder string) {
	call.Title = clip(cmp.Or(u.Title, call.Title, u.Name), maxDetail)
	call.Action = cmp.Or(u.Kind, call.Action)
	switch u.Status {
	case review.Waiting, review.Underway, review.Completed, review.Failed:
		call.Status = u.Status
	}
	var input bytes.Buffer
	if json.Indent(&input, u.RawInput, "", "  ") == nil && input.Len() > len("null") {
		call.Input = input.String()
	}
	var contents []struct {
		Type, Path, OldText, NewText string
		Content                      block
	}
	if json.Unmarshal(u.Content, &contents) != nil || contents == nil {
		return
	}
	var texts []string
	var diffs []review.Diff
	for _, content := range contents {
		switch content.Type {
		case "content":
			texts = append(texts, content.Content.String())
		case "diff":
			diffs = append(diffs, diffOf(folder, content.Path, content.OldText, content.NewText))
		}
	}
	call.Text = clip(strings.Join(texts, "\n"), maxOutput)
	// Agents often replace an edit's diff with a line that says it worked.
	if diffs != nil {
		call.Diffs = diffs
	}
}

func diffOf(folder, path, before, after string) review.Diff {
	if inside, err := filepath.Rel(folder, path); err == nil && filepath.IsLocal(inside) {
		path = inside
	}
	_, hunks, _ := strings.Cut(udiff.Unified("a", "b", before, after), "+++ b\n")
	return review.Diff{Path: path, Hunks: clip(strings.ReplaceAll(hunks, "\n\\ No newline at end of file", ""), maxDiff)}
}
