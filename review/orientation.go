package review

import (
	"bytes"

	"github.com/bep/imagemeta"
	"golang.org/x/image/math/f64"
)

// orientation is the EXIF tag that says how a camera was held. Pixels are stored as the sensor read them.
type orientation uint16

const upright orientation = 1

var exifFormats = map[string]imagemeta.ImageFormat{"image/jpeg": imagemeta.JPEG, "image/png": imagemeta.PNG, "image/webp": imagemeta.WebP}

// turns maps, for each orientation, a stored spot to where it shows: x' = ax + by + c, y' = dx + ey + f.
var turns = map[orientation]f64.Aff3{
	1: {1, 0, 0, 0, 1, 0},
	2: {-1, 0, 1, 0, 1, 0},
	3: {-1, 0, 1, 0, -1, 1},
	4: {1, 0, 0, 0, -1, 1},
	5: {0, 1, 0, 1, 0, 0},
	6: {0, -1, 1, 1, 0, 0},
	7: {0, -1, 1, -1, 0, 1},
	8: {0, 1, 0, -1, 0, 1},
}

// orientation takes metadata that is missing or damaged for upright, as browsers do.
func (i Image) orientation() orientation {
	found := upright
	_, _ = imagemeta.Decode(imagemeta.Options{
		R: bytes.NewReader(i.Bytes), ImageFormat: exifFormats[i.Type], Sources: imagemeta.EXIF,
		ShouldHandleTag: func(tag imagemeta.TagInfo) bool { return tag.Namespace == "IFD0" && tag.Tag == "Orientation" },
		HandleTag: func(tag imagemeta.TagInfo) error {
			if value, ok := tag.Value.(uint16); ok && turns[orientation(value)] != (f64.Aff3{}) {
				found = orientation(value)
			}
			return imagemeta.ErrStopWalking
		},
	})
	return found
}

func (o orientation) isSideways() bool { return turns[o][0] == 0 }

// transform takes stored pixels to those of an upright picture of any size.
func (o orientation) transform(stored, shown Size) f64.Aff3 {
	turn := turns[o]
	return f64.Aff3{
		turn[0] * shown.Width / stored.Width, turn[1] * shown.Width / stored.Height, turn[2] * shown.Width,
		turn[3] * shown.Height / stored.Width, turn[4] * shown.Height / stored.Height, turn[5] * shown.Height,
	}
}
