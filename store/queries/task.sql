-- name: Task :one
SELECT * FROM tasks WHERE id = ?;

-- name: TaskOfFolder :one
SELECT * FROM tasks WHERE folder = ? ORDER BY created_at, rowid LIMIT 1;

-- name: Tasks :many
SELECT sqlc.embed(tasks), (SELECT count(*) FROM notes WHERE task_id = tasks.id AND message_id IS NULL) AS pending
FROM tasks ORDER BY created_at DESC;

-- name: AddTask :exec
INSERT INTO tasks (id, title, folder, session_id, created_at) VALUES (?, ?, ?, ?, ?);

-- name: UpdateTask :exec
UPDATE tasks SET title = ?, source_id = ?, session_id = ? WHERE id = ?;

-- name: DeleteTask :exec
DELETE FROM tasks WHERE id = ?;
