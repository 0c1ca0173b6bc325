-- +goose Up
-- A recording or a video. It belongs to a source, or to a note on a rewound preview, or to nothing while it arrives.
CREATE TABLE media (
    id         TEXT    NOT NULL PRIMARY KEY,
    source_id  TEXT UNIQUE REFERENCES sources (id) ON DELETE CASCADE,
    note_id    TEXT UNIQUE REFERENCES notes (id) ON DELETE CASCADE,
    type       TEXT    NOT NULL DEFAULT '',
    size       INTEGER NOT NULL DEFAULT 0,
    digest     TEXT    NOT NULL DEFAULT '',
    created_at INTEGER NOT NULL
) STRICT;

-- Pieces, so that neither storing a file nor reading a range holds all of it. start is the offset of the first byte.
CREATE TABLE media_pieces (
    media_id TEXT    NOT NULL REFERENCES media (id) ON DELETE CASCADE,
    start    INTEGER NOT NULL,
    bytes    BLOB    NOT NULL,
    PRIMARY KEY (media_id, start)
) STRICT;
