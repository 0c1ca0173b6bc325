-- +goose Up
-- A picture is a frame, and any other file has bytes.
CREATE TABLE attachments (
    id         TEXT    NOT NULL PRIMARY KEY,
    message_id INTEGER NOT NULL REFERENCES messages (id) ON DELETE CASCADE,
    frame_id   TEXT REFERENCES frames (id),
    name       TEXT    NOT NULL,
    type       TEXT    NOT NULL,
    size       INTEGER NOT NULL,
    bytes      BLOB
) STRICT;
CREATE INDEX attachments_message ON attachments (message_id);
CREATE INDEX attachments_frame ON attachments (frame_id);
