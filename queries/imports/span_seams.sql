-- name: InsertSpanSeams :exec
INSERT INTO span_seams (tenant_id, seam, inside, action_id, layer, received_at)
SELECT @tenant_id, unnest(@seams::bytea[]), unnest(@insides::boolean[]), unnest(@actions::uuid[]), unnest(@layers::integer[]), @now
ON CONFLICT DO NOTHING;

-- name: ListSpanSeams :many
-- Two rows are enough to tell that a seam is closed, or that there were several tries.
SELECT met.seam, met.inside, met.action_id, met.layer FROM unnest(@seams::bytea[]) AS wanted, LATERAL (
    SELECT seam, inside, action_id, layer FROM span_seams WHERE span_seams.tenant_id = @tenant_id AND seam = wanted LIMIT 2
) AS met;

-- name: DeleteOldSpanSeams :exec
DELETE FROM span_seams WHERE tenant_id = @tenant_id AND received_at < @before;
