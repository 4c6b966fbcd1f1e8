-- +goose Up

-- These tables hold ids and times only. The words of an incident or a statement are in the parts of its events.
CREATE TABLE incidents (
    tenant_id uuid        NOT NULL REFERENCES tenants,
    id        uuid        NOT NULL,
    reference text        NOT NULL,
    opened_at timestamptz NOT NULL,
    closed    boolean     NOT NULL DEFAULT false,
    closed_at timestamptz,
    expired   boolean     NOT NULL DEFAULT false, -- Its words have gone with their timer.
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, reference)
);
CREATE INDEX incidents_by_state ON incidents (tenant_id, closed, id);
CREATE INDEX incidents_to_expire ON incidents (tenant_id, closed_at) WHERE NOT expired;

-- An incident's receipts, its retest among them.
CREATE TABLE incident_receipts (
    tenant_id uuid NOT NULL,
    incident  uuid NOT NULL,
    action_id uuid NOT NULL,
    PRIMARY KEY (tenant_id, action_id, incident),
    FOREIGN KEY (tenant_id, incident) REFERENCES incidents
);

CREATE TABLE statements (
    tenant_id    uuid        NOT NULL REFERENCES tenants,
    id           uuid        NOT NULL,
    reference    text        NOT NULL,
    published_at timestamptz NOT NULL,
    withdrawn_at timestamptz,
    expired      boolean     NOT NULL DEFAULT false, -- Its words have gone with their timer.
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, reference)
);
CREATE INDEX statements_to_expire ON statements (tenant_id, withdrawn_at) WHERE NOT expired;

CREATE TABLE statement_receipts (
    tenant_id uuid    NOT NULL,
    statement uuid    NOT NULL,
    action_id uuid    NOT NULL,
    -- The receipt's version when the statement was published.
    version   integer NOT NULL,
    PRIMARY KEY (tenant_id, statement, action_id),
    FOREIGN KEY (tenant_id, statement) REFERENCES statements
);
CREATE INDEX statement_receipts_by_action ON statement_receipts (tenant_id, action_id, statement);
CREATE INDEX incident_receipts_by_incident ON incident_receipts (tenant_id, incident);

CREATE TRIGGER link AFTER INSERT ON incident_receipts FOR EACH ROW EXECUTE FUNCTION link_action();
CREATE TRIGGER link AFTER INSERT ON statement_receipts FOR EACH ROW EXECUTE FUNCTION link_action();
