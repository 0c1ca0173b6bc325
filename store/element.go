package store

import (
	"encoding/json"

	"github.com/proofpin/proofpin/review"
)

// Elements lists what is known to be in a frame, with bounds in the frame's space.
func (r Reader) Elements(frameID string) ([]review.Element, error) {
	return decodeOptional[[]review.Element](r.q.FrameElements(r.ctx, frameID))
}

// SetScene gives a new frame its coordinate space and its elements.
func (t *Tx) SetScene(frameID string, space review.Size, elements []review.Element) error {
	encoded, err := json.Marshal(elements)
	if err != nil {
		return err
	}
	if err := t.q.SetFrameSpace(t.ctx, space.Width, space.Height, frameID); err != nil {
		return err
	}
	return t.q.AddFrameElements(t.ctx, frameID, string(encoded))
}
