-- name: ListCallers :many
SELECT caller.* FROM (SELECT DISTINCT unnest(@ids::uuid[]) AS id) AS wanted, LATERAL (
    SELECT m.id::uuid AS id, m.name, m.email, false AS is_key FROM members AS m WHERE m.tenant_id = @tenant_id AND m.id = wanted.id
    UNION ALL
    SELECT k.id, k.name, '', true FROM api_keys AS k WHERE k.tenant_id = @tenant_id AND k.id = wanted.id
    LIMIT 1
) AS caller;

-- name: ListKeysMadeBy :many
SELECT id FROM api_keys WHERE tenant_id = @tenant_id AND made_by = @maker::uuid;

-- name: ListMemberPage :many
SELECT * FROM members WHERE tenant_id = @tenant_id ORDER BY removed_at IS NOT NULL, email, name, id LIMIT @most OFFSET @skip;

-- name: ListKeyPage :many
SELECT * FROM api_keys WHERE tenant_id = @tenant_id ORDER BY revoked_at IS NOT NULL, name, id DESC LIMIT @most OFFSET @skip;

-- name: ListMembersByID :many
SELECT members.* FROM (SELECT DISTINCT unnest(@ids::uuid[]) AS id) AS wanted, LATERAL (
    SELECT * FROM members AS m WHERE m.tenant_id = @tenant_id AND m.id = wanted.id LIMIT 1
) AS members;
