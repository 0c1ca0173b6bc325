package handlers

import (
	"context"
	"strings"
	"testing"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/views"
)

func TestAFragmentThatPanicsCostsOneUpdate(t *testing.T) {
	hub := newHub(func(_ context.Context, _ views.Audience, _ string, since int64) (update, error) {
		if since == 0 {
			panic("broken fragment")
		}
		return update{HTML: "mended"}, nil
	})
	sent := make(chan string, 1)
	defer hub.join(&reader{who: views.Audience{Actor: review.Actor{IsOwner: true}}, send: func(data []byte) { sent <- string(data) }})()
	for i, want := range []string{`"html":""`, "mended"} {
		hub.announce(review.Event{TaskID: "task", Revision: int64(i + 1)})
		if got := <-sent; !strings.Contains(got, want) {
			t.Fatalf("got %s, want %s", got, want)
		}
	}
}
