package e2e

import (
	"bytes"
	"crypto/rand"
	"database/sql"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mxschmitt/playwright-go"
	_ "modernc.org/sqlite"

	"github.com/proofpin/proofpin/e2e/rig"
)

const (
	metaEvent     = `{"type":4,"timestamp":1000,"data":{"href":"http://shop.test/","width":800,"height":600}}`
	snapshotEvent = `{"type":2,"timestamp":1001,"data":{"initialOffset":{"top":0,"left":0},"node":{"type":0,"id":1,"childNodes":[
		{"type":2,"id":2,"tagName":"html","attributes":{},"childNodes":[{"type":2,"id":3,"tagName":"body","attributes":{},"childNodes":[
		{"type":3,"id":4,"textContent":"Recorded words"}]}]}]}}}`
	smallRecording = "[" + metaEvent + "," + snapshotEvent + "]"
)

// storedMedia counts the recordings and videos in the database, finished or not.
func storedMedia(t *testing.T, proofpin *rig.Proofpin) (count int) {
	t.Helper()
	database := rig.Must(sql.Open("sqlite", "file:"+proofpin.Database+"?mode=ro"))
	defer database.Close()
	rig.Check(t, database.QueryRow("SELECT count(*) FROM media").Scan(&count))
	return count
}

func uploadMedia(t *testing.T, review rig.Review, name, content string) {
	t.Helper()
	rig.Check(t, review.GetByLabel("Add a recording or video").SetInputFiles([]playwright.InputFile{{Name: name, Buffer: []byte(content)}}))
}

func TestReplayRefusesBadFilesByCauseAndKeepsNothing(t *testing.T) {
	t.Parallel()
	proofpin := rig.Serve(t, rig.Sample(t), "index.html")
	for name, file := range map[string]struct{ content, cause string }{
		"cut.json":      {smallRecording[:len(smallRecording)-40], "cut short"},
		"headless.json": {"[" + metaEvent + "]", "no full snapshot"},
		"package.json":  {`{"name":"shop"}`, "not an rrweb recording"},
		"notes.mp4":     {"These are words, not a video.", "not a WebM or MP4"},
		"huge.json":     {"", "limit of 100 MiB"},
		"huge.webm":     {"", "limit of 500 MiB"},
	} {
		path := filepath.Join(proofpin.Folder, name)
		rig.Check(t, os.WriteFile(path, []byte(file.content), 0o644))
		if file.content == "" {
			rig.Check(t, os.Truncate(path, 501<<20))
		}
		result := proofpin.Try("--no-open", name)
		if rig.Contains(t, result.Stderr, file.cause); result.Code == 0 {
			t.Errorf("%s was opened", name)
		}
	}

	review := proofpin.Open(rig.Device{})
	rig.Check(t, review.Locator(".task-menu summary").Click())
	rig.Check(t, review.GetByLabel("Add a recording or video").SetInputFiles(filepath.Join(proofpin.Folder, "huge.json")))
	review.Sees("limit of 100 MiB")
	uploadMedia(t, review, "cut.json", smallRecording[:100])
	review.Sees("cut short")
	if count := storedMedia(t, proofpin); count != 0 {
		t.Errorf("%d refused files are stored", count)
	}
	rig.Must(review.Evaluate(`(content) => {
		const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File([content], "damaged.json"));
		document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
	}`, strings.Replace(smallRecording, `"childNodes":[`, `"childNodes":[null,`, 1)))
	review.Sees("its events are damaged")
}

func TestReplayIsUploadedWithoutJavaScript(t *testing.T) {
	t.Parallel()
	proofpin := rig.Serve(t, rig.Sample(t), "index.html")
	plain := proofpin.Open(rig.Device{JavaScriptEnabled: new(false)})
	upload := func(content string) {
		rig.Check(t, plain.Locator(".task-menu summary").Click())
		uploadMedia(t, plain, "bug.json", content)
		rig.Check(t, plain.Locator("[data-media] button").Click())
	}
	upload("[" + metaEvent + "]")
	plain.Sees("no full snapshot")
	upload(smallRecording)
	plain.Sees("Playing this needs JavaScript")

	player := proofpin.Open(rig.Device{}).Player()
	rig.Check(t, rig.Expect.Locator(player.Replayed("body")).ToHaveText("Recorded words"))
}

func TestReplayMediaStreamsInRangesAndIsNeverReplaced(t *testing.T) {
	t.Parallel()
	video := make([]byte, 9<<20)
	_, _ = rand.Read(video[copy(video, "\x1a\x45\xdf\xa3"):])
	proofpin := rig.Play(t, "demo.webm", string(video))
	path := filepath.Join(proofpin.Folder, "demo.webm")
	client := proofpin.Client()
	client.Fetch(rig.Must(http.NewRequest(http.MethodGet, client.Find(`id="preview"[^>]* src="([^"]+)"`), nil)))
	address, first := client.Find(`data-origin="([^"]+)"`)+"/media", client.Find(`data-origin="[^"]+" data-source="([^"]+)"`)

	proofpin.Run("--no-open", "demo.webm")
	rig.Check(t, os.WriteFile(path, video[:100], 0o644))
	proofpin.Run("--no-open", "demo.webm")
	rig.Contains(t, client.Page("").Body, "demo.webm (2)")
	if count := storedMedia(t, proofpin); count != 2 {
		t.Errorf("two different files are stored as %d", count)
	}

	for _, span := range [][2]int{{0, 0}, {262_100, 262_200}, {4<<20 - 5, 5 << 20}, {len(video) - 3, len(video) - 1}} {
		request := rig.Must(http.NewRequest(http.MethodGet, address, nil))
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-%d", span[0], span[1]))
		if answer := client.Fetch(request); answer.Status != http.StatusPartialContent || !bytes.Equal([]byte(answer.Body), video[span[0]:span[1]+1]) {
			t.Errorf("bytes %v: status %d, %d bytes", span, answer.Status, len(answer.Body))
		}
	}
	stranger, err := http.Get(address)
	rig.Check(t, err)
	defer stranger.Body.Close()
	if stranger.StatusCode != http.StatusUnauthorized {
		t.Errorf("a stranger got %d", stranger.StatusCode)
	}
	client.Accept("/sources/"+first+"/delete", nil, nil)
	if count := storedMedia(t, proofpin); count != 1 {
		t.Errorf("%d files are stored after one of two was removed", count)
	}
}
