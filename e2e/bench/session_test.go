package bench

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/proofpin/proofpin/e2e/rig"
)

func hosted(b *testing.B) (*rig.Proofpin, *rig.Client) {
	proofpin := rig.Serve(b, rig.Sample(b), "index.html", "--agent", rig.ScriptedAgent())
	person := proofpin.Client()
	person.Send("hello")
	person.Await("Heard: hello")
	return proofpin, person
}

// BenchmarkSessionSend times Send from the start of its request until an idle agent has read the note and its picture.
func BenchmarkSessionSend(b *testing.B) {
	proofpin, person := hosted(b)
	var delays []float64
	for round := range 60 {
		note, text := person.Note("Too big"), fmt.Sprint("round ", round)
		start := time.Now()
		person.Send(text, note)
		time.Sleep(50 * time.Millisecond)
		rig.Eventually(b, "the agent is idle", func() bool {
			page := person.Page("").Body
			return strings.Contains(page, "Heard: "+text) && !strings.Contains(page, "data-doing")
		})
		delays = append(delays, proofpin.AgentCalls("session/prompt")[round+1].At-float64(start.UnixMicro())/1000)
	}
	b.ReportMetric(quantile(delays, 0.5), "median-ms")
	b.ReportMetric(quantile(delays, 0.95), "p95-ms")
	if quantile(delays, 0.5) > 20 {
		b.Error("Send takes more than 20 ms to reach an idle agent")
	}
}

// A timer that should fire every 10 ms shows how long the page keeps a person waiting.
const sessionLag = `() => {
	window.lags = [];
	let last = performance.now();
	setInterval(() => { lags.push(performance.now() - last + 0.001); last = performance.now(); }, 10);
}`

// BenchmarkSessionStream streams 50,000 updates into an open page, and then reads each back.
func BenchmarkSessionStream(b *testing.B) {
	const updates = 50_000
	for _, style := range []string{"text", "mixed"} {
		b.Run(style, func(b *testing.B) {
			proofpin, person := hosted(b)
			page := proofpin.Open(rig.Device{})
			rig.Check(b, page.App("h1").WaitFor())
			rig.Must(page.Evaluate(sessionLag))
			start := time.Now()
			person.Send(fmt.Sprint("flood ", updates, " ", style))
			rig.Check(b, page.Locator("#message-2[data-state=finished]").WaitFor(playwright.LocatorWaitForOptions{Timeout: new(300_000.0)}))
			b.ReportMetric(millisSince(start), "ms")
			var lags []float64
			for _, lag := range rig.Must(page.Evaluate("lags")).([]any) {
				lags = append(lags, lag.(float64))
			}
			b.ReportMetric(quantile(lags, 0.95), "p95-lag-ms")
			b.ReportMetric(slices.Max(lags), "worst-lag-ms")
			page.Sees("The flood is over.")
			if missing := updates - countWords(person); missing != 0 {
				b.Fatalf("%d updates are lost", missing)
			}
		})
	}
}

// countWords counts the numbered words of the second message's transcript, through all its pages.
func countWords(person *rig.Client) int {
	word, earlier := regexp.MustCompile(`\bw\d+w\b`), regexp.MustCompile(`data-unloaded-before="(\d+)"`)
	seen := map[string]bool{}
	for before := []string{"", "0"}; before != nil; {
		page := person.Page("/messages/2/activities?before=" + before[1]).Body
		for _, found := range word.FindAllString(page, -1) {
			seen[found] = true
		}
		before = earlier.FindStringSubmatch(page)
	}
	return len(seen)
}

// BenchmarkSessionOpen opens a conversation of 5,000 answered messages and one of 25, in turns.
func BenchmarkSessionOpen(b *testing.B) {
	sizes := []int{25, 5000}
	var people []*rig.Client
	var pages []rig.Review
	for _, size := range sizes {
		proofpin, person := hosted(b)
		for n := 2; n <= size; n++ {
			person.Send(fmt.Sprint("message ", n))
			if n%25 == 0 {
				person.Await(fmt.Sprint("Heard: message ", n))
			}
		}
		people, pages = append(people, person), append(pages, proofpin.Open(rig.Device{}))
	}
	var served, shown [2][]float64
	for range 15 {
		for i := range sizes {
			start := time.Now()
			people[i].Page("")
			served[i] = append(served[i], millisSince(start))
			start = time.Now()
			pages[i].Refresh()
			shown[i] = append(shown[i], millisSince(start))
		}
	}
	for i, size := range sizes {
		b.ReportMetric(quantile(served[i], 0.5), fmt.Sprint("served-", size, "-ms"))
		b.ReportMetric(quantile(shown[i], 0.5), fmt.Sprint("loaded-", size, "-ms"))
	}
}
