package bench

import (
	"encoding/json"
	"fmt"
	"html"
	"maps"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/proofpin/proofpin/e2e/rig"
)

// trialTarget is one line of the plan that testdata/proof-edits.js carries out.
type trialTarget struct {
	Path   string `json:"path"`
	Beside string `json:"beside"`
	Edit   string `json:"edit"`
}

// editedSite serves a real page with the plan of the moment, and counts its loads.
type editedSite struct {
	sync.Mutex
	page  rig.RealPage
	plan  []trialTarget
	loads int
}

func (s *editedSite) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch r.URL.Path {
	case "/edits.js":
		http.ServeFile(w, r, rig.Repo("e2e", "bench", "testdata", "proof-edits.js"))
	case "/" + s.page.Path:
		s.Lock()
		defer s.Unlock()
		s.loads++
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Cache-Control", "no-store")
		page := rig.Must(os.ReadFile(filepath.Join(s.page.Folder, s.page.Path)))
		fmt.Fprintf(w, `%s<script src="/edits.js" data-plan="%s"></script>`, page, html.EscapeString(string(rig.Must(json.Marshal(s.plan)))))
	default:
		http.FileServer(http.Dir(s.page.Folder)).ServeHTTP(w, r)
	}
}

// use changes the plan, and returns the loads since the last change.
func (s *editedSite) use(plan []trialTarget) (loads int) {
	s.Lock()
	defer s.Unlock()
	loads, s.loads, s.plan = s.loads, 0, slices.Clone(plan)
	return loads
}

// saveDraft reports false if the click picked nothing.
const saveDraft = `async () => {
	const until = async (done) => {
		for (let tries = 0; tries < 250 && !done(); tries++) await new Promise((resolve) => setTimeout(resolve, 20));
	};
	const draft = document.querySelector("#draft");
	performance.clearResourceTimings();
	await until(() => !draft.hidden);
	if (draft.hidden) {
		document.querySelector("[data-mode][aria-pressed=true]")?.click();
		return false;
	}
	draft.querySelector("textarea").value = "Change this";
	draft.requestSubmit();
	await until(() => draft.hidden && performance.getEntriesByType("resource").some(({name}) => name.endsWith("/baseline")));
	return true;
}`

// timeChecks holds the checks back until all replies are in, as if a turn had ended. It leaves in the chrome when
// the hidden page had settled, and when the last verdict was on show.
const timeChecks = `const now = () => performance.timeOrigin + performance.now();
if (window === top) {
	const [send, released] = [fetch, new Promise((resolve) => { window.release = resolve; })];
	window.fetch = (url, ...rest) => String(url).endsWith("/checks") ? released.then(() => send(url, ...rest)) : send(url, ...rest);
	addEventListener("message", ({data}) => { window.settledAt ??= data?.settledAt; });
	window.checked = released.then(() => new Promise((resolve, reject) => {
		addEventListener("updated", () => document.querySelector("#proofs[data-due='']:not([hidden])") && resolve(now()));
		setTimeout(reject, 90_000, new Error("some checks never ended"));
	}));
} else {
	new PerformanceObserver((marks) => {
		for (const {startTime} of marks.getEntriesByName("proofpin:settled")) top.postMessage({settledAt: performance.timeOrigin + startTime}, "*");
	}).observe({type: "mark"});
}`

type trialResult struct {
	trialTarget
	want, got, card string
}

var shownVerdict = regexp.MustCompile(`(?s)aria-label="Proof of note (\d+)".*?data-verdict="(\w+)"(.*?)class="proof-actions"`)

