-- name: Request :one
SELECT * FROM requests WHERE id = ?;

-- name: OpenRequests :many
SELECT * FROM requests WHERE task_id = ? AND closed = 0 AND expires_at > ? ORDER BY expires_at;

-- name: UnclosedRequests :many
SELECT * FROM requests WHERE closed = 0 AND expires_at > ?;

-- name: ResumableRequest :one
SELECT * FROM requests
WHERE task_id = ? AND session_id = ? AND question = ?
  AND (closed = 0 AND expires_at > sqlc.arg(now) OR closed = 1 AND (fetched_at = 0 OR fetched_at > sqlc.arg(echo_from)))
ORDER BY expires_at DESC LIMIT 1;

-- name: AddRequest :exec
INSERT INTO requests (id, task_id, session_id, expires_at, question) VALUES (?, ?, ?, ?, ?);

-- name: CloseRequest :exec
UPDATE requests SET closed = 1, message_id = ? WHERE id = ?;

-- name: MarkRequestFetched :exec
UPDATE requests SET fetched_at = ? WHERE id = ? AND fetched_at = 0;
