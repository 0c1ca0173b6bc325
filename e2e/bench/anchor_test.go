package bench

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/proofpin/proofpin/e2e/rig"
)

// The weights of the matcher were fitted on other seeds.
const anchorSeed = 20270102

type anchorTally struct{ notes, survivors, missed, wrong float64 }

func (t anchorTally) with(survives bool, verdict string) anchorTally {
	t.notes++
	if survives {
		t.survivors++
		if verdict != "found" {
			t.missed++
		}
	}
	if verdict == "wrong" {
		t.wrong++
	}
	return t
}

func (t anchorTally) foundPercent() float64 { return 100 - 100*t.missed/max(t.survivors, 1) }
func (t anchorTally) wrongPercent() float64 { return 100 * t.wrong / t.notes }

// BenchmarkAnchors edits real pages, and counts how often Proofpin and a bare @medv/finder selector find a target again.
func BenchmarkAnchors(b *testing.B) {
	script := anchorScript(b)
	b.Run("edits", func(b *testing.B) {
		ours, finder := anchorTrials(b, script, false)
		if ours.foundPercent() < 95 || ours.wrongPercent() >= 0.5 || 2*ours.missed > finder.missed {
			b.Error("want 95% found, under 0.5% wrong, and at most half of finder's misses")
		}
	})
	// The same edits, but an inserted picture, field or icon is an exact copy of its neighbour. No page shows which of
	// the two was there first, so Proofpin drops the marker, and that counts as a miss.
	b.Run("with exact copies", func(b *testing.B) { anchorTrials(b, script, true) })
}

func anchorTrials(b *testing.B, script string, copies bool) (allOurs, allFinder anchorTally) {
	tab := rig.NewLocalPage(b, rig.Device{})
	ours, finder := map[string]anchorTally{}, map[string]anchorTally{}
	for index, page := range rig.RealPages(b) {
		rig.Must(tab.Goto(page.URL))
		rig.Must(tab.AddScriptTag(playwright.PageAddScriptTagOptions{Content: &script}))
		answer := rig.Must(tab.Evaluate("(options) => anchorTrials(options)", map[string]any{"seed": anchorSeed + 7919*index, "rounds": 20, "copies": copies}))
		var trials []struct {
			Edit, Ours, Finder string
			Survives           bool
		}
		rig.Check(b, json.Unmarshal([]byte(answer.(string)), &trials))
		for _, trial := range trials {
			for _, group := range []string{"all", "edit: " + trial.Edit, "page: " + page.Name} {
				ours[group] = ours[group].with(trial.Survives, trial.Ours)
				finder[group] = finder[group].with(trial.Survives, trial.Finder)
			}
		}
	}
	for _, group := range slices.Sorted(maps.Keys(ours)) {
		us, them := ours[group], finder[group]
		b.Logf("%-28s %4.0f notes  found %5.1f%% wrong %4.1f%%  finder: found %5.1f%% wrong %4.1f%%",
			group, us.notes, us.foundPercent(), us.wrongPercent(), them.foundPercent(), them.wrongPercent())
	}
	all := ours["all"]
	b.ReportMetric(all.foundPercent(), "found-%")
	b.ReportMetric(all.wrongPercent(), "wrong-%")
	return all, finder["all"]
}

// anchorScript bundles testdata/anchors.js with the project's own bundler, which takes a folder of entries.
func anchorScript(b *testing.B) string {
	root := b.TempDir()
	entries := filepath.Join(root, "capture-js", "entries")
	rig.Check(b, os.MkdirAll(entries, 0o755))
	source := rig.Must(json.Marshal(rig.Repo("e2e", "bench", "testdata", "anchors.js")))
	rig.Check(b, os.WriteFile(filepath.Join(entries, "anchors.classic.js"), append([]byte("import "), source...), 0o644))
	if output, err := exec.Command("go", "run", "-C", rig.Repo("tools"), "./bundle", root).CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	return string(rig.Must(os.ReadFile(filepath.Join(root, "capture-js", "dist", "anchors.js"))))
}
