-- name: InsertSpanTwins :exec
INSERT INTO span_twins (tenant_id, span, action_id, tool, scope, call_id, argument_values, started_at, ended_at, received_at)
SELECT @tenant_id, unnest(@spans::bytea[]), unnest(@actions::uuid[]), unnest(@tools::bytea[]), unnest(@scopes::bytea[]), unnest(@call_ids::bytea[]),
    unnest(@argument_values::bytea[]), unnest(@starts::timestamptz[]), unnest(@ends::timestamptz[]), @now
ON CONFLICT DO NOTHING;

-- name: ListSpanTwins :many
-- The calls of the same tool that another instrumentation saw at about the same time. Seekers are numbered from 1.
SELECT sought.seeker::integer AS seeker, near.span, near.action_id, near.scope, near.call_id, near.argument_values, near.started_at, near.ended_at
FROM (
    SELECT generate_subscripts(@tools::bytea[], 1) AS seeker, unnest(@tools::bytea[]) AS tool, unnest(@scopes::bytea[]) AS scope,
        unnest(@earliest::timestamptz[]) AS earliest, unnest(@latest::timestamptz[]) AS latest
) AS sought, LATERAL (
    SELECT span, action_id, scope, call_id, argument_values, started_at, ended_at FROM span_twins
    WHERE span_twins.tenant_id = @tenant_id AND span_twins.tool = sought.tool AND started_at BETWEEN sought.earliest AND sought.latest
    ORDER BY started_at LIMIT @most::integer
) AS near
WHERE near.scope <> sought.scope
ORDER BY sought.seeker, near.started_at;

-- name: DeleteSpanTwin :exec
DELETE FROM span_twins WHERE tenant_id = @tenant_id AND span = @span;

-- name: DeleteOldSpanTwins :exec
DELETE FROM span_twins WHERE tenant_id = @tenant_id AND received_at < @before;
