package review

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"strconv"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const fullSnapshot = 2 // rrweb's type of the event that holds a whole page

// A page's text may hold half of a surrogate pair, and browsers read that.
var asBrowsersRead = json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

// CopyRecording reads rrweb events, holding one at a time, and writes them as one JSON array. They may come as an
// array, as {"events": [...]}, or as JSON Lines of events or of either.
func CopyRecording(to io.Writer, from io.Reader) error {
	text := transform.NewReader(from, unicode.BOMOverride(transform.Nop))
	recording := recordingCopy{in: jsontext.NewDecoder(text, asBrowsersRead), out: to}
	err := recording.all()
	switch syntax, broken := errors.AsType[*jsontext.SyntacticError](err); {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return Fail(Invalid, "recording_cut_short", "Count", recording.count)
	case broken:
		return Fail(Invalid, "recording_syntax", "Count", recording.count, "Cause", syntax.Err)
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
	in          *jsontext.Decoder
	out         io.Writer
	count       int
	hasSnapshot bool
}

type recordedEvent struct{ Type, Timestamp, Data jsontext.Value }

func (r *recordingCopy) all() error {
	for {
		token, err := r.in.ReadToken()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
		case token.Kind() == jsontext.KindBeginArray:
			err = r.array()
		case token.Kind() == jsontext.KindBeginObject:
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
	for {
		token, err := r.in.ReadToken()
		switch {
		case err != nil:
		case token.Kind() == jsontext.KindEndArray:
			return nil
		case token.Kind() == jsontext.KindBeginObject:
			err = r.object()
		case token.Kind() == jsontext.KindString:
			err = Fail(Invalid, "recording_packed")
		default:
			err = r.notAnEvent()
		}
		if err != nil {
			return err
		}
	}
}

// object reads what follows an opening brace, which is either one event or a wrapper around many.
func (r *recordingCopy) object() error {
	var event recordedEvent
	for wraps := false; ; {
		key, err := r.in.ReadToken()
		switch {
		case err != nil:
		case key.Kind() == jsontext.KindEndObject && wraps:
			return nil
		case key.Kind() == jsontext.KindEndObject:
			return r.write(event)
		case key.String() == "events":
			wraps = true
			err = r.wrapped()
		default:
			err = r.field(key.String(), &event)
		}
		if err != nil {
			return err
		}
	}
}

func (r *recordingCopy) wrapped() error {
	token, err := r.in.ReadToken()
	if err != nil {
		return err
	}
	if token.Kind() != jsontext.KindBeginArray {
		return r.notAnEvent()
	}
	return r.array()
}

// field takes any value, because a wrapper may have a type or a timestamp of its own.
func (r *recordingCopy) field(key string, event *recordedEvent) error {
	value, err := r.in.ReadValue()
	switch key {
	case "type":
		event.Type = value.Clone()
	case "timestamp":
		event.Timestamp = value.Clone()
	case "data":
		event.Data = value.Clone()
	}
	return err
}

// numberIn reads a number, which some databases export in quotes.
func numberIn(value jsontext.Value) (number float64, err error) {
	if value.Kind() == jsontext.KindNull {
		return 0, strconv.ErrSyntax
	}
	err = json.Unmarshal(value, &number, json.StringifyNumbers(value.Kind() == jsontext.KindString))
	return number, err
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
	if event.Data.Kind() != jsontext.KindBeginObject {
		if kind == fullSnapshot {
			return Fail(Invalid, "recording_packed")
		}
		event.Data = jsontext.Value("{}")
	}
	if kind == fullSnapshot && !r.hasSnapshot {
		var snapshot struct {
			Node *struct {
				Type float64 `json:"type"`
			} `json:"node"`
		}
		if json.Unmarshal(event.Data, &snapshot, asBrowsersRead) != nil {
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
