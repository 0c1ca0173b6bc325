package review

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
