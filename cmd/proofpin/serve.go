package main

import (
	"context"
	"errors"
	"net/http"
	"os"
	"time"

	"github.com/proofpin/proofpin/agents/acp"
	"github.com/proofpin/proofpin/agents/mcp"
	"github.com/proofpin/proofpin/app"
	"github.com/proofpin/proofpin/handlers"
	"github.com/proofpin/proofpin/store"
	"github.com/proofpin/proofpin/views"
)

// drainPatience is how long requests may go on after the signal to stop.
const drainPatience = 3 * time.Second

// idlePatience is how long a connection may wait for its next request. Browsers and proxies let go of theirs sooner.
const idlePatience = 10 * time.Minute

// serve wires the layers together, and runs until the context ends. The caller holds the database's lock.
func serve(ctx context.Context, db database, options openCommand) (err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	public, err := options.check()
	if err != nil {
		return err
	}
	lastPort := db.announced().Port
	if err := db.announce(announcement{Port: lastPort}); err != nil {
		return err
	}
	folder, err := os.Getwd()
	if err != nil {
		return err
	}
	data, err := store.Open(ctx, string(db))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, data.Close()) }()
	keys, err := db.keys()
	if err != nil {
		return err
	}
	door, err := listen(options.Listen, lastPort, public)
	if err != nil {
		return err
	}

	application := app.New(data, keys, folder)
	if err := application.Recover(ctx); err != nil {
		return err
	}
	bundles, err := options.newBundles(application, door)
	if err != nil {
		return err
	}
	running := door.announcement()
	previews := newPreviews(application, door, keys)
	defer previews.Shutdown()
	tools := mcp.Door{
		App: application, Version: version(), Explain: views.InEnglish, Stopping: ctx,
		PointLink: func(token string) string { return running.Browser + views.PointPath(token) },
	}
	chrome := handlers.New(handlers.Config{
		App: application, Previews: previews, Bundles: bundles, KnownHost: door.knows, Instance: keys.Instance(), Stopping: ctx,
		Origin: running.Browser, SharedOrigin: door.sharedOrigin, Command: agentCommand(db), MCP: tools.Handler(),
	})
	server := &http.Server{ReadHeaderTimeout: 10 * time.Second, IdleTimeout: idlePatience, Handler: bundles.Route(previews.Route(chrome))}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(door) }()
	defer func() {
		stop()
		drain(server)
	}()

	link, err := options.openTask(ctx, owner{server: running, keys: keys})
	if err != nil {
		return err
	}
	if err := db.announce(running); err != nil {
		return err
	}
	agents, err := acp.Start(ctx, application, agentConfig(db, running, options))
	if err != nil {
		return err
	}
	defer agents.Close()
	options.show(link)
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		return nil
	}
}

func drain(server *http.Server) {
	ctx, cancel := context.WithTimeout(context.Background(), drainPatience)
	defer cancel()
	if server.Shutdown(ctx) != nil {
		_ = server.Close()
	}
}
