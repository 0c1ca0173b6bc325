package app

import (
	"context"
	"time"

	"github.com/proofpin/proofpin/review"
)

// Pointer is whoever holds the link of a request.
type Pointer struct {
	review.Request
	Source review.Source
	// Actor may only be used to answer this request, and Pass lasts as long as the request does.
	Actor review.Actor
	Pass  string
}

// Pointer returns what the link of a request opens. It is for the caller to refuse a request that is no longer open.
func (a *App) Pointer(ctx context.Context, token string) (pointer Pointer, err error) {
	id, ok := a.keys.verify(forPointing, token)
	if !ok {
		return pointer, review.ErrRequestClosed
	}
	if pointer.Request, err = a.store.Read(ctx).Request(id); err != nil {
		return pointer, err
	}
	pointer.Actor = review.Actor{Grants: map[string]review.Role{pointer.TaskID: review.Editor}}
	workspace, err := a.Workspace(ctx, pointer.Actor, pointer.TaskID)
	pointer.Source, pointer.Pass = workspace.Source(""), token
	return pointer, err
}

// admitPointer lets the holder of an open request's link into the previews of its task.
func (a *App) admitPointer(pass, taskID string) (context.Context, bool) {
	id, ok := a.keys.verify(forPointing, pass)
	if !ok {
		return nil, false
	}
	open := func() bool {
		request, err := a.store.Read(context.Background()).Request(id)
		return err == nil && request.TaskID == taskID && request.Open(time.Now())
	}
	if !open() {
		return nil, false
	}
	lasts, end := context.WithTimeout(context.Background(), review.RequestLife)
	if shared, watched := a.pointers.LoadOrStore(id, lasts); watched {
		end()
		return shared.(context.Context), true
	}
	go func() {
		defer a.pointers.Delete(id)
		defer end()
		_ = a.await(lasts, taskID, func() (bool, error) { return !open(), nil })
	}()
	return lasts, true
}
