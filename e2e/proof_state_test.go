package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/proofpin/proofpin/e2e/rig"
)

// reviewPage opens a folder with one page, and returns that page's path.
func reviewPage(t *testing.T, body string) (rig.Review, *rig.Agent, string) {
	path := filepath.Join(t.TempDir(), "index.html")
	rig.Check(t, os.WriteFile(path, []byte("<!doctype html><meta charset=utf-8><body style=margin:40px>"+body), 0o644))
	proofpin := rig.Serve(t, filepath.Dir(path), "index.html")
	return proofpin.Open(rig.Device{}), proofpin.Agent(), path
}

func noteAtEdge(t *testing.T, page rig.Review, selector, comment string) {
	t.Helper()
	page.Press("Element")
	page.AwaitPicker()
	box := page.Box(page.App(selector))
	rig.Check(t, page.Mouse().Click(box.X+4, box.Y+box.Height/2))
	page.Save(comment)
}

func TestATwinInAnotherTabIsNotTakenForTheTarget(t *testing.T) {
	t.Parallel()
	page, agent, path := reviewPage(t, `<a id=billing href=# onclick="show('Your card ends in four', 'Save');return false">Billing</a><main></main>
		<script>function show(text, label) { document.querySelector("main").innerHTML = "<p>" + text + "</p><button>" + label + "</button>" }
		show("Your name is public", "Save")</script>`)
	rig.Check(t, page.App("#billing").Click())
	rehearsedNote(t, page, "button", "Say Pay")
	page.Send("")
	agent.Call("wait_for_feedback", nil)
	rewrite(t, path, "'Save'", "'Pay'")
	rig.Check(t, rig.Expect.Locator(page.App("p")).ToHaveText("Your name is public"))
	rig.Contains(t, replyDone(agent, 1).Text, "Verdict: Not checked")
	rig.Check(t, page.App("#billing").Click())
	showsProof(t, page, 1, "Changed", "Save → Pay")
}

func TestWhatAHoverMadeOrThePersonDismissedIsNotGone(t *testing.T) {
	t.Parallel()
	page, agent, _ := reviewPage(t, `<p id=banner>We use cookies</p><button onclick="localStorage.seen = 1; banner.remove()">Fine</button>
		<nav style=padding:20px onmouseenter="this.insertAdjacentHTML('beforeend', '<p id=item>Sign out</p>')" onmouseleave="item.remove()">Account</nav>
		<script>if (localStorage.seen) banner.remove()</script>`)
	rig.Check(t, page.App("nav").Hover())
	rehearsing(t, page, func() {
		box := page.Box(page.App("#item"))
		page.Keys("Alt+e")
		page.AwaitPicker()
		rig.Check(t, page.Mouse().Click(box.X+4, box.Y+4))
		page.Save("Make it red")
	})
	page.Note("#banner", "Make it green")
	page.Send("")
	agent.Call("wait_for_feedback", nil)
	rig.Check(t, page.App("[onclick]").Click())
	rig.Lacks(t, replyDone(agent, 1).Text, "Verdict: Gone")
	rig.Contains(t, replyDone(agent, 2).Text, "Verdict: Not checked")
}

func TestScrollingAndTypingInsideATargetHideNoEdit(t *testing.T) {
	t.Parallel()
	page, agent, path := reviewPage(t, `<section style=padding:20px><input value=1>
		<div style="height:60px;overflow:auto"><p>One<p>Two<p>Three<p>Four<p>Five</div></section>`)
	rig.Check(t, page.App("input").Fill("7"))
	rig.Must(page.App("section div").Evaluate("(list) => { list.scrollTop = 50 }", nil))
	noteAtEdge(t, page, "section", "Start at ten")
	page.Send("")
	agent.Call("wait_for_feedback", nil)
	rig.Contains(t, replyDone(agent, 1).Text, "Verdict: Unchanged")
	rewrite(t, path, "value=1", "value=10")
	rig.Contains(t, replyDone(agent, 1).Text, "Verdict: Changed", `"1" → "10"`)
}

func TestACheckWaitsForSlowData(t *testing.T) {
	t.Parallel()
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		if r.URL.Path == "/total" {
			time.Sleep(900 * time.Millisecond)
			fmt.Fprint(w, "Total of the orders")
			return
		}
		// The person's page asks too late for the request to count as part of loading.
		fmt.Fprint(w, `<!doctype html><body style=margin:40px><p>Loading</p><script>
			const load = async () => { document.querySelector("p").textContent = await (await fetch("/total")).text() };
			setTimeout(load, window.name ? 0 : 4100)</script>`)
	}))
	t.Cleanup(app.Close)
	proofpin := rig.Serve(t, t.TempDir(), app.URL)
	page, agent := proofpin.Open(rig.Device{}), proofpin.Agent()
	rig.Check(t, rig.Expect.Locator(page.App("p")).ToHaveText("Total of the orders"))
	page.Note("p", "Make it bold")
	page.Send("")
	agent.Call("wait_for_feedback", nil)
	rig.Contains(t, replyDone(agent, 1).Text, "Verdict: Unchanged")
}
