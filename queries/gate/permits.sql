-- name: InsertPermit :exec
INSERT INTO permits (tenant_id, action_id, attempt, terms, content, due_at) VALUES (@tenant_id, @action_id, @attempt, @terms, @content, @due_at);

-- name: ListPermits :many
SELECT * FROM permits WHERE tenant_id = @tenant_id AND action_id = @action_id ORDER BY attempt;

-- name: ListDuePermits :many
SELECT action_id FROM permits WHERE tenant_id = @tenant_id AND due_at <= @now::timestamptz ORDER BY due_at LIMIT @most;

-- name: SettleDuePermits :exec
UPDATE permits SET due_at = NULL WHERE tenant_id = @tenant_id AND action_id = @action_id AND due_at <= @now::timestamptz;

-- name: ErasePermitHashes :exec
UPDATE permits SET terms = NULL, content = NULL WHERE tenant_id = @tenant_id AND action_id = @action_id;

-- name: ListTwins :many
-- Those with an unknown outcome come first, so that no crowd of others can hide one.
SELECT DISTINCT twin.id FROM unnest(@terms::bytea[]) AS wanted, LATERAL (
    SELECT id FROM actions
    WHERE actions.tenant_id = @tenant_id AND actions.terms = wanted AND twin_until > @now::timestamptz AND actions.id <> @id
    ORDER BY outcome = 'OUTCOME_UNKNOWN' DESC, twin_until DESC, number LIMIT @most
) AS twin;
