package bench

import (
	"bytes"
	"compress/gzip"
	"database/sql"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/mxschmitt/playwright-go"
	_ "modernc.org/sqlite"

	"github.com/proofpin/proofpin/e2e/rig"
)

// desk is a task of some size, with a person and a browser on it.
type desk struct {
	name     string
	proofpin *rig.Proofpin
	person   *rig.Client
	reader   audience
	tab      playwright.Page
	edited   string
	version  int
}

// newDesk fills a task. The sent notes go in messages of ten, which an agent has read.
func newDesk(b *testing.B, name string, pending, sent int) *desk {
	d := &desk{name: name, proofpin: rig.Serve(b, rig.Sample(b), "index.html")}
	d.person = d.proofpin.Client()
	agent := d.proofpin.HTTPAgent(d.person.Find(`Bearer ([\w.-]+)`))
	for message := range sent / 10 {
		var ids []string
		for range 10 {
			ids = append(ids, d.person.Note("Make the heading a little smaller on phones"))
		}
		d.person.Send("", ids...)
		agent.Call("wait_for_feedback", nil)
		agent.Call("reply", rig.Args{"note": 10*message + 1, "text": "Which size do you want?"})
	}
	for range pending {
		d.edited = d.person.Note("Make the heading a little smaller on phones")
	}
	d.reader = gather(b, d.person.Client, d.proofpin.Origin+"/_proofpin/events", 1)
	d.tab = d.proofpin.Open(rig.Device{}).Page
	return d
}

// bloat adds two gigabytes of pictures to the task, as months of steps and proofs would.
func (d *desk) bloat() *desk {
	database := rig.Must(sql.Open("sqlite", d.proofpin.Database+"?_pragma=busy_timeout(5000)"))
	defer database.Close()
	for range 40 {
		rig.Must(database.Exec(`WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 100)
			INSERT INTO images SELECT hex(randomblob(6)), id, 'image/png', 1, 1, zeroblob(540000) FROM n, tasks`))
	}
	rig.Must(database.Exec("PRAGMA wal_checkpoint(TRUNCATE)"))
	return d
}

// usable returns the time from the start of navigation until the page is painted and its script has run.
func usable(tab playwright.Page, address string) float64 {
	rig.Must(tab.Goto(address))
	defer tab.Goto("about:blank") //nolint:errcheck // The next Goto would report it.
	return rig.Must(tab.Evaluate(`new Promise((resolve) => new PerformanceObserver((list) => {
		const scripted = performance.getEntriesByType("navigation")[0].domContentLoadedEventEnd;
		resolve(Math.max(scripted, list.getEntries().at(-1).startTime) + 1e-6);
	}).observe({ type: "paint", buffered: true }))`)).(float64)
}

func BenchmarkLargeTask(b *testing.B) {
	// One short of the limit, so that there is room to save.
	desks := []*desk{newDesk(b, "small", 3, 0), newDesk(b, "large", 199, 2000), newDesk(b, "2GB", 199, 2000).bloat()}
	picture := map[string][]byte{"picture": rig.PNG(600, 200)}
	for _, measure := range []struct {
		name   string
		rounds int
		run    func(*desk) float64
	}{
		{"open", 21, func(d *desk) float64 { return usable(d.tab, d.person.Task) }},
		{"html", 200, func(d *desk) float64 { return millis(func() { d.person.Page("") }) }},
		{"save", 200, func(d *desk) float64 {
			fields := rig.NoteFields("It arrived")
			defer d.person.Accept("/notes/"+fields.Get("key")+"/delete", url.Values{"version": {"1"}}, nil)
			return d.reader.hears(d.person.Client, d.person.FormRequest("/notes", fields, picture))
		}},
		{"update", 200, func(d *desk) float64 {
			d.version++
			fields := url.Values{"version": {fmt.Sprint(d.version)}, "comment": {fmt.Sprint("It arrived ", d.version)}}
			return d.reader.hears(d.person.Client, d.person.FormRequest("/notes/"+d.edited, fields, nil))
		}},
	} {
		for i, times := range inTurns(measure.rounds, desks, measure.run) {
			b.ReportMetric(median(times), measure.name+"-"+desks[i].name+"-ms")
		}
	}
}

func BenchmarkFirstLoad(b *testing.B) {
	proofpin := rig.Serve(b, rig.Sample(b), "index.html")
	person := proofpin.Client()
	for range 10 {
		person.Note("Make the heading a little smaller on phones")
	}
	var cold []float64
	for range 11 {
		tab := rig.NewPage(b, rig.Device{})
		// This starts the tab's process, as any browser that is in use has done.
		rig.Must(tab.Goto(proofpin.Origin + "/healthz"))
		cold = append(cold, usable(tab, proofpin.Link))
		_ = tab.Context().Close()
	}
	b.ReportMetric(median(cold), "usable-cold-ms")

	page := proofpin.Open(rig.Device{})
	time.Sleep(time.Second)
	size := 0
	for _, address := range rig.Must(page.Evaluate(`performance.getEntriesByType("resource").map((entry) => entry.name)`)).([]any) {
		if strings.Contains(address.(string), "/static/") {
			var packed bytes.Buffer
			writer := gzip.NewWriter(&packed)
			rig.Must(writer.Write([]byte(person.Fetch(rig.Must(http.NewRequest(http.MethodGet, address.(string), nil))).Body)))
			rig.Check(b, writer.Close())
			size += packed.Len()
		}
	}
	b.ReportMetric(float64(size)/1024, "js+css-gzip-KiB")
}
