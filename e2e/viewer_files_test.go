package e2e

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/proofpin/proofpin/e2e/rig"
)

func TestPastedDroppedAndChosenPicturesOpenInTheViewer(t *testing.T) {
	t.Parallel()
	proofpin := rig.Serve(t, rig.Sample(t), "index.html")
	tab := proofpin.Open(rig.Device{})
	give := func(kind, name string, content []byte) {
		rig.Must(tab.Evaluate(`([kind, name, content]) => {
			const data = new DataTransfer();
			data.items.add(new File([Uint8Array.fromBase64(content)], name));
			const init = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
			document.querySelector("#stage").dispatchEvent(new (kind === "paste" ? ClipboardEvent : DragEvent)(kind, init));
		}`, []string{kind, name, base64.StdEncoding.EncodeToString(content)}))
	}
	opens := func(name string) {
		t.Helper()
		rig.Check(t, rig.Expect.Locator(tab.Role("dialog", name)).ToBeVisible())
	}
	give("drop", "logo.png", []byte("<svg/>"))
	tab.Sees("logo.png is not a PNG")
	give("paste", "pasted.png", rig.PNG(50, 50))
	opens("pasted.png")
	give("drop", "dropped.png", rig.PNG(60, 60))
	opens("dropped.png")
	tab.Press("Close")
	tab.Press("Discard pasted.png and its unsent marks")
	tab.Press("Discard dropped.png and its unsent marks")
	tab.Count(tab.Role("list", "Pending pictures").GetByRole("listitem"), 0)

	// A phone held upright stores its photo on its side: the first pixel shows at the top right.
	corner := color.RGBA{R: 255, G: 128, A: 255}
	stored := rig.Blank(image.Rect(0, 0, 600, 300))
	draw.Draw(stored, image.Rect(0, 0, 100, 100), image.NewUniform(corner), image.Point{}, draw.Src)
	var encoded bytes.Buffer
	rig.Check(t, jpeg.Encode(&encoded, stored, nil))
	exif := "\xff\xe1\x00\x22Exif\x00\x00II*\x00\x08\x00\x00\x00\x01\x00\x12\x01\x03\x00\x01\x00\x00\x00\x06\x00\x00\x00\x00\x00\x00\x00"
	photo := slices.Insert(encoded.Bytes(), 2, []byte(exif)...)
	rig.Check(t, tab.Locator(".task-menu > summary").Click())
	rig.Check(t, tab.GetByLabel("Add a picture").SetInputFiles(playwright.InputFile{Name: "photo.jpg", Buffer: photo}))
	opens("photo.jpg")
	viewer := inViewer(t, tab)
	viewer.Press("Pin")
	viewer.stroke(.75, .12)
	viewer.comment("This corner")
	onScreen := rig.Picture(rig.Must(tab.Locator(".layers").Screenshot()))
	viewer.Press("Send to agent")
	agent := proofpin.Agent()
	message := agent.Call("wait_for_feedback", nil)
	rig.Contains(t, message.Text, "300×600 pixels")
	imageID, client := copyNamed.FindStringSubmatch(message.Text)[1], proofpin.Client()
	for name, picture := range map[string]image.Image{
		"screen": onScreen, "copy": message.Images[0], "thumbnail": storedImage(t, client, imageID+"/thumbnail"),
		"agent's original": agent.Call("get_image", rig.Args{"image": imageID}).Images[0],
	} {
		if size := picture.Bounds().Size(); size.X > size.Y || !inkNear(picture, corner, .92, .04) {
			t.Errorf("the %s is not upright", name)
		}
	}
	if !inkNear(message.Images[0], pinInk, .75, .12) || client.Page("/images/"+imageID).Body != string(photo) {
		t.Error("the pin is misplaced, or the original has changed")
	}
}

func TestBadPicturesAreRefusedByNameUnderAMemoryCap(t *testing.T) {
	t.Parallel()
	blank := func(width, height int) []byte {
		var encoded bytes.Buffer
		rig.Check(t, (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, image.NewGray(image.Rect(0, 0, width, height))))
		return encoded.Bytes()
	}
	good, largest := rig.PNG(300, 300), blank(8000, 5000)
	proofpin := servePicture(t, "good.png", good)
	client := proofpin.Client()
	var uploads sync.WaitGroup
	for name, bad := range map[string]struct {
		content []byte
		reason  string
	}{
		"cut.png":     {good[:len(good)/2], "damaged or cut short"},
		"corrupt.png": {slices.Concat(good[:60], []byte("noise"), good[65:]), "damaged or cut short"},
		"page.png":    {[]byte(`<svg xmlns="http://www.w3.org/2000/svg"/>`), "not a"},
		"empty.png":   {nil, "not a"},
		"heavy.png":   {slices.Concat(good, make([]byte, 20<<20)), "too large: a picture can be at most 20 MiB"},
		"vast.gif":    {[]byte("GIF89a\xff\xff\xff\xff\x00\x00\x00"), "too large: a picture can have at most 40 megapixels"},
		"late.png":    {largest[:len(largest)-20], "damaged or cut short"},
	} {
		rig.Check(t, os.WriteFile(filepath.Join(proofpin.Folder, name), bad.content, 0o600))
		rig.Contains(t, proofpin.Try("--no-open", name).Stderr, name+" is "+bad.reason)
		answers := make([]string, 2)
		for i := range answers {
			uploads.Go(func() { answers[i] = client.Submit("/files", nil, map[string][]byte{"file": bad.content}).Body })
		}
		uploads.Wait()
		rig.Contains(t, answers[0], "file is "+bad.reason)
	}
	if cards := regexp.MustCompile(`id="picture-`).FindAllString(client.Page("").Body, -1); len(cards) != 1 {
		t.Errorf("%d pictures are pending", len(cards))
	}

	// Twelve of these would take 480 MB if they were decoded side by side.
	for range 12 {
		uploads.Go(func() { client.Submit("/files", nil, map[string][]byte{"file": largest[:len(largest)-20]}) })
	}
	uploads.Wait()
	peak := int(proofpin.Server.MemoryMB("VmHWM"))
	if t.Logf("the server peaked at %d MiB", peak); peak > 300 {
		t.Error("that is over the cap")
	}
}
