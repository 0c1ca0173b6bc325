package store

import (
	"time"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store/db"
)

func taskOf(row db.Task) review.Task {
	return review.Task{
		ID: row.ID, Title: row.Title, Folder: row.Folder, Revision: row.Revision,
		SourceID: row.SourceID, SessionID: row.SessionID, CreatedAt: time.UnixMilli(row.CreatedAt),
	}
}

// Task returns a task.
func (r Reader) Task(id string) (review.Task, error) {
	row, err := r.q.Task(r.ctx, id)
	return taskOf(row), orMissing(err, review.ErrTaskMissing)
}

// TaskOfFolder returns the first task that was made in a folder, so that a later one never takes its agents.
func (r Reader) TaskOfFolder(folder string) (review.Task, error) {
	row, err := r.q.TaskOfFolder(r.ctx, folder)
	return taskOf(row), orMissing(err, review.ErrTaskMissing)
}

// Tasks lists every task, newest first.
func (r Reader) Tasks() ([]review.TaskSummary, error) {
	rows, err := r.q.Tasks(r.ctx)
	return each(rows, func(row db.TasksRow) review.TaskSummary {
		return review.TaskSummary{Task: taskOf(row.Task), Pending: int(row.Pending)}
	}), err
}

// AddTask stores a new task.
func (t *Tx) AddTask(task review.Task) error {
	return t.q.AddTask(t.ctx, db.AddTaskParams{
		ID: task.ID, Title: task.Title, Folder: task.Folder, SessionID: task.SessionID, CreatedAt: t.Now.UnixMilli(),
	})
}

// UpdateTask changes a task's title, its current source or its primary session.
func (t *Tx) UpdateTask(id string, change func(*review.Task)) error {
	task, err := t.Task(id)
	if err != nil {
		return err
	}
	change(&task)
	err = t.q.UpdateTask(t.ctx, db.UpdateTaskParams{ID: id, Title: task.Title, SourceID: task.SourceID, SessionID: task.SessionID})
	if err != nil {
		return err
	}
	return t.Changed(id, review.TaskChanged, id)
}

// DeleteTask deletes a task and all that it owns.
func (t *Tx) DeleteTask(id string) error {
	if err := t.Changed(id, review.TaskChanged, id); err != nil {
		return err
	}
	return t.q.DeleteTask(t.ctx, id)
}
