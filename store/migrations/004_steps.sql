-- +goose Up
CREATE TABLE steps (
    id         INTEGER PRIMARY KEY,
    task_id    TEXT    NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    number     INTEGER NOT NULL,
    before_id  TEXT REFERENCES frames (id),
    after_id   TEXT REFERENCES frames (id),
    tree_size  INTEGER NOT NULL,
    text_count INTEGER NOT NULL,
    placed     INTEGER NOT NULL,
    author     TEXT    NOT NULL,
    created_at INTEGER NOT NULL,
    title      TEXT    NOT NULL,
    action     TEXT    NOT NULL,
    UNIQUE (task_id, number)
) STRICT;
CREATE INDEX steps_before ON steps (before_id);
CREATE INDEX steps_after ON steps (after_id);

-- JSON. Only for a scene that cannot be placed on a frame; the others are in frame_elements.
CREATE TABLE step_elements (
    step_id  INTEGER PRIMARY KEY REFERENCES steps (id) ON DELETE CASCADE,
    elements TEXT NOT NULL
) STRICT;

CREATE VIEW framed_steps AS
SELECT steps.task_id, steps.number, steps.tree_size, steps.text_count, steps.placed, steps.author, steps.created_at,
    steps.title, steps.action, steps.before_id, steps.after_id,
    b.image_id AS before_image, b.width AS before_width, b.height AS before_height,
    a.image_id AS after_image, a.width AS after_width, a.height AS after_height
FROM steps LEFT JOIN frames b ON b.id = steps.before_id LEFT JOIN frames a ON a.id = steps.after_id;
