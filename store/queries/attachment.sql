-- name: Attachments :many
SELECT attachments.id, name, type, size, frame_id, image_id FROM attachments LEFT JOIN frames ON frames.id = frame_id
WHERE message_id = ? ORDER BY attachments.rowid;

-- name: AttachedFile :one
SELECT attachments.* FROM attachments JOIN messages ON messages.id = message_id
WHERE task_id = ? AND attachments.id = ? AND frame_id IS NULL;

-- name: AddAttachment :exec
INSERT INTO attachments (id, message_id, frame_id, name, type, size, bytes) VALUES (?, ?, ?, ?, ?, ?, ?);
