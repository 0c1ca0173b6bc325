package e2e

import (
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/proofpin/proofpin/e2e/rig"
)

// sendDecision saves the open decision, and returns the message that the agent gets.
func sendDecision(t *testing.T, page rig.Review, agent *rig.Agent) string {
	t.Helper()
	rehearsing(t, page, func() { page.Press("Save decision") })
	rig.Check(t, page.Locator("[data-tab=notes]").Click())
	page.Send("")
	rig.Check(t, rig.Expect.Locator(page.Locator("#notices")).Not().ToContainText("Decision saved", playwright.LocatorAssertionsToContainTextOptions{Timeout: new(2000.0)}))
	return agent.Call("wait_for_feedback", nil).Text
}

func TestASavedDecisionIsCheckedWithoutItsOverrides(t *testing.T) {
	t.Parallel()
	proofpin, page := reviewSample(t)
	agent := proofpin.Agent()
	agent.Call("propose_decision", rig.Args{"title": "Heading", "route": "/index.html", "selector": "h1", "controls": []rig.Args{
		{"id": "size", "label": "Heading size", "type": "number", "value": 42, "min": 20, "max": 60, "step": 2, "unit": "px", "property": "font-size"},
		{"id": "ink", "label": "Ink", "type": "color", "value": "#1D2420", "property": "color"},
	}})
	page.Press("Show")
	slide(t, page, "Heading size", "32")
	rig.Check(t, page.Field("Ink").Fill("#aa0000"))
	page.Styled(page.App("h1"), "color", "rgb(170, 0, 0)")
	rig.Contains(t, sendDecision(t, page, agent), "42px → 32px")
	rig.Contains(t, replyDone(agent, 1).Text, "Verdict: Unchanged", "NOT as agreed: font-size is 42px instead of 32px")
	rewrite(t, filepath.Join(proofpin.Folder, "index.html"), "<h1", `<h1 style="font-size: 2rem; color: #b00"`)
	rig.Contains(t, replyDone(agent, 1).Text, "Verdict: Changed", "\nas agreed: font-size: 32px", "NOT as agreed: color is #bb0000")
	showsProof(t, page, 1, "32px as agreed", "but #aa0000 was agreed")
	rewrite(t, filepath.Join(proofpin.Folder, "index.html"), "#b00", "oklch(from #a00 l c h)")
	inAnotherSpace := replyDone(agent, 1).Text
	rig.Contains(t, inAnotherSpace, "\nas agreed: color: #aa0000")
	rig.Lacks(t, inAnotherSpace, "NOT as agreed")
}

func TestWhatFollowsATunedValueIsNotHeldAgainstTheAgent(t *testing.T) {
	t.Parallel()
	proofpin, page := reviewSample(t)
	agent, styles := proofpin.Agent(), filepath.Join(proofpin.Folder, "style.css")
	page.Tune("h1")
	slide(t, page, "Font size", "32")
	choose(t, page, "Align", "end")
	page.Styled(page.App("h1"), "text-align", "end")
	rig.Lacks(t, sendDecision(t, page, agent), "keep:")

	// The letter spacing is in em, and another note could have asked for the colour.
	rewrite(t, styles, "font-size: clamp(28px, 6vw, 42px);", "font-size: 2rem; text-align: right; color: #a00;")
	told := replyDone(agent, 1).Text
	rig.Contains(t, told, "Verdict: Changed", "\nas agreed: font-size: 32px", "\nas agreed: text-align: end", "letter-spacing -0.84px → -0.64px")
	rig.Lacks(t, told, "NOT as agreed", "style: font-size")

	rig.Check(t, proofOf(page, 1).GetByRole("button", playwright.LocatorGetByRoleOptions{Name: "Accept"}).Click())
	page.Note(".lead", "Fix the typo")
	page.Send("")
	rewrite(t, styles, "font-size: 2rem; text-align: right; color: #a00;", "font-size: clamp(28px, 6vw, 42px);")
	replyDone(agent, 2)
	showsProof(t, page, 1, "old look", "but 32px was agreed")
}

func TestADecisionIsCheckedAgainstThePageThatItWasSavedOn(t *testing.T) {
	t.Parallel()
	proofpin, page := reviewSample(t)
	agent, source := proofpin.Agent(), filepath.Join(proofpin.Folder, "index.html")
	page.Tune("h1")
	slide(t, page, "Font size", "32")
	page.Press("Phone")
	page.Styled(page.App("h1"), "font-size", "32px")
	sendDecision(t, page, agent)
	rig.Contains(t, replyDone(agent, 1).Text, "Verdict: Unchanged", "NOT as agreed: font-size is 28px instead of 32px")
	rewrite(t, source, "<h1>Plants that arrive alive</h1>", "")
	rig.Contains(t, replyDone(agent, 1).Text, "Verdict: Gone")
}

