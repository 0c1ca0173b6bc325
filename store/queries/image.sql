-- name: Image :one
SELECT * FROM images WHERE task_id = ? AND id = ?;

-- name: AddImage :exec
INSERT INTO images (id, task_id, type, width, height, bytes) VALUES (?, ?, ?, ?, ?, ?);

-- name: DeleteImage :exec
DELETE FROM images WHERE id = ?;

-- name: CountImageDeliveries :one
SELECT count(*) FROM message_images JOIN messages ON messages.id = message_id WHERE image_id = ? AND session_id = ?;

-- name: Thumbnail :one
SELECT thumbnails.* FROM thumbnails JOIN images ON images.id = image_id WHERE task_id = ? AND image_id = ?;

-- name: AddThumbnail :exec
INSERT OR IGNORE INTO thumbnails (image_id, type, bytes) VALUES (?, ?, ?);
