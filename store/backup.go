package store

import (
	"context"
	"errors"
	"io/fs"
	"os"

	"github.com/proofpin/proofpin/review"
)

// Backup writes a whole copy of a database as it is at one moment. A server may be writing to it meanwhile.
func Backup(ctx context.Context, path, destination string) (err error) {
	if _, err := os.Stat(path); err != nil {
		return review.Fail(review.NotFound, "file_missing", "Path", path)
	}
	// SQLite accepts an empty file, and so the copy is private from its first byte.
	file, err := os.OpenFile(destination, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return review.Fail(review.Conflict, "backup_exists", "Path", destination)
	}
	if err != nil {
		return err
	}
	source := pool(path, 1)
	_, err = source.ExecContext(ctx, "VACUUM INTO ?", destination)
	if err = errors.Join(explain(err), file.Sync(), file.Close(), source.Close()); err != nil {
		_ = os.Remove(destination)
	}
	return err
}
