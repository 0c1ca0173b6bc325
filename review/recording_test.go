package review

import (
	"encoding/json"
	"errors"
	"io"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const (
	metaEvent     = `{"type":4,"timestamp":1700000000000,"data":{"href":"http://shop.test/é"}}`
	snapshotEvent = `{"type":2,"timestamp":1700000000001,"data":{"node":{"id":1}}}`
	eventArray    = "[" + metaEvent + ",\n" + snapshotEvent + "]"
)

func copied(text string) (string, error) {
	var out strings.Builder
	err := CopyRecording(&out, strings.NewReader(text))
	return out.String(), err
}

func keyOf(err error) string {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure.Key
	}
	return ""
}

func TestEveryFormOfARecordingGivesTheSameEvents(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(eventArray)
	for name, text := range map[string]string{
		"array":            eventArray,
		"wrapper":          `{"type":"session","timestamp":"today","events":` + eventArray + `,"data":[1]}`,
		"lines":            metaEvent + "\r\n\r\n" + snapshotEvent + "\r\n",
		"lines of batches": `{"events":[` + metaEvent + "]}\n[" + snapshotEvent + "]\n",
		"array of batches": `[{"events":[` + metaEvent + `]},{"events":[` + snapshotEvent + "]}]",
		"byte order mark":  "\uFEFF" + eventArray,
		"UTF-16":           wide,
		"quoted numbers":   strings.Replace(eventArray, "1700000000000", `"1.7e12"`, 1),
	} {
		if got, err := copied(text); got != eventArray || err != nil {
			t.Errorf("%s gave %s, %v", name, got, err)
		}
	}
}

func TestHalfOfASurrogatePairIsKept(t *testing.T) {
	text := `[{"type":2,"timestamp":1,"data":{"node":{"textContent":"\ud83d"}}}]`
	if got, err := copied(text); got != text || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestABadRecordingIsRefusedByItsCause(t *testing.T) {
	for text, key := range map[string]string{
		"":                                   "recording_empty",
		`{"events":[]}`:                      "recording_empty",
		metaEvent:                            "recording_no_snapshot",
		`{"type":2,"timestamp":1,"data":{}}`: "recording_no_snapshot",
		`{"name":"shop"}`:                    "recording_event",
		`{"type":4,"timestamp":1700000000}`:  "recording_seconds",
		`{"type":2,"timestamp":1,"data":{"node":{"type":"0"}}}`: "recording_snapshot",
		`[{"type":"","timestamp":"noon"}]`:                      "recording_event",
		`[1]`:                                                   "recording_event",
		`["x\u009c"]`:                                           "recording_packed",
		`{"type":2,"timestamp":1,"data":"x"}`:                   "recording_packed",
		"[" + metaEvent + ",]":                                  "recording_syntax",
	} {
		if _, err := copied(text); keyOf(err) != key {
			t.Errorf("%s gave %v, not %s", text, err, key)
		}
	}
	for _, whole := range []string{eventArray, `{"events":` + eventArray + "}", snapshotEvent} {
		for end := 1; end < len(whole); end++ {
			if _, err := copied(whole[:end]); keyOf(err) != "recording_cut_short" {
				t.Errorf("%s gave %v", whole[:end], err)
			}
		}
	}
}

type zeros struct{}

func (zeros) Read(p []byte) (int, error) { return len(p), nil }

func TestMediaOfUnknownLengthStopsAtTheLimit(t *testing.T) {
	endless := io.MultiReader(strings.NewReader("\x00\x00\x00\x18ftyp"), zeros{})
	if _, err := CopyMedia(io.Discard, endless, SourceVideo); keyOf(err) != "video_too_large" {
		t.Errorf("got %v", err)
	}
}

func FuzzCopyRecording(f *testing.F) {
	f.Add(eventArray)
	f.Add(`{"events":` + eventArray + "}\n" + metaEvent)
	f.Fuzz(func(t *testing.T, text string) {
		once, err := copied(text)
		if err != nil {
			if keyOf(err) == "" {
				t.Fatalf("no cause is named: %v", err)
			}
			return
		}
		if twice, err := copied(once); !json.Valid([]byte(once)) || twice != once || err != nil {
			t.Fatalf("%s became %s, %v", once, twice, err)
		}
	})
}