func TestAnAgreedValueMayBeWrittenForOneSideOrAsARatio(t *testing.T) {
	t.Parallel()
	proofpin, page := reviewSample(t)
	agent, person := proofpin.Agent(), proofpin.Client()
	page.Tune("header")
	// Without JavaScript nothing is read from the page at Save.
	draft := person.Draft()
	form := url.Values{"revision": {strconv.Itoa(draft.Revision)}, "key": {"form"}}
	for control, value := range map[string]string{"border-color": "#aa0000", "line-height": "21"} {
		form.Add("control", control)
		form.Set("value."+control, value)
	}
	person.Accept("/decisions/"+draft.ID+"/save", form, nil)
	rig.Check(t, page.Locator("[data-tab=notes]").Click())
	page.Count(page.Pending(), 1)
	page.Send("")
	agent.Call("wait_for_feedback", nil)
	rig.Contains(t, replyDone(agent, 1).Text, "Verdict: Unchanged", "border-color is #e3e0d8 instead of #aa0000")
	rewrite(t, filepath.Join(proofpin.Folder, "style.css"), "border-bottom: 1px solid var(--line);", "border-bottom: 1px solid #a00; line-height: 1.313;")
	told := replyDone(agent, 1).Text
	rig.Contains(t, told, "Verdict: Changed", "\nas agreed: border-color: #aa0000", "\nas agreed: line-height: 21px")
	rig.Lacks(t, told, "NOT as agreed")
}

func TestAProposalIsCheckedOnEveryMatchAndYieldsToALaterComment(t *testing.T) {
	t.Parallel()
	proofpin, page := reviewSample(t)
	agent, styles := proofpin.Agent(), filepath.Join(proofpin.Folder, "style.css")
	agent.Call("propose_decision", rig.Args{"title": "Buttons", "route": "/index.html", "selector": ".choose", "controls": []rig.Args{
		{"id": "pad", "label": "Padding", "type": "number", "value": 10, "min": 0, "max": 40, "unit": "px", "property": "padding-block"},
	}})
	page.Press("Show")
	slide(t, page, "Padding", "14")
	page.Styled(page.App(".popular .choose"), "padding-top", "14px")
	rig.Contains(t, sendDecision(t, page, agent), "tuned on every match of: .choose\n")
	rewrite(t, styles, "padding: 10px 16px", "padding: 14px 16px")
	rig.Contains(t, replyDone(agent, 1).Text, "The page lacks 1 of the agreed values", "padding-block is 3px instead of 14px")

	reopen(t, page, 1, "Make the middle one 20px")
	page.Send("")
	rig.Contains(t, agent.Call("wait_for_feedback", nil).Text, "follow the comment")
	rewrite(t, styles, "padding: 3px 16px", "padding: 20px 16px")
	told := replyDone(agent, 1).Text
	rig.Contains(t, told, "Verdict: Changed", "follow the comment", "padding-block: 20px (saved: 14px)")
	rig.Lacks(t, told, "NOT as agreed", "The page lacks")
}

func TestAnOpenDecisionIsNoPartOfANoteOrItsCheck(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	rig.Check(t, os.WriteFile(filepath.Join(folder, "index.html"), []byte(statefulPage), 0o644))
	rig.Check(t, os.WriteFile(filepath.Join(folder, "style.css"), []byte("#warning { color: black }"), 0o644))
	proofpin := rig.Serve(t, folder, "index.html")
	page, agent := proofpin.Open(rig.Device{}), proofpin.Agent()
	rig.Check(t, page.App("#open").Click())
	page.Tune("#warning")
	slide(t, page, "Font size", "24")
	page.Styled(page.App("#warning"), "font-size", "24px")
	rig.Check(t, page.Locator("[data-tab=notes]").Click())
	rehearsedNote(t, page, "#warning", "Make it red")
	page.Send("")
	rig.Contains(t, agent.Call("wait_for_feedback", nil).Text, "font-size: 16px")
	agent.Begin("reply", rig.Args{"note": 1, "text": "Edited", "status": "done"})
	showsProof(t, page, 1, "only in some state")
	page.Refresh()
	rig.Check(t, page.App("#open").Click())
	showsProof(t, page, 1, "Unchanged")
	page.Styled(page.App("#warning"), "font-size", "24px")
}
