package review

import (
	"fmt"
	"testing"
)

func TestTreeNestsElementsByTheirBounds(t *testing.T) {
	elements, err := Scene{Elements: []SceneElement{
		{ID: "screen", Bounds: []float64{0, 0, 100, 100}},
		{ID: "form", Bounds: []float64{0, 0, 100, 50}},
		{ID: "word", Source: FromOCR, Bounds: []float64{0, 90, 5, 5}},
		{ID: "nowhere", Bounds: []float64{0, 0, 1e300, 1}},
		{ID: "field", Bounds: []float64{0, 0, 100, 50}},
		{ID: "footer", Bounds: []float64{0, 50, 100, 50}},
		{ID: "toast", Bounds: []float64{50, 90, 100, 10}},
	}}.elements()
	got := ""
	for _, branch := range Tree(elements) {
		got += fmt.Sprintf("%s:%d ", branch.ID, branch.Depth)
	}
	if err != nil || got != "screen:0 form:1 nowhere:2 field:2 footer:1 toast:0 " {
		t.Fatal(got, err)
	}
}
