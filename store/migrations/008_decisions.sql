-- +goose Up
-- A bundle is never replaced or deleted.
CREATE TABLE bundles (
    digest TEXT NOT NULL PRIMARY KEY,
    bytes  BLOB NOT NULL
) STRICT;

CREATE TABLE decisions (
    id         TEXT    NOT NULL PRIMARY KEY,
    task_id    TEXT    NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    bundle     TEXT REFERENCES bundles (digest),
    created_at INTEGER NOT NULL,
    saved_at   INTEGER,
    saved_by   TEXT    NOT NULL DEFAULT '',
    definition TEXT    NOT NULL
) STRICT;
CREATE INDEX decisions_task ON decisions (task_id, saved_at);
CREATE INDEX decisions_bundle ON decisions (bundle);

-- Apart from its decision, so that moving a slider does not rewrite the definition.
CREATE TABLE decision_drafts (
    decision_id TEXT    NOT NULL PRIMARY KEY REFERENCES decisions (id) ON DELETE CASCADE,
    revision    INTEGER NOT NULL,
    accepted    TEXT    NOT NULL
) STRICT, WITHOUT ROWID;

-- The last edit accepted from each client for each control, while the decision is open.
CREATE TABLE decision_sequences (
    decision_id TEXT    NOT NULL REFERENCES decisions (id) ON DELETE CASCADE,
    client      TEXT    NOT NULL,
    control     TEXT    NOT NULL,
    sequence    INTEGER NOT NULL,
    PRIMARY KEY (decision_id, client, control)
) STRICT, WITHOUT ROWID;
