package bench

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/proofpin/proofpin/e2e/rig"
)

// BenchmarkRasterScale draws twenty regions, in and out of the viewport, of ever longer tables and lists of cards.
func BenchmarkRasterScale(b *testing.B) {
	layouts := map[string][2]string{
		"table": {"<table>", "<tr><td>Order<td>Name<td>Town<td>Total<td>State"},
		"cards": {`<div style="display:grid;grid-template-columns:repeat(4,1fr)">`, "<div><h3>Name</h3><p><b>Town</b></p><p><i>Total</i></p></div>"},
	}
	for name, layout := range layouts {
		for _, nodes := range []int{3_000, 30_000, 300_000} {
			b.Run(fmt.Sprint(name, "-", nodes), func(b *testing.B) {
				origin := rig.ServeWithScripts(b, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
					fmt.Fprint(w, "<!doctype html>", layout[0], strings.Repeat(layout[1], nodes/6))
				}))
				tab := rig.NewLocalPage(b, rig.Device{})
				rig.Must(tab.Goto(origin))
				ms := rig.Must(tab.Evaluate(`async () => {
					const { rasterize } = await import("/__proofpin/raster.js");
					const step = document.body.offsetHeight / 20;
					const start = performance.now();
					for (let region = 0; region < 20; region++) await rasterize({ x: 0, y: region * step, width: 600, height: 400 });
					return Math.round(performance.now() - start);
				}`))
				b.ReportMetric(float64(ms.(int)), "ms/20regions")
			})
		}
	}
}
