-- +goose Up

-- Each rotation of a tenant's signing key. The first key, generation 1, has no row.
-- Keys are derived from the master key, so none is stored.
CREATE TABLE key_rotations (
    tenant_id  uuid        NOT NULL REFERENCES tenants,
    generation integer     NOT NULL,
    rotated_at timestamptz NOT NULL,
    PRIMARY KEY (tenant_id, generation)
);

-- How far the scheduled check has got, and what it found.
CREATE TABLE log_checks (
    tenant_id  uuid        PRIMARY KEY REFERENCES tenants,
    -- Rises with each save, so that of two checks which overlap only one is kept.
    revision   bigint      NOT NULL,
    -- The latest head that passed, signed, so that the database's owner cannot make up another.
    checkpoint text        NOT NULL,
    -- Every event before this position has been checked at least once.
    checked    bigint      NOT NULL,
    checked_at timestamptz NOT NULL,
    -- Where the pass over the whole log stands. NULL between passes.
    pass       bigint,
    pass_ended timestamptz,
    alarm      text        NOT NULL,
    alarm_at   timestamptz
);

-- The outside address that checkpoints are sent to. It is sealed, since a URL can hold a token.
CREATE TABLE checkpoint_keepers (
    tenant_id uuid   PRIMARY KEY REFERENCES tenants,
    address   bytea  NOT NULL,
    sent_size bigint NOT NULL DEFAULT 0,
    sent_at   timestamptz,
    failure   text   NOT NULL DEFAULT ''
);
