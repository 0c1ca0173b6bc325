-- name: Sources :many
SELECT * FROM sources WHERE task_id = ? ORDER BY created_at;

-- name: Source :one
SELECT * FROM sources WHERE task_id = ? AND id = ?;

-- name: PutSource :one
INSERT INTO sources (id, task_id, kind, location, route, frame_id, created_at) VALUES (?, ?, ?, ?, ?, ?, ?)
ON CONFLICT (task_id, location) DO UPDATE
SET route = iif(excluded.route = '', route, excluded.route), kind = excluded.kind, frame_id = excluded.frame_id
RETURNING *;

-- name: UpdateSource :exec
UPDATE sources SET route = ?, port = ? WHERE id = ?;

-- name: DeleteSource :exec
DELETE FROM sources WHERE task_id = ? AND id = ?;
