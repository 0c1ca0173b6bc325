package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/proofpin/proofpin/e2e/rig"
)

// reviewLongTable opens a page of 30,000 elements in the built binary.
func reviewLongTable(b *testing.B) rig.Review {
	var page strings.Builder
	page.WriteString("<!doctype html><title>Orders</title><style>td{padding:4px 24px}tr:hover{background:#eee}</style><table>")
	for row := range 3750 {
		fmt.Fprintf(&page, `<tr><td>%[1]d<td><a href="/orders/%[1]d">Order %[1]d</a><td>Paid<td>$%d<td><button>Edit</button>`, row, row%97)
	}
	folder := b.TempDir()
	rig.Check(b, os.WriteFile(filepath.Join(folder, "index.html"), []byte(page.String()), 0o644))
	review := rig.Serve(b, folder, "index.html").Open(rig.Device{})
	rig.Check(b, review.App("tr:nth-child(3750)").WaitFor())
	return review
}

// pickerFrames moves the pointer to another row in each frame, and returns the median time between frames.
const pickerFrames = `async () => {
	const gaps = [];
	for (let frame = 0, last = await new Promise(requestAnimationFrame); frame < 120; frame++) {
		const at = {clientX: 20 + (frame * 37) % 500, clientY: 20 + (frame * 53) % 600};
		document.body.dispatchEvent(new PointerEvent("pointermove", {...at, isPrimary: true, view: window, bubbles: true}));
		const now = await new Promise(requestAnimationFrame);
		gaps.push(now - last);
		last = now;
	}
	return gaps.sort((a, b) => a - b)[60] + 1e-6;
}`

// BenchmarkPicker measures the frame rate while pointing, beside that of the page alone, and a whole capture.
func BenchmarkPicker(b *testing.B) {
	review := reviewLongTable(b)
	number := func(script string) float64 { return rig.Must(review.Frame().Evaluate(script)).(float64) }
	// The main thread's own clock is not slowed by other programs, as the frame rate is.
	meter := rig.Must(review.Context().NewCDPSession(review.Page))
	rig.Must(meter.Send("Performance.enable", map[string]any{"timeDomain": "threadTicks"}))
	worked := func() (milliseconds float64) {
		for _, entry := range rig.Must(meter.Send("Performance.getMetrics", nil)).(map[string]any)["metrics"].([]any) {
			if metric := entry.(map[string]any); metric["name"] == "TaskDuration" {
				milliseconds = 1000 * metric["value"].(float64)
			}
		}
		return milliseconds
	}
	frames := func(name string) float64 {
		before := worked()
		fps := 1000 / number(pickerFrames)
		b.Logf("%-8s %3.0f frames a second, %4.1f ms of work in each", name, fps, (worked()-before)/120)
		return fps
	}
	alone := frames("No mode")
	for _, mode := range []string{"Text", "Element"} {
		review.Press(mode)
		rig.Must(review.Frame().WaitForFunction("document.adoptedStyleSheets.length", nil))
		number(pickerFrames)
		if fps := frames(mode); fps < min(alone, 60)-1 {
			b.Errorf("%s mode slows the page to %.0f frames a second", mode, fps)
		}
	}
	rig.Must(review.Evaluate(`addEventListener("message", ({data}) => { if (data.type === "picked") window.opened = Date.now() })`))
	before := worked()
	rig.Check(b, review.Mouse().Click(200, 300))
	rig.Must(review.Frame().WaitForFunction(`performance.getEntriesByName("proofpin:capture").length`, nil))
	b.Logf("A capture takes %.0f ms, with %.0f ms of work",
		number(`performance.getEntriesByName("proofpin:capture")[0].duration + 1e-6`), worked()-before)
	released := number(`performance.timeOrigin + performance.getEntriesByName("proofpin:capture")[0].startTime + 1e-3`)
	b.Logf("The comment box opens after %.0f ms", rig.Must(review.Evaluate(`opened + 0.5`)).(float64)-released)
	b.Logf("The raster alone takes %.0f ms", number(`async () => {
		const {rasterize} = await import("/__proofpin/raster.js"), start = performance.now();
		await rasterize({x: 100, y: 200, width: 150, height: 75});
		return performance.now() - start + 1e-6;
	}`))
}

// BenchmarkScript weighs the scripts that a page really loads, as they are sent, and counts their work while nothing happens.
func BenchmarkScript(b *testing.B) {
	review := reviewLongTable(b)
	loaded := func() float64 {
		sent := rig.Must(review.Frame().Evaluate(`new Map(performance.getEntriesByType("resource")
			.filter(({name}) => /__proofpin\/.*\.js/.test(name)).map(({name, encodedBodySize}) => [name, encodedBodySize]))
			.values().reduce((sum, bytes) => sum + bytes, 0)`))
		return float64(sent.(int)) / 1024
	}
	first, idle := loaded(), idleCalls(review)
	review.Pick("tr:nth-child(5) a")
	rig.Must(review.Frame().WaitForFunction(`performance.getEntriesByName("proofpin:capture").length`, nil))
	all := loaded()
	review.Save("Make it bold")
	rig.Check(b, review.App("[data-proofpin-marker]").WaitFor())
	b.ReportMetric(loaded(), "with-markers-KiB")
	b.ReportMetric(first, "first-KiB")
	b.ReportMetric(all, "capture-KiB")
	b.ReportMetric(idle, "idle-calls")
	b.ReportMetric(idleCalls(review), "idle-calls-with-marker")
	if first == 0 || first > 10 || all > 45 || idle > 0 {
		b.Errorf("%.1f KiB first, %.1f KiB with a capture, %.0f calls while idle; want at most 10, 45 and 0", first, all, idle)
	}
}

// idleCalls counts the calls of functions in the page's Proofpin scripts during two seconds of rest.
func idleCalls(review rig.Review) (calls float64) {
	profiler := rig.Must(review.Context().NewCDPSession(review.Page))
	defer func() { _ = profiler.Detach() }()
	time.Sleep(3 * time.Second)
	rig.Must(profiler.Send("Profiler.enable", nil))
	rig.Must(profiler.Send("Profiler.startPreciseCoverage", map[string]any{"callCount": true}))
	time.Sleep(2 * time.Second)
	coverage := rig.Must(profiler.Send("Profiler.takePreciseCoverage", nil)).(map[string]any)
	for _, entry := range coverage["result"].([]any) {
		if script := entry.(map[string]any); strings.Contains(script["url"].(string), "/__proofpin/") {
			calls += float64(len(script["functions"].([]any)))
		}
	}
	return calls
}
