-- name: MessageIDs :many
SELECT id FROM messages WHERE task_id = ? ORDER BY id;
