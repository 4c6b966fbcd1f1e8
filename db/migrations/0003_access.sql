-- +goose Up

-- A removed member's row stays, so that history can still name them.
CREATE TABLE members (
    tenant_id   uuid        NOT NULL REFERENCES tenants,
    id          uuid        NOT NULL,
    -- In lower case. Empty when a provider admitted the member without vouching for an address.
    email       text        NOT NULL,
    name        text        NOT NULL,
    -- Both are empty until the first sign-in through a provider.
    issuer      text        NOT NULL,
    subject     text        NOT NULL,
    roles       text[]      NOT NULL,
    -- The mapped groups that the provider named at the last sign-in, and what they give.
    groups      text[]      NOT NULL,
    group_roles text[]      NOT NULL,
    created_at  timestamptz NOT NULL,
    expires_at  timestamptz, -- Set for guests only.
    removed_at  timestamptz,
    PRIMARY KEY (tenant_id, id)
);
CREATE UNIQUE INDEX members_by_email ON members (tenant_id, email) WHERE email <> '';
CREATE UNIQUE INDEX members_by_subject ON members (tenant_id, issuer, subject) WHERE subject <> '';

CREATE TABLE api_keys (
    tenant_id   uuid        NOT NULL REFERENCES tenants,
    id          uuid        NOT NULL,
    name        text        NOT NULL,
    role        text        NOT NULL,
    secret_hash bytea       NOT NULL,
    -- The key's last characters, which tell apart the keys that share a name.
    hint        text        NOT NULL,
    made_by     uuid, -- NULL for a key made on the command line.
    created_at  timestamptz NOT NULL,
    revoked_at  timestamptz,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, secret_hash),
    FOREIGN KEY (tenant_id, made_by) REFERENCES members
);
CREATE INDEX api_keys_by_maker ON api_keys (tenant_id, made_by);

CREATE TABLE identity_providers (
    tenant_id     uuid  PRIMARY KEY REFERENCES tenants,
    issuer        text  NOT NULL,
    client_id     text  NOT NULL,
    sealed_secret bytea NOT NULL,
    groups_claim  text  NOT NULL,
    group_roles   jsonb NOT NULL
);

-- A holder is whoever the door knows by that id: at the console, a member.
CREATE TABLE sessions (
    tenant_id  uuid        NOT NULL REFERENCES tenants,
    token_hash bytea       NOT NULL,
    door       text        NOT NULL,
    holder     uuid        NOT NULL,
    idle_at    timestamptz NOT NULL,
    expires_at timestamptz NOT NULL,
    PRIMARY KEY (tenant_id, token_hash)
);
CREATE INDEX sessions_by_holder ON sessions (tenant_id, holder);

CREATE TABLE sign_in_links (
    tenant_id  uuid        NOT NULL REFERENCES tenants,
    token_hash bytea       NOT NULL,
    door       text        NOT NULL,
    holder     uuid        NOT NULL,
    expires_at timestamptz NOT NULL,
    PRIMARY KEY (tenant_id, token_hash)
);
CREATE INDEX sign_in_links_by_holder ON sign_in_links (tenant_id, holder);

-- Both hashes are keyed: a plain hash of an address or of a few digits is easily reversed.
CREATE TABLE sign_in_codes (
    tenant_id    uuid        NOT NULL REFERENCES tenants,
    address_hash bytea       NOT NULL,
    code_hash    bytea       NOT NULL,
    attempts     integer     NOT NULL DEFAULT 0,
    expires_at   timestamptz NOT NULL,
    PRIMARY KEY (tenant_id, address_hash, code_hash)
);

CREATE TABLE rate_limits (
    tenant_id uuid        NOT NULL REFERENCES tenants,
    key_hash  bytea       NOT NULL,
    used      integer     NOT NULL,
    resets_at timestamptz NOT NULL,
    PRIMARY KEY (tenant_id, key_hash)
);

CREATE TABLE elevations (
    tenant_id   uuid        NOT NULL,
    id          uuid        NOT NULL,
    member_id   uuid        NOT NULL,
    reason      text        NOT NULL,
    scope       jsonb       NOT NULL,
    seconds     integer     NOT NULL,
    asked_at    timestamptz NOT NULL,
    state       text        NOT NULL CHECK (state IN ('asked', 'granted', 'declined', 'revoked')),
    -- When a request lapses, or a grant ends.
    ends_at     timestamptz NOT NULL,
    decided_by  uuid,
    decided_at  timestamptz,
    self_granted boolean    NOT NULL DEFAULT false,
    expired     boolean     NOT NULL DEFAULT false, -- Its words have gone with their timer.
    PRIMARY KEY (tenant_id, id),
    FOREIGN KEY (tenant_id, member_id) REFERENCES members,
    FOREIGN KEY (tenant_id, decided_by) REFERENCES members
);
CREATE INDEX elevations_by_member ON elevations (tenant_id, member_id, ends_at);
CREATE INDEX elevations_to_expire ON elevations (tenant_id, ends_at) WHERE NOT expired;
CREATE INDEX elevations_by_end ON elevations (tenant_id, ends_at);

-- What was opened under an elevation. Each row repeats the log's event at that position.
CREATE TABLE openings (
    tenant_id    uuid        NOT NULL,
    position     bigint      NOT NULL,
    elevation_id uuid        NOT NULL,
    action_id    uuid        NOT NULL,
    appendix     boolean     NOT NULL,
    people       boolean     NOT NULL,
    opened_at    timestamptz NOT NULL,
    PRIMARY KEY (tenant_id, position),
    FOREIGN KEY (tenant_id, elevation_id) REFERENCES elevations
);
CREATE INDEX openings_by_action ON openings (tenant_id, action_id);
CREATE INDEX openings_by_elevation ON openings (tenant_id, elevation_id, position);

-- Mail that waits to be sent. Recipient and content are sealed with the master key.
CREATE TABLE letters (
    tenant_id  uuid        NOT NULL REFERENCES tenants,
    id         uuid        NOT NULL,
    sealed     bytea       NOT NULL,
    expires_at timestamptz NOT NULL,
    PRIMARY KEY (tenant_id, id)
);
