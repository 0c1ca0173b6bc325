-- +goose Up
ALTER TABLE frames ADD COLUMN file_name TEXT NOT NULL DEFAULT '';
ALTER TABLE frames ADD COLUMN version INTEGER NOT NULL DEFAULT 0;

ALTER TABLE sources ADD COLUMN frame_id TEXT REFERENCES frames (id);
CREATE INDEX sources_frame ON sources (frame_id);

-- A picture that a person added by itself. The row keeps its frame, which is pending until it has a message.
CREATE TABLE uploads (
    frame_id   TEXT NOT NULL PRIMARY KEY REFERENCES frames (id),
    task_id    TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    message_id INTEGER REFERENCES messages (id) ON DELETE SET NULL
) STRICT;
CREATE INDEX uploads_task ON uploads (task_id, message_id);
CREATE INDEX uploads_message ON uploads (message_id);

CREATE TABLE marks (
    position   INTEGER PRIMARY KEY,
    id         TEXT NOT NULL,
    task_id    TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    frame_id   TEXT NOT NULL REFERENCES frames (id) ON DELETE CASCADE,
    message_id INTEGER REFERENCES messages (id) ON DELETE SET NULL,
    colour     TEXT NOT NULL,
    width      REAL NOT NULL,
    shape      TEXT NOT NULL,
    UNIQUE (frame_id, id)
) STRICT;
CREATE INDEX marks_task ON marks (task_id, message_id);
CREATE INDEX marks_message ON marks (message_id, frame_id);

-- The frames that a message carried, each with its flattened copy if a browser made one.
CREATE TABLE message_frames (
    message_id INTEGER NOT NULL REFERENCES messages (id) ON DELETE CASCADE,
    frame_id   TEXT    NOT NULL REFERENCES frames (id),
    copy_id    TEXT REFERENCES images (id),
    marks      INTEGER NOT NULL,
    pins       INTEGER NOT NULL,
    PRIMARY KEY (message_id, frame_id)
) STRICT;
CREATE INDEX message_frames_frame ON message_frames (frame_id);
CREATE INDEX message_frames_copy ON message_frames (copy_id);
