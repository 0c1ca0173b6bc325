package acp

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"sync"

	sdk "github.com/coder/acp-go-sdk"

	"github.com/proofpin/proofpin/review"
)

const (
	maxLine = 64 << 20
	// maxRubbish is how many lines in a row may be something other than ACP. Some agents log to their output.
	maxRubbish = 1000
)

// sieve is the agent's output as the SDK reads it. The SDK hangs up when it falls behind with notifications, so the
// sieve handles those itself, at its own pace, and passes on only requests and answers.
type sieve struct {
	lines  *bufio.Scanner
	sift   func(line []byte) (pass bool, err error)
	unread []byte
	err    error
}

func (w *worker) newSieve(ctx context.Context) *sieve {
	lines := bufio.NewScanner(w.process.output)
	lines.Buffer(make([]byte, 64<<10), maxLine)
	return &sieve{lines: lines, sift: func(line []byte) (bool, error) { return w.sift(ctx, line) }}
}

func (s *sieve) Read(p []byte) (int, error) {
	for len(s.unread) == 0 {
		if s.err != nil || !s.lines.Scan() {
			return 0, io.EOF
		}
		var pass bool
		if pass, s.err = s.sift(s.lines.Bytes()); pass {
			s.unread = append(bytes.Clone(s.lines.Bytes()), '\n')
		}
	}
	n := copy(p, s.unread)
	s.unread = s.unread[n:]
	return n, nil
}

// failure says why the SDK has stopped reading.
func (s *sieve) failure() error {
	switch {
	case s.err != nil:
		return s.err
	case len(s.unread) > 0 || errors.Is(s.lines.Err(), bufio.ErrTooLong):
		return &review.Fault{Key: "oversized"}
	default:
		return errGone
	}
}

func (w *worker) sift(ctx context.Context, line []byte) (pass bool, _ error) {
	w.heard.Add(1)
	var message struct {
		ID     json.RawMessage
		Method string
		Params struct{ Update update }
	}
	// A field of an unexpected type is skipped, and the rest is still read.
	_ = json.Unmarshal(line, &message)
	if message.ID == nil && message.Method == "" {
		if len(bytes.TrimSpace(line)) == 0 {
			return false, nil
		}
		w.recorder.remarkOnce("rubbish", clip(string(line), maxDetail))
		return false, w.rubbish.add(line)
	}
	w.rubbish.streak = 0
	if message.Method == sdk.ClientMethodSessionUpdate {
		return false, w.apply(ctx, message.Params.Update)
	}
	return message.ID != nil || message.Method == "$/cancel_request", nil
}

// rubbish is what an agent has printed that is not ACP.
type rubbish struct {
	streak int
	mutex  sync.Mutex
	first  string
}

func (r *rubbish) add(line []byte) error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if len(r.first) < maxDetail/4 {
		r.first += clip(string(line), maxDetail) + "\n"
	}
	if r.streak++; r.streak > maxRubbish {
		return &review.Fault{Key: "rubbish", Detail: r.first}
	}
	return nil
}

func (r *rubbish) sample() string {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.first
}
