-- Times are Unix milliseconds. Every column that refers to a row has an index, because deletes look through them.
-- Wide columns come last, so that reading the others does not page through them.

-- +goose Up
CREATE TABLE tasks (
    id         TEXT    NOT NULL PRIMARY KEY,
    title      TEXT    NOT NULL,
    folder     TEXT    NOT NULL,
    revision   INTEGER NOT NULL DEFAULT 0,
    last_note  INTEGER NOT NULL DEFAULT 0,
    source_id  TEXT    NOT NULL DEFAULT '',
    session_id TEXT    NOT NULL,
    created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX tasks_folder ON tasks (folder, created_at);

-- The revision at which each thing last changed. A row outlives its subject, so readers also learn of deletions.
CREATE TABLE changes (
    task_id  TEXT    NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    kind     TEXT    NOT NULL,
    subject  TEXT    NOT NULL,
    revision INTEGER NOT NULL,
    PRIMARY KEY (task_id, kind, subject)
) STRICT, WITHOUT ROWID;
CREATE INDEX changes_revision ON changes (task_id, revision);

CREATE TABLE sources (
    id         TEXT    NOT NULL PRIMARY KEY,
    task_id    TEXT    NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    kind       TEXT    NOT NULL,
    location   TEXT    NOT NULL,
    route      TEXT    NOT NULL,
    port       INTEGER NOT NULL DEFAULT 0,
    created_at INTEGER NOT NULL,
    UNIQUE (task_id, location)
) STRICT;

CREATE TABLE sessions (
    id         TEXT    NOT NULL PRIMARY KEY,
    task_id    TEXT    NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    kind       TEXT    NOT NULL,
    name       TEXT    NOT NULL,
    created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX sessions_task ON sessions (task_id);

CREATE TABLE images (
    id      TEXT    NOT NULL PRIMARY KEY,
    task_id TEXT    NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    type    TEXT    NOT NULL,
    width   INTEGER NOT NULL,
    height  INTEGER NOT NULL,
    bytes   BLOB    NOT NULL
) STRICT;
CREATE INDEX images_task ON images (task_id);

CREATE TABLE thumbnails (
    image_id TEXT NOT NULL PRIMARY KEY REFERENCES images (id) ON DELETE CASCADE,
    type     TEXT NOT NULL,
    bytes    BLOB NOT NULL
) STRICT;

CREATE TABLE frames (
    id       TEXT NOT NULL PRIMARY KEY,
    task_id  TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    image_id TEXT NOT NULL REFERENCES images (id),
    width    REAL NOT NULL,
    height   REAL NOT NULL
) STRICT;
CREATE INDEX frames_task ON frames (task_id);
CREATE INDEX frames_image ON frames (image_id);

-- JSON. Apart from its frame, because a scene can be large and most readers of a frame do not need it.
CREATE TABLE frame_elements (
    frame_id TEXT NOT NULL PRIMARY KEY REFERENCES frames (id) ON DELETE CASCADE,
    elements TEXT NOT NULL
) STRICT;

CREATE TABLE messages (
    id              INTEGER PRIMARY KEY AUTOINCREMENT,
    task_id         TEXT    NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    session_id      TEXT    NOT NULL REFERENCES sessions (id),
    idempotency_key TEXT    NOT NULL,
    intent          TEXT    NOT NULL,
    state           TEXT    NOT NULL,
    author          TEXT    NOT NULL,
    created_at      INTEGER NOT NULL,
    text            TEXT    NOT NULL,
    UNIQUE (task_id, idempotency_key)
) STRICT;
CREATE INDEX messages_session ON messages (session_id, id);
CREATE INDEX messages_state ON messages (session_id, state, id);

-- Apart from its message, so that a change of state does not rewrite up to a mebibyte.
CREATE TABLE message_markdown (
    message_id INTEGER PRIMARY KEY REFERENCES messages (id) ON DELETE CASCADE,
    markdown   TEXT NOT NULL
) STRICT;

CREATE TABLE message_images (
    message_id  INTEGER NOT NULL REFERENCES messages (id) ON DELETE CASCADE,
    position    INTEGER NOT NULL,
    image_id    TEXT    NOT NULL REFERENCES images (id),
    note_number INTEGER NOT NULL,
    PRIMARY KEY (message_id, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX message_images_image ON message_images (image_id);

CREATE TABLE notes (
    id         TEXT    NOT NULL PRIMARY KEY,
    task_id    TEXT    NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    number     INTEGER NOT NULL,
    parent_id  TEXT REFERENCES notes (id),
    frame_id   TEXT REFERENCES frames (id),
    after_id   TEXT REFERENCES frames (id),
    message_id INTEGER REFERENCES messages (id),
    version    INTEGER NOT NULL DEFAULT 1,
    author     TEXT    NOT NULL,
    created_at INTEGER NOT NULL,
    comment    TEXT    NOT NULL,
    anchor     TEXT    NOT NULL
) STRICT;
CREATE INDEX notes_number ON notes (task_id, number);
CREATE INDEX notes_message ON notes (message_id, task_id, number, created_at, id, version);
CREATE INDEX notes_parent ON notes (parent_id) WHERE parent_id IS NOT NULL;
CREATE INDEX notes_frame ON notes (frame_id) WHERE frame_id IS NOT NULL;
CREATE INDEX notes_after ON notes (after_id) WHERE after_id IS NOT NULL;

CREATE TABLE replies (
    id         INTEGER PRIMARY KEY,
    note_id    TEXT    NOT NULL REFERENCES notes (id) ON DELETE CASCADE,
    session_id TEXT    NOT NULL,
    author     TEXT    NOT NULL,
    status     TEXT    NOT NULL,
    created_at INTEGER NOT NULL,
    text       TEXT    NOT NULL
) STRICT;
CREATE INDEX replies_note ON replies (note_id);
