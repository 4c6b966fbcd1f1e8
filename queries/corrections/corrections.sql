-- name: SaveCorrection :exec
WITH linked AS (INSERT INTO linked_actions (tenant_id, action_id) VALUES (@tenant_id, @action_id) ON CONFLICT DO NOTHING)
INSERT INTO corrections (tenant_id, id, reference, action_id, state, aspects, version, proposed_at)
VALUES (@tenant_id, @id, @reference, @action_id, @state, @aspects, @version, @proposed_at)
ON CONFLICT (tenant_id, id) DO UPDATE SET state = excluded.state, version = excluded.version;

-- name: GetCorrection :one
SELECT * FROM corrections WHERE tenant_id = @tenant_id AND reference = @reference;

-- name: ListCorrections :many
-- A range, so that only corrections_by_state has the order. Given "=", the planner may sift the other states by id.
SELECT * FROM corrections WHERE tenant_id = @tenant_id AND (state, id) < (@state, @before::uuid) AND state >= @state
ORDER BY state DESC, id DESC LIMIT @most;

-- name: ListWaitingCorrections :many
SELECT * FROM corrections WHERE tenant_id = @tenant_id AND action_id = @action_id AND state = 'waiting' ORDER BY id;
