-- name: BeginMedia :exec
INSERT INTO media (id, created_at) VALUES (?, ?);

-- name: AddMediaPiece :exec
INSERT INTO media_pieces (media_id, start, bytes) VALUES (?, ?, ?);

-- name: KeepMedia :exec
UPDATE media SET source_id = ?, note_id = ?, type = ?, size = ?, digest = ? WHERE id = ?;

-- name: DropUnkeptMedia :exec
DELETE FROM media WHERE source_id IS NULL AND note_id IS NULL AND (id = ? OR created_at < ?);

-- name: MediaOfSource :one
SELECT * FROM media WHERE source_id = ?;

-- name: MediaOfNote :one
SELECT * FROM media WHERE note_id = ?;

-- name: MediaPiece :one
SELECT start, bytes FROM media_pieces WHERE media_id = ? AND start <= ? ORDER BY start DESC LIMIT 1;

-- name: NoteOfClip :one
SELECT id FROM notes
WHERE task_id = sqlc.arg(task_id) AND parent_id IS NULL AND json_extract(anchor, '$.moment.clip') = CAST(sqlc.arg(clip) AS TEXT)
ORDER BY number LIMIT 1;
