package main

import (
	"context"
	"fmt"
	"os"
	"strings"
)

type pointCommand struct {
	Question []string `arg:"" help:"What the person should point at."`
	waitFlags
}

func (p pointCommand) Run(ctx context.Context, db database) error {
	client, err := p.client(db)
	if err != nil {
		return err
	}
	question := strings.Join(p.Question, " ")
	// The first call does not wait, so that the link shows at once.
	first, err := client.Run(ctx, "ask_to_point", map[string]any{"question": question, "timeout_seconds": 0})
	if err != nil {
		return err
	}
	if first.Data != nil {
		return p.print(first)
	}
	fmt.Fprintln(os.Stderr, first.Text)
	return p.await(ctx, db, "ask_to_point", map[string]any{"question": question})
}
