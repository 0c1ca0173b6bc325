package e2e

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/proofpin/proofpin/e2e/rig"
)

func hostScripted(t *testing.T, traits ...string) (*rig.Proofpin, *rig.Client) {
	t.Parallel()
	proofpin := rig.Serve(t, rig.Sample(t), "index.html", "--agent", rig.ScriptedAgent(traits...))
	return proofpin, proofpin.Client()
}

func expectPrompts(t *testing.T, proofpin *rig.Proofpin, want ...string) {
	t.Helper()
	var got []string
	for _, call := range proofpin.AgentCalls("session/prompt") {
		got = append(got, call.Params.Prompt[0].Text)
	}
	if !slices.Equal(got, want) {
		t.Fatalf("the agent got %q, want %q", got, want)
	}
}

func TestHostedQueueSurvivesAKillAndResumesOnce(t *testing.T) {
	proofpin, person := hostScripted(t)
	person.Send("wait")
	person.Await("Waiting to be stopped.")
	person.Send("second")
	person.Send("never mind", person.Note("Taken back"))
	person.Press("/withdraw", nil)
	rig.Contains(t, person.Page("").Body, `data-state="withdrawn"`, `id="pending-`, "Taken back")
	person.Send("third")

	proofpin.Server.Kill()
	proofpin.Start("--agent", rig.ScriptedAgent())
	page := person.Await("Heard: third")
	rig.Contains(t, page, `data-state="interrupted"`, "Waiting to be stopped.", "Heard: second")
	rig.Lacks(t, page, "Replayed", "could not resume", "agent.js 2")
	expectPrompts(t, proofpin, "wait", "second", "third")
	if prompts := proofpin.AgentCalls("session/prompt"); prompts[0].Params.SessionID != prompts[2].Params.SessionID {
		t.Fatal("the session was not resumed")
	}

	person.Press("/again", nil)
	rig.Eventually(t, "the agent has it again", func() bool { return len(proofpin.AgentCalls("session/prompt")) == 4 })
	person.Press("/stop", nil)
	person.Await(`data-state="stopped"`)
	if answer := person.Submit("/messages/1/withdraw", nil, nil); answer.Status != http.StatusConflict {
		t.Fatalf("withdrawing a message that was taken answered %d", answer.Status)
	}
}

func TestHostedAgentHasOnlyProofpinsToolsWithoutAsking(t *testing.T) {
	_, person := hostScripted(t)
	person.Send("tools", person.Note("Too big"))
	person.Send("behind it")
	page := person.Await("agent.js asks permission")
	rig.Contains(t, page, "Own tool got: once.", "Do not wait", "Replied through MCP", `data-state="queued"`)
	person.Press(`/permissions/\d+`, url.Values{"option": {"no"}})
	rig.Contains(t, person.Await("Heard: behind it"), "Command got: no.", "Refused: proofpin_reply")
}

func TestHostedQuestionGoesAheadAndMayNotEdit(t *testing.T) {
	proofpin, person := hostScripted(t, "options")
	person.Note("Still pending")
	person.Send("wait")
	person.Await("Waiting to be stopped.")
	person.Accept("/messages", url.Values{"key": {rand.Text()}, "text": {"edit"}, "intent": {"question"}}, nil)
	rig.Contains(t, person.Await("In plan mode the edit got: no."), `data-state="working"`, `id="pending-`, "Refused: Edit style.css")
	expectPrompts(t, proofpin, "wait", "edit")
}

func TestHostedAgentWithoutImagesGetsFiles(t *testing.T) {
	proofpin, person := hostScripted(t, "plain")
	fields := url.Values{"key": {rand.Text()}, "text": {"look"}, "note": {person.Note("Too big") + ":1"}}
	person.Accept("/messages", fields, map[string][]byte{"file": []byte("a,b\n")})
	person.Await("Heard: look")
	prompt := proofpin.AgentCalls("session/prompt")[0].Params.Prompt
	for i, want := range [][]byte{rig.PNG(120, 40), []byte("a,b\n")} {
		if got := rig.Must(os.ReadFile(rig.Must(url.Parse(prompt[i+1].URI)).Path)); !bytes.Equal(got, want) {
			t.Fatalf("file %d holds %q", i, got)
		}
	}
	if servers := proofpin.AgentCalls("session/new")[0].Params.McpServers; servers[0].Command != rig.Binary() {
		t.Fatalf("an agent without HTTP was given %v", servers)
	}
	person.Send("crash")
	person.Await("ended unexpectedly")
	person.Send("again")
	rig.Contains(t, person.Await("Heard: again"), "could not resume")
}

