package review

import (
	"image"
	"image/draw"
	"math"
	"slices"
)

// View is a look with its picture, which may be missing.
type View struct {
	Look    Look
	Clip    Rect
	Picture Image
}

// grain is how finely two pictures are compared: in squares with a side in CSS pixels, of which more than a few must
// differ by more than a level of 255.
type grain struct{ side, level, few float64 }

var (
	fine = grain{side: 1, level: 10, few: 6}
	// coarse looks past the smoothing of edges, which differs with position and density.
	coarse = grain{side: 10, level: 36}
)

// paintedOtherwise finds what the DOM does not tell: another image at the same address, a canvas, something on top.
func paintedOtherwise(before, after View) bool {
	a, b := before.canvas(), after.canvas()
	if a == nil || b == nil {
		return false
	}
	shift := Point{after.Look.Bounds.X - before.Look.Bounds.X, after.Look.Bounds.Y - before.Look.Bounds.Y}
	// What is behind a target changes when it moves, so then only the pictures in it are compared.
	areas, grain := before.Look.Media, coarse
	if before.isAsDrawn() && before.Look.Device == after.Look.Device && near(shift, Point{}, 0.01) {
		areas, grain = before.Look.Areas, fine
	} else if !sameSize(before.Look.Bounds.Size, after.Look.Bounds.Size) {
		return false
	}
	differing, budget := 0.0, MaxMegapixels*1e6/4
	for _, area := range areas {
		// The outermost pixel is shared with the neighbours.
		left, right := max(area.X, before.Clip.X)+1, min(area.X+area.Width, before.Clip.X+before.Clip.Width)-1
		top, bottom := max(area.Y, before.Clip.Y)+1, min(area.Y+area.Height, before.Clip.Y+before.Clip.Height)-1
		for y := top; y+grain.side <= bottom && left+grain.side <= right && budget > 0; y += grain.side {
			for x := left; x+grain.side <= right && budget > 0; x += grain.side {
				budget -= grain.side * grain.side
				old, hasOld := a.colour(Point{x, y}, grain.side)
				now, hasNow := b.colour(Point{x + shift.X, y + shift.Y}, grain.side)
				if hasOld && hasNow && max(math.Abs(old[0]-now[0]), math.Abs(old[1]-now[1]), math.Abs(old[2]-now[2])) > grain.level {
					if differing++; differing > grain.few {
						return true
					}
				}
			}
		}
	}
	return false
}

func (v View) isAsDrawn() bool {
	return v.Look.PictureSize == 0 || v.Look.PictureSize == len(v.Picture.Bytes)
}

// canvas is a picture that is read by places in the viewport.
type canvas struct {
	pixels   *image.RGBA
	origin   Point
	density  float64
	restless []Rect
}

func (v View) canvas() *canvas {
	if len(v.Picture.Bytes) == 0 || v.Clip.Width < 1 {
		return nil
	}
	made := &canvas{origin: v.Clip.Point, density: float64(v.Picture.Width) / v.Clip.Width, restless: v.Look.Restless}
	err := v.Picture.decode(func(decoded image.Image) error {
		made.pixels = image.NewRGBA(decoded.Bounds())
		draw.Draw(made.pixels, made.pixels.Rect, decoded, decoded.Bounds().Min, draw.Src)
		return nil
	})
	if err != nil || made.density > 8 {
		return nil
	}
	return made
}

// colour returns the mean of a square, unless the picture lacks it or something moves there.
func (c *canvas) colour(corner Point, side float64) (mean [3]float64, ok bool) {
	x, y := int(math.Round((corner.X-c.origin.X)*c.density)), int(math.Round((corner.Y-c.origin.Y)*c.density))
	length := max(1, int(math.Round(side*c.density)))
	size := c.pixels.Rect.Max
	if x < 0 || y < 0 || x > size.X-length || y > size.Y-length || slices.ContainsFunc(c.restless, func(r Rect) bool {
		return corner.X+side > r.X && corner.X < r.X+r.Width && corner.Y+side > r.Y && corner.Y < r.Y+r.Height
	}) {
		return mean, false
	}
	for row := range length {
		for index, value := range c.pixels.Pix[c.pixels.PixOffset(x, y+row):][:4*length] {
			if index%4 < 3 {
				mean[index%4] += float64(value) / float64(length*length)
			}
		}
	}
	return mean, true
}
