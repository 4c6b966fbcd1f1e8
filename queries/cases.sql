-- name: SaveCase :exec
INSERT INTO cases (tenant_id, id, reference, person, submission, kind, ground, action_id, receipt, involved, member_id, state, version,
                   opened_at, updated_at, due_at, alert_at)
VALUES (@tenant_id, @id, @reference, @person, @submission, @kind, @ground, @action_id, @receipt, @involved, @member_id, @state, @version,
        @opened_at, @updated_at, @due_at, @alert_at)
ON CONFLICT (tenant_id, id) DO UPDATE
SET submission = excluded.submission, action_id = excluded.action_id, receipt = excluded.receipt, involved = excluded.involved,
    member_id = excluded.member_id, state = excluded.state,
    version = excluded.version, updated_at = excluded.updated_at, due_at = excluded.due_at, alert_at = excluded.alert_at;

-- name: GetCase :one
SELECT * FROM cases WHERE tenant_id = @tenant_id AND reference = @reference;

-- name: GetCaseBySubmission :one
SELECT * FROM cases WHERE tenant_id = @tenant_id AND submission = @submission AND due_at IS NOT NULL;

-- name: ListCasesByDue :many
SELECT * FROM cases
WHERE tenant_id = @tenant_id AND due_at <= @due_by::timestamptz AND (due_at, id) > (@after::timestamptz, @after_id::uuid)
ORDER BY due_at, id LIMIT @most;

-- name: ListAssignedCases :many
SELECT * FROM cases
WHERE tenant_id = @tenant_id AND member_id = @member_id AND due_at IS NOT NULL AND (due_at, id) > (@after::timestamptz, @after_id::uuid)
ORDER BY due_at, id LIMIT @most;

-- name: ListEndedCases :many
SELECT * FROM cases
WHERE tenant_id = @tenant_id AND due_at IS NULL AND (updated_at, id) < (@before::timestamptz, @before_id::uuid)
ORDER BY updated_at DESC, id DESC LIMIT @most;

-- name: CountWaitingCases :one
SELECT count(*) FROM (
    SELECT 1 FROM cases
    WHERE tenant_id = @tenant_id AND due_at IS NOT NULL AND state = ANY(@states::text[])
      AND (member_id IN (@member_id, '00000000-0000-0000-0000-000000000000') OR due_at <= @now::timestamptz)
    LIMIT @most
) AS waiting;

-- name: ListCasesOfPeople :many
SELECT cases.* FROM unnest(@people::uuid[]) AS wanted, LATERAL (
    SELECT * FROM cases AS candidate WHERE candidate.tenant_id = @tenant_id AND candidate.person = wanted AND candidate.id < @before
    ORDER BY candidate.id DESC LIMIT @most
) AS cases ORDER BY cases.id DESC LIMIT @most;

-- name: ListCasesOnAction :many
SELECT * FROM cases WHERE tenant_id = @tenant_id AND action_id = @action_id ORDER BY due_at, id DESC LIMIT @most;

-- name: ListOpenCasesOnAction :many
SELECT * FROM cases WHERE tenant_id = @tenant_id AND action_id = @action_id AND due_at IS NOT NULL ORDER BY id;

-- name: ListCasesToAlert :many
SELECT * FROM cases WHERE tenant_id = @tenant_id AND alert_at <= @now::timestamptz ORDER BY alert_at LIMIT @most;
