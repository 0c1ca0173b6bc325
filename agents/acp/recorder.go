package acp

import (
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/proofpin/proofpin/app"
	"github.com/proofpin/proofpin/review"
)

const (
	// flushGap is the least time between two writes, however fast the agent talks.
	flushGap = 60 * time.Millisecond
	// maxUnsaved is how many activities may wait for a write before the agent has to.
	maxUnsaved = 500
)

// recorder gathers an agent's updates into the activities of its latest turn. Before the first it keeps nothing.
type recorder struct {
	app   *app.App
	agent review.Actor
	news  chan struct{}
	// asking counts the permission requests that wait for the owner.
	asking atomic.Int32
	// flushing keeps writes in order.
	flushing sync.Mutex

	mutex sync.Mutex
	turnRecord
}

type turnRecord struct {
	messageID      int64
	position       int
	last, planning *review.Activity
	tools          map[string]*review.Activity
	remarked       map[string]bool
	unsaved        map[int]*review.Activity
}

func newRecorder(application *app.App, agent review.Actor) *recorder {
	return &recorder{app: application, agent: agent, news: make(chan struct{}, 1)}
}

func (r *recorder) begin(ctx context.Context, turn app.Turn) error {
	r.flushing.Lock()
	defer r.flushing.Unlock()
	r.mutex.Lock()
	messageID, unsaved := r.takeUnsaved()
	r.turnRecord = turnRecord{
		messageID: turn.ID, position: turn.Recorded,
		tools: map[string]*review.Activity{}, remarked: map[string]bool{}, unsaved: map[int]*review.Activity{},
	}
	r.mutex.Unlock()
	return r.save(ctx, messageID, unsaved)
}

// edit runs change on the turn's record, if there is a turn.
func (r *recorder) edit(change func()) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.messageID != 0 {
		change()
		signal(r.news)
	}
}

func (r *recorder) add(activity review.Activity) *review.Activity {
	r.position++
	activity.MessageID, activity.Position = r.messageID, r.position
	r.last, r.unsaved[r.position] = &activity, &activity
	return r.last
}

func (r *recorder) count() (count int) {
	r.edit(func() { count = r.position })
	return count
}

// say adds a chunk to the text that the agent is writing.
func (r *recorder) say(kind review.ActivityKind, chunk string) {
	r.edit(func() {
		for chunk != "" {
			if r.last == nil || r.last.Kind != kind {
				r.add(review.Activity{Kind: kind})
			}
			r.unsaved[r.last.Position] = r.last
			var full bool
			if r.last.Text, chunk, full = extend(r.last.Text, chunk); full {
				r.last = nil
			}
		}
	})
}

func (r *recorder) tool(id string, change func(*review.Activity)) {
	r.edit(func() {
		if r.tools[id] == nil {
			r.tools[id] = r.add(review.Activity{Kind: review.ToolCall, Status: review.Waiting})
		}
		call := r.tools[id]
		change(call)
		r.unsaved[call.Position] = call
	})
}

func (r *recorder) plan(entries []review.PlanEntry) {
	r.edit(func() {
		if r.planning == nil {
			r.planning = r.add(review.Activity{Kind: review.Plan})
		}
		r.planning.Entries, r.unsaved[r.planning.Position] = entries, r.planning
	})
}

func (r *recorder) remark(key, detail string) {
	r.edit(func() { r.add(review.Activity{Kind: review.Remark, Title: key, Text: detail}) })
}

func (r *recorder) remarkOnce(key, detail string) {
	r.edit(func() {
		if !r.remarked[key] {
			r.remarked[key] = true
			r.add(review.Activity{Kind: review.Remark, Title: key, Text: detail})
		}
	})
}

func (r *recorder) takeUnsaved() (messageID int64, activities []review.Activity) {
	for _, position := range slices.Sorted(maps.Keys(r.unsaved)) {
		activity := *r.unsaved[position]
		// The owner must see all that a request would allow.
		if activity.Kind != review.Permission {
			activity.Input = clip(activity.Input, maxOutput)
		}
		activities = append(activities, activity)
	}
	clear(r.unsaved)
	return r.messageID, activities
}

func (r *recorder) save(ctx context.Context, messageID int64, activities []review.Activity) error {
	if len(activities) == 0 {
		return nil
	}
	return r.app.Record(ctx, r.agent, messageID, activities)
}

// flush writes what has changed. After a failure it is written with the next flush.
func (r *recorder) flush(ctx context.Context) error {
	r.flushing.Lock()
	defer r.flushing.Unlock()
	r.mutex.Lock()
	taken := maps.Clone(r.unsaved)
	messageID, unsaved := r.takeUnsaved()
	r.mutex.Unlock()
	err := r.save(ctx, messageID, unsaved)
	if err != nil {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		maps.Copy(r.unsaved, taken)
	}
	return err
}

// keepUp holds back an agent that talks faster than the disk takes it.
func (r *recorder) keepUp(ctx context.Context) error {
	r.mutex.Lock()
	behind := len(r.unsaved) > maxUnsaved
	r.mutex.Unlock()
	if behind {
		return r.flush(ctx)
	}
	return nil
}

func (r *recorder) flushOften(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-r.news:
			logFailure(r.flush(ctx))
			pause(ctx, flushGap)
		}
	}
}
