-- name: Note :one
SELECT sqlc.embed(notes), frames.image_id, afters.image_id AS after_image_id
FROM notes LEFT JOIN frames ON frames.id = frame_id LEFT JOIN frames AS afters ON afters.id = after_id
WHERE notes.task_id = ? AND notes.id = ?;

-- name: PendingNotes :many
SELECT sqlc.embed(notes), frames.image_id, afters.image_id AS after_image_id
FROM notes LEFT JOIN frames ON frames.id = frame_id LEFT JOIN frames AS afters ON afters.id = after_id
WHERE message_id IS NULL AND notes.task_id = ? AND number >= sqlc.arg(first) AND number < sqlc.arg(before)
ORDER BY number, created_at;

-- name: PendingRefs :many
SELECT id, version, number FROM notes WHERE message_id IS NULL AND task_id = ? ORDER BY number;

-- name: NotesOfMessage :many
SELECT sqlc.embed(notes), frames.image_id, afters.image_id AS after_image_id
FROM notes LEFT JOIN frames ON frames.id = frame_id LEFT JOIN frames AS afters ON afters.id = after_id
WHERE message_id = ? ORDER BY number, created_at;

-- name: NoteSentTo :one
SELECT CAST(coalesce(parent_id, notes.id) AS TEXT) FROM notes JOIN messages ON messages.id = message_id
WHERE notes.task_id = ? AND number = ? AND session_id = ? LIMIT 1;

-- name: CountPendingNotes :one
SELECT count(*) FROM notes WHERE message_id IS NULL AND task_id = ?;

-- name: NextNoteNumber :one
UPDATE tasks SET last_note = last_note + 1 WHERE id = ? RETURNING last_note;

-- name: AddNote :exec
INSERT INTO notes (id, task_id, number, parent_id, frame_id, after_id, author, created_at, comment, anchor)
VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?);

-- name: EditNote :exec
UPDATE notes SET comment = ?, version = version + 1 WHERE id = ?;

-- name: StampNote :exec
UPDATE notes SET message_id = ? WHERE id = ?;

-- name: DeleteNote :exec
DELETE FROM notes WHERE id = ?;

-- name: NotesOfFrame :many
SELECT sqlc.embed(notes), frames.image_id, afters.image_id AS after_image_id
FROM notes LEFT JOIN frames ON frames.id = frame_id LEFT JOIN frames AS afters ON afters.id = after_id
WHERE frame_id = ? ORDER BY number, created_at;

-- name: MoveNote :exec
UPDATE notes SET anchor = ?, version = version + 1 WHERE id = ?;
