package handlers

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"math"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/views"
)

// reader is one open stream.
type reader struct {
	who views.Audience
	// tasks are those that the browser has open. With none, it gets every task that its person may watch.
	tasks []string
	// send never blocks.
	send func(data []byte)
}

// hub renders each task's changes once for each kind of audience, and hands them to the readers.
type hub struct {
	render func(ctx context.Context, who views.Audience, taskID string, since int64) (update, error)

	mutex   sync.Mutex
	readers map[*reader]bool
	// unsent holds, for each task that is being pushed, the lowest revision whose changes are still to go out.
	unsent map[string]int64
}

const nothingUnsent = math.MaxInt64

func newHub(render func(context.Context, views.Audience, string, int64) (update, error)) *hub {
	return &hub{render: render, readers: map[*reader]bool{}, unsent: map[string]int64{}}
}

func (h *hub) join(r *reader) (leave func()) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.readers[r] = true
	return func() {
		h.mutex.Lock()
		defer h.mutex.Unlock()
		delete(h.readers, r)
	}
}

// announce returns at once. Events that arrive during a push go out together in the next one.
func (h *hub) announce(event review.Event) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	lowest, pushing := h.unsent[event.TaskID]
	if !pushing {
		lowest = nothingUnsent
		go h.push(event.TaskID)
	}
	h.unsent[event.TaskID] = min(lowest, event.Revision)
}

func (h *hub) push(taskID string) {
	for {
		lowest, groups := h.take(taskID)
		if lowest == nothingUnsent {
			return
		}
		for _, readers := range groups {
			data := h.encode(readers[0].who, taskID, lowest-1)
			for _, r := range readers {
				r.send(data)
			}
		}
	}
}

type audienceKind struct {
	role     review.Role
	language views.Language
}

// take returns what is unsent, and who watches the task. With nothing unsent, it ends the task's push.
func (h *hub) take(taskID string) (lowest int64, groups map[audienceKind][]*reader) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if lowest = h.unsent[taskID]; lowest == nothingUnsent {
		delete(h.unsent, taskID)
		return lowest, nil
	}
	h.unsent[taskID] = nothingUnsent
	groups = map[audienceKind][]*reader{}
	for r := range h.readers {
		if r.who.Actor.Can(review.Watch, taskID) && (r.tasks == nil || slices.Contains(r.tasks, taskID)) {
			kind := audienceKind{r.who.Actor.RoleIn(taskID), r.who.Language}
			groups[kind] = append(groups[kind], r)
		}
	}
	return lowest, groups
}

// encode returns an update as one line of JSON, so that no text in it can start a field of the stream.
func (h *hub) encode(who views.Audience, taskID string, since int64) []byte {
	changes, err := h.renderSafely(who, taskID, since)
	if err != nil {
		if review.CodeOf(err) == review.Internal {
			slog.Error("live update failed", "error", err)
		}
		// No page has this revision, so each asks for itself, and is told what is wrong.
		changes = update{Task: taskID, From: math.MaxInt64, To: math.MaxInt64}
	}
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(changes)
	return bytes.TrimSpace(line.Bytes())
}

// renderSafely turns a panic into an error. A push runs outside any request, where one would end the server.
func (h *hub) renderSafely(who views.Audience, taskID string, since int64) (_ update, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return h.render(context.Background(), who, taskID, since)
}
