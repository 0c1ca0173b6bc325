-- name: Replies :many
SELECT * FROM replies WHERE note_id = ? ORDER BY id;

-- name: SentFollowUps :many
SELECT notes.author, comment, session_id, messages.id, messages.created_at FROM notes JOIN messages ON messages.id = message_id
WHERE parent_id = ? ORDER BY notes.created_at;

-- name: AddReply :exec
INSERT INTO replies (note_id, session_id, author, status, created_at, text) VALUES (?, ?, ?, ?, ?, ?);
