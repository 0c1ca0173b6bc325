// Package acp runs coding agents, and speaks the Agent Client Protocol with them. People steer an agent only through
// the database: each worker watches its session there, and records there what its agent does.
package acp

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/proofpin/proofpin/app"
	"github.com/proofpin/proofpin/review"
)

// Config is what every agent is started with.
type Config struct {
	Version string
	// Database is passed on, so that `proofpin` commands in an agent's shell act in its own session.
	Database string
	// Patience is how long an agent may take to answer for the first time. The other waits are multiples of it.
	Patience time.Duration
	Tools    Tools
}

// Host keeps a worker for each session that needs its agent.
type Host struct {
	app    *app.App
	config Config
	stop   context.CancelFunc
	group  sync.WaitGroup
	// news has a value while changed has tasks that were not looked at.
	news chan struct{}

	mutex   sync.Mutex
	changed map[string]bool
	working map[string]bool
}

// Start runs agents until the context ends or the host is closed.
func Start(ctx context.Context, application *app.App, config Config) (*Host, error) {
	ctx, stop := context.WithCancel(ctx)
	host := &Host{
		app: application, config: config, stop: stop, news: make(chan struct{}, 1),
		changed: map[string]bool{}, working: map[string]bool{},
	}
	application.Listen(func(event review.Event) {
		if event.Touches(review.TaskChanged, review.SessionChanged, review.MessageChanged) {
			host.notice(event.TaskID)
		}
	})
	if err := host.launch(ctx, ""); err != nil {
		host.Close()
		return nil, err
	}
	host.group.Go(func() { host.watch(ctx) })
	return host, nil
}

// Close returns once every agent and its children have ended.
func (h *Host) Close() {
	h.stop()
	h.group.Wait()
}

func (h *Host) notice(taskID string) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.changed[taskID] = true
	signal(h.news)
}

func (h *Host) watch(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-h.news:
		}
		h.mutex.Lock()
		changed := h.changed
		h.changed = map[string]bool{}
		h.mutex.Unlock()
		for taskID := range changed {
			logFailure(h.launch(ctx, taskID))
		}
	}
}

func (h *Host) launch(ctx context.Context, taskID string) error {
	launches, err := h.app.Launches(ctx, taskID)
	if err != nil {
		return err
	}
	h.mutex.Lock()
	defer h.mutex.Unlock()
	for _, launch := range launches {
		if !h.working[launch.Session.ID] && ctx.Err() == nil {
			h.working[launch.Session.ID] = true
			h.group.Go(func() { h.work(ctx, launch) })
		}
	}
	return nil
}

func (h *Host) work(ctx context.Context, launch app.Launch) {
	worker := &worker{Config: h.config, Launch: launch, app: h.app, recorder: newRecorder(h.app, launch.Agent)}
	if err := worker.run(ctx); err != nil {
		logFailure(err)
		// The session may still ask for an agent, as when the disk is full. Do not start one after another.
		pause(ctx, h.config.Patience)
	}
	h.mutex.Lock()
	delete(h.working, launch.Session.ID)
	h.mutex.Unlock()
	h.notice(launch.Session.TaskID)
}

// logFailure logs an error that no person is waiting for. A session that was deleted meanwhile is no failure.
func logFailure(err error) {
	if err != nil && review.CodeOf(err) != review.NotFound {
		slog.Error("agent session failed", "error", err)
	}
}

// signal leaves a value in a channel of capacity one, unless it has one.
func signal(channel chan struct{}) {
	select {
	case channel <- struct{}{}:
	default:
	}
}

func pause(ctx context.Context, duration time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(duration):
	}
}
