-- name: InsertElevation :exec
INSERT INTO elevations (tenant_id, id, member_id, reason, scope, seconds, asked_at, state, ends_at)
VALUES (@tenant_id, @id, @member_id, @reason, @scope, @seconds, @asked_at, 'asked', @ends_at);

-- name: GetElevation :one
SELECT * FROM elevations WHERE tenant_id = @tenant_id AND id = @id;

-- name: ListElevations :many
-- Open ones come first, so that the limit never hides one.
SELECT * FROM elevations WHERE tenant_id = @tenant_id AND (@of_everyone::boolean OR member_id = @member_id)
ORDER BY ends_at > @now DESC, id DESC LIMIT @most;

-- name: ListOpenElevations :many
SELECT * FROM elevations WHERE tenant_id = @tenant_id AND member_id = @member_id AND ends_at > @now ORDER BY ends_at DESC;

-- name: DecideElevation :exec
UPDATE elevations SET state = @state, ends_at = @ends_at, decided_by = @decided_by, decided_at = @decided_at, self_granted = @self_granted
WHERE tenant_id = @tenant_id AND id = @id;

-- name: RevokeElevation :exec
UPDATE elevations SET state = 'revoked', ends_at = @ends_at WHERE tenant_id = @tenant_id AND id = @id;
