package store

// SweepUploads deletes all media that belongs to nothing, and reports whether there was any.
func (t *Tx) SweepUploads() (bool, error) {
	swept, err := t.q.SweepUploads(t.ctx)
	return swept > 0, err
}
