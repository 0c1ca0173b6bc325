-- name: DeleteMessageImages :many
DELETE FROM message_images WHERE message_id = ? RETURNING image_id;

-- name: EmptyMessageMarkdown :exec
UPDATE message_markdown SET markdown = '' WHERE message_id = ?;

-- name: FollowedNotes :many
SELECT notes.number FROM notes JOIN notes AS follow_ups ON follow_ups.parent_id = notes.id
WHERE notes.message_id = ? AND follow_ups.message_id IS NOT notes.message_id;

-- name: UnstampMarks :many
UPDATE marks SET message_id = NULL WHERE message_id = ? RETURNING id, frame_id;

-- name: UnstampUploads :exec
UPDATE uploads SET message_id = NULL WHERE message_id = ?;

-- name: DeleteMessageFrames :many
DELETE FROM message_frames WHERE message_id = ? RETURNING frame_id;
