package e2e

import (
	"image"
	"mime"
	"net/http"
	"os"
	"path"
	"reflect"
	"strings"
	"testing"

	"github.com/mxschmitt/playwright-go"
	"golang.org/x/image/font/gofont/gomono"

	"github.com/proofpin/proofpin/e2e/rig"
)

// rasterFixtures are the pages of testdata/raster that can be drawn in full.
var rasterFixtures = strings.Fields("flow far table crowds scrollers rules shadow layers media dark quirks foreign opaque strict")

var rasterView = playwright.Rect{Width: 780, Height: 560}

const (
	rasterSettle = `async () => { await window.ready; await document.fonts.ready; }`
	rasterDraw   = `async (clip) => {
		const violations = [];
		addEventListener("securitypolicyviolation", (event) => violations.push(event.violatedDirective));
		const { rasterize } = await import("/__proofpin/raster.js");
		const { png, undrawn } = await rasterize(clip, window.drawn);
		return {
			png: new Uint8Array(png).toBase64(),
			undrawn: undrawn.map(({ kind, label }) => kind + " " + label).join(", "),
			violations: violations.join(),
			slow: performance.getEntriesByType("resource").some(({ name }) => name.includes("/fallback-")),
		};
	}`
)

// rasterSite serves the fixtures from two origins. Under /cors/ each lets the other read its files.
func rasterSite(t *testing.T) (origin, other string) {
	site := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := path.Base(r.URL.Path)
		content, err := os.ReadFile(rig.Repo("e2e", "testdata", "raster", name))
		if name == "mono.ttf" {
			_, _ = w.Write(gomono.TTF)
			return
		} else if err != nil {
			http.NotFound(w, r)
			return
		}
		if strings.HasPrefix(r.URL.Path, "/cors/") {
			w.Header().Set("Access-Control-Allow-Origin", "*")
		}
		w.Header().Set("Content-Type", mime.TypeByExtension(path.Ext(name)))
		_, _ = w.Write([]byte(strings.ReplaceAll(string(content), "{{other}}", other)))
	})
	other = rig.ServeWithScripts(t, site)
	return rig.ServeWithScripts(t, site), other
}

type rasterTab struct {
	playwright.Page
	origin, other string
}

func newRasterTab(t *testing.T, page playwright.Page) rasterTab {
	origin, other := rasterSite(t)
	rig.Check(t, page.AddInitScript(playwright.Script{Content: new(rig.WatchPageScript())}))
	return rasterTab{page, origin, other}
}

func openRasterTab(t *testing.T, fixture string) rasterTab {
	tab := newRasterTab(t, rig.NewLocalPage(t, rig.Device{Viewport: &playwright.Size{Width: 800, Height: 600}}))
	tab.open(fixture)
	return tab
}

func (tab rasterTab) open(fixture string) {
	rig.Must(tab.Goto(tab.origin + "/" + fixture + ".html"))
	rig.Must(tab.Evaluate(rasterSettle))
}

type rasterResult struct {
	picture             *image.RGBA
	undrawn, violations string
	slow                bool
}

func readRasterResult(result map[string]any) rasterResult {
	return rasterResult{rig.Base64Picture(result["png"].(string)), result["undrawn"].(string), result["violations"].(string), result["slow"].(bool)}
}

func rasterClip(clip playwright.Rect) map[string]any {
	return map[string]any{"x": clip.X, "y": clip.Y, "width": clip.Width, "height": clip.Height}
}

func (tab rasterTab) draw(clip playwright.Rect) rasterResult {
	return readRasterResult(rig.Must(tab.Evaluate(rasterDraw, rasterClip(clip))).(map[string]any))
}

// expectLike allows for the edges of glyphs and scrollbars, but not for a missing tile or line of text.
func (got rasterResult) expectLike(t *testing.T, want image.Image) {
	t.Helper()
	rig.KeepPictures(t, t.Name(), want, got.picture)
	if off := rig.PercentOff(got.picture, want); off > 0.35 {
		t.Errorf("%.2f%% of the pixels differ from the browser's screenshot", off)
	}
	if got.undrawn != "" || got.violations != "" || got.slow || !got.picture.Opaque() {
		t.Errorf("undrawn %q, violations %q, fallback %v", got.undrawn, got.violations, got.slow)
	}
}

func TestRasterLooksLikeTheScreen(t *testing.T) {
	for name, density := range map[string]float64{"plain": 1, "dense": 2} {
		tab := newRasterTab(t, rig.NewScreen(t, density, 800, 760))
		for _, fixture := range rasterFixtures {
			t.Run(name+"/"+fixture, func(t *testing.T) {
				tab.open(fixture)
				rig.Check(t, tab.Mouse().Move(30, 30))
				tab.draw(rasterView).expectLike(t, rig.Screenshot(tab, rasterView))
			})
		}
	}
}

