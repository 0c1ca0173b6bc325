package bench

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mxschmitt/playwright-go"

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
const run = (left) => new Promise(function next(done) { tick(); left-- ? setTimeout(next, 16, done) : done() });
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
	player := rig.Play(b, "markets.json", recording).Open(rig.Device{}).Player()

	var times []float64
	for _, second := range []int{299, 290, 10, 150, 61, 240, 201} {
		// The fastest of three, from the slider's event to the chrome hearing that the frame is there.
		var tries []float64
		for range 3 {
			tries = append(tries, rig.Must(player.Evaluate(timedSeek, second*1000)).(float64))
			rig.Must(player.Evaluate(timedSeek, 299_900-second%2*299_000))
		}
		times = append(times, slices.Min(tries))
	}
	b.ReportMetric(float64(len(recording))/(1<<20), "MiB")
	b.ReportMetric(median(times), "ms-median-seek")
	b.ReportMetric(slices.Max(times), "ms-slowest-seek")
}

const timedSeek = `(time) => new Promise((resolve, reject) => {
	const slider = document.querySelector("#player input"), start = performance.now();
	addEventListener("message", ({data}) => data.body.time === time && resolve(performance.now() - start + 1e-6));
	setTimeout(reject, 30000);
	slider.value = time;
	slider.dispatchEvent(new Event("input"));
})`

// BenchmarkRecordCost compares the processor time that scripts take in 120 ticks of the busy page, at 60 a second.
func BenchmarkRecordCost(b *testing.B) {
	proofpin := rig.Serve(b, busyFolder(b), "index.html")
	ways := []string{"off", "record", "rrweb-alone"}
	times := inTurns(3, ways, func(way string) float64 {
		review := proofpin.Open(rig.Device{})
		defer review.Close()
		rig.Check(b, review.App("td").First().WaitFor())
		// Only scripts are measured. Painting would slow the ticks on a small machine, and so change what is recorded.
		rig.Must(review.Frame().Evaluate(`document.body.style.display = "none"`))
		switch way {
		case "record":
			review.Press("Record")
			rig.Must(review.WaitForFunction(`() => document.querySelector("#player input").max > 0`, nil))
		case "rrweb-alone":
			rig.Must(review.Frame().Evaluate(fmt.Sprintf("() => { %s\n; const kept = []; rrweb.record({emit: (event) => kept.push(event)}) }", rig.Rrweb(b, 2))))
		}
		// The chrome and the preview share a process, so this counts the chrome's part of Record too.
		session := rig.Must(review.Context().NewCDPSession(review.Page))
		rig.Must(session.Send("Performance.enable", map[string]any{"timeDomain": "threadTicks"}))
		rig.Must(review.Frame().Evaluate("run(20)"))
		before := scriptMillis(session)
		rig.Must(review.Frame().Evaluate("run(120)"))
		return scriptMillis(session) - before
	})
	for i, way := range ways {
		b.ReportMetric(median(times[i]), "ms-script-"+way)
	}
}

// scriptMillis is the processor time that scripts have taken so far.
func scriptMillis(session playwright.CDPSession) float64 {
	var seconds float64
	for _, each := range rig.Must(session.Send("Performance.getMetrics", nil)).(map[string]any)["metrics"].([]any) {
		if metric := each.(map[string]any); metric["name"] == "ScriptDuration" {
			seconds, _ = metric["value"].(float64)
		}
	}
	return seconds * 1000
}

// BenchmarkMediaImport stores a large recording and a large video, and reports the server's peak memory.
func BenchmarkMediaImport(b *testing.B) {
	const event = `{"type":2,"timestamp":1,"data":{"node":{"type":3,"id":1,"textContent":"%s"}}}` + "\n"
	line := fmt.Sprintf(event, strings.Repeat("word ", 200))
	proofpin := rig.Serve(b, busyFolder(b), "index.html")
	for name, content := range map[string]string{
		"90MiB.jsonl": strings.Repeat(line, 90<<20/len(line)),
		"200MiB.webm": "\x1a\x45\xdf\xa3" + strings.Repeat("frame...", 200<<20/8),
	} {
		rig.Check(b, os.WriteFile(filepath.Join(proofpin.Folder, name), []byte(content), 0o644))
		b.ReportMetric(millis(func() { proofpin.Run("--no-open", name) }), "ms-"+name)
	}
	b.ReportMetric(proofpin.Server.MemoryMB("VmHWM"), "MB-peak")
}
