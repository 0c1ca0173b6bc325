-- name: LastStepNumber :one
SELECT CAST(coalesce(max(number), 0) AS INTEGER) FROM steps WHERE task_id = ?;

-- name: AddStep :execlastid
INSERT INTO steps (task_id, number, before_id, after_id, tree_size, text_count, placed, author, created_at, title, action)
VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?);

-- name: AddStepElements :exec
INSERT INTO step_elements (step_id, elements) VALUES (?, ?);

-- name: StepElements :one
SELECT elements FROM step_elements JOIN steps ON steps.id = step_id WHERE task_id = ? AND number = ?;

-- name: StepsBetween :many
SELECT * FROM framed_steps WHERE task_id = @task_id AND number >= @first AND number <= @last ORDER BY number;

-- name: StepOfFrame :one
SELECT * FROM framed_steps WHERE before_id = @frame_id OR after_id = @frame_id;

-- name: FrameBeforeStep :one
SELECT CAST(coalesce(after_id, before_id) AS TEXT) FROM steps
WHERE task_id = ? AND number < ? AND coalesce(after_id, before_id) IS NOT NULL ORDER BY number DESC LIMIT 1;

-- name: FrameAfterStep :one
SELECT CAST(coalesce(before_id, after_id) AS TEXT) FROM steps
WHERE task_id = ? AND number > ? AND coalesce(before_id, after_id) IS NOT NULL ORDER BY number LIMIT 1;

-- name: CountStepsOfImage :one
SELECT count(*) FROM frames CROSS JOIN steps ON steps.before_id = frames.id OR steps.after_id = frames.id
WHERE frames.image_id = ? AND frames.task_id = ?;
