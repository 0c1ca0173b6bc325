package review

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

func TestASimplifiedLineStaysWithinItsTolerance(t *testing.T) {
	space := Size{Width: 3840, Height: 400}
	spots := rapid.Custom(func(t *rapid.T) Spot {
		return Spot{rapid.Float64Range(0, 1).Draw(t, "x"), rapid.Float64Range(0, 1).Draw(t, "y")}
	})
	for seed := range 50 {
		line := Shape{Kind: ShapePath, Spots: rapid.SliceOfN(spots, 2, 200).Example(seed)}
		kept := line.Simplified(space, 20).Spots
		if kept[0] != line.Spots[0] || kept[len(kept)-1] != line.Spots[len(line.Spots)-1] {
			t.Fatalf("seed %d: the ends moved", seed)
		}
		for _, spot := range line.Spots {
			nearest := math.Inf(1)
			for i := range kept[1:] {
				nearest = min(nearest, spot.In(space).distanceTo(kept[i].In(space), kept[i+1].In(space)))
			}
			if nearest > 20 {
				t.Fatalf("seed %d: %v is %.1f pixels off", seed, spot, nearest)
			}
		}
	}
}

func FuzzParseShape(f *testing.F) {
	for _, seed := range []string{
		`{"kind":"path","spots":[{"x":0,"y":0},{"x":0.5,"y":0.5},{"x":1,"y":1}]}`, `{"kind":"point","spots":[]}`,
		`{"kind":"arrow","spots":[{"x":0,"y":0}]}`, `{"kind":"point","spots":[{"x":2,"y":-1}]}`, `null`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, encoded string) {
		shape, err := ParseShape(encoded, ShapePoint, ShapeArrow, ShapePath)
		if err != nil {
			return
		}
		from, to := shape.Extent()
		if from.X < 0 || from.Y < 0 || to.X > 1 || to.Y > 1 || shape.Simplified(Size{100, 100}, 1).Check(shape.Kind) != nil {
			t.Fatalf("accepted %s", encoded)
		}
	})
}

func TestTheSmallestElementOfEachSourceIsUnderAPoint(t *testing.T) {
	box := func(source, id string, side float64) Element {
		return Element{Source: source, ID: id, Bounds: Rect{Size: Size{side, side}}}
	}
	elements := []Element{box("ui", "screen", 100), box("ui", "row", 50), box("ui", "button", 50), box("ui", "icon", 5), box("ocr", "word", 20)}
	if found := ElementsAt(elements, Point{10, 10}); len(found) != 2 || found[0].ID != "word" || found[1].ID != "button" {
		t.Fatalf("found %+v", found)
	}
}
