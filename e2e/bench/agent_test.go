package bench

import (
	"fmt"
	"testing"

	"github.com/proofpin/proofpin/e2e/rig"
)

// The agent's side of a round, through each door, for a usual message and one ten times as large.
func BenchmarkAgentDoors(b *testing.B) {
	for _, notes := range []int{5, 50} {
		b.Run(fmt.Sprint(notes), func(b *testing.B) {
			proofpin := rig.Serve(b, rig.Sample(b), "index.html")
			person := proofpin.Client()
			var ids []string
			for range notes {
				fields := rig.NoteFields("Make the heading a little smaller on phones")
				person.Accept("/notes", fields, map[string][]byte{"picture": rig.PNG(1200, 400)})
				ids = append(ids, fields.Get("key"))
			}
			b.ReportMetric(millis(func() { person.Send("", ids...) }), "send-ms")
			stdio, overHTTP := proofpin.Agent(), proofpin.HTTPAgent(person.Find(`Bearer ([\w.-]+)`))
			reportCalls(b, 21, []call{
				{"stdio-wait", func() { stdio.Time("wait_for_feedback", rig.Args{"message": 1}) }},
				{"http-wait", func() { overHTTP.Time("wait_for_feedback", rig.Args{"message": 1}) }},
				{"stdio-note", func() { stdio.Time("get_note", rig.Args{"note": 1}) }},
				{"cli-wait", func() { proofpin.Run("wait") }},
				{"cli-note", func() { proofpin.Run("note", "1") }},
				// A reply acknowledges the message, so it comes last.
				{"stdio-reply", func() { stdio.Time("reply", rig.Args{"note": 1, "text": "Which size?"}) }},
				{"cli-reply", func() { proofpin.Run("reply", "1", "Which size?") }},
			})
		})
	}
}
