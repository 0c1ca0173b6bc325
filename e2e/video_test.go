package e2e

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/proofpin/proofpin/e2e/rig"
)

// draftPicture returns the picture in the comment box, at its full size.
func draftPicture(review rig.Review) *image.RGBA {
	return rig.Base64Picture(rig.Must(review.Locator("#draft img").Evaluate(`async (image) => {
		await image.decode();
		const canvas = Object.assign(document.createElement("canvas"), {width: image.naturalWidth, height: image.naturalHeight});
		canvas.getContext("2d").drawImage(image, 0, 0);
		return canvas.toDataURL().split(",")[1];
	}`, nil)).(string))
}

func TestVideoIsSteppedPointedAtAndReturnedTo(t *testing.T) {
	t.Parallel()
	// A live WebM, like one from a browser's own recorder, does not say how long it is.
	for name, options := range map[string][]string{"demo.webm": {"-c:v", "libvpx", "-live", "1"}, "demo.mp4": {"-c:v", "libvpx-vp9", "-deadline", "realtime"}} {
		t.Run(name, func(t *testing.T) {
			folder := t.TempDir()
			rig.Video(t, folder, name, options...)
			proofpin := rig.Serve(t, folder, name)
			player := proofpin.Open(rig.Device{}).Player()

			player.Seek(990)
			player.Keys(".")
			player.Holds(player.Slider(), "1017")
			player.Point(160, 90)
			player.Chip("0:01.01 · Point 160, 90")
			still := draftPicture(player.Review)
			if colour := still.RGBAAt(320, 180); still.Rect.Dx() != 640 || colour.G < 200 || colour.R > 60 {
				t.Errorf("one step after the red second, the still is %v and %v", still.Rect, colour)
			}
			player.Save("It flashes here")

			player.Press("Play")
			player.Holds(player.Slider(), rig.Must(player.Slider().GetAttribute("max")))
			rig.Check(t, player.Button("Play").WaitFor())
			player.Drag(320, 180, 480, 270)
			player.Save("And this stays blue")

			rig.Check(t, player.Pending().First().Locator("[data-jump]").Click())
			player.Holds(player.Slider(), "1017")
			player.Count(player.App("[data-proofpin-marker]"), 1)
			player.Send("")
			rig.Contains(t, proofpin.Run("wait"), "0:01.01 in a video", "at (x 0.250, y 0.250)", "from (x 0.500, y 0.500) to (x 0.750, y 0.750)")
		})
	}
}

func TestVideoThatCannotBeDecodedSaysSo(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	rig.Video(t, folder, "old.mp4", "-c:v", "mpeg4")
	review := rig.Serve(t, folder, "old.mp4").Open(rig.Device{})
	review.Sees("This browser cannot decode this video")

	rig.Check(t, review.Locator(".task-menu summary").Click())
	withoutIndex, _, _ := strings.Cut(string(rig.Must(os.ReadFile(filepath.Join(folder, "old.mp4")))), "moov")
	uploadMedia(t, review, "cut.mp4", withoutIndex)
	review.Sees("cut.mp4")
	review.Sees("This browser cannot decode this video")
}
