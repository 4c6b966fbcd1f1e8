-- name: InsertActions :exec
INSERT INTO actions (tenant_id, id, number, operation, parent, content, terms, twin_until, recorded_at, updated_at,
                     version, status, outcome, basis, reading, may_claim_done, flags, once, went_through, profiled_in, serial)
SELECT @tenant_id, unnest(@ids::uuid[]), unnest(@numbers::bigint[]), unnest(@operations::bytea[]), unnest(@parents::bytea[]),
       unnest(@contents::bytea[]), unnest(@terms::bytea[]), to_timestamp(NULLIF(unnest(@twins_until::bigint[]), 0)), @now, @now,
       unnest(@versions::integer[]), unnest(@statuses::text[]), unnest(@outcomes::text[]), unnest(@bases::text[]),
       unnest(@readings::text[]), unnest(@may_claim_done::boolean[]), unnest(@flags::integer[]),
       unnest(@onces::bytea[]), unnest(@went_through::boolean[]), unnest(@profiled_in::integer[]), unnest(@serials::bigint[]);

-- name: UpdateAction :exec
UPDATE actions
SET twin_until = to_timestamp(NULLIF(@twin_until::bigint, 0)), updated_at = @now, version = @version, status = @status,
    outcome = @outcome, basis = @basis, reading = @reading, may_claim_done = @may_claim_done, flags = @flags,
    went_through = @went_through, profiled_in = @profiled_in,
    content = CASE WHEN NOT @is_erased::boolean THEN content END,
    terms = CASE WHEN NOT @is_erased THEN terms END,
    once = CASE WHEN NOT @is_erased THEN once END
WHERE tenant_id = @tenant_id AND id = @id;

-- name: GetAction :one
SELECT * FROM actions WHERE tenant_id = @tenant_id AND id = @id;

-- name: GetActionByNumber :one
SELECT * FROM actions WHERE tenant_id = @tenant_id AND number = @number;

-- name: GetActionBySerial :one
-- Without a run it is a receipt of format 1, whose serial is its number.
SELECT * FROM actions WHERE actions.tenant_id = @tenant_id AND coalesce(serial, number) = sqlc.arg(serial)::bigint
AND number = (
    SELECT sqlc.arg(serial)::bigint + coalesce(max(first_number - first_serial), 0)
    FROM serial_runs WHERE serial_runs.tenant_id = @tenant_id AND first_serial = @first_serial
);

-- Under row-level security, no index serves a comparison that holds coalesce. So that goes inside a subquery.

-- Lists are looked up one key at a time, with LATERAL. Given "= ANY", the planner may
-- scan a young tenant by another index, and keep that plan while the tenant grows.

-- name: ListActionsByOperation :many
SELECT actions.* FROM unnest(@operations::bytea[]) AS wanted, LATERAL (
    SELECT * FROM actions AS candidate WHERE candidate.tenant_id = @tenant_id AND candidate.operation = wanted LIMIT 1
) AS actions;

-- name: ListActionsByNumber :many
SELECT actions.* FROM unnest(@numbers::bigint[]) AS wanted, LATERAL (
    SELECT * FROM actions AS candidate WHERE candidate.tenant_id = @tenant_id AND candidate.number = wanted LIMIT 1
) AS actions ORDER BY actions.number DESC;

-- name: ListChildActions :many
SELECT * FROM actions WHERE tenant_id = @tenant_id AND parent = @parent ORDER BY number LIMIT @most;

-- name: LookAhead :one
-- Which of these operations are recorded, which of these terms have a twin, and which of these calls went through before.
SELECT ARRAY(
    SELECT wanted FROM unnest(@operations::bytea[]) AS wanted, LATERAL (
        SELECT 1 FROM actions WHERE actions.tenant_id = @tenant_id AND operation = wanted LIMIT 1
    ) AS recorded
)::bytea[] AS recorded, ARRAY(
    SELECT wanted FROM unnest(@terms::bytea[]) AS wanted, LATERAL (
        SELECT 1 FROM actions WHERE actions.tenant_id = @tenant_id AND terms = wanted AND twin_until > @now::timestamptz LIMIT 1
    ) AS twin
    UNION ALL
    SELECT wanted FROM unnest(@onces::bytea[]) AS wanted, LATERAL (
        SELECT 1 FROM actions WHERE actions.tenant_id = @tenant_id AND once = wanted AND went_through LIMIT 1
    ) AS earlier
)::bytea[] AS twins;

-- name: GetActionTies :one
SELECT (EXISTS (SELECT 1 FROM linked_actions AS linked WHERE linked.tenant_id = @tenant_id AND linked.action_id = @action_id)
     OR EXISTS (SELECT 1 FROM actions WHERE actions.tenant_id = @tenant_id AND actions.parent = @operation)
     OR EXISTS (SELECT 1 FROM legal_holds WHERE legal_holds.tenant_id = @tenant_id AND legal_holds.everything))::boolean AS is_linked,
       EXISTS (SELECT 1 FROM checks WHERE checks.tenant_id = @tenant_id AND checks.action_id = @action_id) AS is_checked;

-- name: ListTouchedActions :many
-- Those with events between two positions of the log, in the order of their last.
SELECT touched.subject, action.number, touched.first, touched.last FROM (
    SELECT subject, min(version)::integer AS first, max(version)::integer AS last, max(position) AS position FROM events
    WHERE events.tenant_id = @tenant_id AND events.position >= @start AND events.position < @stop AND topic = @topic GROUP BY subject
) AS touched, LATERAL (
    SELECT number FROM actions WHERE actions.tenant_id = @tenant_id AND actions.id = touched.subject LIMIT 1
) AS action ORDER BY touched.position;

-- name: ListLegalHoldReceipts :many
SELECT actions.* FROM legal_hold_receipts AS held, LATERAL (
    SELECT * FROM actions AS candidate WHERE candidate.tenant_id = @tenant_id AND candidate.id = held.action_id LIMIT 1
) AS actions WHERE held.tenant_id = @tenant_id AND held.hold = @hold ORDER BY actions.number;

-- name: ListChildActionsWithStatusesFirst :many
SELECT * FROM actions WHERE tenant_id = @tenant_id AND parent = @parent ORDER BY status = ANY (@statuses::text[]) DESC, number LIMIT @most;

-- name: SetActionTerms :exec
UPDATE actions SET terms = @terms WHERE tenant_id = @tenant_id AND id = @id;
