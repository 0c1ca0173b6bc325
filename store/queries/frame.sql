-- name: AddFrame :exec
INSERT INTO frames (id, task_id, image_id, width, height) VALUES (?, ?, ?, ?, ?);

-- name: DeleteFrame :one
DELETE FROM frames WHERE id = ? RETURNING image_id;
