-- +goose Up

-- These tables say where things stand. What an authority, an approval, a consent, a
-- policy or a stop says is in the part of its first event, whose subject is its id.

CREATE TABLE authorities (
    tenant_id  uuid        NOT NULL REFERENCES tenants,
    id         uuid        NOT NULL,
    reference  text        NOT NULL,
    -- Who answers for the grant, and whether it was their own act and not a key's.
    party      uuid        NOT NULL,
    by_person  boolean     NOT NULL,
    granted_at timestamptz NOT NULL,
    revoked_at timestamptz,
    operation  bytea, -- A keyed hash of the granter's own id for the grant, if they gave one.
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, reference),
    UNIQUE (tenant_id, operation)
);

-- What one action takes of its authority.
CREATE TABLE uses (
    tenant_id uuid    NOT NULL,
    action_id uuid    NOT NULL,
    authority uuid    NOT NULL,
    day       integer NOT NULL, -- Days since 1970, in UTC.
    currency  text    NOT NULL,
    amount    text    NOT NULL, -- Of each effect.
    effects   integer NOT NULL,
    attempts  integer NOT NULL,
    PRIMARY KEY (tenant_id, action_id)
);
CREATE INDEX uses_by_authority ON uses (tenant_id, authority, action_id);

-- The sum of each day's uses, so that checking a limit reads none of them.
CREATE TABLE spendings (
    tenant_id uuid    NOT NULL,
    authority uuid    NOT NULL,
    day       integer NOT NULL,
    currency  text    NOT NULL,
    amount    numeric NOT NULL,
    effects   bigint  NOT NULL,
    attempts  bigint  NOT NULL,
    PRIMARY KEY (tenant_id, authority, day, currency)
) WITH (fillfactor = 50);

CREATE TABLE permits (
    tenant_id uuid    NOT NULL,
    action_id uuid    NOT NULL,
    attempt   integer NOT NULL,
    -- Keyed hashes of the terms, and of the request alone. Erasure empties them.
    terms     bytea,
    content   bytea,
    -- When to look for its report. NULL once that has been done.
    due_at    timestamptz,
    PRIMARY KEY (tenant_id, action_id, attempt)
);
CREATE INDEX permits_due ON permits (tenant_id, due_at) WHERE due_at IS NOT NULL;

CREATE TABLE approvals (
    tenant_id  uuid        NOT NULL REFERENCES tenants,
    id         uuid        NOT NULL,
    -- An action, or something else that has terms.
    subject    uuid        NOT NULL,
    of_action  boolean     NOT NULL,
    terms      bytea, -- A keyed hash. Erasure empties it.
    actor      uuid        NOT NULL,
    -- Who is asked, and afterwards who decided. The zero id stands for any owner.
    member_id  uuid        NOT NULL,
    state      text        NOT NULL CHECK (state IN ('waiting', 'given', 'declined', 'expired', 'void', 'struck')),
    alone      boolean     NOT NULL DEFAULT false,
    asked_at   timestamptz NOT NULL,
    expires_at timestamptz NOT NULL,
    decided_at timestamptz,
    due_at     timestamptz, -- When to record its expiry. NULL once it can no longer expire.
    PRIMARY KEY (tenant_id, id)
);
CREATE INDEX approvals_by_subject ON approvals (tenant_id, subject, id);
CREATE INDEX approvals_waiting ON approvals (tenant_id, id) WHERE state = 'waiting';
CREATE INDEX approvals_due ON approvals (tenant_id, due_at) WHERE due_at IS NOT NULL;

-- The drafts that wait for a reviewer. A draft itself is a version of its receipt.
CREATE TABLE reviews (
    tenant_id uuid        NOT NULL,
    id        uuid        NOT NULL,
    action_id uuid        NOT NULL,
    actor     uuid        NOT NULL,
    asked_at  timestamptz NOT NULL,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, action_id)
);

CREATE TABLE consents (
    tenant_id    uuid        NOT NULL REFERENCES tenants,
    id           uuid        NOT NULL,
    -- The person's identity, and that of their address, which is the same if they have no ref.
    person       uuid        NOT NULL,
    address      uuid        NOT NULL,
    types        text[]      NOT NULL,
    recorded_at  timestamptz NOT NULL,
    expires_at   timestamptz,
    withdrawn_at timestamptz,
    operation    bytea, -- A keyed hash of the recorder's own id for it, if they gave one.
    -- The sweep passes over an ended consent until kept_until.
    erased       boolean     NOT NULL DEFAULT false,
    kept_until   timestamptz NOT NULL DEFAULT 'epoch',
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, operation)
);
CREATE INDEX consents_by_person ON consents (tenant_id, person);
CREATE INDEX consents_by_address ON consents (tenant_id, address);
CREATE INDEX consents_by_end ON consents (tenant_id, least(withdrawn_at, expires_at)) WHERE NOT erased;

-- One row for each version of a policy.
CREATE TABLE policies (
    tenant_id    uuid        NOT NULL REFERENCES tenants,
    id           uuid        NOT NULL,
    name         text        NOT NULL, -- In lower case.
    title        text        NOT NULL,
    version      integer     NOT NULL,
    types        text[]      NOT NULL,
    position     bigint      NOT NULL, -- In the log. It applies to what comes after.
    published_at timestamptz NOT NULL,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, name, version)
);

CREATE TABLE stops (
    tenant_id  uuid        NOT NULL REFERENCES tenants,
    id         uuid        NOT NULL,
    scope      text        NOT NULL CHECK (scope IN ('task', 'agent', 'authority', 'tenant')),
    target     bytea       NOT NULL, -- A keyed hash of the scope and its name.
    stopped_at timestamptz NOT NULL,
    lifted_at  timestamptz,
    expired    boolean     NOT NULL DEFAULT false, -- Its words have gone with their timer.
    PRIMARY KEY (tenant_id, id)
);
CREATE INDEX stops_to_expire ON stops (tenant_id, lifted_at) WHERE NOT expired;
CREATE INDEX stops_newest_in_force ON stops (tenant_id, stopped_at) WHERE lifted_at IS NULL;
CREATE UNIQUE INDEX stops_in_force ON stops (tenant_id, target) WHERE lifted_at IS NULL;

-- The actions that were still running when a stop or a withdrawn consent, their cause, came.
CREATE TABLE stragglers (
    tenant_id uuid NOT NULL,
    cause     uuid NOT NULL,
    action_id uuid NOT NULL,
    PRIMARY KEY (tenant_id, cause, action_id)
);

-- What each open contest holds back, as a keyed hash: an authority, or a type of action about one person.
CREATE TABLE contested (
    tenant_id uuid  NOT NULL,
    target    bytea NOT NULL,
    contest   uuid  NOT NULL,
    PRIMARY KEY (tenant_id, target, contest)
);
CREATE INDEX contested_by_contest ON contested (tenant_id, contest);

-- The actions that needed repair, and had run with no expected result or no check of it.
CREATE TABLE unproven (
    tenant_id   uuid        NOT NULL,
    action_id   uuid        NOT NULL,
    provider    text        NOT NULL,
    tool        text        NOT NULL,
    unstated    boolean     NOT NULL,
    unchecked   boolean     NOT NULL,
    repaired_at timestamptz NOT NULL,
    PRIMARY KEY (tenant_id, action_id)
);
CREATE INDEX unproven_by_age ON unproven (tenant_id, repaired_at);
