-- +goose Up

CREATE TABLE connectors (
    tenant_id    uuid        NOT NULL REFERENCES tenants,
    id           uuid        NOT NULL,
    name         text        NOT NULL,
    settings     bytea       NOT NULL,
    secrets      bytea       NOT NULL, -- Sealed.
    -- Whether the provider can be asked. Otherwise it only sends webhooks.
    asks         boolean     NOT NULL,
    -- The provider's Retry-After, which holds for all of its checks.
    paused_until timestamptz NOT NULL DEFAULT 'epoch',
    -- The provider's effects up to this time have been compared with the receipts.
    swept_until  timestamptz NOT NULL,
    -- A sweep that is part of the way through: where its period ends, and the last effect that it read.
    sweep_end    timestamptz NOT NULL DEFAULT 'epoch',
    sweep_cursor text        NOT NULL DEFAULT '',
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, name)
);

-- When each action that has a connector is next looked at. Recording writes it, so it has no foreign keys.
CREATE TABLE checks (
    tenant_id   uuid        NOT NULL,
    action_id   uuid        NOT NULL,
    connector   text        NOT NULL,
    -- A keyed fingerprint of the connector and the provider's id, once that is known.
    subject     bytea,
    due_at      timestamptz,
    round       integer     NOT NULL DEFAULT 0,
    answered_at timestamptz,
    settled_at  timestamptz,
    -- Why the last look proved nothing, in our own words.
    trouble     text        NOT NULL DEFAULT '',
    PRIMARY KEY (tenant_id, action_id)
);
CREATE INDEX checks_due ON checks (tenant_id, due_at) WHERE due_at IS NOT NULL;
CREATE INDEX checks_by_subject ON checks (tenant_id, subject, action_id) WHERE subject IS NOT NULL;

-- The latest signed word from a provider on each record, or on each recipient of a mail.
-- It may come before its action does. An action's are found through checks.subject.
CREATE TABLE announcements (
    tenant_id   uuid        NOT NULL,
    subject     bytea       NOT NULL,
    part        bytea       NOT NULL,
    occurred_at timestamptz NOT NULL,
    -- Orders two that bear the same time: an ending follows what is under way.
    rank        integer     NOT NULL,
    record      bytea       NOT NULL, -- Scrubbed, then sealed.
    received_at timestamptz NOT NULL,
    PRIMARY KEY (tenant_id, subject, part)
);
-- The predicate always holds. It keeps a plan that is made while the table is tiny from using this index to find a key.
CREATE INDEX announcements_by_age ON announcements (tenant_id, received_at) WHERE received_at IS NOT NULL;

-- What is wrong, and has no receipt to be written on. A row goes when its cause does.
CREATE TABLE alerts (
    tenant_id    uuid        NOT NULL REFERENCES tenants,
    id           uuid        NOT NULL,
    subject      bytea       NOT NULL,
    kind         text        NOT NULL,
    source       text        NOT NULL, -- The name of the connector or the key.
    external_id  text        NOT NULL,
    amount       text        NOT NULL,
    currency     text        NOT NULL,
    happened_at  timestamptz NOT NULL,
    raised_at    timestamptz NOT NULL,
    dismissed_at timestamptz,
    expired      boolean     NOT NULL DEFAULT false, -- Its words have gone with their timer.
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, subject)
);
CREATE INDEX alerts_to_expire ON alerts (tenant_id, dismissed_at) WHERE NOT expired;
CREATE INDEX alerts_open ON alerts (tenant_id, kind, id) WHERE dismissed_at IS NULL;
