package main

import (
	"context"
	"fmt"
	"net/url"
)

type inviteCommand struct {
	Role string `enum:"editor,viewer" required:"" help:"editor or viewer."`
	taskFlag
}

func (i inviteCommand) Run(ctx context.Context, db database) error {
	as, task, err := i.find(ctx, db)
	if err != nil {
		return err
	}
	link, err := as.post(ctx, task+"/invitations", url.Values{"role": {i.Role}})
	if err != nil {
		return err
	}
	_, err = fmt.Println(link)
	return err
}
