package e2e

import (
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/proofpin/proofpin/e2e/rig"
	"github.com/proofpin/proofpin/views"
)

// Each visitor takes every journey, and audits each screen on the way. Spanish has the longest texts.
func TestAccessToEveryScreen(t *testing.T) {
	t.Parallel()
	for language, device := range map[views.Language]rig.Device{"ja": {}, "es": rig.Phone()} {
		t.Run(string(language), func(t *testing.T) {
			t.Parallel()
			device.Locale, device.ReducedMotion = new(string(language)), playwright.ReducedMotionReduce
			proofpin := rig.Serve(t, rig.Sample(t), "index.html")
			v := visitor{Review: proofpin.Open(device), t: t, language: language, touch: device.HasTouch != nil}
			v.listsShortcuts()
			v.capturesAndSends(proofpin)
			v.readsStepsAndDraws(proofpin)
			v.reviewsAProof(proofpin)
			v.decides(proofpin)
			v.rewinds()
			v.hostsAnAgent()
			v.sharesAndIsAsked(proofpin)
			v.playsAVideo(proofpin)
			v.leavesTheTask(proofpin)
		})
	}
}

func (v visitor) app(selector string) playwright.Locator {
	return v.FrameLocator("#preview").Locator(selector)
}

// pick points at an element, once a tool has been chosen.
func (v visitor) pick() {
	v.t.Helper()
	rig.Check(v.t, rig.Expect.Locator(v.Locator("#hint")).Not().ToHaveText(regexp.MustCompile("^$|"+v.language.Text("js.notReady"))))
	if v.touch {
		box := v.Box(v.app("h1"))
		rig.Must(v.app("h1").Evaluate("() => new Promise(requestAnimationFrame)", nil))
		rig.Check(v.t, v.Touchscreen().Tap(int(box.X+20), int(box.Y+10)))
		return
	}
	rig.Eventually(v.t, "a key moves the candidate", func() bool {
		v.Keys("ArrowDown")
		return rig.Must(v.app("[data-proofpin-label]").IsVisible())
	})
	v.Keys("Enter")
}

func (v visitor) listsShortcuts() {
	rig.Check(v.t, v.app("h1").WaitFor())
	v.audit("review")
	opener := v.Locator(".task-menu > summary")
	v.use(opener)
	v.audit("task menu")
	if v.touch {
		v.use(v.button("keys.title"))
	} else {
		v.Keys("?")
	}
	v.reads("keys.does.gather")
	v.audit("shortcuts")
	v.leave(v.button("viewer.close"), opener)
	if rig.Must(v.Locator(".task-menu[open]").Count()) > 0 {
		v.leave(opener, opener)
	}
}

func (v visitor) capturesAndSends(proofpin *rig.Proofpin) {
	if !v.touch {
		v.use(v.named("link", "preview.skip"))
		v.Focused(v.button("capture.element"))
	}
	v.use(v.button("capture.element"))
	v.pick()
	rig.Check(v.t, v.Locator("#draft img").WaitFor())
	v.write(v.named("textbox", "note.comment"), "Too large")
	v.audit("comment box")
	v.use(v.button("form.save"))
	v.Focused(v.button("capture.element"))

	proofpin.Client().Note("A mistake")
	v.tab("notes")
	v.reads("note.count", "Count", 2)
	v.audit("pending notes")
	remove := v.button("note.delete", "Number", 2)
	v.use(remove)
	if v.touch {
		v.reads("notice.final")
		v.audit("confirmation")
		v.leave(v.button("form.cancel"), remove)
		v.use(remove)
		v.use(v.button("form.delete"))
	}
	v.Count(v.Locator("#pending > li"), 1)
	v.use(v.button("composer.send"))
	v.reads("message.state.queued")
	proofpin.Run("wait")
	v.hears(v.language.Text("message.stateHelp.fetched"))
	proofpin.Run("reply", "1", "Is `32px` small enough?", "--status", "question")
	v.hears(strings.NewReplacer("{number}", "1", "{status}", v.language.Text("thread.status.question")).Replace(v.language.Text("js.replied")))
	answer := v.button("thread.answerNote", "Number", 1)
	v.use(answer)
	v.audit("thread")
	v.leave(v.button("form.cancel"), answer)
}

