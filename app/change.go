package app

import (
	"context"

	"github.com/proofpin/proofpin/review"
)

// Listen calls listener with each event, after its commit. A listener must not block.
func (a *App) Listen(listener func(review.Event)) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.listeners = append(a.listeners, listener)
}

func (a *App) publish(event review.Event) {
	a.mutex.Lock()
	listeners := a.listeners
	if changed, ok := a.changed[event.TaskID]; ok {
		close(changed)
		delete(a.changed, event.TaskID)
	}
	a.mutex.Unlock()
	for _, listener := range listeners {
		listener(event)
	}
}

// await calls check now and after each change of a task, until it is done or fails, or the context ends.
func (a *App) await(ctx context.Context, taskID string, check func() (done bool, err error)) error {
	for {
		a.mutex.Lock()
		changed, ok := a.changed[taskID]
		if !ok {
			changed = make(chan struct{})
			a.changed[taskID] = changed
		}
		a.mutex.Unlock()
		if done, err := check(); done || err != nil {
			return err
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// ChangesSince lists what changed in a task after a revision, and returns a revision that the list reaches.
func (a *App) ChangesSince(ctx context.Context, actor review.Actor, taskID string, since int64) ([]review.Change, int64, error) {
	if err := actor.Authorize(review.Watch, taskID); err != nil {
		return nil, 0, err
	}
	return a.store.Read(ctx).ChangesSince(taskID, since)
}
