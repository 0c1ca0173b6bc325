package bench

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/proofpin/proofpin/e2e/rig"
	"github.com/proofpin/proofpin/review"
)

// stepScene is a grid of boxes on a 1920×1080 screen, half of them from OCR.
func stepScene(count int) review.Scene {
	scene := review.Scene{Width: 1920, Height: 1080}
	for i := range count {
		scene.Elements = append(scene.Elements, review.SceneElement{
			Source: []string{review.FromUI, review.FromOCR}[i%2], Type: "Text", Text: fmt.Sprint("Cell ", i), Confidence: new(0.9),
			Bounds: []float64{float64(i % 100 * 19), float64(i / 100 * 21), 16, 18},
		})
	}
	return scene
}

// BenchmarkStepsOpen opens the Steps tab of a task with 10 steps and of one with 1,000, in turns.
func BenchmarkStepsOpen(b *testing.B) {
	type task struct {
		person          *rig.Client
		tab             rig.Review
		server, browser []float64
	}
	var tasks []*task
	for _, count := range []int{10, 1000} {
		proofpin := rig.Serve(b, rig.Sample(b), "index.html")
		rig.Check(b, os.WriteFile(filepath.Join(proofpin.Folder, "shot.png"), rig.PNG(192, 108), 0o600))
		agent := proofpin.Agent()
		step := rig.Args{
			"title": "Tap", "before": "shot.png", "after": "shot.png", "scene": stepScene(50), "action": rig.Args{"type": "tap", "x": 9, "y": 9},
		}
		for range count {
			agent.Call("add_step", step)
		}
		tasks = append(tasks, &task{person: proofpin.Client(), tab: proofpin.Open(rig.Device{})})
	}
	for range 11 {
		for _, task := range tasks {
			for range 9 {
				task.server = append(task.server, millis(func() { rig.Contains(b, task.person.Page("?tab=steps").Body, "step-shot") }))
			}
			rig.Must(task.tab.Goto(task.person.Task + "?tab=steps"))
			loaded := rig.Must(task.tab.Evaluate(`performance.getEntriesByType("navigation")[0].loadEventStart + 0.001`))
			task.browser = append(task.browser, loaded.(float64))
		}
	}
	few, many := tasks[0], tasks[1]
	ratio := median(many.browser) / median(few.browser)
	b.ReportMetric(median(few.server), "server-ms/10")
	b.ReportMetric(median(many.server), "server-ms/1000")
	b.ReportMetric(median(few.browser), "browser-ms/10")
	b.ReportMetric(median(many.browser), "browser-ms/1000")
	if ratio > 1.5 {
		b.Errorf("1,000 steps open in %.2f times the time of 10", ratio)
	}
}

// stepFrames starts counting frames, and returns a function that gives the gaps between them.
const stepFrames = `() => {
	const gaps = [];
	let [last, counting] = [0, true];
	requestAnimationFrame(function count(now) {
		if (last) gaps.push(now - last);
		last = now;
		if (counting) requestAnimationFrame(count);
	});
	window.frameGaps = () => ((counting = false), JSON.stringify(gaps));
}`

// BenchmarkStepBoxes records and opens a step with 50, 500 and 5,000 boxes, and draws over them with the pen.
func BenchmarkStepBoxes(b *testing.B) {
	proofpin := rig.Serve(b, rig.Sample(b), "index.html")
	rig.Check(b, os.WriteFile(filepath.Join(proofpin.Folder, "shot.png"), rig.PNG(1920, 1080), 0o600))
	for _, count := range []int{50, 500, review.MaxSceneElements} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			rig.Check(b, os.WriteFile(filepath.Join(proofpin.Folder, "scene.json"), rig.Must(json.Marshal(stepScene(count))), 0o600))
			b.ReportMetric(millis(func() { proofpin.Run("step", "Look", "--before", "shot.png", "--scene", "scene.json") }), "record-ms")
			tab := rig.Visit(b, rig.NewPage(b, rig.Device{}), proofpin.Link)
			rig.Check(b, tab.Role("link", "Steps").Click())
			opened := rig.Must(tab.Locator(".step-picture").Last().Evaluate(`async (link) => {
				const start = performance.now();
				link.click();
				await new Promise((shown) => document.addEventListener("viewer-shown", shown));
				await new Promise((next) => requestAnimationFrame(() => setTimeout(next)));
				return performance.now() - start + 0.001;
			}`, nil))
			b.ReportMetric(opened.(float64), "open-ms")
			rig.Check(b, tab.Locator("#step-boxes").Check())
			rig.Check(b, tab.Locator("[data-tool=path]").Click())
			box, mouse := tab.Box(tab.Locator(".step-boxes")), tab.Mouse()
			rig.Check(b, mouse.Move(box.X+20, box.Y+20))
			rig.Check(b, mouse.Down())
			rig.Must(tab.Evaluate(stepFrames))
			for stroke := range 6 {
				x, y := box.X+20+(box.Width-40)*float64(1-stroke%2), box.Y+box.Height*float64(stroke+1)/7
				rig.Check(b, mouse.Move(x, y, playwright.MouseMoveOptions{Steps: new(30)}))
			}
			var gaps []float64
			rig.Check(b, json.Unmarshal([]byte(rig.Must(tab.Evaluate("frameGaps()")).(string)), &gaps))
			rig.Check(b, mouse.Up())
			tab.Count(tab.Locator("[data-mark]"), 1)
			total := 0.0
			for _, gap := range gaps {
				total += gap
			}
			b.ReportMetric(1000*float64(len(gaps))/total, "frames/s")
			if median(gaps) > 17.5 {
				b.Errorf("a typical frame takes %.1f ms", median(gaps))
			}
		})
	}
}
