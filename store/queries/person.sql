-- name: Person :one
SELECT * FROM people WHERE id = ?;

-- name: OwnerDevices :many
SELECT * FROM people WHERE is_owner = 1 ORDER BY created_at;

-- name: PutPerson :exec
INSERT INTO people (id, name, is_owner, token_hash, created_at) VALUES (?, ?, ?, ?, ?)
ON CONFLICT (id) DO UPDATE SET name = excluded.name, is_owner = excluded.is_owner;

-- name: DeleteOwnerDevice :exec
DELETE FROM people WHERE id = ? AND is_owner = 1;

-- name: GrantsOfPerson :many
SELECT task_id, role FROM grants WHERE person_id = ?;

-- name: Guests :many
SELECT id, name, role, grants.created_at FROM grants JOIN people ON people.id = person_id
WHERE task_id = ? AND is_owner = 0 ORDER BY grants.created_at;

-- invitation_id lists every link that the person joined by, with spaces between them.
-- name: PutGrant :exec
INSERT INTO grants (person_id, task_id, role, invitation_id, created_at) VALUES (?, ?, ?, ?, ?)
ON CONFLICT (person_id, task_id) DO UPDATE SET role = excluded.role, created_at = excluded.created_at,
    invitation_id = replace(invitation_id, ' ' || excluded.invitation_id, '') || ' ' || excluded.invitation_id;

-- name: DeleteGrant :one
DELETE FROM grants WHERE person_id = ? AND task_id = ? RETURNING invitation_id;

-- name: Invitation :one
SELECT * FROM invitations WHERE id = ? AND expires_at > ?;

-- name: Invitations :many
SELECT * FROM invitations WHERE task_id = ? AND expires_at > ? ORDER BY expires_at;

-- name: AddInvitation :exec
INSERT INTO invitations (id, task_id, role, token_hash, expires_at) VALUES (?, ?, ?, ?, ?);

-- name: DeleteInvitation :exec
DELETE FROM invitations WHERE task_id = ? AND id = ?;
