-- +goose Up
CREATE TABLE requests (
    id         TEXT    NOT NULL PRIMARY KEY,
    task_id    TEXT    NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    session_id TEXT    NOT NULL,
    expires_at INTEGER NOT NULL,
    closed     INTEGER NOT NULL DEFAULT 0,
    message_id INTEGER NOT NULL DEFAULT 0,
    -- When the agent was first given the answer.
    fetched_at INTEGER NOT NULL DEFAULT 0,
    question   TEXT    NOT NULL
) STRICT;
CREATE INDEX requests_task ON requests (task_id, closed, expires_at);
