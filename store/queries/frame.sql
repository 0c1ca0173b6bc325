-- name: Frame :one
SELECT sqlc.embed(frames), images.width AS pixel_width, images.height AS pixel_height
FROM frames JOIN images ON images.id = image_id WHERE frames.task_id = ? AND frames.id = ?;

-- name: GalleryFrames :many
SELECT id FROM frames WHERE frames.task_id = ? AND (
    EXISTS (SELECT 1 FROM notes WHERE notes.frame_id = frames.id)
    OR EXISTS (SELECT 1 FROM uploads WHERE uploads.frame_id = frames.id)
    OR EXISTS (SELECT 1 FROM message_images WHERE message_images.image_id = frames.image_id)
) ORDER BY rowid;

-- name: PendingFrames :many
SELECT frame_id FROM uploads WHERE uploads.task_id = sqlc.arg(task_id) AND uploads.message_id IS NULL
UNION SELECT frame_id FROM marks WHERE marks.task_id = sqlc.arg(task_id) AND marks.message_id IS NULL;

-- name: FrameBacklog :one
SELECT
    (SELECT count(*) FROM marks WHERE marks.frame_id = frames.id AND marks.message_id IS NULL) AS marks,
    (SELECT count(*) FROM uploads WHERE uploads.frame_id = frames.id AND uploads.message_id IS NULL) AS uploads
FROM frames WHERE frames.id = ?;

-- name: AddFrame :exec
INSERT INTO frames (id, task_id, image_id, width, height) VALUES (?, ?, ?, ?, ?);

-- name: NameFrame :exec
UPDATE frames SET file_name = ? WHERE id = ?;

-- name: NextFrameVersion :exec
UPDATE frames SET version = version + 1 WHERE id = ?;

-- name: DeleteFrame :one
DELETE FROM frames WHERE id = ? RETURNING image_id, task_id, version;

-- name: AddUpload :exec
INSERT INTO uploads (frame_id, task_id) VALUES (?, ?);

-- name: StampUpload :exec
UPDATE uploads SET message_id = ? WHERE frame_id = ? AND message_id IS NULL;

-- name: DeletePendingUpload :exec
DELETE FROM uploads WHERE frame_id = ? AND message_id IS NULL;
