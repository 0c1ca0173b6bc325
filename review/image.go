package review

import (
	"bytes"
	"errors"
	"image"
	_ "image/gif" // The four accepted formats register their decoders.
	"image/jpeg"
	"image/png"
	"runtime"
	"runtime/debug"
	"strings"

	"golang.org/x/image/draw"
	_ "golang.org/x/image/webp" // See above.
)

// Image is a picture whose bytes never change.
type Image struct {
	ID string
	// Type is the media type that the bytes have, whatever the sender called them.
	Type string
	// Width and Height are as the picture shows, after any EXIF rotation.
	Width, Height int
	Bytes         []byte
}

// Size returns the picture's extent.
func (i Image) Size() Size { return Size{Width: float64(i.Width), Height: float64(i.Height)} }

// Extension returns the ending, with its dot, of a file that holds the picture.
func (i Image) Extension() string { return "." + strings.TrimPrefix(i.Type, "image/") }

// ErrImageMissing also answers an agent that asks for a picture it was not sent.
var ErrImageMissing = Fail(NotFound, "image_missing")

// decoding lets one picture be decoded at a time, since the largest take hundreds of megabytes.
var decoding = make(chan struct{}, 1)

// ModelSide is the longest side that models take without scaling a picture themselves.
const ModelSide = 1568

// manyPixels is a little more than a phone's photo has.
const manyPixels = 13e6

// screenPixels is a little more than a screenshot has. With 16 bits a channel, or in a progressive JPEG, each pixel
// takes 8 to 20 bytes to decode.
const screenPixels = 4e6

// NewImage checks that data is a whole picture within the limits. It reads the header before it decodes.
func NewImage(data []byte) (Image, error) {
	picture, err := imageByHeader(data)
	if err != nil {
		return picture, err
	}
	return picture, picture.decode(func(image.Image) error { return nil })
}

// SizeOf returns the size at which a picture shows, which is zero if NewImage would refuse its header.
func SizeOf(data []byte) Size {
	picture, _ := imageByHeader(data)
	return picture.Size()
}

func imageByHeader(data []byte) (Image, error) {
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
	if picture.orientation().isSideways() {
		picture.Width, picture.Height = picture.Height, picture.Width
	}
	return picture, nil
}

// Picture is NewImage for a file, which its refusals name.
func (u Upload) Picture() (Image, error) {
	picture, err := NewImage(u.Bytes)
	if failure, ok := errors.AsType[*Error](err); ok {
		// Each "image_" text has a twin "file_" text.
		key := strings.Replace(failure.Key, "image_", "file_", 1)
		err = Fail(failure.Code, key, append([]any{"Name", u.SafeName()}, failure.Args...)...)
	}
	return picture, err
}

func (i Image) decode(use func(image.Image) error) error {
	decoding <- struct{}{}
	defer func() {
		// Or the next large picture's pixels would lie beside these.
		if pixels := i.Width * i.Height; pixels > manyPixels {
			debug.FreeOSMemory()
		} else if pixels > screenPixels {
			runtime.GC()
		}
		<-decoding
	}()
	pixels, _, err := image.Decode(bytes.NewReader(i.Bytes))
	if err != nil {
		return Fail(Invalid, "image_damaged")
	}
	return use(pixels)
}

// ForBrowser returns the picture as every browser shows it upright. They agree on EXIF rotation only in a JPEG.
func (i Image) ForBrowser() (Image, error) {
	if i.Type == "image/jpeg" {
		return i, nil
	}
	return i.Fit(max(i.Width, i.Height))
}

// Fit returns the picture upright, and scaled down until neither side is longer than side.
func (i Image) Fit(side int) (Image, error) {
	longest, turned := max(i.Width, i.Height), i.orientation()
	if longest <= side && turned == upright {
		return i, nil
	}
	side = min(side, longest)
	fitted := Image{ID: i.ID, Type: "image/png", Width: max(1, i.Width*side/longest), Height: max(1, i.Height*side/longest)}
	var encoded bytes.Buffer
	err := i.decode(func(pixels image.Image) error {
		small, stored := image.NewRGBA(image.Rect(0, 0, fitted.Width, fitted.Height)), pixels.Bounds()
		// Down to half size, the four nearest pixels leave none out, and are several times faster.
		var scaler draw.Interpolator = draw.BiLinear
		if longest <= 2*side {
			scaler = draw.ApproxBiLinear
		}
		// Scale is the faster, but cannot turn, and its buffer is larger than the picture.
		if turned == upright && i.Width*i.Height <= manyPixels {
			scaler.Scale(small, small.Rect, pixels, stored, draw.Src, nil)
		} else {
			transform := turned.transform(Size{Width: float64(stored.Max.X), Height: float64(stored.Max.Y)}, fitted.Size())
			scaler.Transform(small, transform, pixels, stored, draw.Src, nil)
		}
		if i.Type == "image/jpeg" {
			fitted.Type = i.Type
			return jpeg.Encode(&encoded, small, &jpeg.Options{Quality: 90})
		}
		return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, small)
	})
	fitted.Bytes = encoded.Bytes()
	return fitted, err
}
