package torture

import (
	"bufio"
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/proofpin/proofpin/e2e/rig"
)

const mebibyte = 1 << 20

// blankPNG returns a picture with alpha, and with 8 or 16 bits a channel, without holding its pixels.
func blankPNG(width, height int, depth byte) []byte {
	var rows bytes.Buffer
	packer, row := rig.Must(zlib.NewWriterLevel(&rows, zlib.BestSpeed)), make([]byte, 1+width*int(depth)/2)
	for range height {
		_, _ = packer.Write(row)
	}
	_ = packer.Close()
	return slices.Concat(pngHeader(width, height, depth), chunk("IDAT", rows.Bytes()), chunk("IEND", nil))
}

func pngHeader(width, height int, depth byte) []byte {
	size := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(width)), uint32(height))
	return slices.Concat([]byte("\x89PNG\r\n\x1a\n"), chunk("IHDR", append(size, depth, 6, 0, 0, 0)))
}

func chunk(kind string, data []byte) []byte {
	body := append([]byte(kind), data...)
	return binary.BigEndian.AppendUint32(append(binary.BigEndian.AppendUint32(nil, uint32(len(data))), body...), crc32.ChecksumIEEE(body))
}

// padded returns a picture of so many bytes.
func padded(size int) []byte { return slices.Concat(picture, make([]byte, size-len(picture))) }

// repeating is a text without an end.
type repeating string

func (r repeating) Read(p []byte) (int, error) {
	if len(p) < len(r) {
		return copy(p, strings.Repeat(" ", len(p))), nil
	}
	return copy(p, strings.Repeat(string(r), len(p)/len(r))), nil
}

// endless makes a request's file go on from a marker. With a length of -1 it does not say how long it is.
func endless(request *http.Request, marker, filler string, length int64) *http.Request {
	head, _, _ := strings.Cut(string(rig.Must(io.ReadAll(request.Body))), marker)
	request.Body, request.GetBody = io.NopCloser(io.MultiReader(strings.NewReader(head+marker), repeating(filler))), nil
	request.ContentLength = length
	return request
}

// answerTo reads the answer while it still sends the request, since a refusal comes before the request's end.
func (d *desk) answerTo(request *http.Request) string {
	connection := d.dial(request)
	defer connection.Close()
	go func() { _ = request.Write(connection) }()
	response, err := http.ReadResponse(bufio.NewReader(connection), nil)
	rig.Check(d.t, err)
	defer response.Body.Close()
	return string(rig.Must(io.ReadAll(response.Body)))
}

// limit is a request that is past one.
type limit struct {
	name, refusal string
	request       func(*desk) *http.Request
	// slow marks what only the whole version tries. Much of such a request has to be read.
	slow bool
}

func noteWith(comment, anchor string, picture []byte) func(*desk) *http.Request {
	return func(d *desk) *http.Request {
		return d.owner.FormRequest("/notes", form("comment", comment, "anchor", anchor), files{"picture": picture})
	}
}

func calling(tool string, arguments rig.Args) func(*desk) *http.Request {
	return func(d *desk) *http.Request { return toolCall(d.Origin, d.token, tool, arguments) }
}

func uploading(path, name, start, filler string, length int64) func(*desk) *http.Request {
	return func(d *desk) *http.Request {
		return endless(d.fileRequest(path, nil, name, []byte(start)), start, filler, length)
	}
}

// after fills a task up to a limit.
func after(count int, request func(*desk) *http.Request) func(*desk) *http.Request {
	return func(d *desk) *http.Request {
		for range count {
			if answer := d.owner.Fetch(request(d)); answer.Status != http.StatusNoContent {
				d.t.Fatalf("refused below the limit: %s", answer.Body)
			}
		}
		return request(d)
	}
}

