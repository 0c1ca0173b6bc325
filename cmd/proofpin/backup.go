package main

import (
	"context"

	"github.com/proofpin/proofpin/store"
)

type backupCommand struct {
	File string `arg:"" type:"path" help:"The copy to make. It must not exist yet."`
}

func (b backupCommand) Run(ctx context.Context, db database) error {
	return store.Backup(ctx, string(db), b.File)
}
