package store

import "context"

// SweepUploads deletes all media that belongs to nothing, and reports whether there was any.
func (t *Tx) SweepUploads() (bool, error) {
	swept, err := t.q.SweepUploads(t.ctx)
	return swept > 0, err
}

// Shrink gives the space of deleted rows back to the file system.
func (s *Store) Shrink(ctx context.Context) error {
	for {
		if more, err := s.shrinkOnce(ctx); !more || err != nil {
			return explain(err)
		}
	}
}

// shrinkOnce frees no more pages than SQLite's cache holds. More would pass through the log, and so need as much room
// on the disk as they free, while other writers wait.
func (s *Store) shrinkOnce(ctx context.Context) (more bool, _ error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	freed, err := s.conn.QueryContext(ctx, "PRAGMA incremental_vacuum(256)")
	if err != nil {
		return false, err
	}
	defer freed.Close()
	// SQLite frees a page for each row that is read.
	for freed.Next() {
		more = true
	}
	if more || freed.Err() != nil {
		return more, freed.Err()
	}
	_, err = s.conn.ExecContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)")
	return false, err
}
