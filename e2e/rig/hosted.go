package rig

import (
	"crypto/rand"
	"encoding/json"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"
)

// ScriptedAgent returns the command of the ACP agent in e2e/apps/scripted-agent, with some of its traits.
func ScriptedAgent(traits ...string) string {
	return shellquote.Join(append([]string{"node", Repo("e2e", "apps", "scripted-agent", "agent.js")}, traits...)...)
}

// AgentCall is a request that the scripted agent got.
type AgentCall struct {
	Method string
	// At is in Unix milliseconds.
	At     float64
	Params struct {
		SessionID  string
		McpServers []struct{ Command, URL string }
		Prompt     []struct{ Type, Text, Data, URI string }
	}
}

// AgentCalls lists the requests with one method that scripted agents have got in the working folder.
func (p *Proofpin) AgentCalls(method string) (calls []AgentCall) {
	log, _ := os.ReadFile(filepath.Join(p.Folder, "agent.log"))
	for line := range strings.Lines(string(log)) {
		var call AgentCall
		if json.Unmarshal([]byte(line), &call) == nil && call.Method == method {
			calls = append(calls, call)
		}
	}
	return calls
}

// Await waits until the task's page holds a text, and returns the page.
func (c *Client) Await(text string) (page string) {
	c.t.Helper()
	Eventually(c.t, "the page has "+text, func() bool {
		page = c.Page("").Body
		return strings.Contains(page, text)
	})
	return page
}

// Press waits for a form whose action ends as the pattern says, and sends the last such with fields.
func (c *Client) Press(pattern string, fields url.Values) {
	c.t.Helper()
	action := regexp.MustCompile(` action="/_proofpin/tasks/\w+(/[^"]*` + pattern + `)"`)
	var found [][]string
	Eventually(c.t, "the page has the form "+pattern, func() bool {
		found = action.FindAllStringSubmatch(c.Page("").Body, -1)
		return found != nil
	})
	c.Accept(found[len(found)-1][1], fields, nil)
}

// Host adds a session for an agent, makes it primary, and returns its ID.
func (c *Client) Host(agent string) string {
	c.t.Helper()
	id := rand.Text()
	c.Accept("/sessions", url.Values{"key": {id}, "agent": {agent}}, nil)
	c.Accept("/sessions/primary", url.Values{"session": {id}}, nil)
	return id
}

const isolatedVariable = "PROOFPIN_TEST_ISOLATED"

// Isolated runs the test again in a network namespace that has only loopback, and reports whether this is that run.
func Isolated(t *testing.T) bool {
	t.Helper()
	if os.Getenv(isolatedVariable) != "" {
		run(t, "", Program(t, "ip", "iproute2"), "link", "set", "lo", "up")
		return true
	}
	Binary()
	Program(t, "ip", "iproute2")
	command := exec.Command("unshare", "--map-root-user", "--net", os.Args[0], "-test.v", "-test.run", "^"+t.Name()+"$")
	command.Env = append(os.Environ(), isolatedVariable+"=1")
	output, err := command.CombinedOutput()
	if err != nil || !strings.Contains(string(output), "--- PASS: "+t.Name()) {
		t.Fatalf("%v\n%s", err, output)
	}
	return false
}
