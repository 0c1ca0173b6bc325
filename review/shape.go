package review

import (
	"encoding/json"
	"math"
	"slices"
)

// MaxSpots is the most that one pen line may have before it is simplified.
const MaxSpots = 4000

// Spot is a position in fractions of a frame's width and height. Positions in pixels are Points.
type Spot struct {
	X float64 `json:"x" validate:"min=0,max=1"`
	Y float64 `json:"y" validate:"min=0,max=1"`
}

// In returns the spot as a point in a space.
func (s Spot) In(space Size) Point { return Point{X: s.X * space.Width, Y: s.Y * space.Height} }

// Of returns the point as a spot of a space.
func (p Point) Of(space Size) Spot { return Spot{X: p.X / space.Width, Y: p.Y / space.Height} }

// ShapeKind says what a Shape's spots mean.
type ShapeKind string

// The kinds of Shape. A point has one spot, a rectangle two opposite corners, an arrow its tail and its head.
const (
	ShapePoint     ShapeKind = "point"
	ShapeRectangle ShapeKind = "rectangle"
	ShapeArrow     ShapeKind = "arrow"
	ShapePath      ShapeKind = "path"
)

// Shape is a figure on a frame: markup, a pin, a tap or a swipe.
type Shape struct {
	Kind  ShapeKind `json:"kind" validate:"oneof=point rectangle arrow path"`
	Spots []Spot    `json:"spots" validate:"min=1,dive"`
}

var errShape = Fail(Invalid, "shape_invalid")

// ParseShape reads a shape of one of the kinds that a browser sent.
func ParseShape(encoded string, kinds ...ShapeKind) (shape Shape, err error) {
	if json.Unmarshal([]byte(encoded), &shape) != nil {
		return shape, errShape
	}
	return shape, shape.Check(kinds...)
}

// Check refuses a shape of another kind, with the wrong number of spots, or outside its frame.
func (s Shape) Check(kinds ...ShapeKind) error {
	least, most := 2, 2
	switch s.Kind {
	case ShapePoint:
		least, most = 1, 1
	case ShapePath:
		most = MaxSpots
	}
	if !slices.Contains(kinds, s.Kind) || len(s.Spots) < least || len(s.Spots) > most || Validate(s) != nil {
		return errShape
	}
	return nil
}

// Extent returns the top left and bottom right corners of the box around the shape.
func (s Shape) Extent() (from, to Spot) {
	from, to = s.Spots[0], s.Spots[0]
	for _, spot := range s.Spots {
		from, to = Spot{min(from.X, spot.X), min(from.Y, spot.Y)}, Spot{max(to.X, spot.X), max(to.Y, spot.Y)}
	}
	return from, to
}

// Middle returns the centre of the shape's extent.
func (s Shape) Middle() Spot {
	from, to := s.Extent()
	return Spot{(from.X + to.X) / 2, (from.Y + to.Y) / 2}
}

// Simplified drops the spots of a path without which it strays no more than tolerance pixels of a space.
func (s Shape) Simplified(space Size, tolerance float64) Shape {
	if s.Kind != ShapePath {
		return s
	}
	kept := []Spot{s.Spots[0]}
	var keep func(line []Spot)
	keep = func(line []Spot) {
		last := len(line) - 1
		farthest, most := 0, tolerance
		for i := 1; i < last; i++ {
			if away := line[i].In(space).distanceTo(line[0].In(space), line[last].In(space)); away > most {
				farthest, most = i, away
			}
		}
		if farthest == 0 {
			kept = append(kept, line[last])
			return
		}
		keep(line[:farthest+1])
		keep(line[farthest:])
	}
	keep(s.Spots)
	return Shape{Kind: s.Kind, Spots: kept}
}

// distanceTo measures to the nearest point of a segment.
func (p Point) distanceTo(from, to Point) float64 {
	dx, dy, along := to.X-from.X, to.Y-from.Y, 0.0
	if dx != 0 || dy != 0 {
		along = min(1, max(0, ((p.X-from.X)*dx+(p.Y-from.Y)*dy)/(dx*dx+dy*dy)))
	}
	return math.Hypot(p.X-from.X-along*dx, p.Y-from.Y-along*dy)
}
