package mcp

import (
	"bytes"
	"encoding/json/jsontext"
	"net/http"
	"runtime"

	"github.com/proofpin/proofpin/review"
)

const (
	// maxRequest holds two pictures of the largest size as data: URLs.
	maxRequest = 3 * review.MaxImage
	// largeRequest is more than a call needs unless it has large pictures.
	largeRequest = 8 * review.MiB
	// maxTokens is more than twice what the largest scene has.
	maxTokens = 250_000
)

// withinLimits refuses a call that is too large without reading it. Large ones take turns, because the SDK holds
// several copies of each.
func (d Door) withinLimits(endpoint http.Handler) http.Handler {
	turn := make(chan struct{}, 1)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.ContentLength > int64(maxRequest) {
			err := review.Fail(review.TooLarge, "call_too_large", "Limit", maxRequest, "Picture", review.MaxImage)
			http.Error(w, d.Explain(err), http.StatusRequestEntityTooLarge)
			return
		}
		if r.ContentLength > int64(largeRequest) {
			turn <- struct{}{}
			defer func() {
				runtime.GC()
				<-turn
			}()
		}
		endpoint.ServeHTTP(w, r)
	})
}

// checkTokens refuses a flood of small values, each of which would be decoded into a large struct.
func checkTokens(arguments []byte) error {
	if bytes.Count(arguments, []byte(",")) < maxTokens/4 {
		return nil
	}
	tokens := jsontext.NewDecoder(bytes.NewReader(arguments), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	for range maxTokens {
		if _, err := tokens.ReadToken(); err != nil {
			return nil //nolint:nilerr // That is the end, or a fault that the tool names.
		}
	}
	return review.Fail(review.TooLarge, "call_too_many_values", "Elements", review.MaxSceneElements, "Controls", review.MaxControls)
}
