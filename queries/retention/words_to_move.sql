-- name: TakeWordsToMove :many
DELETE FROM words_to_move WHERE tenant_id = @tenant_id RETURNING subject, topic, words, sealed;
