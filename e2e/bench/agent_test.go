package bench

import (
	"fmt"
	"testing"

	"github.com/proofpin/proofpin/e2e/rig"
)

// The agent's side of a round, through each door, for a usual message and one ten times as large.
func BenchmarkAgentDoors(b *testing.B) {
	for _, notes := range []int{5, 50} {
		proofpin := rig.Serve(b, rig.Sample(b), "index.html")
		person := proofpin.Client()
		var ids []string
		for range notes {
			fields := rig.NoteFields("Make the heading a little smaller on phones")
			person.Accept("/notes", fields, map[string][]byte{"picture": rig.PNG(1200, 400)})
			ids = append(ids, fields.Get("key"))
		}
		b.ReportMetric(millis(func() { person.Send("", ids...) }), fmt.Sprint("send-", notes, "-ms"))
		stdio, overHTTP := proofpin.Agent(), proofpin.HTTPAgent(person.Find(`Bearer ([\w.-]+)`))
		calls := map[string]func(){
			"stdio-wait": func() { stdio.Time("wait_for_feedback", rig.Args{"message": 1}) },
			"http-wait":  func() { overHTTP.Time("wait_for_feedback", rig.Args{"message": 1}) },
			"stdio-note": func() { stdio.Time("get_note", rig.Args{"note": 1}) },
			"cli-wait":   func() { proofpin.Run("wait") },
			"cli-note":   func() { proofpin.Run("note", "1") },
		}
		report := func(name string, call func()) {
			times := inTurns(21, []func(){call}, millis)[0]
			b.ReportMetric(median(times), fmt.Sprint(name, "-", notes, "-ms"))
		}
		for name, call := range calls {
			report(name, call)
		}
		// A reply acknowledges the message, so it comes last.
		report("stdio-reply", func() { stdio.Time("reply", rig.Args{"note": 1, "text": "Which size?"}) })
		report("cli-reply", func() { proofpin.Run("reply", "1", "Which size?") })
	}
}
