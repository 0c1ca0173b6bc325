package preview

import (
	"context"
	"errors"
	"path/filepath"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// settle lets an editor or a build finish writing before the page reloads.
	settle = 60 * time.Millisecond
	// maxWatched bounds what requests for missing files can make the watcher remember.
	maxWatched = 100_000
	anyChange  = fsnotify.Create | fsnotify.Write | fsnotify.Remove | fsnotify.Rename
)

// watcher notices changes to the files that pages asked for, so the size of the folder costs nothing.
type watcher struct {
	events  *fsnotify.Watcher
	mutex   sync.Mutex
	wanted  map[string]fsnotify.Op // the changes to each path that matter
	changed time.Time
	settled chan struct{} // closed, and replaced, after each change
}

func newWatcher() (*watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	// Pages from before a restart reload, since nobody knows any more which files they use.
	w := &watcher{events: events, wanted: map[string]fsnotify.Op{}, changed: time.Now().Truncate(time.Microsecond), settled: make(chan struct{})}
	go w.run()
	return w, nil
}

// watch follows a file through its folder, because editors save by replacing it. Neither has to exist yet.
func (w *watcher) watch(file string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for len(w.wanted) < maxWatched && w.wanted[file] != anyChange {
		w.wanted[file] = anyChange
		parent := filepath.Dir(file)
		if w.events.Add(parent) == nil {
			w.wanted[parent] |= fsnotify.Remove | fsnotify.Rename
			return
		}
		file = parent
	}
}

func (w *watcher) run() {
	var quiet <-chan time.Time
	for {
		select {
		case event, open := <-w.events.Events:
			if !open {
				return
			}
			if w.matters(event) {
				quiet = time.After(settle)
			}
		case err := <-w.events.Errors:
			if errors.Is(err, fsnotify.ErrEventOverflow) {
				quiet = time.After(settle)
			}
		case <-quiet:
			w.mutex.Lock()
			w.changed = time.Now()
			close(w.settled)
			w.settled = make(chan struct{})
			// Every page reloads and asks again, which also renews the watch on a folder that was replaced.
			clear(w.wanted)
			w.mutex.Unlock()
		}
	}
}

func (w *watcher) matters(event fsnotify.Event) bool {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return event.Op&w.wanted[event.Name] != 0
}

func (w *watcher) awaitChange(ctx context.Context, since time.Time) bool {
	w.mutex.Lock()
	stale, settled := w.changed.After(since), w.settled
	w.mutex.Unlock()
	if stale {
		return true
	}
	select {
	case <-settled:
		return true
	case <-ctx.Done():
		return false
	}
}

func (w *watcher) close() { _ = w.events.Close() }
