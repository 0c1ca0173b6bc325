package review

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const fullSnapshot = 2 // rrweb's type of the event that holds a whole page

// CopyRecording reads rrweb events, holding one at a time, and writes them as one JSON array. They may come as an
// array, as {"events": [...]}, or as JSON Lines of events or of either.
func CopyRecording(to io.Writer, from io.Reader) error {
	text := transform.NewReader(from, unicode.BOMOverride(transform.Nop))
	recording := recordingCopy{in: json.NewDecoder(text), out: to}
	err := recording.all()
	if _, ok := errors.AsType[*json.SyntaxError](err); ok {
		return Fail(Invalid, "recording_syntax", "Count", recording.count, "Cause", err)
	}
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return Fail(Invalid, "recording_cut_short", "Count", recording.count)
	case err != nil:
		return err
	case recording.count == 0:
		return Fail(Invalid, "recording_empty")
	case !recording.hasSnapshot:
		return Fail(Invalid, "recording_no_snapshot")
	}
	_, err = io.WriteString(to, "]")
	return err
}

type recordingCopy struct {
	in          *json.Decoder
	out         io.Writer
	count       int
	hasSnapshot bool
}

type recordedEvent struct {
	Type      json.RawMessage `json:"type"`
	Timestamp json.RawMessage `json:"timestamp"`
	Data      json.RawMessage `json:"data"`
}

func (r *recordingCopy) all() error {
	for {
		token, err := r.in.Token()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
		case token == json.Delim('['):
			err = r.array()
		case token == json.Delim('{'):
			err = r.object()
		default:
			err = r.notAnEvent()
		}
		if err != nil {
			return err
		}
	}
}

func (r *recordingCopy) notAnEvent() error {
	return Fail(Invalid, "recording_event", "Number", r.count+1)
}

// array reads events up to and with the closing bracket.
func (r *recordingCopy) array() error {
	for r.in.More() {
		var event recordedEvent
		err := r.in.Decode(&event)
		if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			if mismatch.Value == "string" && mismatch.Field == "" {
				return Fail(Invalid, "recording_packed")
			}
			return r.notAnEvent()
		}
		if err == nil {
			err = r.write(event)
		}
		if err != nil {
			return err
		}
	}
	_, err := r.in.Token()
	return err
}

// object reads what follows an opening brace, which is either one event or a wrapper around many.
func (r *recordingCopy) object() error {
	var event recordedEvent
	wraps := false
	for r.in.More() {
		key, err := r.in.Token()
		if err != nil {
			return err
		}
		if key == "events" {
			wraps = true
			err = r.wrapped()
		} else {
			err = r.field(key, &event)
		}
		if err != nil {
			return err
		}
	}
	if _, err := r.in.Token(); err != nil || wraps {
		return err
	}
	return r.write(event)
}

func (r *recordingCopy) wrapped() error {
	token, err := r.in.Token()
	if err != nil {
		return err
	}
	if token != json.Delim('[') {
		return r.notAnEvent()
	}
	return r.array()
}

// field takes any value, because a wrapper may have a type or a timestamp of its own.
func (r *recordingCopy) field(key json.Token, event *recordedEvent) error {
	var value json.RawMessage
	if err := r.in.Decode(&value); err != nil {
		return err
	}
	switch key {
	case "type":
		event.Type = value
	case "timestamp":
		event.Timestamp = value
	case "data":
		event.Data = value
	}
	return nil
}

// numberIn reads a number, which some databases export in quotes.
func numberIn(value json.RawMessage) (float64, error) {
	var number json.Number
	if err := json.Unmarshal(value, &number); err != nil {
		return 0, err
	}
	return number.Float64()
}

func (r *recordingCopy) write(event recordedEvent) error {
	kind, kindErr := numberIn(event.Type)
	at, atErr := numberIn(event.Timestamp)
	if kindErr != nil || atErr != nil {
		return r.notAnEvent()
	}
	// As milliseconds, these would be in the spring of 1970.
	if 1e9 <= at && at < 1e10 {
		return Fail(Invalid, "recording_seconds", "Number", r.count+1, "Value", string(event.Timestamp))
	}
	if len(event.Data) == 0 || event.Data[0] != '{' {
		if kind == fullSnapshot {
			return Fail(Invalid, "recording_packed")
		}
		event.Data = json.RawMessage("{}")
	}
	if kind == fullSnapshot && !r.hasSnapshot {
		var snapshot struct{ Node *struct{ Type float64 } }
		if json.Unmarshal(event.Data, &snapshot) != nil {
			return Fail(Invalid, "recording_snapshot", "Number", r.count+1)
		}
		r.hasSnapshot = snapshot.Node != nil
	}
	separator := ",\n"
	if r.count++; r.count == 1 {
		separator = "["
	}
	_, err := fmt.Fprintf(r.out, `%s{"type":%g,"timestamp":%s,"data":%s}`, separator, kind, strconv.FormatFloat(at, 'f', -1, 64), []byte(event.Data))
	return err
}