func (v visitor) readsStepsAndDraws(proofpin *rig.Proofpin) {
	v.tab("steps")
	v.reads("step.empty")
	v.audit("no steps")
	shot := stepFile(v.t, proofpin, "shot.png", rig.PNG(720, 1280))
	proofpin.Run("step", "Sign in", "--before", shot, "--after", shot, "--tap", "360,750", "--ui", dumpSample("uiautomator.xml"))
	picture := v.named("link", "step.picture.before", "Number", 1)
	rig.Check(v.t, picture.WaitFor())
	v.audit("steps")
	v.use(picture)
	v.use(v.button("viewer.pin"))
	v.use(v.Locator("#canvas"))
	v.write(v.Locator("#pin-draft textarea"), "Move this")
	v.audit("viewer with a new pin")
	v.use(v.button("form.save"))
	v.reads("pin.pending")
	v.audit("viewer")
	v.use(v.button("viewer.close"))
	v.Focused(picture)

	proofpin.Client().Submit("/files", nil, map[string][]byte{"file": rig.PNG(300, 200)})
	v.tab("notes")
	v.reads("frame.count", "Count", rig.Must(v.Locator("#pending-pictures > li").Count()))
	v.audit("pending pictures")
	v.use(v.button("composer.send"))
	v.Count(v.Locator("#composer .going a:visible"), 0)
}

func (v visitor) reviewsAProof(proofpin *rig.Proofpin) {
	page := filepath.Join(proofpin.Folder, "index.html")
	edited := strings.Replace(string(rig.Must(os.ReadFile(page))), "</head>", "<style>body * { color: #803 !important }</style></head>", 1)
	rig.Check(v.t, os.WriteFile(page, []byte(edited), 0o600))
	proofpin.Run("reply", "1", "Recoloured it.", "--status", "done")
	v.hears(v.language.Text("proof.label", "Number", 1))
	v.reads("proof.verdict.changed")
	v.audit("proof")
	opener := v.button("proof.review")
	v.use(opener)
	v.use(v.button("proof.mode.slider"))
	v.audit("comparison")
	v.leave(v.button("viewer.close"), opener)
	v.use(opener)
	v.use(v.Locator("#compare").GetByRole("button", playwright.LocatorGetByRoleOptions{Name: v.language.Text("proof.accept")}))
	v.reads("js.allReviewed")
	v.Focused(v.Locator(".note:has(.proof)"))
	v.use(v.button("notice.dismiss"))
}

func (v visitor) decides(proofpin *rig.Proofpin) {
	v.showApp()
	v.use(v.button("decision.tune"))
	v.pick()
	slider := v.Locator(".decision [type=range]").First()
	v.reach(slider)
	if !v.touch {
		v.Keys("ArrowRight")
	}
	v.audit("decision")
	v.use(v.button("decision.save"))
	v.reads("js.decisionSaved")
	v.audit("saved decision")
	v.use(v.button("notice.dismiss"))

	proofpin.Agent().Call("propose_decision", rig.Args{"title": "Badge", "html": badgeBundle, "controls": badgeControls})
	rig.Check(v.t, v.Locator("#bundle iframe").WaitFor())
	v.audit("proposal")
	v.use(v.button("decision.save"))
	v.reads("js.decisionSaved")
	v.tab("notes")
	v.use(v.Locator("#pending").GetByRole("link", playwright.LocatorGetByRoleOptions{Name: "Badge", Exact: new(true)}))
	rig.Check(v.t, v.WaitForURL(regexp.MustCompile("decision=")))
	v.tab("notes")
	rig.Check(v.t, v.app("h1").WaitFor())
}

func (v visitor) rewinds() {
	v.showApp()
	v.use(v.button("player.record"))
	rig.Check(v.t, rig.Expect.Locator(v.named("slider", "player.time")).Not().ToHaveAttribute("max", "0"))
	v.use(v.button("player.rewind"))
	v.Rewound()
	v.audit("rewind")
	v.use(v.button("player.live"))
	v.Focused(v.button("player.rewind"))
	v.use(v.button("player.record"))
}