// runTrial makes notes on a page in the built binary, edits the page, and has them all checked at once.
func runTrial(b *testing.B, page rig.RealPage, seed int, edits, distractions []string) (results []trialResult, checkMillis float64, loads int) {
	site := &editedSite{page: page}
	server := httptest.NewServer(site)
	defer server.Close()
	proofpin := rig.Serve(b, b.TempDir(), server.URL+"/"+page.Path)
	defer proofpin.Server.Kill()
	tab := rig.NewLocalPage(b, rig.Device{})
	defer tab.Close()
	rig.Check(b, tab.AddInitScript(playwright.Script{Content: new(timeChecks)}))
	review := rig.Visit(b, tab, proofpin.Link)
	inPage := func(result any, script string, argument any) {
		encoded := rig.Must(review.Frame().Evaluate("async (it) => JSON.stringify(await trial."+script+" ?? null)", argument))
		rig.Check(b, json.Unmarshal([]byte(encoded.(string)), result))
	}

	var paths []string
	inPage(&paths, "choose(it)", map[string]any{"seed": seed, "count": len(edits)})
	plan := make([]trialTarget, len(paths))
	for index, path := range paths {
		plan[index] = trialTarget{Path: path, Beside: distractions[(index+seed)%len(distractions)]}
	}
	site.use(plan)
	review.Refresh()
	var noted []int
	for index := range plan {
		var point, nothing any
		if inPage(&point, "aim(it)", index); point != nil {
			rig.Must(review.Evaluate(`document.querySelector("[data-mode=element]").click()`))
			inPage(&nothing, "click(it)", point)
			if rig.Must(review.Evaluate(saveDraft)) == true {
				noted = append(noted, index)
			} else {
				b.Logf("%s: the click on %s picked nothing", page.Name, plan[index].Path)
			}
		}
	}
	var before, after [][2]float64
	inPage(&before, "sizes()", nil)
	review.Send("")
	proofpin.Run("wait")
	for index := range plan {
		plan[index].Edit = edits[index]
	}
	site.use(plan)
	review.Refresh()
	inPage(&after, "sizes()", nil)
	site.use(plan)

	var replies sync.WaitGroup
	defer replies.Wait()
	for number := range noted {
		replies.Go(func() { proofpin.Try("reply", strconv.Itoa(number+1), "Edited", "--status", "done") })
	}
	review.Sees(fmt.Sprintf("%d notes to review", len(noted)))
	// Waiting through a locator would search the page again and again, on the thread that makes the checks.
	checkMillis = rig.Must(review.Evaluate("release(), checked.then((at) => at - settledAt + 1e-6)")).(float64)

	for _, card := range shownVerdict.FindAllStringSubmatch(proofpin.Client().Page("").Body, -1) {
		index := noted[rig.Must(strconv.Atoi(card[1]))-1]
		resized := max(math.Abs(before[index][0]-after[index][0]), math.Abs(before[index][1]-after[index][1])) > 0.5
		result := trialResult{trialTarget: plan[index], want: "changed", got: card[2]}
		result.card = strings.Join(strings.Fields(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(card[3], " ")), " ")
		if result.Edit == "removal" {
			result.want = "gone"
		} else if (result.Edit == "none" || result.Edit == "move") && !resized {
			result.want = "unchanged"
		}
		results = append(results, result)
	}
	return results, checkMillis, site.use(nil)
}

// BenchmarkVerdicts counts right verdicts for seeded edits of real pages.
func BenchmarkVerdicts(b *testing.B) {
	var total, right, missed float64
	byEdit := map[string]int{}
	for index, page := range rig.RealPages(b) {
		// On every other page nothing is moved on purpose, so that pixels are compared too.
		edits := []string{"colour", "padding", "letter", "wording", "removal", "none", "none", "move", "move"}
		if index%2 == 1 {
			edits[7], edits[8] = "none", "colour"
		}
		b.Run(page.Name, func(b *testing.B) {
			results, took, _ := runTrial(b, page, index+1, slices.Repeat(edits, 2), []string{"", "clock", "caret", "spinner"})
			for _, result := range results {
				total++
				byEdit[result.Edit]++
				if result.got == result.want {
					right++
					continue
				}
				if result.got == "unchanged" {
					missed++
				}
				b.Logf("%s beside %q: %s, want %s: %.300s (%s)", result.Edit, result.Beside, result.got, result.want, result.card, result.Path)
			}
			b.ReportMetric(float64(len(results)), "edits")
			b.ReportMetric(took, "ms")
		})
	}
	for _, edit := range slices.Sorted(maps.Keys(byEdit)) {
		fmt.Printf("%-8s %d edits\n", edit, byEdit[edit])
	}
	fmt.Printf("%.0f of %.0f verdicts are right (%.1f%%); %.0f real changes were called Unchanged\n", right, total, 100*right/total, missed)
	if total < 100 || right < 0.98*total || missed > 0 {
		b.Error("want at least 100 edits, 98% right, and no real change called Unchanged")
	}
}

// BenchmarkTwentyProofs times the check of twenty notes, from when their page has settled until all verdicts show.
func BenchmarkTwentyProofs(b *testing.B) {
	for _, page := range rig.RealPages(b) {
		b.Run(page.Name, func(b *testing.B) {
			results, took, loads := runTrial(b, page, 1, slices.Repeat([]string{"colour", "padding", "none", "letter"}, 5), []string{""})
			b.ReportMetric(took, "ms")
			b.ReportMetric(float64(len(results)), "notes")
			if loads != 1 || took > 2000 {
				b.Errorf("%d notes took %.0f ms and %d page loads; want 2 s and one load", len(results), took, loads)
			}
		})
	}
}
