-- Tokens are stored only as their SHA-256.

-- +goose Up
CREATE TABLE people (
    id         TEXT    NOT NULL PRIMARY KEY,
    name       TEXT    NOT NULL,
    is_owner   INTEGER NOT NULL,
    token_hash BLOB    NOT NULL,
    created_at INTEGER NOT NULL
) STRICT;

CREATE TABLE invitations (
    id         TEXT    NOT NULL PRIMARY KEY,
    task_id    TEXT    NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    role       TEXT    NOT NULL,
    token_hash BLOB    NOT NULL,
    expires_at INTEGER NOT NULL
) STRICT;
CREATE INDEX invitations_task ON invitations (task_id);

CREATE TABLE grants (
    person_id     TEXT    NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    task_id       TEXT    NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    role          TEXT    NOT NULL,
    invitation_id TEXT    NOT NULL,
    created_at    INTEGER NOT NULL,
    PRIMARY KEY (person_id, task_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX grants_task ON grants (task_id);
