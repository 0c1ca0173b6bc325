-- name: AddBundle :exec
INSERT INTO bundles (digest, bytes) VALUES (?, ?) ON CONFLICT DO NOTHING;

-- name: Bundle :one
SELECT bytes FROM bundles WHERE digest = ? AND EXISTS (SELECT 1 FROM decisions WHERE decisions.bundle = bundles.digest);

-- name: AddDecision :exec
INSERT INTO decisions (id, task_id, bundle, created_at, definition) VALUES (?, ?, ?, ?, ?);

-- name: Decision :one
SELECT sqlc.embed(decisions), sqlc.embed(decision_drafts) FROM decisions JOIN decision_drafts ON decision_id = id
WHERE task_id = ? AND id = ?;

-- name: OpenDecisions :many
SELECT sqlc.embed(decisions), sqlc.embed(decision_drafts) FROM decisions JOIN decision_drafts ON decision_id = id
WHERE task_id = ? AND saved_at IS NULL ORDER BY created_at DESC;

-- name: SavedDecisions :many
SELECT sqlc.embed(decisions), sqlc.embed(decision_drafts) FROM decisions JOIN decision_drafts ON decision_id = id
WHERE task_id = ? AND saved_at IS NOT NULL ORDER BY saved_at DESC LIMIT ? OFFSET ?;

-- name: CountOpenDecisions :one
SELECT count(*) FROM decisions WHERE task_id = ? AND saved_at IS NULL;

-- name: DecisionDraft :one
SELECT decision_drafts.* FROM decision_drafts JOIN decisions ON decision_id = id WHERE task_id = ? AND id = ?;

-- name: PutDecisionDraft :exec
INSERT INTO decision_drafts (decision_id, revision, accepted) VALUES (?, ?, ?)
ON CONFLICT (decision_id) DO UPDATE SET revision = excluded.revision, accepted = excluded.accepted;

-- name: AdvanceSequence :execrows
INSERT INTO decision_sequences (decision_id, client, control, sequence) VALUES (?, ?, ?, ?)
ON CONFLICT (decision_id, client, control) DO UPDATE SET sequence = excluded.sequence WHERE sequence < excluded.sequence;

-- name: SaveDecision :exec
UPDATE decisions SET saved_at = ?, saved_by = ? WHERE id = ?;

-- name: DeleteSequences :exec
DELETE FROM decision_sequences WHERE decision_id = ?;

-- name: DeleteDecision :exec
DELETE FROM decisions WHERE id = ?;
