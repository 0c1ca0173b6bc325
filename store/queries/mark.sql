-- name: Marks :many
SELECT * FROM marks WHERE frame_id = ? ORDER BY position;

-- name: Mark :one
SELECT * FROM marks WHERE frame_id = ? AND id = ?;

-- name: CountOtherMarks :one
SELECT count(*) FROM marks WHERE frame_id = ? AND id != ?;

-- name: PutMark :exec
INSERT INTO marks (id, task_id, frame_id, colour, width, shape) VALUES (?, ?, ?, ?, ?, ?)
ON CONFLICT (frame_id, id) DO UPDATE SET colour = excluded.colour, shape = excluded.shape, message_id = NULL;

-- name: DeleteMark :exec
DELETE FROM marks WHERE frame_id = ? AND id = ?;

-- Marks also move on from a queued message, so that they stay sent if that one is withdrawn.
-- name: StampMarks :exec
UPDATE marks SET message_id = ? WHERE frame_id = ? AND (
    marks.message_id IS NULL OR EXISTS (SELECT 1 FROM messages WHERE messages.id = marks.message_id AND state = 'queued')
);

-- name: AddMessageFrame :exec
INSERT INTO message_frames (message_id, frame_id, copy_id, marks, pins) VALUES (?, ?, ?, ?, ?);

-- name: MessageFrames :many
SELECT frame_id, file_name, image_id, copy_id, marks, pins FROM message_frames JOIN frames ON frames.id = frame_id
WHERE message_id = ? ORDER BY message_frames.rowid;

-- name: FrameDeliveries :many
SELECT messages.id, copy_id FROM message_frames JOIN messages ON messages.id = message_id
WHERE session_id = sqlc.arg(session_id) AND frame_id IN (
    SELECT frames.id FROM frames WHERE frames.image_id = sqlc.arg(image_id)
    UNION SELECT copies.frame_id FROM message_frames AS copies WHERE copies.copy_id = sqlc.arg(image_id)
) ORDER BY messages.id DESC;