func TestHostedFaultsNameTheirCauseAndKeepTheQueue(t *testing.T) {
	t.Parallel()
	proofpin := rig.Serve(t, rig.Sample(t), "index.html", "--agent", rig.ScriptedAgent("login"), "--agent-patience", "4s")
	person := proofpin.Client()
	person.Await("needs you to log in")
	person.Send("crash")
	person.Send("error")
	person.Send("rubbish")
	rig.Contains(t, person.Await("3 messages wait."), "Run scripted login")
	rig.Check(t, os.WriteFile(filepath.Join(proofpin.Folder, "logged-in"), nil, 0o600))

	person.Press("/retry", nil)
	rig.Contains(t, person.Await("2 messages wait."), "ended unexpectedly", "out of cheese", "exit status 3", "About to crash.", `data-state="interrupted"`)
	person.Press("/retry", nil)
	rig.Contains(t, person.Await("1 message waits."), "answered with an error", "Rate limit reached")
	person.Press("/retry", nil)
	rig.Contains(t, person.Await("Still here."), "Debugger attached.")

	person.Send("hang")
	person.Send("after")
	person.Await("has said nothing for a while")
	person.Press("/stop", nil)
	rig.Contains(t, person.Await("did not stop, so it was ended"), `data-state="stopped"`)
	person.Press("/retry", nil)
	person.Await("Heard: after")
	expectPrompts(t, proofpin, "crash", "error", "rubbish", "hang", "after")
}

func TestHostedCommandsThatAreNoAgent(t *testing.T) {
	t.Parallel()
	proofpin := rig.Serve(t, rig.Sample(t), "index.html", "--agent-patience", "1s")
	person := proofpin.Client()
	for command, cause := range map[string]string{
		"no-such-agent --acp": "no-such-agent is not installed",
		"./index.html":        "index.html could not be started",
		"sleep 600":           "sleep did not answer in time",
		"yes Welcome":         "yes printed something other than ACP",
		"echo Usage":          "echo printed something other than ACP",
	} {
		session := person.Host(command)
		person.Send("", person.Note("Kept for "+command))
		rig.Contains(t, person.Await("1 message waits."), cause, `data-state="queued"`)
		person.Accept("/sessions/delete", url.Values{"session": {session}}, nil)
		rig.Contains(t, person.Page("").Body, "Kept for "+command, "To: Inbox")
	}
	rig.Contains(t, proofpin.Try("--no-open", "--agent", `say "hi`).Stderr, "quote that is not closed")
	inbox := person.Find(`name="session" value="(\w+)"`)
	rig.Contains(t, person.Submit("/sessions/delete", url.Values{"session": {inbox}}, nil).Body, "inbox cannot be deleted")
}

func TestHostedProcessesEndWithProofpin(t *testing.T) {
	t.Parallel()
	for _, signal := range []os.Signal{os.Interrupt, os.Kill} {
		proofpin := rig.Serve(t, rig.Sample(t), "index.html", "--agent", rig.ScriptedAgent())
		person := proofpin.Client()
		person.Send("children")
		person.Await("Processes ")
		var agent, child, detached int
		rig.Must(fmt.Sscan(person.Find(`Processes ([\d ]+)`), &agent, &child, &detached))
		rig.Check(t, proofpin.Server.Command.Process.Signal(signal))
		proofpin.Server.Wait()
		if signal == os.Kill {
			rig.Check(t, rig.Must(os.FindProcess(detached)).Kill())
		}
		for _, pid := range []int{agent, child, detached} {
			rig.Eventually(t, fmt.Sprint("process ", pid, " ends after ", signal), func() bool {
				status, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
				return err != nil || strings.Contains(string(status), ") Z ")
			})
		}
	}
}

func TestWithdrawingReturnsAPictureAndItsMarks(t *testing.T) {
	t.Parallel()
	proofpin := rig.Serve(t, rig.Sample(t), "index.html")
	person := proofpin.Client()
	person.Submit("/files", nil, map[string][]byte{"file": rig.PNG(300, 200)})
	const pendingFrame = `name="frame" value="([^"]+)"`
	frame, _, _ := strings.Cut(person.Find(pendingFrame), ":")
	person.Accept("/frames/"+frame+"/marks/a", url.Values{"colour": {"red"}, "shape": {`{"kind":"arrow","spots":[{"x":0.1,"y":0.1},{"x":0.5,"y":0.5}]}`}}, nil)
	send := func() {
		person.Accept("/messages", url.Values{"key": {rand.Text()}, "frame": {person.Find(pendingFrame)}}, nil)
		rig.Lacks(t, person.Page("").Body, `name="frame" value=`)
	}
	send()
	sent := person.Page("/messages/1/markdown").Body
	person.Press("/withdraw", nil)
	send()
	rig.Contains(t, proofpin.Run("wait"), "# Message 2", strings.TrimSpace(sent))
}
