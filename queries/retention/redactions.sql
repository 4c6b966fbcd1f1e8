-- name: InsertRedaction :exec
WITH linked AS (INSERT INTO linked_actions (tenant_id, action_id) VALUES (@tenant_id, @action_id) ON CONFLICT DO NOTHING)
INSERT INTO redactions (tenant_id, id, action_id, version, proposer, scope) VALUES (@tenant_id, @id, @action_id, @version, @proposer, @scope);

-- name: GetWaitingRedaction :one
SELECT * FROM redactions WHERE tenant_id = @tenant_id AND id = @id AND NOT hidden;

-- name: ListWaitingRedactions :many
SELECT * FROM redactions WHERE tenant_id = @tenant_id AND NOT hidden ORDER BY id LIMIT @most;

-- name: ListRedactionsOnAction :many
SELECT * FROM redactions WHERE tenant_id = @tenant_id AND action_id = @action_id AND NOT hidden ORDER BY id;

-- name: HideParts :exec
WITH marked AS (UPDATE redactions SET hidden = true WHERE redactions.tenant_id = @tenant_id AND redactions.id = @redaction)
INSERT INTO hidden_parts (tenant_id, redaction, version, part, content)
SELECT @tenant_id, @redaction, unnest(@versions::integer[]), unnest(@parts::text[]), unnest(@contents::bytea[]);

-- name: HideNeighbours :exec
INSERT INTO hidden_parts (tenant_id, redaction, version, part, content)
SELECT @tenant_id, @redaction, e.version, e.topic || ' ' || e.subject, e.operational FROM (
    SELECT subject FROM commitments WHERE commitments.tenant_id = @tenant_id AND commitments.action_id = @action_id
    UNION ALL
    SELECT id FROM approvals WHERE approvals.tenant_id = @tenant_id AND approvals.subject = @action_id
    UNION ALL
    SELECT unnest(@others::uuid[])
) AS neighbour, LATERAL (
    SELECT version, topic, subject, operational FROM events
    WHERE events.tenant_id = @tenant_id AND events.subject = neighbour.subject AND operational IS NOT NULL ORDER BY version
) AS e;

-- name: DeleteRedaction :exec
DELETE FROM redactions WHERE tenant_id = @tenant_id AND id = @id;

-- name: DeleteRedactionsOnAction :exec
DELETE FROM redactions WHERE tenant_id = @tenant_id AND action_id = @action_id AND NOT hidden;

-- name: ListActionsWithHiddenParts :many
SELECT DISTINCT action_id FROM redactions WHERE tenant_id = @tenant_id AND hidden;

-- name: PurgeRedactions :many
DELETE FROM redactions WHERE tenant_id = @tenant_id AND action_id = @action_id AND hidden RETURNING id, scope;

-- name: NoteSparedCommitment :exec
-- It is still there only if the redaction had to spare it.
INSERT INTO spared_commitments (tenant_id, action_id)
SELECT c.tenant_id, c.action_id FROM commitments AS c WHERE c.tenant_id = @tenant_id AND c.action_id = @action_id ON CONFLICT DO NOTHING;

-- name: ListSparedCommitments :many
SELECT action_id FROM spared_commitments WHERE tenant_id = @tenant_id;

-- name: TakeSparedCommitment :one
-- It reports false if another erasure has taken the commitment meanwhile.
WITH taken AS (DELETE FROM spared_commitments AS s WHERE s.tenant_id = @tenant_id AND s.action_id = @action_id RETURNING 1)
SELECT (EXISTS (SELECT FROM taken) AND EXISTS (
    SELECT FROM commitments AS c WHERE c.tenant_id = @tenant_id AND c.action_id = @action_id
))::boolean;
