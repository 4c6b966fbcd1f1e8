-- name: SaveMember :exec
INSERT INTO members (
    tenant_id, id, email, earlier_emails, name, issuer, subject, roles, groups, group_roles, groups_unknown, created_at, expires_at, removed_at
) VALUES (
    @tenant_id, @id, @email, @earlier_emails, @name, @issuer, @subject, @roles, @groups, @group_roles, @groups_unknown, @created_at, @expires_at, @removed_at
)
ON CONFLICT (tenant_id, id) DO UPDATE
SET email = excluded.email, earlier_emails = excluded.earlier_emails, name = excluded.name, issuer = excluded.issuer, subject = excluded.subject,
    roles = excluded.roles, groups = excluded.groups, group_roles = excluded.group_roles, groups_unknown = excluded.groups_unknown,
    expires_at = excluded.expires_at, removed_at = excluded.removed_at;

-- name: SetMemberZone :exec
UPDATE members SET zone = @zone WHERE tenant_id = @tenant_id AND id = @id;

-- name: ForgetEarlierEmail :exec
UPDATE members SET earlier_emails = array_remove(earlier_emails, @email::text) WHERE tenant_id = @tenant_id AND @email::text = ANY (earlier_emails);

-- name: ListMembers :many
SELECT * FROM members WHERE tenant_id = @tenant_id ORDER BY removed_at IS NOT NULL, email, name;

-- name: ListMemberPresence :many
SELECT id, email, earlier_emails, name, (removed_at IS NOT NULL)::boolean AS removed, expires_at FROM members WHERE tenant_id = @tenant_id ORDER BY id;

-- name: GetMemberByEmail :one
SELECT * FROM members WHERE tenant_id = @tenant_id AND email = @email AND email <> '';

-- name: GetMember :one
SELECT * FROM members WHERE tenant_id = @tenant_id AND id = @id;

-- name: ListMemberPage :many
SELECT * FROM members WHERE tenant_id = @tenant_id ORDER BY removed_at IS NOT NULL, email, name, id LIMIT @most OFFSET @skip;

-- name: ListMembersByID :many
SELECT members.* FROM (SELECT DISTINCT unnest(@ids::uuid[]) AS id) AS wanted, LATERAL (
    SELECT * FROM members AS m WHERE m.tenant_id = @tenant_id AND m.id = wanted.id LIMIT 1
) AS members;

-- name: GetMemberSession :one
-- GetSession with all else that nearly every page of the console needs.
WITH live AS (
    SELECT tenant_id, holder, idle_at FROM sessions
    WHERE idle_at > @now AND sessions.expires_at > @now AND sessions.tenant_id = @tenant_id AND token_hash = @token_hash AND door = @door
)
SELECT live.idle_at, logs.settings_version, sqlc.embed(tenants), sqlc.embed(members), EXISTS (
    SELECT 1 FROM elevations WHERE elevations.ends_at > @now AND elevations.tenant_id = @tenant_id AND elevations.member_id = members.id
) AS has_open_elevations
FROM live JOIN tenants ON tenants.id = live.tenant_id JOIN logs ON logs.tenant_id = live.tenant_id
JOIN members ON members.tenant_id = live.tenant_id AND members.id = live.holder;
