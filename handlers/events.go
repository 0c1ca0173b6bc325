package handlers

import (
	"context"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/r3labs/sse/v2"
)

const (
	// heartbeat keeps proxies from closing a quiet stream, and lets the page notice a dead one.
	heartbeat = 15 * time.Second
	// A reader that falls this many updates behind is dropped. It resyncs when it returns.
	backlog = 128
	// keptBuffer is the most memory that an idle stream holds on to.
	keptBuffer = 16 << 10
)

// events streams updates. Each connection has an SSE server of its own, so a stalled one holds up no other.
func (h *Handler) events(c echo.Context) error {
	open, drop := context.WithCancel(ctx(c))
	defer drop()
	defer context.AfterFunc(h.Stopping, drop)()
	defer context.AfterFunc(access(c).Lasts, drop)()

	const stream = "updates"
	server := sse.New()
	server.AutoReplay, server.BufferSize = false, backlog
	server.Headers["X-Accel-Buffering"] = "no"
	// Without chunks, an update of any size is one system call.
	server.Headers["Transfer-Encoding"] = "identity"
	server.CreateStream(stream)
	defer server.Close()

	send := func(data []byte) {
		if !server.TryPublish(stream, &sse.Event{Data: data}) {
			drop()
		}
	}
	tasks := c.QueryParams()["task"]
	defer h.hub.join(&reader{who: audience(c), tasks: tasks, send: send})()
	defer h.app.Attend(actor(c), tasks)()
	go func() {
		for beat := time.Tick(heartbeat); ; {
			select {
			case <-beat:
				send([]byte("{}"))
			case <-open.Done():
				return
			}
		}
	}()

	request := c.Request().Clone(open)
	request.URL.RawQuery = "stream=" + stream
	request.Header.Del("Last-Event-ID")
	server.ServeHTTP(&impatientWriter{ResponseWriter: c.Response(), control: http.NewResponseController(c.Response().Writer), drop: drop}, request)
	return nil
}

// impatientWriter sends each event in one piece, and ends the stream when that fails. The SSE library ignores
// failed writes.
type impatientWriter struct {
	http.ResponseWriter
	control *http.ResponseController
	drop    func()
	event   []byte
}

func (w *impatientWriter) Write(p []byte) (int, error) {
	w.event = append(w.event, p...)
	return len(p), nil
}

func (w *impatientWriter) Flush() {
	if _, err := w.ResponseWriter.Write(w.event); err != nil || w.control.Flush() != nil {
		w.drop()
	}
	if w.event = w.event[:0]; cap(w.event) > keptBuffer {
		w.event = nil
	}
}
