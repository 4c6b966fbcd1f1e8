-- +goose Up

-- Whom we deal with. One with a public key is reached by signed HTTP, and any other by mail.
CREATE TABLE counterparties (
    tenant_id  uuid NOT NULL REFERENCES tenants,
    id         uuid NOT NULL,
    handle     text NOT NULL, -- The name, folded.
    name       text NOT NULL,
    email      text NOT NULL,
    url        text NOT NULL,
    public_key text NOT NULL,
    -- The agent key that handles their offers, and the person who answers for them.
    agent      text NOT NULL,
    owner      text NOT NULL,
    language   text NOT NULL, -- Of the mail that they get.
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, handle)
);
CREATE UNIQUE INDEX counterparties_by_key ON counterparties (tenant_id, public_key) WHERE public_key <> '';
CREATE INDEX counterparties_by_email ON counterparties (tenant_id, email);

-- A commitment is its events in the log. This row finds them.
CREATE TABLE commitments (
    tenant_id       uuid NOT NULL REFERENCES tenants,
    -- Both sides use the id, and the other may have chosen it. So the log has a subject of our own making.
    id              uuid NOT NULL,
    subject         uuid NOT NULL,
    action_id       uuid NOT NULL,
    counterparty_id uuid NOT NULL,
    agent           text NOT NULL,
    state           text NOT NULL,
    -- When a timer or a comparison is next due.
    wake_at         timestamptz,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, action_id),
    FOREIGN KEY (tenant_id, counterparty_id) REFERENCES counterparties
);
CREATE INDEX commitments_by_state ON commitments (tenant_id, state, subject);
CREATE INDEX commitments_by_agent ON commitments (tenant_id, state, agent, subject);
CREATE INDEX commitments_by_counterparty ON commitments (tenant_id, counterparty_id, state);
CREATE INDEX commitments_by_wake ON commitments (tenant_id, wake_at) WHERE wake_at IS NOT NULL;
CREATE TRIGGER link AFTER INSERT ON commitments FOR EACH ROW EXECUTE FUNCTION link_action();

CREATE TABLE resources (
    tenant_id uuid NOT NULL REFERENCES tenants,
    handle    text NOT NULL,
    name      text NOT NULL,
    kind      text NOT NULL CHECK (kind IN ('budget', 'stock', 'slots')),
    capacity  text NOT NULL,
    unit      text NOT NULL,
    -- The sums of its reservations, and of those that are used, so that a budget or a stock is checked without reading them.
    taken     text NOT NULL DEFAULT '0',
    used      text NOT NULL DEFAULT '0',
    PRIMARY KEY (tenant_id, handle)
);

-- Time slots are held for a period, and anything else for all time. A fulfilled commitment's share stays, as used.
CREATE TABLE reservations (
    tenant_id uuid        NOT NULL REFERENCES tenants,
    subject   uuid        NOT NULL,
    resource  text        NOT NULL,
    amount    numeric     NOT NULL CHECK (amount > 0),
    starts    timestamptz NOT NULL,
    ends      timestamptz NOT NULL,
    used      boolean     NOT NULL DEFAULT false,
    PRIMARY KEY (tenant_id, subject, resource),
    FOREIGN KEY (tenant_id, resource) REFERENCES resources
);
CREATE INDEX reservations_by_resource ON reservations (tenant_id, resource, ends);

-- The nonces of signatures that are still fresh.
CREATE TABLE signature_nonces (
    tenant_id       uuid        NOT NULL REFERENCES tenants,
    counterparty_id uuid        NOT NULL,
    nonce           text        NOT NULL,
    expires_at      timestamptz NOT NULL,
    PRIMARY KEY (tenant_id, counterparty_id, nonce)
);
