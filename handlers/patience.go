package handlers

import (
	"io"
	"net/http"
	"slices"
	"time"

	"github.com/labstack/echo/v4"
)

const (
	// silencePatience is how long a client may go without sending more of its request, or taking more of its answer.
	// The whole has no deadline, since a video over a slow link takes long.
	silencePatience = 15 * time.Second
	// writePiece is how much of an answer has to go within that time.
	writePiece = 64 << 10
)

// dropSilent lets go of a client that has stopped half-way, and with it of the memory and the upload that it holds.
func dropSilent(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		request, response := c.Request(), c.Response()
		control := http.NewResponseController(response.Writer)
		if request.ContentLength != 0 {
			// This also bounds the wait for a body that no handler reads.
			_ = control.SetReadDeadline(time.Now().Add(silencePatience))
			// net/http looks at its own request's body to decide what to do with an unread rest.
			watched := *request
			watched.Body = &watchedBody{ReadCloser: request.Body, control: control}
			c.SetRequest(&watched)
		}
		response.Writer = watchedWriter{response.Writer, control}
		return next(c)
	}
}

type watchedBody struct {
	io.ReadCloser
	control *http.ResponseController
	// After the end, net/http clears the deadline. A new one would cancel a call that waits.
	ended bool
}

func (b *watchedBody) Read(p []byte) (int, error) {
	if !b.ended {
		_ = b.control.SetReadDeadline(time.Now().Add(silencePatience))
	}
	n, err := b.ReadCloser.Read(p)
	b.ended = err != nil
	return n, err
}

type watchedWriter struct {
	http.ResponseWriter
	control *http.ResponseController
}

func (w watchedWriter) Write(p []byte) (written int, _ error) {
	for piece := range slices.Chunk(p, writePiece) {
		_ = w.control.SetWriteDeadline(time.Now().Add(silencePatience))
		n, err := w.ResponseWriter.Write(piece)
		if written += n; err != nil {
			return written, err
		}
	}
	return written, nil
}

func (w watchedWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
