package app

import (
	"context"
	"log/slog"

	"github.com/proofpin/proofpin/store"
)

// sweep deletes the uploads that a crash cut short. If it cannot, as on a full disk, the server still starts.
func (a *App) sweep(ctx context.Context) {
	var swept bool
	err := a.commit(ctx, func(tx *store.Tx) (err error) {
		swept, err = tx.SweepUploads()
		return err
	})
	if err != nil {
		slog.Warn("unfinished uploads stay in the database for now", "error", err)
	} else if swept {
		a.shrink(ctx)
	}
}

// shrink gives the space of what was deleted back to the file system.
func (a *App) shrink(ctx context.Context) {
	if err := a.store.Shrink(context.WithoutCancel(ctx)); err != nil {
		slog.Warn("the database file did not shrink, and its free space will be used again", "error", err)
	}
}
