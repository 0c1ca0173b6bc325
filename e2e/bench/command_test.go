package bench

import (
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/proofpin/proofpin/e2e/rig"
)

// BenchmarkOwnerCommands runs the person's commands on a review of 20 notes with real pictures, and on one of 200.
func BenchmarkOwnerCommands(b *testing.B) {
	picture := rig.Must(os.ReadFile(rig.Repo("docs", "screenshot.png")))
	for _, notes := range []int{20, 200} {
		b.Run(fmt.Sprint(notes), func(b *testing.B) {
			proofpin := rig.Serve(b, rig.Sample(b), "index.html")
			person, out := proofpin.Client(), b.TempDir()
			for range notes / 10 {
				var ids []string
				for range 10 {
					fields := rig.NoteFields("Make the heading a little smaller on phones")
					person.Accept("/notes", fields, map[string][]byte{"picture": picture})
					ids = append(ids, fields.Get("key"))
				}
				person.Send("", ids...)
			}
			fresh := func(extension string) string { return filepath.Join(out, rand.Text()+extension) }
			reportCalls(b, 7, []call{
				{"join", func() { proofpin.Run("index.html", "--no-open") }},
				{"invite", func() { proofpin.Run("invite", "--role", "viewer") }},
				{"export-html", func() { proofpin.Run("export", fresh(".html")) }},
				{"export-md", func() { proofpin.Run("export", fresh(".md")) }},
				{"backup", func() { proofpin.Run("backup", fresh(".db")) }},
			})
		})
	}
}

// BenchmarkAgentEvidence has an agent record a step, fetch its picture and propose a decision: with 200 boxes and a bundle
// of 100 KB, and with ten times those.
func BenchmarkAgentEvidence(b *testing.B) {
	picture := rig.Must(os.ReadFile(rig.Repo("docs", "screenshot.png")))
	for _, times := range []int{1, 10} {
		b.Run(fmt.Sprint(times, "x"), func(b *testing.B) {
			proofpin := rig.Serve(b, rig.Sample(b), "index.html")
			scene := stepScene(200 * times)
			rig.Check(b, os.WriteFile(filepath.Join(proofpin.Folder, "shot.png"), picture, 0o600))
			rig.Check(b, os.WriteFile(filepath.Join(proofpin.Folder, "scene.json"), rig.Must(json.Marshal(scene)), 0o600))
			stdio, overHTTP := proofpin.Agent(), proofpin.HTTPAgent(proofpin.Client().Find(`Bearer ([\w.-]+)`))
			step := func(before string) rig.Args { return rig.Args{"title": "Look", "before": before, "scene": scene} }
			image := rig.Args{"image": regexp.MustCompile(`image (\w+)`).FindStringSubmatch(stdio.Call("add_step", step("shot.png")).Text)[1]}
			inline := step("data:image/png;base64," + base64.StdEncoding.EncodeToString(picture))
			proposal := rig.Args{
				"title": "Card", "html": strings.Repeat(`<p style="padding: var(--pad)">Fifty bytes of it</p>`, 2000*times),
				"controls": []rig.Args{{"id": "pad", "label": "Padding", "type": "number", "value": 4, "max": 40, "unit": "px"}},
			}
			reportCalls(b, 9, []call{
				{"stdio-step", func() { stdio.Time("add_step", step("shot.png")) }},
				{"http-step", func() { overHTTP.Time("add_step", inline) }},
				{"cli-step", func() { proofpin.Run("step", "Look", "--before", "shot.png", "--scene", "scene.json") }},
				{"stdio-image", func() { stdio.Time("get_image", image) }},
				{"http-image", func() { overHTTP.Time("get_image", image) }},
				{"stdio-propose", func() { stdio.Time("propose_decision", proposal) }},
				{"http-propose", func() { overHTTP.Time("propose_decision", proposal) }},
			})
		})
	}
}
