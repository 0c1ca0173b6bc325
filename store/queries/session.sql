-- name: Sessions :many
SELECT * FROM sessions WHERE task_id = ? ORDER BY created_at;

-- name: Session :one
SELECT * FROM sessions WHERE id = ?;

-- name: AddSession :exec
INSERT INTO sessions (id, task_id, kind, name, created_at) VALUES (?, ?, ?, ?, ?);
