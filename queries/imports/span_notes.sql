-- name: GetSpanNote :one
SELECT has_calls, spans, scopes, last_at FROM span_notes WHERE tenant_id = @tenant_id AND key_id = @key_id;

-- name: PutSpanNote :exec
INSERT INTO span_notes (tenant_id, key_id, has_calls, spans, scopes, first_at, last_at)
VALUES (@tenant_id, @key_id, @has_calls, @spans, @scopes, @now, @now)
ON CONFLICT (tenant_id, key_id) DO UPDATE
SET has_calls = span_notes.has_calls OR excluded.has_calls, spans = span_notes.spans + excluded.spans, scopes = excluded.scopes, last_at = excluded.last_at;

-- name: ListSpanNotes :many
SELECT api_keys.name, note.spans, note.scopes, note.first_at, note.last_at
FROM span_notes AS note JOIN api_keys ON api_keys.tenant_id = note.tenant_id AND api_keys.id = note.key_id
WHERE note.tenant_id = @tenant_id AND NOT note.has_calls AND api_keys.revoked_at IS NULL
ORDER BY note.last_at DESC LIMIT @most::integer;