func (v visitor) hostsAnAgent() {
	v.tab("notes")
	v.use(v.Locator(".session-menu > summary"))
	v.write(v.named("textbox", "session.command"), rig.ScriptedAgent())
	v.audit("sessions")
	v.use(v.button("session.start"))
	message := v.named("textbox", "composer.message")
	v.Focused(message)
	v.write(message, "edit it")
	v.use(v.button("composer.send"))
	v.hears(v.language.Text("session.asks", "Name", "agent.js"))
	v.audit("hosted agent")
	v.use(v.Button("Allow once"))
	v.hears(v.language.Text("message.stateHelp.finished"))
	v.write(message, "crash")
	v.use(v.button("composer.send"))
	v.reads("session.next.crashed")
	v.audit("fault")
}

func (v visitor) sharesAndIsAsked(proofpin *rig.Proofpin) {
	v.tab("people")
	v.use(v.button("people.inviteEditor"))
	v.reads("people.link.editor")
	v.audit("share")
	v.showApp()

	asking := rig.Start(v.t, proofpin.Command("point", "Which heading do you mean?"))
	v.Sees("Which heading do you mean?")
	v.audit("request to point")
	rig.Eventually(v.t, "the link is printed", func() bool { return pointLink.MatchString(asking.Stderr.String()) })
	rig.Must(v.Goto(pointLink.FindString(asking.Stderr.String())))
	rig.Check(v.t, v.app("h1").WaitFor())
	v.use(v.button("request.point"))
	v.pick()
	rig.Check(v.t, v.Locator("#draft img").WaitFor())
	v.audit("bare picker")
	v.use(v.button("request.answer"))
	v.reads("request.done")
	v.audit("answered")
}

func (v visitor) playsAVideo(proofpin *rig.Proofpin) {
	rig.Video(v.t, proofpin.Folder, "demo.webm", "-c:v", "libvpx")
	rig.Must(v.Goto(strings.TrimSpace(proofpin.Run("demo.webm", "--no-open"))))
	v.Player()
	v.use(v.button("player.forward"))
	rig.Check(v.t, rig.Expect.Locator(v.named("slider", "player.time")).Not().ToHaveValue("0"))
	v.audit("player")
}

func (v visitor) leavesTheTask(proofpin *rig.Proofpin) {
	invitation := strings.TrimSpace(proofpin.Run("invite", "--role", "viewer"))
	v.use(v.named("link", "tasks.all"))
	v.use(v.button("language.title"))
	v.reads("language.byModel")
	v.audit("tasks")
	v.leave(v.button("language.title"), v.button("language.title"))
	v.write(v.named("textbox", "tasks.titleField"), "Checkout polish")
	v.use(v.button("tasks.create"))
	v.reads("source.emptyHelp")
	v.audit("no source")
	v.write(v.named("textbox", "source.target"), "checkout.html")
	v.use(v.button("source.add"))
	rig.Check(v.t, v.app("h1").WaitFor())
	rig.Must(v.Goto(rig.Must(v.Locator("#preview").GetAttribute("data-origin")) + "/missing.html"))
	v.reads("preview.failed")
	v.audit("a preview's explanation")

	proofpin.Run("export", "review.html", "--task", strings.TrimPrefix(rig.Must(url.Parse(proofpin.Link)).Query().Get("to"), "tasks/"))
	rig.Must(v.Goto("file://" + filepath.Join(proofpin.Folder, "review.html")))
	// An export is a document and not the chrome, so it is held to WCAG's size of targets.
	reader := v
	reader.touch = false
	reader.audit("export")

	rig.Check(v.t, v.Context().ClearCookies())
	rig.Must(v.Goto(proofpin.Origin))
	v.reads("error.signed_out")
	v.audit("signed out")
	rig.Must(v.Goto(invitation))
	v.write(v.named("textbox", "people.name"), "Guest")
	v.audit("join")
	v.use(v.button("people.join"))
	v.Player()
	proofpin.Server.Kill()
	v.hears(v.language.Text("js.offline"))
	v.audit("a viewer's review, offline")
}
