package e2e

import (
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/proofpin/proofpin/e2e/rig"
)

const tokenPattern = `Authorization: Bearer ([\w.-]+)`

func TestNoAgentDoorRevealsAPendingNote(t *testing.T) {
	t.Parallel()
	proofpin := rig.Serve(t, rig.Sample(t), "index.html")
	person := proofpin.Client()
	sent := person.Note("Sent")
	person.Send("", sent)
	token := person.Find(tokenPattern)
	agents := []*rig.Agent{proofpin.Agent(), proofpin.HTTPAgent(token)}

	var image string
	everythingAgentsSee := func() string {
		var seen strings.Builder
		for _, agent := range agents {
			seen.WriteString(agent.Try("wait_for_feedback", nil).Raw + agent.Try("get_note", rig.Args{"note": 1}).Raw)
			seen.WriteString(agent.Try("get_note", rig.Args{"note": 2}).Raw + agent.Try("get_image", rig.Args{"image": image}).Raw)
			seen.WriteString(agent.Try("reply", rig.Args{"note": 2, "text": "Hello"}).Raw)
		}
		return fmt.Sprint(&seen, proofpin.Try("wait", "--json"), proofpin.Try("note", "2"), proofpin.Try("reply", "2", "Hello"))
	}
	before := everythingAgentsSee()
	person.Note("Private")
	person.Accept("/notes/"+sent+"/answers", url.Values{"key": {"answer"}, "comment": {"Private too"}}, nil)
	image = person.Find(`(?s)Private</p>.*?/images/(\w+)`)
	if after := everythingAgentsSee(); after != before {
		t.Fatalf("pending notes changed what agents see:\n%s\n%s", before, after)
	}
	rig.Contains(t, before, "No note 2 has been sent", "There is no such picture")

	request := rig.Must(http.NewRequest(http.MethodGet, person.Task, nil))
	request.Header.Set("Authorization", "Bearer "+token)
	request.AddCookie(&http.Cookie{Name: person.Jar.Cookies(request.URL)[0].Name, Value: token})
	person.Jar = nil
	if answer := person.Fetch(request); answer.Status != http.StatusUnauthorized {
		t.Fatalf("an agent's token opened the people's door: %d", answer.Status)
	}
}

func TestATokenOpensOneTask(t *testing.T) {
	t.Parallel()
	proofpin := rig.Serve(t, rig.Sample(t), "index.html")
	person := proofpin.Client()
	token := person.Find(tokenPattern)
	proofpin.Folder = rig.Sample(t)
	proofpin.Link = strings.TrimSpace(proofpin.Run("index.html", "--no-open"))
	other := proofpin.Client()
	other.Send("For the other task", other.Note("Elsewhere"))

	agent := proofpin.HTTPAgent(token)
	rig.Contains(t, agent.Call("wait_for_feedback", rig.Args{"timeout_seconds": 0}).Text, "No message yet")
	rig.Contains(t, agent.Try("wait_for_feedback", rig.Args{"message": 1}).Text, "There is no such message")
	rig.Contains(t, agent.Try("get_note", rig.Args{"note": 1}).Text, "No note 1")
	rig.Contains(t, agent.Try("reply", rig.Args{"note": "one"}).Text, "The arguments are not valid")
	rig.Contains(t, proofpin.Run("wait"), "For the other task")

	for status, header := range map[int]http.Header{
		http.StatusUnauthorized: {"Authorization": {"Bearer " + token + "x"}},
		http.StatusForbidden:    {"Authorization": {"Bearer " + token}, "Origin": {"http://localhost:1"}},
	} {
		request := rig.Must(http.NewRequest(http.MethodPost, proofpin.Origin+"/mcp", strings.NewReader("{}")))
		request.Header = header
		if answer := person.Fetch(request); answer.Status != status {
			t.Errorf("%v gave %d", header, answer.Status)
		}
	}
}

func TestAWaitOutlastsAStartAndAKill(t *testing.T) {
	t.Parallel()
	proofpin := rig.New(t, rig.Sample(t))
	agent := proofpin.Agent()
	rig.Contains(t, agent.Try("get_note", rig.Args{"note": 1}).Text, "Proofpin is not running")
	agent.Begin("wait_for_feedback", nil)
	proofpin.Start("index.html")
	proofpin.Client().Send("First")
	rig.Contains(t, agent.End().Text, "# Message 1\n\nFirst")

	proofpin.Server.Kill()
	agent.Begin("wait_for_feedback", nil)
	proofpin.Start()
	rig.Contains(t, agent.End().Text, "# Message 1\n\nFirst")
	agent.Begin("wait_for_feedback", rig.Args{"after": "1"})
	proofpin.Client().Send("Second")
	rig.Contains(t, agent.End().Text, "# Message 2\n\nSecond")
}

func TestALargeMessageComesInPartsThatClientsKeep(t *testing.T) {
	t.Parallel()
	proofpin := rig.Serve(t, rig.Sample(t), "index.html")
	person := proofpin.Client()
	wide := rig.NoteFields(strings.Repeat("A long comment. ", 1000))
	person.Accept("/notes", wide, map[string][]byte{"picture": rig.PNG(3000, 600)})
	ids := []string{wide.Get("key")}
	for i := 2; i <= 30; i++ {
		ids = append(ids, person.Note(fmt.Sprint("Comment ", i)))
	}
	person.Send("", ids...)

	agent := proofpin.Agent()
	text, pictures := "", 0
	for arguments := (rig.Args{}); arguments != nil; {
		part := agent.Call("wait_for_feedback", arguments)
		if len(part.Text) > 10_000 || len(part.Images) > 4 || len(part.Images) > 0 && part.Images[0].Bounds().Dx() > 1568 {
			t.Fatalf("a part has %d bytes and %d pictures", len(part.Text), len(part.Images))
		}
		text, pictures, arguments = text+part.Text, pictures+len(part.Images), nil
		if next := regexp.MustCompile(`message=(\d+) and part=(\d+)`).FindStringSubmatch(part.Text); next != nil {
			arguments = rig.Args{"message": next[1], "part": next[2]}
		}
	}
	if headings := strings.Count(text, "\n## Note "); headings != 30 || pictures != 30 {
		t.Fatalf("got %d notes and %d pictures", headings, pictures)
	}
	id := regexp.MustCompile(`Picture: image (\w+)`).FindStringSubmatch(text)[1]
	if picture := agent.Call("get_image", rig.Args{"image": id}); picture.Images[0].Bounds().Dx() != 1568 {
		t.Fatalf("get_image gave %v", picture.Images[0].Bounds())
	}
}
