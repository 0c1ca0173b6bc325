package bench

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/proofpin/proofpin/e2e/rig"
	"github.com/proofpin/proofpin/review"
)

// drawForFrames draws one long pen line, a point in each frame, and returns the gaps between the frames.
const drawForFrames = `async () => {
	const scratch = document.querySelector(".scratch");
	const box = scratch.getBoundingClientRect();
	// Capture needs a real pointer, so the mouse is down already.
	const gaps = [];
	let last = await new Promise(requestAnimationFrame);
	for (let frame = 0; frame < 240; frame++) {
		const clientX = box.x + box.width * (0.5 + 0.4 * Math.sin(frame / 17));
		const clientY = box.y + box.height * (0.5 + 0.4 * Math.sin(frame / 23));
		scratch.dispatchEvent(new PointerEvent("pointermove", { bubbles: true, pointerId: 1, buttons: 1, clientX, clientY }));
		const now = await new Promise(requestAnimationFrame);
		gaps.push(now - last);
		last = now;
	}
	if (scratch.firstChild.getAttribute("d").length < 2000) throw new Error("nothing was drawn");
	return JSON.stringify(gaps);
}`

// BenchmarkViewerDraw draws over a 4K picture that is bare, has 500 shapes, or shows a step's 5,000 boxes, in turns.
func BenchmarkViewerDraw(b *testing.B) {
	folder, random := b.TempDir(), rand.New(rand.NewPCG(1, 2))
	elements := make([]rig.Args, 5000)
	for i := range elements {
		bounds := []int{random.IntN(3600), random.IntN(2000), 20 + random.IntN(200), 20 + random.IntN(100)}
		elements[i] = rig.Args{"source": []string{"ui", "ocr"}[i%2], "type": "View", "text": fmt.Sprint(i), "bounds": bounds}
	}
	scene := rig.Must(json.Marshal(rig.Args{"width": 3840, "height": 2160, "elements": elements}))
	rig.Check(b, os.WriteFile(filepath.Join(folder, "scene.json"), scene, 0o600))
	rig.Check(b, os.WriteFile(filepath.Join(folder, "4k.png"), rig.PNG(3840, 2160), 0o600))
	proofpin := rig.Serve(b, folder, ".")
	proofpin.Run("step", "Bare", "--before", "4k.png")
	proofpin.Run("step", "Shapes", "--before", "4k.png")
	proofpin.Run("step", "Boxes", "--before", "4k.png", "--scene", "scene.json")
	client := proofpin.Client()
	frames := regexp.MustCompile(`data-frame="(\w+)"`).FindAllStringSubmatch(client.Page("/tabs/steps").Body, -1)
	for i := range review.MaxMarks {
		shape := review.Shape{Kind: []review.ShapeKind{review.ShapeRectangle, review.ShapeArrow, review.ShapePath}[i%3]}
		x, y := 0.8*random.Float64(), 0.8*random.Float64()
		for range []int{2, 2, 40}[i%3] {
			shape.Spots = append(shape.Spots, review.Spot{X: x + 0.1*random.Float64(), Y: y + 0.1*random.Float64()})
		}
		fields := url.Values{"colour": {review.Colours[i%5]}, "shape": {string(rig.Must(json.Marshal(shape)))}}
		client.Accept(fmt.Sprintf("/frames/%s/marks/%d", frames[1][1], i), fields, nil)
	}

	tab := proofpin.Open(rig.Device{})
	names, best := []string{"bare", "500shapes", "5000boxes"}, make([]float64, 3)
	for range 2 {
		for i, name := range names {
			rig.Must(tab.Goto(client.Task + "?frame=" + frames[i][1]))
			rig.Check(b, tab.Locator(".layers[data-placed]").WaitFor())
			if name == "5000boxes" {
				rig.Check(b, tab.Locator("#step-boxes").Check())
				rig.Check(b, tab.Locator(".step-boxes").WaitFor())
			}
			tab.Press("Pen")
			rig.Check(b, tab.Locator(".layers").Hover())
			rig.Check(b, tab.Mouse().Down())
			var gaps []float64
			rig.Check(b, json.Unmarshal([]byte(rig.Must(tab.Evaluate(drawForFrames)).(string)), &gaps))
			tab.Keys("Escape")
			rig.Check(b, tab.Mouse().Up())
			total := 0.0
			for _, gap := range gaps {
				total += gap
			}
			best[i] = math.Max(best[i], 1000*float64(len(gaps))/total)
		}
	}
	for i, name := range names {
		b.ReportMetric(best[i], "fps/"+name)
	}
}
