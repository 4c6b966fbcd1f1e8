-- What the scheduled check compares with the log, besides receipts.

-- name: ListHistories :many
-- An elevation's openings are compared one by one, and its first part holds its scope.
SELECT history.* FROM unnest(@subjects::uuid[]) AS wanted, LATERAL (
    SELECT subject, position, envelope, (CASE WHEN topic = 'elevation' THEN operational END)::bytea AS part FROM events
    WHERE tenant_id = @tenant_id AND subject = wanted AND (topic <> 'elevation' OR position('"kind":"opened"'::bytea IN envelope) = 0)
    ORDER BY version
) AS history;

-- name: ListCurrentStates :many
-- Each state is spelled as the kind or status of the event that leads to it. Two kinds close an incident.
SELECT id, state, '{}'::uuid[] AS receipts FROM cases AS c WHERE c.tenant_id = @tenant_id AND c.id = ANY (@subjects::uuid[])
UNION ALL
SELECT id, CASE state WHEN 'waiting' THEN 'asked' ELSE state END, '{}'
FROM approvals AS a WHERE a.tenant_id = @tenant_id AND a.id = ANY (@subjects::uuid[])
UNION ALL
SELECT id, CASE WHEN revoked_at IS NULL THEN 'granted' ELSE 'revoked' END, '{}'
FROM authorities AS a WHERE a.tenant_id = @tenant_id AND a.id = ANY (@subjects::uuid[])
UNION ALL
SELECT id, CASE WHEN withdrawn_at IS NULL THEN 'recorded' ELSE 'withdrawn' END, '{}'
FROM consents AS c WHERE c.tenant_id = @tenant_id AND c.id = ANY (@subjects::uuid[])
UNION ALL
SELECT id, CASE WHEN lifted_at IS NULL THEN 'stopped' ELSE 'lifted' END, '{}'
FROM stops AS s WHERE s.tenant_id = @tenant_id AND s.id = ANY (@subjects::uuid[])
UNION ALL
SELECT id, CASE WHEN closed THEN 'closed' ELSE 'opened' END,
       ARRAY(SELECT action_id FROM incident_receipts AS link WHERE link.tenant_id = @tenant_id AND link.incident = i.id)
FROM incidents AS i WHERE i.tenant_id = @tenant_id AND i.id = ANY (@subjects::uuid[])
UNION ALL
SELECT id, CASE WHEN withdrawn_at IS NULL THEN 'published' ELSE 'withdrawn' END,
       ARRAY(SELECT action_id FROM statement_receipts AS link WHERE link.tenant_id = @tenant_id AND link.statement = s.id)
FROM statements AS s WHERE s.tenant_id = @tenant_id AND s.id = ANY (@subjects::uuid[])
UNION ALL
SELECT id, CASE WHEN everything THEN 'held_everything' ELSE 'held' END,
       ARRAY(SELECT action_id FROM legal_hold_receipts AS link WHERE link.tenant_id = @tenant_id AND link.hold = h.id)
FROM legal_holds AS h WHERE h.tenant_id = @tenant_id AND h.id = ANY (@subjects::uuid[]);

-- name: HasAccessWithoutEvents :one
SELECT (EXISTS (
    SELECT FROM elevations WHERE elevations.tenant_id = @tenant_id AND elevations.ends_at >= @ending_from
    AND (SELECT topic FROM events WHERE events.tenant_id = @tenant_id AND subject = elevations.id AND version = 1) IS DISTINCT FROM 'elevation'
) OR EXISTS (
    SELECT FROM openings WHERE openings.tenant_id = @tenant_id AND openings.position < 0
) OR EXISTS (
    SELECT FROM openings WHERE openings.tenant_id = @tenant_id AND openings.position >= @size
))::boolean;
