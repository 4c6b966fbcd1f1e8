-- +goose Up

-- Someone outside the tenant: a ref that has an address, or an address or ref that has used the portal.
CREATE TABLE people (
    tenant_id uuid  NOT NULL,
    -- The keyed fingerprint of their ref, or else of their address.
    id        uuid  NOT NULL,
    -- For a ref: the fingerprint of its address, and how far that is trusted.
    address   uuid,
    trust     text  NOT NULL DEFAULT '' CHECK (trust IN ('', 'reported', 'doubted', 'confirmed')),
    -- The ref and the address themselves, sealed with the master key.
    sealed    bytea NOT NULL,
    language  text  NOT NULL DEFAULT '',
    -- When to ask again whether somebody is still needed. Those whom a receipt reported go with their receipts, and cost no entry here.
    look_at   timestamptz NOT NULL DEFAULT 'epoch',
    PRIMARY KEY (tenant_id, id)
);
CREATE INDEX people_by_address ON people (tenant_id, address) WHERE address IS NOT NULL;
CREATE INDEX people_with_own_timer ON people (tenant_id, look_at) WHERE trust IN ('', 'confirmed');

-- How a tenant's portal presents itself. A tenant with no row here has the defaults.
CREATE TABLE portals (
    tenant_id uuid  PRIMARY KEY REFERENCES tenants,
    contact   text  NOT NULL,
    language  text  NOT NULL,
    logo      bytea
);
