package e2e

import (
	"database/sql"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/proofpin/proofpin/e2e/rig"
)

var pointLink = regexp.MustCompile(`http://\S+/point/\S+`)

func TestAnAgentAsksTheOpenReviewToPoint(t *testing.T) {
	t.Parallel()
	proofpin, page := reviewSample(t)
	proofpin.Client().Note("Stays pending")
	page.Count(page.Pending(), 1)
	agent := proofpin.Agent()
	question := rig.Args{"question": "Which <b>badge</b>?", "timeout_seconds": 0}
	rig.Contains(t, agent.Call("ask_to_point", question).Text, "No answer yet")
	page.Sees("Which <b>badge</b>?")

	page.Press("Point")
	page.AwaitPicker()
	box := page.Box(page.App(".badge"))
	rig.Check(t, page.Mouse().Click(box.X+10, box.Y+10))
	page.Focused(page.Field("Comment"))
	page.Keys("Enter")
	page.Count(page.Locator(".request"), 0)

	// The call that was waiting had timed out, and the next one's result is lost too.
	agent.Call("ask_to_point", question)
	answer := agent.Call("ask_to_point", question)
	rig.Contains(t, answer.Text, "The person pointed at this.", "span.badge")
	if len(answer.Images) != 1 {
		t.Fatalf("the answer has %d pictures", len(answer.Images))
	}
	rig.Contains(t, agent.Call("wait_for_feedback", rig.Args{"timeout_seconds": 0}).Text, "No message yet")
	page.Count(page.Pending(), 1)

	agent.Begin("ask_to_point", rig.Args{"question": "And the price?"})
	page.Press("Skip")
	rig.Contains(t, agent.End().Text, "chose not to point")
}

func TestTheTerminalsLinkOpensABarePickerOnce(t *testing.T) {
	t.Parallel()
	proofpin := rig.Serve(t, rig.Sample(t), "index.html")
	proofpin.Client().Note("Private")
	asking := rig.Start(t, proofpin.Command("point", "Which", "heading?", "--json"))
	rig.Eventually(t, "the link is printed", func() bool { return strings.HasSuffix(asking.Stderr.String(), "\n") })
	link := pointLink.FindString(asking.Stderr.String())
	rig.Contains(t, proofpin.Agent().Call("ask_to_point", rig.Args{"question": "Another?"}).Text, "No review page is open", "/point/")

	page := rig.Visit(t, rig.NewPage(t, rig.Phone()), link)
	page.Sees("Which heading?")
	rig.Lacks(t, rig.Must(page.Content()), "Private", "Another?", "data-marker")
	preview := rig.Must(page.Locator("#preview").GetAttribute("data-origin"))
	page.Pick("h1")
	rig.Check(t, page.Keyboard().Type("The large one"))
	page.Press("Answer")
	page.Sees("The agent has its answer")
	if code := asking.Wait(); code != 0 {
		t.Fatalf("point ended with %d", code)
	}
	rig.Contains(t, asking.Stdout.String(), "The large one", "element: h1", ".png")

	if status := rig.Must(page.Goto(preview)).Status(); status != http.StatusUnauthorized {
		t.Fatalf("after the answer the preview still answers %d", status)
	}
	again := proofpin.Client()
	again.Task = link
	rig.Contains(t, again.Submit("/answer", rig.NoteFields("Twice"), nil).Body, "has been answered, or has expired")
	again.Task = link + "x"
	rig.Contains(t, again.Page("").Body, "has been answered, or has expired")
}

func TestAQuestionExpiresOnAPageThatOutlivedTheServer(t *testing.T) {
	t.Parallel()
	proofpin, page := reviewSample(t)
	proofpin.Agent().Call("ask_to_point", rig.Args{"question": "Which badge?", "timeout_seconds": 0})
	page.Sees("Which badge?")
	proofpin.Server.Kill()
	database := rig.Must(sql.Open("sqlite", proofpin.Database))
	rig.Must(database.Exec("UPDATE requests SET expires_at = ?", time.Now().UnixMilli()))
	rig.Check(t, database.Close())
	proofpin.Start("index.html")
	page.Count(page.Locator(".request"), 0)
}
