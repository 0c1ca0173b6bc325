-- name: Sessions :many
SELECT * FROM sessions WHERE task_id = ? AND deleted = 0 ORDER BY rowid;

-- name: HostedSessions :many
SELECT * FROM sessions WHERE kind = 'hosted' AND deleted = 0;

-- name: Session :one
SELECT * FROM sessions WHERE id = ? AND deleted = 0;

-- name: AddSession :execrows
INSERT OR IGNORE INTO sessions (id, task_id, kind, name, command, created_at) VALUES (?, ?, ?, ?, ?, ?);

-- name: SetAgentState :exec
UPDATE sessions SET agent = ? WHERE id = ?;

-- name: DeleteSession :exec
UPDATE sessions SET deleted = 1, command = '', agent = '{}' WHERE id = ?;

-- name: Queue :many
SELECT id FROM messages WHERE session_id = ? AND state = 'queued' ORDER BY id;

-- name: Turn :one
SELECT * FROM messages INDEXED BY messages_state WHERE session_id = ? AND state IN ('working', 'stopping') LIMIT 1;
