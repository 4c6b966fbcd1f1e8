-- +goose Up

-- Where a tenant's changes are sent. Each endpoint follows the tenant's log at its own pace.
CREATE TABLE endpoints (
    tenant_id    uuid        NOT NULL REFERENCES tenants,
    id           uuid        NOT NULL,
    settings     bytea       NOT NULL, -- Sealed: it holds the secrets, and a chat address is itself one.
    -- The first position in the log that it has not looked at.
    position     bigint      NOT NULL,
    -- Until then a job has it, or its receiver is being given a rest.
    busy_until   timestamptz NOT NULL DEFAULT 'epoch',
    delivered_at timestamptz NOT NULL DEFAULT 'epoch',
    -- Why nothing is being sent, in our own words. It is empty while the endpoint is on.
    paused_for   text        NOT NULL DEFAULT '',
    PRIMARY KEY (tenant_id, id)
);

-- One message for one endpoint. It holds ids and codes only, so erasure has nothing to find here.
CREATE TABLE deliveries (
    tenant_id  uuid        NOT NULL,
    endpoint   uuid        NOT NULL,
    id         uuid        NOT NULL,
    number     bigserial   NOT NULL,
    type       text        NOT NULL,
    about      text        NOT NULL, -- The reference of a receipt or a case, if it has one.
    pile       bigint      NOT NULL, -- For an urgent item: its row in the inbox.
    body       bytea       NOT NULL,
    created_at timestamptz NOT NULL,
    state      text        NOT NULL DEFAULT 'waiting',
    due_at     timestamptz,
    -- How far along the retry schedule it is. Sending it again starts that afresh.
    round      integer     NOT NULL DEFAULT 0,
    attempts   bytea       NOT NULL DEFAULT '[]',
    PRIMARY KEY (tenant_id, endpoint, id),
    FOREIGN KEY (tenant_id, endpoint) REFERENCES endpoints ON DELETE CASCADE
);
CREATE INDEX deliveries_in_order ON deliveries (tenant_id, endpoint, number);
CREATE INDEX deliveries_due ON deliveries (tenant_id, endpoint, due_at, number) WHERE due_at IS NOT NULL;
CREATE INDEX deliveries_failed ON deliveries (tenant_id, endpoint) WHERE state = 'failed';
CREATE INDEX deliveries_of_piles ON deliveries (tenant_id, endpoint, created_at) WHERE pile <> 0;
-- The predicate always holds. It keeps a plan that is made while the table is tiny from using this index to find a key.
CREATE INDEX deliveries_by_age ON deliveries (tenant_id, created_at) WHERE created_at IS NOT NULL;

-- The OpenTelemetry spans that have no receipt, each with its parent, as fingerprints of their operation ids.
CREATE TABLE span_links (
    tenant_id   uuid        NOT NULL,
    span        bytea       NOT NULL,
    parent      bytea       NOT NULL,
    received_at timestamptz NOT NULL,
    PRIMARY KEY (tenant_id, span)
);
-- Partial for the same reason as deliveries_by_age.
CREATE INDEX span_links_by_age ON span_links (tenant_id, received_at) WHERE received_at IS NOT NULL;

-- Where another request may bring a further span of a call that has its receipt. A seam is the fingerprint
-- of the outer span's operation id and the tool's name. The receipt lies inside or outside it.
CREATE TABLE span_seams (
    tenant_id   uuid        NOT NULL,
    seam        bytea       NOT NULL,
    inside      boolean     NOT NULL,
    action_id   uuid        NOT NULL,
    layer       integer     NOT NULL,
    received_at timestamptz NOT NULL,
    PRIMARY KEY (tenant_id, seam, inside, action_id)
);
-- Partial for the same reason as deliveries_by_age.
CREATE INDEX span_seams_by_age ON span_seams (tenant_id, received_at) WHERE received_at IS NOT NULL;
