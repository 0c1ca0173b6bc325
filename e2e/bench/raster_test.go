package bench

import (
	"fmt"
	"image"
	"math"
	"path/filepath"
	"slices"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/proofpin/proofpin/e2e/rig"
)

// Both are timed in the page, from the call to the bytes of a PNG, with their scripts already loaded.
const rasterContenders = `async () => {
	const { rasterize } = await import("/__proofpin/raster.js");
	const timed = (capture, finish) => async (clip) => {
		const start = performance.now();
		const result = await capture(clip);
		return [performance.now() - start + 0.001, finish(result)];
	};
	window.contenders = {
		proofpin: timed(rasterize, ({ png }) => new Uint8Array(png).toBase64()),
		snapdom: timed(async (clip) => {
			const options = { clip: { ...clip, x: clip.x + scrollX, y: clip.y + scrollY } };
			return (await snapdom.toCanvas(document.documentElement, options)).toDataURL();
		}, String),
	};
}`

// Scrolls the page, or the largest box in it that scrolls, and lets it come to rest.
const rasterScroll = `async (share) => {
	const room = (box) => (box === document.scrollingElement || /auto|scroll/.test(getComputedStyle(box).overflowY)) &&
		box.clientWidth > innerWidth / 2 ? box.scrollHeight - box.clientHeight : 0;
	const box = [...document.querySelectorAll("html, body, main, div")].reduce((a, b) => room(b) > room(a) ? b : a);
	box.scrollTo({ top: Math.round(room(box) * share), behavior: "instant" });
	await new Promise((next) => setTimeout(next, 400));
	for (const animation of document.getAnimations()) animation.pause();
	await new Promise((next) => requestAnimationFrame(() => requestAnimationFrame(next)));
}`

var rasterShots = []struct {
	scroll float64
	clip   playwright.Rect
}{
	{0, playwright.Rect{X: 300, Y: 120, Width: 600, Height: 400}},
	{0, playwright.Rect{X: 0, Y: 0, Width: 600, Height: 400}},
	{0.3, playwright.Rect{X: 100, Y: 20, Width: 600, Height: 400}},
	{0.6, playwright.Rect{X: 620, Y: 200, Width: 600, Height: 400}},
	{0.9, playwright.Rect{X: 340, Y: 300, Width: 600, Height: 400}},
}

// rasterScore holds one figure for each shot. The first shot of a page finds every cache empty.
type rasterScore struct{ ms, off []float64 }

func (s rasterScore) typical() float64 { return median(s.ms) }

// BenchmarkRaster draws regions of real pages with Proofpin and with snapdom's clip, in turns.
func BenchmarkRaster(b *testing.B) {
	pages := rig.RealPages(b)
	snapdom := filepath.Join(rig.NodeModules(b, "pages"), "@zumer", "snapdom", "dist", "snapdom.js")
	for _, density := range []float64{1, 2} {
		b.Run(fmt.Sprint("density", density), func(b *testing.B) {
			tab := rig.NewScreen(b, density, 1280, 900)
			rig.Check(b, tab.AddInitScript(playwright.Script{Content: new(rig.WatchPageScript())}))
			var typical, first, heldOut []float64
			for _, page := range pages {
				b.Run(page.Name, func(b *testing.B) {
					rig.Must(tab.Goto(page.URL))
					rig.Must(tab.AddScriptTag(playwright.PageAddScriptTagOptions{Path: &snapdom}))
					rig.Must(tab.Evaluate(rasterContenders))
					// Charts draw themselves for a while, and give no sign when they are done.
					rig.Must(tab.Evaluate(`() => new Promise((next) => setTimeout(next, 2000))`))
					ours, theirs := rasterRace(b, tab)
					typical, first = append(typical, theirs.typical()/ours.typical()), append(first, theirs.ms[0]/ours.ms[0])
					if page.HeldOut {
						heldOut = append(heldOut, theirs.typical()/ours.typical())
					}
				})
			}
			fmt.Printf("density %v, times faster by geometric mean: %.1f on %d pages, %.1f on the %d held out, %.1f for first captures\n",
				density, rasterMean(typical), len(typical), rasterMean(heldOut), len(heldOut), rasterMean(first))
			if rasterMean(typical) < 4 {
				b.Error("less than four times as fast as snapdom")
			}
		})
	}
}

func rasterRace(b *testing.B, tab playwright.Page) (ours, theirs rasterScore) {
	blank := 0.0
	for index, shot := range rasterShots {
		rig.Must(tab.Evaluate(rasterScroll, shot.scroll))
		want := rig.Screenshot(tab, shot.clip)
		clip := map[string]any{"x": shot.clip.X, "y": shot.clip.Y, "width": shot.clip.Width, "height": shot.clip.Height}
		capture := func(name string, score *rasterScore) image.Image {
			result := rig.Must(tab.Evaluate(`([name, clip]) => contenders[name](clip)`, []any{name, clip})).([]any)
			picture := rig.Base64Picture(result[1].(string))
			score.ms, score.off = append(score.ms, result[0].(float64)), append(score.off, rig.PercentOff(picture, want))
			return picture
		}
		rig.KeepPictures(b, fmt.Sprint(b.Name(), "-", index), want, capture("proofpin", &ours), capture("snapdom", &theirs))
		blank = max(blank, rig.PercentOff(rig.Blank(want.Bounds()), want))
	}
	fmt.Printf("%-52s median %4.0f ms against %4.0f, first %4.0f against %4.0f; worst region %.2f%% off against %.2f%% (blank %.0f%%)\n",
		b.Name(), ours.typical(), theirs.typical(), ours.ms[0], theirs.ms[0], slices.Max(ours.off), slices.Max(theirs.off), blank)
	b.ReportMetric(ours.typical()*1e6, "ns/op")
	if rig.Must(tab.Evaluate(`performance.getEntriesByType("resource").some(({ name }) => name.includes("/fallback-"))`)) == true {
		b.Error("the fallback ran")
	}
	if ours.typical() > theirs.typical() {
		b.Error("slower than snapdom")
	}
	for index, off := range ours.off {
		if off > 1 || off > theirs.off[index]+0.3 {
			b.Errorf("region %d is %.2f%% off, and snapdom's %.2f%%", index, off, theirs.off[index])
		}
	}
	return ours, theirs
}

func rasterMean(ratios []float64) float64 {
	sum := 0.0
	for _, ratio := range ratios {
		sum += math.Log(ratio)
	}
	return math.Exp(sum / float64(len(ratios)))
}
