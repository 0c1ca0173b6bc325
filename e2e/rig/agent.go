package rig

import (
	"bytes"
	"encoding/json"
	"image"
	"io"
	"os/exec"
	"path/filepath"
	"testing"
)

// Agent is npm's MCP client, connected to Proofpin.
type Agent struct {
	t       testing.TB
	process *Process
	calls   io.Writer
	// Tools lists the names of the tools on offer.
	Tools []string
}

// Args are the arguments of a tool.
type Args = map[string]any

// ToolResult is what a tool answered.
type ToolResult struct {
	Text    string
	Images  []image.Image
	IsError bool
	// Raw is all that the client received.
	Raw string
}

// Agent connects a client to `proofpin mcp args...` in the working folder.
func (p *Proofpin) Agent(args ...string) *Agent {
	return p.connect(Args{"command": Binary(), "args": append([]string{"mcp"}, args...)})
}

// HTTPAgent connects a client to the server's endpoint with a token.
func (p *Proofpin) HTTPAgent(token string) *Agent {
	return p.connect(Args{"url": p.Origin + "/mcp", "headers": Args{"Authorization": "Bearer " + token}})
}

func (p *Proofpin) connect(transport Args) *Agent {
	p.t.Helper()
	command := exec.Command("node", filepath.Join(CopyApp(p.t, "mcp-client"), "client.js"), string(Must(json.Marshal(transport))))
	command.Dir, command.Env = p.Folder, p.Command().Env
	agent := &Agent{t: p.t, calls: Must(command.StdinPipe())}
	agent.process = Start(p.t, command)
	var listed struct{ Tools []struct{ Name string } }
	Check(p.t, json.Unmarshal([]byte(agent.line()), &listed))
	for _, tool := range listed.Tools {
		agent.Tools = append(agent.Tools, tool.Name)
	}
	return agent
}

func (a *Agent) line() string {
	a.t.Helper()
	return a.process.Stdout.NextLine(a.t)
}

// Begin starts a call, whose result End waits for.
func (a *Agent) Begin(tool string, arguments Args) {
	if arguments == nil {
		arguments = Args{}
	}
	Check(a.t, json.NewEncoder(a.calls).Encode(Args{"name": tool, "arguments": arguments}))
}

// End returns the result of the oldest call that has begun.
func (a *Agent) End() ToolResult {
	a.t.Helper()
	result := ToolResult{Raw: a.line()}
	var decoded struct {
		IsError bool
		Content []struct {
			Text string
			Data []byte
		}
	}
	Check(a.t, json.Unmarshal([]byte(result.Raw), &decoded))
	result.IsError = decoded.IsError
	for _, content := range decoded.Content {
		result.Text += content.Text
		if content.Data != nil {
			picture, _, err := image.Decode(bytes.NewReader(content.Data))
			Check(a.t, err)
			result.Images = append(result.Images, picture)
		}
	}
	return result
}

// Time calls a tool that must succeed, and decodes nothing, so that a benchmark times only the call.
func (a *Agent) Time(tool string, arguments Args) {
	a.t.Helper()
	a.Begin(tool, arguments)
	Lacks(a.t, a.line(), `"isError":true`)
}

// Try calls a tool.
func (a *Agent) Try(tool string, arguments Args) ToolResult {
	a.t.Helper()
	a.Begin(tool, arguments)
	return a.End()
}

// Call calls a tool that must succeed.
func (a *Agent) Call(tool string, arguments Args) ToolResult {
	a.t.Helper()
	result := a.Try(tool, arguments)
	if result.IsError {
		a.t.Fatalf("%s failed: %s", tool, result.Text)
	}
	return result
}
