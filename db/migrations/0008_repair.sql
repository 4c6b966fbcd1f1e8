-- +goose Up

-- A correction that was made is a version of its receipt, and this row only lists it. It is the subject of its files.
CREATE TABLE corrections (
    tenant_id   uuid        NOT NULL REFERENCES tenants,
    id          uuid        NOT NULL,
    reference   text        NOT NULL,
    action_id   uuid        NOT NULL,
    state       text        NOT NULL CHECK (state IN ('waiting', 'made', 'declined')),
    aspects     text[]      NOT NULL,
    -- The version that it made, or 0.
    version     integer     NOT NULL,
    -- Sealed: what was proposed, while it waits or once it is declined. It is erased with its action.
    proposal    bytea,
    proposed_at timestamptz NOT NULL,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, reference)
);
CREATE INDEX corrections_by_state ON corrections (tenant_id, state, id);
CREATE INDEX corrections_by_action ON corrections (tenant_id, action_id, id);
CREATE INDEX corrections_with_proposals ON corrections (tenant_id) WHERE proposal IS NOT NULL;
CREATE TRIGGER link AFTER INSERT ON corrections FOR EACH ROW EXECUTE FUNCTION link_action();
