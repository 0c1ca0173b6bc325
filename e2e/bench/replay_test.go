package bench

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/proofpin/proofpin/e2e/rig"
)

// busyPage has 3,000 elements. Each tick changes 20 prices and a bar, and replaces a row of a feed.
const busyPage = `<!doctype html><title>Markets</title><style>td{padding:2px 16px}.up{color:green}table{table-layout:fixed;width:600px}</style>
<div id="bar">.</div><ul></ul><table></table><script>
const [table, feed] = ["table", "ul"].map((tag) => document.querySelector(tag));
table.innerHTML = Array.from({length: 500}, (_, row) => "<tr><td>" + row + "<td><a href=#>Share</a><td>0<td>Open").join("");
let ticks = 0;
function tick() {
	for (let n = 0; n < 20; n++) {
		const cell = table.rows[(ticks * 7 + n * 13) % 100].cells[2];
		cell.firstChild.data = (ticks * n % 997 / 10).toFixed(2);
		cell.classList.toggle("up");
	}
	bar.style.width = ticks % 300 + "px";
	feed.insertAdjacentHTML("afterbegin", "<li><b>Trade</b> " + ticks++ + "</li>");
	feed.children[10]?.remove();
}
const run = (frames) => new Promise(function next(done) { tick(); frames-- ? requestAnimationFrame(() => next(done)) : done() });
</script>`

func busyFolder(b *testing.B) string {
	folder := b.TempDir()
	rig.Check(b, os.WriteFile(filepath.Join(folder, "index.html"), []byte(busyPage), 0o644))
	return folder
}

// BenchmarkReplaySeek seeks in five minutes of the busy page at ten ticks a second, with a single full snapshot.
func BenchmarkReplaySeek(b *testing.B) {
	site := httptest.NewServer(http.FileServer(http.Dir(busyFolder(b))))
	defer site.Close()
	page := rig.Visit(b, rig.NewPage(b, rig.Device{}), site.URL)
	rig.Must(page.Evaluate("() => { const start = Date.now(); Date.now = () => start + ticks * 100 }"))
	events := rig.Record(b, page.Page, 2)
	rig.Must(page.Evaluate("async () => { while (ticks < 3000) { tick(); await 0 } }"))
	recording := events()
	began := time.Now()
	proofpin := rig.Play(b, "markets.json", recording)
	b.ReportMetric(float64(time.Since(began).Milliseconds()), "ms-to-start")
	player := proofpin.Open(rig.Device{}).Player()

	var times []float64
	for _, second := range []int{299, 290, 10, 150, 149, 280, 60, 240, 120, 295, 200} {
		// The fastest of three, from the slider's event to the chrome hearing that the frame is there.
		var tries []float64
		for range 3 {
			tries = append(tries, rig.Must(player.Evaluate(timedSeek, second*1000)).(float64))
			rig.Must(player.Evaluate(timedSeek, 299_900-second%2*299_000))
		}
		times = append(times, slices.Min(tries))
	}
	slices.Sort(times)
	b.ReportMetric(float64(len(recording))/(1<<20), "MiB")
	b.ReportMetric(times[len(times)/2], "ms-median-seek")
	b.ReportMetric(times[len(times)-1], "ms-slowest-seek")
}

const timedSeek = `(time) => new Promise((resolve, reject) => {
	const slider = document.querySelector("#player input"), start = performance.now();
	addEventListener("message", ({data}) => data.body.time === time && resolve(performance.now() - start + 1e-6));
	setTimeout(reject, 30000);
	slider.value = time;
	slider.dispatchEvent(new Event("input"));
})`

// BenchmarkRecordCost compares the processor time that scripts take in 120 frames of the busy page.
func BenchmarkRecordCost(b *testing.B) {
	proofpin := rig.Serve(b, busyFolder(b), "index.html")
	ways := map[string]func(rig.Review){
		"off": func(rig.Review) {},
		"record": func(review rig.Review) {
			review.Press("Record")
			rig.Must(review.WaitForFunction(`document.querySelector("#player input").max > 0`, nil))
		},
		"rrweb-alone": func(review rig.Review) {
			rig.Must(review.Frame().Evaluate(fmt.Sprintf("() => { %s\n; const kept = []; rrweb.record({emit: (event) => kept.push(event)}) }", rig.Rrweb(b, 2))))
		},
	}
	times := map[string][]float64{}
	for range 3 {
		for name, begin := range ways {
			review := proofpin.Open(rig.Device{})
			rig.Check(b, review.App("li, td").First().WaitFor())
			begin(review)
			// The chrome and the preview share a process, so this counts the chrome's part of Record too.
			session := rig.Must(review.Context().NewCDPSession(review.Page))
			rig.Must(session.Send("Performance.enable", map[string]any{"timeDomain": "threadTicks"}))
			busy := func() (seconds float64) {
				for _, each := range rig.Must(session.Send("Performance.getMetrics", nil)).(map[string]any)["metrics"].([]any) {
					if metric := each.(map[string]any); metric["name"] == "ScriptDuration" {
						seconds, _ = metric["value"].(float64)
					}
				}
				return seconds
			}
			rig.Must(review.Frame().Evaluate("run(20)"))
			before := busy()
			rig.Must(review.Frame().Evaluate("run(120)"))
			times[name] = append(times[name], (busy()-before)*1000)
			rig.Check(b, review.Close())
		}
	}
	for name, each := range times {
		b.ReportMetric(slices.Min(each), "ms-script-"+name)
	}
}
