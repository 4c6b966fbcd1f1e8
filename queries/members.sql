-- name: SaveMember :exec
INSERT INTO members (tenant_id, id, email, name, issuer, subject, roles, groups, group_roles, created_at, expires_at, removed_at)
VALUES (@tenant_id, @id, @email, @name, @issuer, @subject, @roles, @groups, @group_roles, @created_at, @expires_at, @removed_at)
ON CONFLICT (tenant_id, id) DO UPDATE
SET email = excluded.email, name = excluded.name, issuer = excluded.issuer, subject = excluded.subject, roles = excluded.roles,
    groups = excluded.groups, group_roles = excluded.group_roles, expires_at = excluded.expires_at, removed_at = excluded.removed_at;

-- name: ListMembers :many
SELECT * FROM members WHERE tenant_id = @tenant_id ORDER BY removed_at IS NOT NULL, email, name;

-- name: ListMemberStandings :many
SELECT id, email, name, (removed_at IS NOT NULL)::boolean AS removed, expires_at FROM members WHERE tenant_id = @tenant_id ORDER BY id;

-- name: GetMemberByEmail :one
SELECT * FROM members WHERE tenant_id = @tenant_id AND email = @email AND email <> '';

-- name: GetMember :one
SELECT * FROM members WHERE tenant_id = @tenant_id AND id = @id;
