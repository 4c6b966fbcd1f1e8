-- name: InsertSpanPause :exec
INSERT INTO span_pauses (tenant_id, pause, action_id, operation, received_at) VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING;

-- name: ListSpanPauses :many
SELECT met.pause, met.action_id, met.operation FROM unnest(@pauses::bytea[]) AS wanted, LATERAL (
    SELECT pause, action_id, operation FROM span_pauses WHERE span_pauses.tenant_id = @tenant_id AND pause = wanted LIMIT 1
) AS met;

-- name: DeleteSpanPause :exec
DELETE FROM span_pauses WHERE tenant_id = @tenant_id AND pause = @pause;

-- name: DeleteOldSpanPauses :exec
-- A pause is a fingerprint of a request, so it also goes once its receipt has been erased.
DELETE FROM span_pauses WHERE span_pauses.tenant_id = @tenant_id AND (received_at < @before OR NOT EXISTS (
    SELECT 1 FROM actions WHERE actions.tenant_id = @tenant_id AND actions.id = span_pauses.action_id AND actions.content IS NOT NULL OFFSET 0
));
