-- +goose Up
-- A deleted session keeps its row, because the notes that it was sent refer to its messages.
ALTER TABLE sessions ADD COLUMN deleted INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sessions ADD COLUMN command TEXT NOT NULL DEFAULT '';
-- JSON.
ALTER TABLE sessions ADD COLUMN agent TEXT NOT NULL DEFAULT '{}';

CREATE TABLE activities (
    message_id INTEGER NOT NULL REFERENCES messages (id) ON DELETE CASCADE,
    position   INTEGER NOT NULL,
    kind       TEXT    NOT NULL,
    status     TEXT    NOT NULL,
    -- JSON.
    content    TEXT    NOT NULL,
    PRIMARY KEY (message_id, position)
) STRICT;
CREATE INDEX activities_status ON activities (message_id, kind, status, position);