func TestRasterLeavesADenseScreensFontsAlone(t *testing.T) {
	tab := newRasterTab(t, rig.NewScreen(t, 2, 800, 760))
	tab.open("ex")
	want := rig.Must(tab.Evaluate("document.body.offsetWidth"))
	tab.draw(rasterView)
	tab.open("ex")
	if got := rig.Must(tab.Evaluate("document.body.offsetWidth")); got != want {
		t.Errorf("50ex are %v px after a drawing, and were %v", got, want)
	}
}

func TestRasterOnAPhone(t *testing.T) {
	tab := newRasterTab(t, rig.NewLocalPage(t, rig.Phone()))
	tab.open("table")
	clip := playwright.Rect{X: 20, Y: 10, Width: 300, Height: 500}
	tab.draw(clip).expectLike(t, rig.Screenshot(tab, clip))
}

func TestRasterNamesWhatItCannotDraw(t *testing.T) {
	tab := openRasterTab(t, "undrawn")
	want := "canvas canvas#tainted, frame Checkout, image " + tab.other + "/dot.svg"
	if got := tab.draw(rasterView); got.undrawn != want || got.slow {
		t.Errorf("undrawn is %q, want %q; fallback %v", got.undrawn, want, got.slow)
	}
}

func TestRasterDrawsOutsideTheViewport(t *testing.T) {
	tab := openRasterTab(t, "table")
	rig.Must(tab.Evaluate(`scrollTo(0, 0)`))
	for name, clip := range map[string]playwright.Rect{
		"below":  {X: 100, Y: 3000, Width: 500, Height: 300},
		"across": {X: 0, Y: 400, Width: 500, Height: 400},
		"taller": {X: 0, Y: 0, Width: 800, Height: 1500},
	} {
		t.Run(name, func(t *testing.T) {
			got := tab.draw(clip)
			if !reflect.DeepEqual(got.picture, tab.draw(clip).picture) {
				t.Error("two pictures of the same region differ")
			}
			got.expectLike(t, rig.Picture(rig.Must(tab.Screenshot(playwright.PageScreenshotOptions{Clip: &clip, FullPage: new(true)}))))
		})
	}
}

func TestRasterFollowsEditsAndLeavesOutOverlays(t *testing.T) {
	tab := openRasterTab(t, "rules")
	tab.draw(rasterView)
	rig.Must(tab.Evaluate(`() => {
		document.adoptedStyleSheets[0].cssRules[0].style.background = "yellow";
		document.styleSheets[0].cssRules[1].selectorText = ".tile:not(.pictured)";
	}`))
	want := rig.Screenshot(tab, rasterView)
	rig.Must(tab.Evaluate(`document.body.insertAdjacentHTML("beforeend", '<p data-proofpin style="position:fixed;inset:0;background:red">')`))
	tab.draw(rasterView).expectLike(t, want)
}

func TestRasterDrawsAFrameWithoutScripts(t *testing.T) {
	tab := openRasterTab(t, "dark")
	rig.Must(tab.Evaluate(`async () => {
		document.documentElement.innerHTML = '<iframe sandbox="allow-same-origin" src="strict.html" style="position:fixed;inset:0;width:100%;height:100%;border:0;background:white">';
		await new Promise((loaded) => document.querySelector("iframe").onload = loaded);
		window.drawn = frames[0].document;
	}`))
	tab.draw(rasterView).expectLike(t, rig.Screenshot(tab, rasterView))
}

func TestRasterFallsBackInWebKit(t *testing.T) {
	tab := openRasterTab(t, "rules")
	rig.Must(tab.Evaluate(`void Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." })`))
	got, want := tab.draw(rasterView), rig.Screenshot(tab, rasterView)
	rig.KeepPictures(t, t.Name(), want, got.picture)
	if off := rig.PercentOff(got.picture, want); !got.slow || off > rig.PercentOff(rig.Blank(want.Bounds()), want)/3 {
		t.Errorf("fallback %v, %.1f%% off", got.slow, off)
	}
	rig.Must(tab.Evaluate(`document.querySelector("[type=password]").value = "WWWWWWW"`))
	if !reflect.DeepEqual(got.picture, tab.draw(rasterView).picture) {
		t.Error("the picture depends on the password")
	}
}

func TestRasterRefusesRegionsItCannotDraw(t *testing.T) {
	tab := openRasterTab(t, "dark")
	for want, clip := range map[string]playwright.Rect{"nothing to draw": {Width: 10}, "40 megapixels": {Width: 9000, Height: 9000}} {
		if _, err := tab.Evaluate(rasterDraw, rasterClip(clip)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error about %q", err, want)
		}
	}
}
