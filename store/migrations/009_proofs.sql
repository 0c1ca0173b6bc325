-- +goose Up
-- JSON. Apart from its note, because only a check reads it.
CREATE TABLE baselines (
    note_id  TEXT NOT NULL PRIMARY KEY REFERENCES notes (id) ON DELETE CASCADE,
    baseline TEXT NOT NULL
) STRICT;

-- The frames and images are also in the JSON of `shown`. Their columns keep them from being deleted.
CREATE TABLE proofs (
    note_id         TEXT    NOT NULL PRIMARY KEY REFERENCES notes (id) ON DELETE CASCADE,
    task_id         TEXT    NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    number          INTEGER NOT NULL,
    before_frame_id TEXT REFERENCES frames (id),
    after_frame_id  TEXT REFERENCES frames (id),
    reopened_by     TEXT REFERENCES notes (id) ON DELETE SET NULL,
    accepted        INTEGER NOT NULL,
    last_message    INTEGER NOT NULL,
    round           INTEGER NOT NULL,
    stage           TEXT    NOT NULL,
    due_at          INTEGER NOT NULL,
    checker         TEXT    NOT NULL,
    claimed_until   INTEGER NOT NULL,
    shown           TEXT    NOT NULL
) STRICT;
CREATE INDEX proofs_task ON proofs (task_id, number);
CREATE INDEX proofs_before ON proofs (before_frame_id);
CREATE INDEX proofs_after ON proofs (after_frame_id);
CREATE INDEX proofs_reopened ON proofs (reopened_by);

CREATE TABLE proof_looks (
    note_id TEXT NOT NULL PRIMARY KEY REFERENCES proofs (note_id) ON DELETE CASCADE,
    looks   TEXT NOT NULL
) STRICT;
