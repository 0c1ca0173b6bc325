-- name: FrameElements :one
SELECT elements FROM frame_elements WHERE frame_id = ?;

-- name: AddFrameElements :exec
INSERT INTO frame_elements (frame_id, elements) VALUES (?, ?);

-- name: SetFrameSpace :exec
UPDATE frames SET width = ?, height = ? WHERE id = ?;
