-- What erasure reads and removes in the tables of other features.

-- name: ListActionsWithRowsBeside :many
SELECT wanted::uuid FROM unnest(@actions::uuid[]) AS wanted, LATERAL (
    SELECT FROM checks WHERE checks.tenant_id = @tenant_id AND checks.action_id = wanted
    UNION ALL SELECT FROM effects WHERE effects.tenant_id = @tenant_id AND effects.action_id = wanted
    UNION ALL SELECT FROM redactions WHERE redactions.tenant_id = @tenant_id AND redactions.action_id = wanted
    LIMIT 1
) AS found;

-- name: DeleteActionEffects :exec
DELETE FROM effects WHERE tenant_id = @tenant_id AND action_id = @action_id;

-- name: DeleteActionCheck :exec
WITH ended AS (DELETE FROM checks WHERE checks.tenant_id = @tenant_id AND checks.action_id = @action_id RETURNING subject)
DELETE FROM announcements WHERE announcements.tenant_id = @tenant_id AND announcements.subject = (SELECT subject FROM ended);

-- name: ListActionFiles :many
-- An action's own files, and those of its corrections.
SELECT file.id, file.subject, owner.action::uuid AS action FROM (
    SELECT unnest(@actions::uuid[]) AS action, unnest(@actions::uuid[]) AS subject
    UNION ALL
    SELECT wanted, correction.id FROM unnest(@actions::uuid[]) AS wanted, LATERAL (
        SELECT id FROM corrections WHERE corrections.tenant_id = @tenant_id AND action_id = wanted ORDER BY id
    ) AS correction
) AS owner, LATERAL (
    SELECT id, subject FROM files WHERE files.tenant_id = @tenant_id AND files.subject = owner.subject ORDER BY id
) AS file;

-- name: DeleteFile :exec
WITH forgotten AS (DELETE FROM mentions WHERE mentions.tenant_id = @tenant_id AND source = @id)
DELETE FROM files WHERE files.tenant_id = @tenant_id AND files.id = @id;

-- name: MoveFile :exec
WITH linked AS (INSERT INTO linked_actions (tenant_id, action_id) VALUES (@tenant_id, @subject) ON CONFLICT DO NOTHING)
UPDATE files SET subject = @subject WHERE files.tenant_id = @tenant_id AND files.id = @id;

-- name: DeleteSubjectFiles :execrows
WITH forgotten AS (
    DELETE FROM mentions WHERE mentions.tenant_id = @tenant_id AND source = ANY (ARRAY(
        SELECT own.id FROM files AS own WHERE own.tenant_id = @tenant_id AND own.subject = @subject
    ))
)
DELETE FROM files WHERE files.tenant_id = @tenant_id AND files.subject = @subject;

-- name: ListUnmadeCorrections :many
-- Those on some actions, or all of them.
SELECT found.id, found.action_id, found.reference FROM unnest(@actions::uuid[]) AS wanted, LATERAL (
    SELECT id, action_id, reference FROM corrections
    WHERE corrections.tenant_id = @tenant_id AND action_id = wanted AND state <> 'made' ORDER BY id
) AS found
UNION ALL
SELECT id, action_id, reference FROM corrections
WHERE corrections.tenant_id = @tenant_id AND @everywhere::boolean AND state IN ('waiting', 'declined');

-- name: DeclineCorrection :execrows
UPDATE corrections SET state = 'declined' WHERE tenant_id = @tenant_id AND id = @id AND state = 'waiting';

-- name: DisownCase :execrows
UPDATE cases SET person = '00000000-0000-0000-0000-000000000000', involved = '{}', submission = 'erased'
WHERE cases.tenant_id = @tenant_id AND cases.id = @id AND submission = ''
  AND NOT EXISTS (SELECT FROM erasure_requests AS owed WHERE owed.tenant_id = cases.tenant_id AND owed.id = cases.id);

-- name: RefileCase :exec
UPDATE cases SET person = @person, action_id = '00000000-0000-0000-0000-000000000000', receipt = '', involved = '{}'
WHERE tenant_id = @tenant_id AND id = @id;

-- name: TakeDuePeople :many
-- Someone who is met for the first time only has their timer started.
WITH due AS (
    SELECT id, look_at FROM people
    WHERE people.tenant_id = @tenant_id AND trust IN ('', 'confirmed') AND people.look_at <= @now ORDER BY people.look_at LIMIT @most
)
UPDATE people SET look_at = @next FROM due WHERE people.tenant_id = @tenant_id AND people.id = due.id
RETURNING people.id, (due.look_at > 'epoch' AND NOT EXISTS (
    SELECT FROM sessions WHERE sessions.tenant_id = @tenant_id AND sessions.holder = due.id AND sessions.expires_at > @now
))::boolean AS is_idle;

-- name: ListEndedConsents :many
SELECT consents.id, consents.person, first.operational FROM consents, LATERAL (
    SELECT operational FROM events WHERE events.tenant_id = @tenant_id AND subject = consents.id AND version = 1 LIMIT 1
) AS first
WHERE consents.tenant_id = @tenant_id AND NOT erased AND least(withdrawn_at, expires_at) <= @ended_by::timestamptz AND kept_until <= @now
LIMIT @most;

-- name: KeepConsent :exec
UPDATE consents SET kept_until = @kept_until WHERE tenant_id = @tenant_id AND id = @id;

-- name: MarkConsentErased :exec
UPDATE consents SET erased = true WHERE tenant_id = @tenant_id AND id = @id;
