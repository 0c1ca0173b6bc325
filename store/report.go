package store

// MessageIDs lists the messages of all of a task's sessions, oldest first.
func (r Reader) MessageIDs(taskID string) ([]int64, error) {
	return r.q.MessageIDs(r.ctx, taskID)
}
