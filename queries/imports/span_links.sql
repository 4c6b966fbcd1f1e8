-- name: InsertSpanLinks :exec
INSERT INTO span_links (tenant_id, span, parent, received_at)
SELECT @tenant_id, unnest(@spans::bytea[]), unnest(@parents::bytea[]), @now ON CONFLICT DO NOTHING;

-- name: ListKnownSpans :many
SELECT wanted::bytea FROM unnest(@spans::bytea[]) AS wanted, LATERAL (
    SELECT 1 AS found FROM actions WHERE actions.tenant_id = @tenant_id AND operation = wanted
    UNION ALL SELECT 1 FROM span_links WHERE span_links.tenant_id = @tenant_id AND span = wanted LIMIT 1
) AS known;

-- name: ListChildrenToLift :many
-- An action whose parent turns out to have no receipt moves up to the first ancestor that has one, or may yet.
WITH RECURSIVE climb AS (
    SELECT child.id AS action, child.parent AS ancestor, 0 AS height FROM unnest(@spans::bytea[]) AS wanted, LATERAL (
        SELECT id, parent FROM actions WHERE actions.tenant_id = @tenant_id AND actions.parent = wanted OFFSET 0
    ) AS child
    UNION ALL
    SELECT climb.action, link.parent, climb.height + 1 FROM climb, LATERAL (
        SELECT parent FROM span_links WHERE span_links.tenant_id = @tenant_id AND span = climb.ancestor LIMIT 1
    ) AS link WHERE climb.height < @most::integer
)
SELECT DISTINCT ON (action) action::uuid, ancestor::bytea FROM climb WHERE height > 0 ORDER BY action, height DESC;

-- name: LiftChild :exec
-- One at a time: given a list to join, the planner may read all of the tenant's actions.
UPDATE actions SET parent = @ancestor::bytea WHERE tenant_id = @tenant_id AND id = @id AND operation <> @ancestor::bytea;

-- name: DeleteOldSpanLinks :exec
DELETE FROM span_links WHERE tenant_id = @tenant_id AND received_at < @before;
