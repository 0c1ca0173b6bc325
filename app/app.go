// Package app holds the use cases. Each authorises its actor, works in one transaction, and publishes after the commit.
package app

import (
	"context"
	"errors"
	"sync"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store"
)

// App runs the use cases on one database.
type App struct {
	store *store.Store
	keys  Keys
	// folder is where the server was started: the working folder of tasks that are made in the browser.
	folder string

	mutex     sync.Mutex
	listeners []func(review.Event)
	// changed holds, for each task that someone waits on, a channel that its next event closes.
	changed map[string]chan struct{}
	// attendants counts, for each task, the open streams of people who can edit it.
	attendants map[string]int
	// leases holds the access of each person but the owner, and pointers that of each request's link.
	leases   map[string]lease
	pointers sync.Map
}

// New returns the use cases of a database.
func New(database *store.Store, keys Keys, folder string) *App {
	return &App{
		store: database, keys: keys, folder: folder,
		changed: map[string]chan struct{}{}, attendants: map[string]int{}, leases: map[string]lease{},
	}
}

// Healthy reports whether the database answers.
func (a *App) Healthy(ctx context.Context) bool {
	_, err := a.store.Read(ctx).Task("")
	return errors.Is(err, review.ErrTaskMissing)
}

// write authorises an actor, and then commits work.
func (a *App) write(ctx context.Context, actor review.Actor, ability review.Ability, taskID string, work func(*store.Tx) error) error {
	if err := actor.Authorize(ability, taskID); err != nil {
		return err
	}
	return a.commit(ctx, work)
}

// commit runs work in one transaction, and publishes what it changed.
func (a *App) commit(ctx context.Context, work func(*store.Tx) error) error {
	events, err := a.store.Write(ctx, work)
	for _, event := range events {
		a.publish(event)
	}
	return err
}

// read authorises an actor, and then runs queries.
func (a *App) read[T any](ctx context.Context, actor review.Actor, ability review.Ability, taskID string, query func(store.Reader) (T, error)) (none T, _ error) {
	if err := actor.Authorize(ability, taskID); err != nil {
		return none, err
	}
	return query(a.store.Read(ctx))
}
