package bench

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/proofpin/proofpin/e2e/rig"
)

const (
	dragEditors = 20
	dragSteps   = 600
	dragGoal    = 50.0
)

// dragSlider moves a slider one step in each frame, and returns when it reached each value.
const dragSlider = `async steps => {
	const slider = document.querySelector("[data-control=c0] [type=range]"), times = [];
	for (let step = 0; step < steps; step++) {
		await new Promise(requestAnimationFrame);
		slider.stepUp();
		times.push(performance.timeOrigin + performance.now());
		slider.dispatchEvent(new Event("input", {bubbles: true}));
	}
	return JSON.stringify(times);
}`

// watchDrag notes the first frame that shows each value, or a later one.
const watchDrag = `(element, steps) => {
	const value = () => Number(getComputedStyle(element).getPropertyValue("--c0")), first = value();
	window.seen = (async () => {
		const times = [];
		while (times.length < steps) {
			await new Promise(requestAnimationFrame);
			while (times.length < value() - first) times.push(performance.timeOrigin + performance.now());
		}
		return JSON.stringify(times);
	})();
}`

// BenchmarkDecisionDrag times a slider in one browser to the app's page in another: alone, and with 20 editors dragging.
// The other 19 send what a browser would, 60 times a second, and each reads a stream of updates.
func BenchmarkDecisionDrag(b *testing.B) {
	proofpin := rig.Serve(b, rig.Sample(b), "index.html")
	var controls []rig.Args
	for i := range dragEditors {
		controls = append(controls, rig.Args{"id": fmt.Sprint("c", i), "label": fmt.Sprint("Control ", i), "type": "number", "value": 0, "max": 100000})
	}
	controls[1]["property"], controls[1]["unit"], controls[1]["max"] = "padding-left", "px", 100
	proofpin.Agent().Call("propose_decision", rig.Args{"title": "Drag", "route": "/index.html", "selector": "h1", "controls": controls})
	dragger, watcher := proofpin.Open(rig.Device{}), proofpin.Open(rig.Device{})
	for _, page := range []rig.Review{dragger, watcher} {
		rig.Check(b, page.Role("link", "Decisions").Click())
		page.Styled(page.App("h1"), "--c0", "0")
	}
	id, last := proofpin.Client().Draft().ID, make([]string, dragEditors)
	move := func(editors int) string {
		var others sync.WaitGroup
		stop := make(chan struct{})
		defer others.Wait()
		defer close(stop)
		for i := 1; i < editors; i++ {
			client := proofpin.Client()
			others.Go(func() { last[i] = dragUntil(client, proofpin.Origin, id, fmt.Sprint("c", i), stop) })
		}
		return rig.Must(dragger.Evaluate(dragSlider, dragSteps)).(string)
	}
	drag := func(editors int) float64 {
		rig.Must(watcher.App("h1").Evaluate(watchDrag, dragSteps))
		var moved, lags []float64
		rig.Check(b, json.Unmarshal([]byte(move(editors)), &moved))
		rig.Check(b, json.Unmarshal([]byte(rig.Must(watcher.Frame().Evaluate("seen")).(string)), &lags))
		for i := range lags {
			lags[i] -= moved[i]
		}
		b.Logf("%2d dragging: median %3.0f ms, p95 %3.0f ms, at %2.0f frames a second",
			editors, median(lags), quantile(lags, 0.95), 1000*(dragSteps-1)/(moved[dragSteps-1]-moved[0]))
		return quantile(lags, 0.95)
	}
	b.ReportMetric(drag(1), "alone-p95-ms")
	crowded := drag(dragEditors)
	b.ReportMetric(crowded, "crowded-p95-ms")
	if crowded > dragGoal {
		b.Errorf("with %d editors a drag shows after %.0f ms (p95), and the goal is %.0f", dragEditors, crowded, dragGoal)
	}

	last[0] = strconv.Itoa(2 * dragSteps)
	want := map[string]string{}
	for i, value := range last {
		want[fmt.Sprint("c", i)] = value
	}
	proofpin.Server.Kill()
	proofpin.Start()
	if got := proofpin.Client().Draft().Values; !maps.Equal(got, want) {
		b.Errorf("after a crash the values are %v, want %v", got, want)
	}
}

// dragUntil edits a control in each frame, and returns the last value that was acknowledged.
func dragUntil(client *rig.Client, origin, decision, control string, stop chan struct{}) (value string) {
	stream, err := client.Get(origin + "/_proofpin/events") //nolint:bodyclose // It is closed below; the goroutine hides that.
	if err != nil {
		return err.Error()
	}
	defer stream.Body.Close()
	go func() { _, _ = io.Copy(io.Discard, stream.Body) }()
	for sequence, frames := 1, time.Tick(time.Second/60); ; sequence++ {
		next := strconv.Itoa(sequence % 100)
		edit := rig.ControlEdit(control, sequence, control, next).Encode()
		request := rig.Must(http.NewRequest(http.MethodPost, client.Task+"/decisions/"+decision, strings.NewReader(edit)))
		request.Header = http.Header{"Content-Type": {"application/x-www-form-urlencoded"}, "Hx-Request": {"true"}}
		if client.Fetch(request).Status == http.StatusOK {
			value = next
		}
		select {
		case <-frames:
		case <-stop:
			return value
		}
	}
}
