package e2e

import (
	"testing"

	"github.com/proofpin/proofpin/e2e/rig"
)

func TestSessionFromTheReviewPage(t *testing.T) {
	t.Parallel()
	proofpin := rig.Serve(t, rig.Sample(t), "index.html")
	proofpin.Client().Note("Too big")
	page := proofpin.Open(rig.Device{})
	openPicker := func() { rig.Check(t, page.Locator(".session-menu > summary").Click()) }
	rig.Check(t, page.App("h1").WaitFor())
	rig.Must(page.Frame().Evaluate("window.untouched = true"))
	rig.Check(t, page.Field("Message").Fill("edit it"))

	openPicker()
	rig.Check(t, page.Field("Agent command").Fill(rig.ScriptedAgent()))
	page.Keys("Enter")
	page.Sees("To: agent.js")
	page.Focused(page.Field("Message"))
	page.Holds(page.Field("Message"), "edit it")
	page.Count(page.Pending(), 1)
	if rig.Must(page.Frame().Evaluate("window.untouched")) != true {
		t.Fatal("switching session reloaded the preview")
	}

	page.Press("Send")
	page.Sees("<b>raw</b>")
	page.Count(page.Locator(".transcript strong"), 1)
	page.Count(page.Locator(".transcript :is(img, b)"), 0)
	page.Sees("Thinking")
	page.Sees("Make it smaller")
	page.Sees("+  font-size: 32px;")
	if prompt := proofpin.AgentCalls("session/prompt")[0].Params.Prompt; len(prompt) != 2 || prompt[1].Type != "image" {
		t.Fatalf("the agent got %v", prompt)
	}
	openPicker()
	page.Press("Plan")
	rig.Check(t, rig.Expect.Locator(page.Locator(".session-menu .mode")).ToHaveText("Plan"))
	page.Refresh()
	page.Press("Allow once")
	page.Sees("In plan mode the edit got: once.")

	page.Send("wait")
	page.Sees("Waiting to be stopped.")
	page.Send("queued")
	page.Press("Withdraw")
	page.Sees("Withdrawn")
	page.Press("Stop")
	page.Sees("Send again")
	page.Send("flood 200 mixed")
	page.Sees("The flood is over.")

	openPicker()
	rig.Check(t, page.Role("link", "Inbox").Click())
	page.Sees("To: Inbox")
	page.Send("For the terminal")
	rig.Contains(t, proofpin.Run("wait"), "For the terminal")

	other := rig.Visit(t, rig.Must(page.Context().NewPage()), proofpin.Link)
	other.Sees("To: agent.js")
	openPicker()
	page.Press("Delete agent.js")
	page.Press("Delete session")
	other.Sees("For the terminal")
	other.Sees("To: Inbox")
}
