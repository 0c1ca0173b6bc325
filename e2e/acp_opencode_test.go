package e2e

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/proofpin/proofpin/e2e/rig"
)

// mockModel calls one tool a request, and then says that it is done. It keeps every request in heard.
func mockModel(heard io.Writer, page string) http.HandlerFunc {
	calls := []struct {
		name      string
		arguments rig.Args
	}{
		{"read", rig.Args{"filePath": page}},
		{"edit", rig.Args{"filePath": page, "oldString": "<h1>Plants that arrive alive", "newString": "<h1>Plants that thrive"}},
		{"proofpin_reply", rig.Args{"note": 1, "text": "Reworded the heading", "status": "done"}},
	}
	return func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(io.TeeReader(r.Body, heard))
		delta, reason := rig.Args{"content": "All **done**."}, "stop"
		if step := strings.Count(string(body), `"role":"tool"`); step < len(calls) && strings.Contains(string(body), `"tools":`) {
			function := rig.Args{"name": calls[step].name, "arguments": string(rig.Must(json.Marshal(calls[step].arguments)))}
			delta = rig.Args{"tool_calls": []rig.Args{{"index": 0, "id": fmt.Sprint("call", step), "type": "function", "function": function}}}
			reason = "tool_calls"
		}
		w.Header().Set("Content-Type", "text/event-stream")
		for _, choice := range []rig.Args{{"index": 0, "delta": delta}, {"index": 0, "delta": rig.Args{}, "finish_reason": reason}} {
			fmt.Fprintf(w, "data: %s\n\n", rig.Must(json.Marshal(rig.Args{"id": "c", "object": "chat.completion.chunk", "choices": []rig.Args{choice}})))
		}
		fmt.Fprint(w, "data: [DONE]\n\n")
	}
}

func TestOpencodeGetsANoteAsksEditsAndReplies(t *testing.T) {
	programs := filepath.Join(rig.NodeModules(t, "opencode"), "opencode-linux-x64", "bin")
	if !rig.Isolated(t) {
		return
	}
	folder := rig.Sample(t)
	page := filepath.Join(folder, "index.html")
	var heard rig.Output
	model := httptest.NewServer(mockModel(&heard, page))
	t.Cleanup(model.Close)

	rig.Binary()
	home := t.TempDir()
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"} {
		t.Setenv(name, home)
	}
	t.Setenv("PATH", programs+":"+os.Getenv("PATH"))
	for _, name := range []string{"MODELS_FETCH", "AUTOUPDATE", "DEFAULT_PLUGINS", "LSP_DOWNLOAD"} {
		t.Setenv("OPENCODE_DISABLE_"+name, "1")
	}
	t.Setenv("OPENCODE_CONFIG_CONTENT", `{"model":"mock/m","small_model":"mock/m","enabled_providers":["mock"],"share":"disabled",
		"permission":{"edit":"ask","proofpin_*":"ask"},
		"provider":{"mock":{"npm":"@ai-sdk/openai-compatible","options":{"baseURL":"`+model.URL+`/v1","apiKey":"x"},
		"models":{"m":{"tool_call":true,"attachment":true,"modalities":{"input":["text","image"],"output":["text"]}}}}}}`)

	proofpin := rig.Serve(t, folder, "index.html", "--agent", "opencode", "--agent-patience", "2m")
	person := proofpin.Client()
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(person.Page("").Body)
		}
	})
	person.Send("", person.Note("Say thrive instead"))

	rig.Contains(t, person.Await("opencode asks permission"), "Plants that thrive")
	rig.Contains(t, heard.String(), "## Note 1", "Say thrive instead", "data:image/png;base64,"+base64.StdEncoding.EncodeToString(rig.PNG(120, 40)))
	rig.Lacks(t, string(rig.Must(os.ReadFile(page))), "thrive")
	person.Press(`/permissions/\d+`, url.Values{"option": {person.Find(`primary" name="option" value="(\w+)"`)}})

	rig.Contains(t, person.Await(`data-state="finished"`), "<p>Reworded the heading</p>", "All <strong>done</strong>", `name="mode" value="plan"`)
	rig.Contains(t, string(rig.Must(os.ReadFile(page))), "<h1>Plants that thrive")

	proofpin.Server.Kill()
	proofpin.Start("--agent", "opencode", "--agent-patience", "2m")
	earlier := len(heard.String())
	person.Send("And now?")
	rig.Eventually(t, "the second turn ends", func() bool { return strings.Count(person.Page("").Body, `data-state="finished"`) == 2 })
	rig.Contains(t, heard.String()[earlier:], "Say thrive instead", "And now?")
	if answers := strings.Count(person.Page("").Body, "All <strong>done</strong>"); answers != 2 {
		t.Fatalf("two turns show %d answers", answers)
	}
	rig.Check(t, proofpin.Server.Command.Process.Signal(os.Interrupt))
	proofpin.Server.Wait()
}
