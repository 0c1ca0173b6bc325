package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/pkg/browser"

	"github.com/proofpin/proofpin/agents/mcp"
	"github.com/proofpin/proofpin/handlers"
	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/views"
)

// startPatience is how long to wait for a server that holds the database to become ready.
const startPatience = 30 * time.Second

type openCommand struct {
	Target string `arg:"" optional:"" help:"A URL, host:port or port; an .html file or a folder; an image, a video or an rrweb recording."`
	Listen string `default:"127.0.0.1:7420" placeholder:"ADDR" help:"Where to listen (default: ${default})."`
	NoOpen bool   `help:"Do not open a browser."`
	hostingFlags
	bundleFlags

	Agent         string        `placeholder:"AGENT" help:"Run an agent in the task: claude, codex, gemini, opencode, or any ACP command line."`
	AgentPatience time.Duration `default:"30s" placeholder:"TIME" help:"How long an agent may take to start (default: ${default})."`
}

// Run starts the server, or joins the one that has the database.
func (o openCommand) Run(ctx context.Context, db database) error {
	if err := os.MkdirAll(filepath.Dir(string(db)), 0o700); err != nil {
		return err
	}
	lock := db.lock()
	defer lock.Close()
	for deadline := time.Now().Add(startPatience); time.Now().Before(deadline) && ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
		first, err := lock.TryLock()
		if err != nil {
			return err
		}
		if first {
			return serve(ctx, db, o)
		}
		server, keys, err := db.running()
		if err == nil {
			return o.join(ctx, owner{server: server, keys: keys})
		}
		if !errors.Is(err, mcp.ErrNotRunning) {
			return err
		}
	}
	return review.Fail(review.Unavailable, "database_held", "Path", db)
}

func (o openCommand) join(ctx context.Context, as owner) error {
	link, err := o.openTask(ctx, as)
	if err == nil {
		o.show(link)
	}
	return err
}

// openTask opens the current folder's task, and returns its sign-in link.
func (o openCommand) openTask(ctx context.Context, as owner) (string, error) {
	folder, err := os.Getwd()
	if err != nil {
		return "", err
	}
	page, err := as.post(ctx, "/open", url.Values{"folder": {folder}, "target": {o.Target}})
	if err == nil && o.Agent != "" {
		err = o.startAgent(ctx, as, page)
	}
	return o.browserOrigin(as.server) + handlers.SignInPath(as.keys.OwnerToken(), page), err
}

// browserOrigin uses the app's own name for this machine, because the preview shares that name's cookies.
func (o openCommand) browserOrigin(server announcement) string {
	if target, _ := review.ParseTarget(o.Target); strings.Contains(target.Origin, "//127.0.0.1:") && strings.Contains(server.Browser, "//localhost:") {
		return server.Local
	}
	return server.Browser
}

// startAgent makes the agent's session the task's primary one. It resumes the session that an earlier command made.
func (o openCommand) startAgent(ctx context.Context, as owner, taskPage string) error {
	if taskPage == views.TasksPath {
		return review.Fail(review.Invalid, "agent_without_task")
	}
	path := strings.TrimPrefix(taskPage, views.Root) + "/sessions"
	_, err := as.post(ctx, path, url.Values{"key": {review.NewID()}, "agent": {o.Agent}, "resume": {"true"}})
	return err
}

func (o openCommand) show(link string) {
	fmt.Println(link)
	if o.NoOpen {
		return
	}
	browser.Stdout = os.Stderr
	opened := make(chan error, 1)
	go func() { opened <- browser.OpenURL(link) }()
	// Some openers return only when the browser closes.
	select {
	case err := <-opened:
		if err != nil {
			slog.Warn("no browser opened: open the link yourself", "error", err)
		}
	case <-time.After(2 * time.Second):
	}
}
