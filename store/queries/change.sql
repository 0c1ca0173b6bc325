-- name: Revision :one
SELECT revision FROM tasks WHERE id = ?;

-- name: NextRevision :one
UPDATE tasks SET revision = revision + 1 WHERE id = ? RETURNING revision;

-- name: RecordChange :exec
INSERT INTO changes (task_id, kind, subject, revision) VALUES (?, ?, ?, ?)
ON CONFLICT (task_id, kind, subject) DO UPDATE SET revision = excluded.revision;

-- name: ChangesSince :many
SELECT kind, subject, revision FROM changes WHERE task_id = ? AND revision > ? ORDER BY revision;

-- name: CountChanges :one
SELECT count(*) FROM changes WHERE task_id = ? AND kind = ? AND subject = ?;
