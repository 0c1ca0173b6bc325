-- name: Proof :one
SELECT * FROM proofs WHERE task_id = ? AND note_id = ?;

-- name: Proofs :many
SELECT * FROM proofs WHERE task_id = ? ORDER BY number;

-- name: OpenProofs :many
SELECT * FROM proofs WHERE task_id = ? AND (stage != '' OR (NOT accepted AND reopened_by IS NULL)) ORDER BY number;

-- name: SaveProof :exec
INSERT INTO proofs (
    note_id, task_id, number, before_frame_id, after_frame_id, reopened_by, accepted, last_message, round, stage, due_at,
    checker, claimed_until, shown
) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
ON CONFLICT (note_id) DO UPDATE SET
    before_frame_id = excluded.before_frame_id, after_frame_id = excluded.after_frame_id, reopened_by = excluded.reopened_by,
    accepted = excluded.accepted, last_message = excluded.last_message, round = excluded.round, stage = excluded.stage,
    due_at = excluded.due_at, checker = excluded.checker, claimed_until = excluded.claimed_until, shown = excluded.shown;

-- name: WatchAccepted :exec
UPDATE proofs SET round = round + 1, stage = 'load', due_at = ?, checker = '', claimed_until = 0
WHERE task_id = ? AND accepted AND shown ->> '$.verdict' IN ('changed', 'unchanged', 'gone');

-- name: ClaimCheck :exec
UPDATE proofs SET checker = ?, claimed_until = ? WHERE note_id = ?;

-- name: RenewClaims :exec
UPDATE proofs SET claimed_until = ? WHERE task_id = ? AND checker = ? AND stage = 'load';

-- name: CountProofImages :one
SELECT count(*) FROM frames
JOIN proofs ON proofs.after_frame_id = frames.id
JOIN notes ON notes.task_id = proofs.task_id AND notes.number = proofs.number
JOIN messages ON messages.id = notes.message_id
WHERE frames.image_id = ? AND messages.session_id = ? AND messages.id = proofs.last_message;

-- name: Baseline :one
SELECT baseline FROM baselines WHERE note_id = ?;

-- name: SaveBaseline :exec
INSERT OR REPLACE INTO baselines (note_id, baseline) VALUES (?, ?);

-- name: ProofLooks :one
SELECT looks FROM proof_looks WHERE note_id = ?;

-- name: SaveProofLooks :exec
INSERT OR REPLACE INTO proof_looks (note_id, looks) VALUES (?, ?);
