package app

import (
	"slices"

	"github.com/proofpin/proofpin/review"
)

// Attend records that a person has tasks open, until leave is called. Only those who can edit a task count for it.
func (a *App) Attend(actor review.Actor, taskIDs []string) (leave func()) {
	taskIDs = slices.DeleteFunc(slices.Clone(taskIDs), func(id string) bool { return !actor.Can(review.Edit, id) })
	count := func(change int) {
		a.mutex.Lock()
		defer a.mutex.Unlock()
		for _, id := range taskIDs {
			if a.attendants[id] += change; a.attendants[id] == 0 {
				delete(a.attendants, id)
			}
		}
	}
	count(1)
	return func() { count(-1) }
}

// attended reports whether someone who can edit the task has its review page open.
func (a *App) attended(taskID string) bool {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	return a.attendants[taskID] > 0
}
