-- +goose Up

-- Proposed corrections move to the log too. They are sealed with the master key, so they wait as they are.
ALTER TABLE words_to_move ADD COLUMN sealed bytea;
ALTER TABLE words_to_move ALTER words DROP NOT NULL;

ALTER TABLE words_to_move NO FORCE ROW LEVEL SECURITY; -- confine.sql forces it again, except on Citus.
ALTER TABLE corrections NO FORCE ROW LEVEL SECURITY;
INSERT INTO words_to_move (tenant_id, subject, topic, sealed)
SELECT tenant_id, id, 'proposal', proposal FROM corrections WHERE proposal IS NOT NULL;

ALTER TABLE corrections DROP COLUMN proposal;
