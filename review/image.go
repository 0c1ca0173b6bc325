package review

import (
	"bytes"
	"image"
	_ "image/gif" // The four accepted formats register their decoders.
	"image/jpeg"
	"image/png"

	"golang.org/x/image/draw"
	_ "golang.org/x/image/webp" // See above.
)

// Image is a picture whose bytes never change.
type Image struct {
	ID string
	// Type is the media type that the bytes have, whatever the sender called them.
	Type          string
	Width, Height int
	Bytes         []byte
}

// Size returns the picture's extent.
func (i Image) Size() Size { return Size{Width: float64(i.Width), Height: float64(i.Height)} }

// ErrImageMissing also answers an agent that asks for a picture it was not sent.
var ErrImageMissing = Fail(NotFound, "image_missing")

// decoding lets one picture be decoded at a time, since the largest takes 160 MB.
var decoding = make(chan struct{}, 1)

// NewImage checks that data is a whole picture within the limits. It reads the header before it decodes.
func NewImage(data []byte) (Image, error) {
	if err := CheckSize(len(data), MaxImage, "image_too_large"); err != nil {
		return Image{}, err
	}
	header, format, err := image.DecodeConfig(bytes.NewReader(data))
	if format == "" {
		return Image{}, Fail(Invalid, "image_format")
	}
	if err != nil || header.Width == 0 || header.Height == 0 {
		return Image{}, Fail(Invalid, "image_damaged")
	}
	if int64(header.Width)*int64(header.Height) > MaxMegapixels*1e6 {
		return Image{}, Fail(TooLarge, "image_too_many_pixels", "Limit", MaxMegapixels)
	}
	picture := Image{ID: NewID(), Type: "image/" + format, Width: header.Width, Height: header.Height, Bytes: data}
	return picture, picture.decode(func(image.Image) error { return nil })
}

func (i Image) decode(use func(image.Image) error) error {
	decoding <- struct{}{}
	defer func() { <-decoding }()
	pixels, _, err := image.Decode(bytes.NewReader(i.Bytes))
	if err != nil {
		return Fail(Invalid, "image_damaged")
	}
	return use(pixels)
}

// Fit returns the picture scaled down until neither side is longer than side.
func (i Image) Fit(side int) (Image, error) {
	longest := max(i.Width, i.Height)
	if longest <= side {
		return i, nil
	}
	small := image.NewRGBA(image.Rect(0, 0, max(1, i.Width*side/longest), max(1, i.Height*side/longest)))
	fitted := Image{ID: i.ID, Type: "image/png", Width: small.Rect.Dx(), Height: small.Rect.Dy()}
	var encoded bytes.Buffer
	err := i.decode(func(pixels image.Image) error {
		draw.BiLinear.Scale(small, small.Rect, pixels, pixels.Bounds(), draw.Src, nil)
		if i.Type == "image/jpeg" {
			fitted.Type = i.Type
			return jpeg.Encode(&encoded, small, &jpeg.Options{Quality: 90})
		}
		return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, small)
	})
	fitted.Bytes = encoded.Bytes()
	return fitted, err
}
