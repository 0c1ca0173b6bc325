package e2e

import (
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/proofpin/proofpin/e2e/rig"
)

// awaitTape waits until Record holds that many milliseconds more than it does now.
func awaitTape(review rig.Review, more int) {
	from := rig.Must(strconv.Atoi(rig.Must(review.Slider().GetAttribute("max"))))
	rig.Must(review.WaitForFunction(`least => document.querySelector("#player input").max >= least`, from+more))
}

// stepBackTo steps a rewound preview back until something shows.
func stepBackTo(t *testing.T, player rig.Player, selector string) {
	t.Helper()
	rig.Eventually(t, selector+" shows again", func() bool {
		if rig.Must(player.Replayed(selector).IsVisible()) {
			return true
		}
		before := rig.Must(player.Slider().InputValue())
		player.Press("Step back")
		rig.Check(t, rig.Expect.Locator(player.Slider()).Not().ToHaveValue(before))
		return false
	})
}

func TestRewindPicksAToastTenSecondsAfterItWent(t *testing.T) {
	t.Parallel()
	proofpin := rig.Serve(t, rig.Desk(t), "index.html")
	page := rig.NewPage(t, rig.Device{})
	var recorderLoaded atomic.Bool
	page.OnRequest(func(request playwright.Request) {
		recorderLoaded.CompareAndSwap(false, strings.Contains(request.URL(), "rewind"))
	})
	review := rig.Visit(t, page, proofpin.Link)
	review.Note("h1", "A note while Record is off")
	if recorderLoaded.Load() {
		t.Error("the recorder was loaded while Record was off")
	}

	review.Press("Record")
	rig.Check(t, review.Slider().WaitFor())
	awaitTape(review, 1)
	rig.Must(review.Evaluate(`() => { window.heard = ""; addEventListener("message", ({data}) => { heard += data.body.json ?? "" }) }`))
	rig.Check(t, review.App("#reply").Fill("typed-secret"))
	rig.Check(t, review.App(".more").Click())
	rig.Check(t, review.App(".archive").WaitFor())
	awaitTape(review, 200)
	review.Keys("Escape")
	rig.Check(t, review.App(".save").Click())
	review.Count(review.App(".toast"), 1)
	review.Count(review.App(".toast"), 0)
	rig.Check(t, review.App("a").Click())
	rig.Check(t, rig.Expect.Locator(review.App("h1")).ToHaveText("Nothing is waiting"))
	awaitTape(review, 10_000)
	rig.Lacks(t, rig.Must(review.Evaluate("heard")).(string), "typed-secret")

	review.Press("Rewind")
	player := review.Rewound()
	rig.Check(t, rig.Expect.Locator(player.Replayed("h1")).ToHaveText("Nothing is waiting"))
	stepBackTo(t, player, ".toast")
	player.Holds(player.Replayed("#reply"), "************")
	player.Holds(player.Replayed("[name=csrf]"), "*************")
	rig.Must(player.Inside().WaitForFunction(`() => { const page = frames[0].document;
		return page.querySelector("img").naturalWidth && [...page.fonts].some((font) => font.status === "loaded") }`, nil))
	player.PointAt(".toast")
	player.Chip(`[data-testid="toast"] · status · “Ticket saved”`)

	toast := *rig.Must(player.Replayed(".toast").BoundingBox())
	stage := rig.Must(review.Locator(player.Stage).BoundingBox())
	still := draftPicture(review)
	if tick := still.RGBAAt(int(toast.X-stage.X+28), int(toast.Y-stage.Y+toast.Height/2)); tick.G < 150 || tick.R > 80 {
		t.Errorf("where the toast's green image should be, the still has %v", tick)
	}
	rig.Check(t, rig.Expect.Locator(review.Locator("#draft [data-picture] p")).ToBeEmpty())
	if count := storedMedia(t, proofpin); count != 0 {
		t.Errorf("%d clips are stored before a note is saved", count)
	}
	rig.Must(review.ExpectResponse("**/clips/*", func() error {
		review.Save("This goes too soon")
		return nil
	}))

	stepBackTo(t, player, ".archive")
	player.PointAt(".archive")
	player.Chip("button · “Archive”")
	review.Keys("Escape")
	review.Press("Back to live")
	review.Count(review.Locator(player.Stage), 0)
	rig.Check(t, rig.Expect.Locator(review.App("h1")).ToHaveText("Nothing is waiting"))

	// Another browser, which recorded nothing, returns to the moment.
	other := proofpin.Open(rig.Device{})
	rig.Check(t, other.Pending().Last().Locator("[data-jump]").Click())
	rig.Check(t, other.Rewound().Replayed(".toast").WaitFor())
	other.Send("")
	message := proofpin.Run("wait")
	rig.Contains(t, message, "rewound", "/index.html", "edit input#reply", "click button.more “More”", "click button.save “Save ticket”", `selector: [data-testid="toast"]`)
	rig.Lacks(t, message, "typed-secret", "hidden-secret", "queue.html", rig.Must(review.Locator("#preview").GetAttribute("data-origin")))
}

func TestRewindForgetsWhatIsOlderThanAMinuteOrTooLarge(t *testing.T) {
	t.Parallel()
	// The page and the chrome share the browser's clock, which is moved on here as the page keeps changing.
	page := rig.NewPage(t, rig.Device{})
	rig.Check(t, page.AddInitScript(playwright.Script{Content: new("{ const now = Date.now; window.ahead = 0; Date.now = () => now() + ahead }")}))
	review := rig.Visit(t, page, rig.Serve(t, rig.Desk(t), "index.html").Link)
	review.Press("Record")
	rig.Check(t, review.Slider().WaitFor())
	awaitTape(review, 1)
	rig.Must(review.Evaluate(`() => addEventListener("message", ({data}) => { if (data.body.fresh) window.snapshot = data.body.json })`))
	const later = "() => { ahead += 45_000 }"
	for _, title := range []string{"first", "second", "third", "fourth", "fifth"} {
		rig.Must(review.Evaluate(later))
		rig.Must(review.Frame().Evaluate(later))
		rig.Must(review.App("h1").Evaluate("(h1, title) => { h1.textContent = title }", title+" title"))
		rig.Must(review.WaitForFunction("title => window.snapshot?.includes(title)", title+" title"))
	}
	// Dragging the live slider rewinds.
	slider := review.Box(review.Slider())
	rig.Check(t, review.Mouse().Move(slider.X+slider.Width-8, slider.Y+slider.Height/2))
	rig.Check(t, review.Mouse().Down())
	rig.Check(t, review.Mouse().Move(slider.X, slider.Y+slider.Height/2, playwright.MouseMoveOptions{Steps: new(8)}))
	rig.Check(t, review.Mouse().Up())
	player := review.Rewound()
	player.Holds(player.Slider(), "0")
	rig.Check(t, rig.Expect.Locator(player.Slider()).ToHaveAttribute("max", "60000"))
	rig.Check(t, rig.Expect.Locator(player.Replayed("h1")).ToHaveText("third title"))

	review.Press("Back to live")
	rig.Must(review.App("h1").Evaluate(`(h1) => { h1.dataset.bulk = "x".repeat(33 << 20) }`, nil))
	review.Sees("too large to keep in 32 MiB")
	rig.Check(t, rig.Expect.Locator(review.Button("Record")).ToHaveAttribute("aria-pressed", "false"))
}
