package rig

import (
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/mxschmitt/playwright-go"
)

// Rrweb returns the script that npm publishes for a major version of rrweb, 1 or 2.
func Rrweb(t testing.TB, major int) string {
	t.Helper()
	file := map[int]string{1: "rrweb-1/dist/rrweb.min.js", 2: "rrweb-2/dist/rrweb.umd.min.cjs"}[major]
	return string(Must(os.ReadFile(filepath.Join(NodeModules(t, "desk"), file))))
}

// Record starts rrweb in a page. The function that it returns gives the events so far, as a JSON array.
func Record(t testing.TB, page playwright.Page, major int) (events func() string) {
	t.Helper()
	Must(page.AddScriptTag(playwright.PageAddScriptTagOptions{Content: new(Rrweb(t, major))}))
	Must(page.Evaluate("() => { window.recorded = []; rrweb.record({emit: (event) => recorded.push(event)}) }"))
	return func() string { return Must(page.Evaluate("JSON.stringify(recorded)")).(string) }
}

// Desk copies a small help desk, with a toast, a menu, a font and an image, to a folder.
func Desk(t testing.TB) string {
	t.Helper()
	folder := t.TempDir()
	Check(t, os.CopyFS(folder, os.DirFS(Repo("e2e", "apps", "desk"))))
	font := filepath.Join(NodeModules(t, "desk"), "@fontsource/lobster/files/lobster-latin-400-normal.woff2")
	Check(t, os.WriteFile(filepath.Join(folder, "lobster.woff2"), Must(os.ReadFile(font)), 0o644))
	return folder
}

// Play runs Proofpin on a file with that name and content.
func Play(t testing.TB, name, content string) *Proofpin {
	t.Helper()
	folder := t.TempDir()
	Check(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o644))
	return Serve(t, folder, name)
}

// Video has ffmpeg write a 640 by 360 video into folder: a second each of red, green and blue.
func Video(t testing.TB, folder, name string, options ...string) {
	t.Helper()
	colours := "color=0xff0000:640x360:25:1[r];color=0x00ff00:640x360:25:1[g];color=0x0000ff:640x360:25:1[b];[r][g][b]concat=3"
	run(t, folder, Program(t, "ffmpeg", "ffmpeg"), append(append([]string{"-filter_complex", colours, "-pix_fmt", "yuv420p"}, options...), name)...)
}

// Player is the review screen while it plays something.
type Player struct {
	Review
	// Stage selects the frame of the player's page.
	Stage string
}

// Player waits until a recording or a video is ready to play.
func (r Review) Player() Player { return r.playerIn("#preview") }

// Rewound waits until the preview has been rewound.
func (r Review) Rewound() Player { return r.playerIn("#rewound") }

func (r Review) playerIn(stage string) Player {
	r.t.Helper()
	Check(r.t, r.Locator(stage+"[data-fitted]").WaitFor())
	return Player{Review: r, Stage: stage}
}

// Slider finds the player's slider, whose value is in milliseconds.
func (r Review) Slider() playwright.Locator { return r.Role("slider", "Time") }

// Seek moves the slider, and waits until the page has followed.
func (p Player) Seek(milliseconds int) {
	p.t.Helper()
	const seeks = "performance.getEntriesByName('proofpin:seek').length"
	before := Must(p.Inside().Evaluate(seeks))
	Check(p.t, p.Slider().Fill(strconv.Itoa(milliseconds)))
	Must(p.Inside().WaitForFunction("before => "+seeks+" > before", before))
}

// Inside returns the player's own page, to run scripts in.
func (p Player) Inside() playwright.Frame {
	return Must(Must(p.EvaluateHandle("stage => document.querySelector(stage)", p.Stage)).AsElement().ContentFrame())
}

// Replayed finds something in the rebuilt page.
func (p Player) Replayed(selector string) playwright.Locator {
	return p.FrameLocator(p.Stage).FrameLocator("iframe").Locator(selector)
}

// OnScreen returns where a point of what is played is in the tab, at whatever scale it is shown.
func (p Player) OnScreen(x, y float64) (float64, float64) {
	box := Must(p.Locator(p.Stage).BoundingBox())
	scale := box.Width / float64(Must(p.Locator(p.Stage).Evaluate("frame => frame.offsetWidth", nil)).(int))
	return box.X + x*scale, box.Y + y*scale
}

// Point clicks a point of the paused frame, and waits for the draft and its picture.
func (p Player) Point(x, y float64) {
	p.t.Helper()
	Check(p.t, p.Mouse().Click(p.OnScreen(x, y)))
	p.AwaitDraft()
}

// PointAt clicks the middle of something in the rebuilt page.
func (p Player) PointAt(selector string) {
	p.t.Helper()
	middle := func(axis, side string) float64 {
		script := "element => { const box = element.getBoundingClientRect(); return Math.round(box." + axis + " + box." + side + " / 2) }"
		return float64(Must(p.Replayed(selector).Evaluate(script, nil)).(int))
	}
	p.Point(middle("x", "width"), middle("y", "height"))
}

// Drag drags a box on the paused frame, and waits for the draft and its picture.
func (p Player) Drag(fromX, fromY, toX, toY float64) {
	p.t.Helper()
	Check(p.t, p.Mouse().Move(p.OnScreen(fromX, fromY)))
	Check(p.t, p.Mouse().Down())
	x, y := p.OnScreen(toX, toY)
	Check(p.t, p.Mouse().Move(x, y, playwright.MouseMoveOptions{Steps: new(3)}))
	Check(p.t, p.Mouse().Up())
	p.AwaitDraft()
}

// AwaitDraft waits for the comment box and its picture.
func (p Player) AwaitDraft() {
	p.t.Helper()
	p.Focused(p.Field("Comment"))
	Check(p.t, Expect.Locator(p.Locator("#draft img")).ToBeVisible())
}

// Chip waits until the draft says what was picked.
func (p Player) Chip(text string) {
	p.t.Helper()
	Check(p.t, Expect.Locator(p.Locator("#draft [data-target]")).ToContainText(text))
}
