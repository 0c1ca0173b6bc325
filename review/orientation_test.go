package review

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/draw"
	"image/jpeg"
	"image/png"
	"slices"
	"testing"
)

// photos returns a black 80×40 picture with a white top left corner, as a JPEG and a PNG with an EXIF orientation.
func photos(turn byte) [][]byte {
	stored := image.NewGray(image.Rect(0, 0, 80, 40))
	draw.Draw(stored, image.Rect(0, 0, 16, 16), image.White, image.Point{}, draw.Src)
	var asJPEG, asPNG bytes.Buffer
	_, _ = jpeg.Encode(&asJPEG, stored, nil), png.Encode(&asPNG, stored)
	exif := []byte("MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00" + string(turn) + "\x00\x00\x00\x00\x00\x00")
	chunk := slices.Concat([]byte("eXIf"), exif)
	return [][]byte{
		slices.Insert(asJPEG.Bytes(), 2, slices.Concat([]byte("\xff\xe1\x00\x22Exif\x00\x00"), exif)...),
		slices.Insert(asPNG.Bytes(), 33, binary.BigEndian.AppendUint32(slices.Concat([]byte{0, 0, 0, 26}, chunk), crc32.ChecksumIEEE(chunk))...),
	}
}

func TestEveryOrientationIsTurnedUpright(t *testing.T) {
	const near, far = 0.05, 0.95
	// Where the first stored pixel shows. 9 is no orientation.
	corners := map[byte]Spot{
		1: {near, near}, 2: {far, near}, 3: {far, far}, 4: {near, far},
		5: {near, near}, 6: {far, near}, 7: {far, far}, 8: {near, far}, 9: {near, near},
	}
	for turn, corner := range corners {
		for _, data := range photos(turn) {
			picture, err := NewImage(data)
			if sideways := turn >= 5 && turn <= 8; err != nil || sideways != (picture.Width < picture.Height) || SizeOf(data) != picture.Size() {
				t.Fatalf("%s %d is %v: %v", picture.Type, turn, picture.Size(), err)
			}
			for _, side := range []int{30, 40, 1000} {
				fitted, _ := picture.Fit(side)
				pixels, _, _ := image.Decode(bytes.NewReader(fitted.Bytes))
				at := corner.In(fitted.Size())
				if red, _, _, _ := pixels.At(int(at.X), int(at.Y)).RGBA(); red < 0xc000 || pixels.Bounds().Dx() != fitted.Width {
					t.Errorf("%s %d, fitted to %d, is not white at %v", picture.Type, turn, side, at)
				}
			}
		}
	}
}
