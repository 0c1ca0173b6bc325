// Package bench measures Proofpin, beside its peers where it has any. `task bench` runs it.
package bench

import (
	"slices"
	"testing"
	"time"
)

func millisSince(start time.Time) float64 { return float64(time.Since(start).Microseconds()) / 1000 }

// millis returns how long work took.
func millis(work func()) float64 {
	start := time.Now()
	work()
	return millisSince(start)
}

func quantile(values []float64, share float64) float64 {
	return slices.Sorted(slices.Values(values))[min(len(values)-1, int(share*float64(len(values))))]
}

func median(values []float64) float64 { return quantile(values, 0.5) }

// inTurns measures each side once a round, so that a busy moment of the machine falls on all of them alike.
func inTurns[Side any](rounds int, sides []Side, measure func(Side) float64) [][]float64 {
	values := make([][]float64, len(sides))
	for round := range rounds {
		for turn := range sides {
			side := (round + turn) % len(sides)
			values[side] = append(values[side], measure(sides[side]))
		}
	}
	return values
}

// call is one use of a feature through one door.
type call struct {
	name string
	run  func()
}

// reportCalls reports the median time of each call, in the order given.
func reportCalls(b *testing.B, rounds int, calls []call) {
	for _, each := range calls {
		b.ReportMetric(median(inTurns(rounds, []func(){each.run}, millis)[0]), each.name+"-ms")
	}
	b.ReportMetric(0, "ns/op")
}