func limits() []limit {
	selection := anchorWith(func(anchor, _, _ rig.Args) { anchor["text"] = rig.Args{"quote": strings.Repeat("a", 256<<10+1)} })
	scene := func(count int) rig.Args {
		return rig.Args{"title": "Tapped", "scene": rig.Args{"elements": slices.Repeat([]rig.Args{{}}, count)}}
	}
	sending := func(text string) func(*desk) *http.Request {
		return func(d *desk) *http.Request { return d.owner.FormRequest("/messages", form("text", text), nil) }
	}
	proposal := func(html, controls int) rig.Args {
		return rig.Args{"title": "Gap", "html": strings.Repeat("a", html), "controls": slices.Repeat([]rig.Args{slider("Gap")}, controls)}
	}
	const event = `{"type":2,"timestamp":1,"data":{"node":{"id":1}}},`
	return []limit{
		{name: "a comment", refusal: "64 KiB", request: noteWith(strings.Repeat("a", 64<<10+1), rig.Anchor, picture)},
		{name: "selected text", refusal: "256 KiB", request: noteWith("Long", selection, picture)},
		{name: "a message", refusal: "1 MiB", request: sending(strings.Repeat("a", mebibyte+1))},
		{name: "a picture", refusal: "20 MiB", request: noteWith("Large", rig.Anchor, padded(20*mebibyte+1))},
		{name: "an endless picture", refusal: "100 MiB", request: uploading("/files", "a.png", "PNG!", "a", -1)},
		{name: "a picture said to be huge", refusal: "20 MiB", request: uploading("/notes", "a.png", "PNG!", "a", 1<<40)},
		{name: "a stranger's picture", refusal: "has expired", request: func(d *desk) *http.Request {
			request := uploading("", "a.png", "PNG!", "a", -1)(d)
			request.URL.Path = "/_proofpin/point/forged/answer"
			return request
		}},
		{name: "an agent's picture", refusal: "20 MiB", request: calling("add_step", rig.Args{"title": "Tapped", "before": dataURL(padded(20*mebibyte + 1))}), slow: true},
		{name: "an agent's huge picture", refusal: "20 MiB", request: func(d *desk) *http.Request {
			return endless(toolCall(d.Origin, d.token, "add_step", rig.Args{"before": "data:;base64,"}), "base64,", "A", 1<<30)
		}},
		{name: "pixels", refusal: "40 megapixels", request: noteWith("Vast", rig.Anchor, pngHeader(8000, 5001, 8))},
		{name: "a million times the pixels", refusal: "40 megapixels", request: noteWith("Vast", rig.Anchor, pngHeader(8e6, 5e6, 8))},
		{name: "SVG", refusal: "not a PNG", request: noteWith("Drawn", rig.Anchor, []byte(`<svg xmlns="http://www.w3.org/2000/svg"/>`))},
		{name: "a scene", refusal: "5000 elements", request: calling("add_step", scene(5001))},
		{name: "a huge scene", refusal: "5000 elements", request: calling("add_step", scene(sized(3e5, 3e6)))},
		{name: "a bundle", refusal: "2 MiB", request: calling("propose_decision", proposal(2*mebibyte+1, 1))},
		{name: "controls", refusal: "32", request: calling("propose_decision", proposal(1, 33))},
		{name: "a recording", refusal: "100 MiB", request: uploading("/media", "a.json", "["+event, event, 101*mebibyte)},
		{name: "a video", refusal: "500 MiB", request: uploading("/media", "a.webm", webm, "a", 501*mebibyte)},
		{name: "an endless recording", refusal: "100 MiB", request: uploading("/media", "a.json", "["+event, " ", -1), slow: true},
		{name: "an endless video", refusal: "500 MiB", request: uploading("/media", "a.webm", webm, "a", -1), slow: true},
		{name: "shapes", refusal: "500 marks", request: func(d *desk) *http.Request {
			frame := d.frame()
			return after(500, func(d *desk) *http.Request {
				return d.owner.FormRequest("/frames/"+frame+"/marks/"+form().Get("key"), form("colour", "red", "shape", arrow), nil)
			})(d)
		}},
		{name: "queued messages", refusal: "50 messages", request: after(50, sending("Hello"))},
		{name: "pending notes", refusal: "200 pending notes", request: after(200, noteWith("More", rig.Anchor, nil))},
	}
}

func TestEachLimitIsRefusedByNameUnderACap(t *testing.T) {
	t.Parallel()
	for _, row := range limits() {
		if row.slow && !*full {
			continue
		}
		t.Run(row.name, func(t *testing.T) {
			d := newDesk(t, serve(t), "Words")
			request, most, memory := row.request(d), 3*time.Second, 200
			if row.slow {
				most, memory = 30*time.Second, 400
			}
			before := workDone(d.Server)
			rig.Contains(t, d.answerTo(request), row.refusal)
			took := workDone(d.Server) - before
			if expectMemory(t, d.Server, fmt.Sprint("refused in ", took), memory); took > most && !racing() {
				t.Errorf("the refusal took %v of processor time", took)
			}
			d.db.expectWhole()
			d.post("/rename", form("title", "Still working"), nil)
		})
	}
}

func TestTheLargestPicturesDoNotAddUp(t *testing.T) {
	t.Parallel()
	heavy := dataURL(padded(sized(5, 20) * mebibyte))
	for name, row := range map[string]struct {
		request func(*desk) *http.Request
		most    int
	}{
		"two in each call of an agent": {calling("add_step", rig.Args{"title": "Tapped", "before": heavy, "after": heavy}), sized(220, 600)},
		"16 bits a channel":            {noteWith("Deep", rig.Anchor, blankPNG(8000, sized(1600, 5000), 16)), sized(170, 420)},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t, serve(t), "Words")
			var senders sync.WaitGroup
			for range sized(2, 4) {
				senders.Go(func() {
					answer := d.owner.Fetch(row.request(d))
					if _, ok := toolText(answer); !ok && answer.Status != http.StatusNoContent {
						t.Errorf("refused within the limits: %s", answer.Body)
					}
				})
			}
			senders.Wait()
			expectMemory(t, d.Server, "at once", row.most)
		})
	}
}
