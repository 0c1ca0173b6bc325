-- name: Activity :one
SELECT activities.* FROM activities JOIN messages ON messages.id = message_id WHERE task_id = ? AND message_id = ? AND position = ?;

-- name: ActivitiesBefore :many
SELECT * FROM activities WHERE message_id = ? AND position < ? ORDER BY position DESC LIMIT ?;

-- name: OpenActivities :many
SELECT * FROM activities INDEXED BY activities_status
WHERE message_id = ? AND kind = ? AND status IN ('pending', 'in_progress') ORDER BY position;

-- name: PutActivity :exec
INSERT INTO activities (message_id, position, kind, status, content) VALUES (?, ?, ?, ?, ?)
ON CONFLICT (message_id, position) DO UPDATE SET status = excluded.status, content = excluded.content;

-- name: DeleteActivities :exec
DELETE FROM activities WHERE message_id IN (SELECT id FROM messages WHERE session_id = ?);
