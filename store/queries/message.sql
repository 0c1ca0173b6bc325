-- name: Message :one
SELECT * FROM messages WHERE task_id = ? AND id = ?;

-- name: MessageByKey :one
SELECT * FROM messages WHERE task_id = ? AND idempotency_key = ?;

-- name: OldestUnacknowledged :one
SELECT * FROM messages INDEXED BY messages_state WHERE session_id = ? AND state IN ('queued', 'fetched') ORDER BY id LIMIT 1;

-- name: CountUnacknowledged :one
SELECT count(*) FROM messages WHERE session_id = ? AND state IN ('queued', 'fetched');

-- name: MessagesBefore :many
SELECT * FROM messages WHERE session_id = ? AND id < ? ORDER BY id DESC LIMIT ?;

-- name: MessagesAbout :many
SELECT messages.* FROM notes CROSS JOIN messages ON messages.id = message_id
WHERE notes.task_id = ? AND number = ? AND session_id = ?;

-- name: MessageIDsOfNumber :many
SELECT DISTINCT CAST(message_id AS INTEGER) FROM notes WHERE task_id = ? AND number = ? AND message_id IS NOT NULL;

-- name: MessageMarkdown :one
SELECT markdown FROM message_markdown WHERE message_id = ?;

-- name: MessageImages :many
SELECT image_id, note_number FROM message_images WHERE message_id = ? ORDER BY position;

-- name: AddMessage :one
INSERT INTO messages (task_id, session_id, idempotency_key, intent, state, author, created_at, text)
VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id;

-- name: AddMessageMarkdown :exec
INSERT INTO message_markdown (message_id, markdown) VALUES (?, ?);

-- name: AddMessageImage :exec
INSERT INTO message_images (message_id, position, image_id, note_number) VALUES (?, ?, ?, ?);

-- name: SetMessageState :exec
UPDATE messages SET state = ? WHERE id = ?;
