-- +goose Up

-- Every table with a tenant_id column is put under forced row-level security
-- at start-up, by db/confine.sql. The two tables here are the shared directory.

CREATE TABLE instance (
    only_row   boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    -- Derived from the master key, so that a server with another key is refused.
    key_check  bytea NOT NULL,
    -- Where the server was last reached, for links that the command line prints.
    public_url text  NOT NULL
);

CREATE TABLE tenants (
    id         uuid        PRIMARY KEY,
    slug       text        NOT NULL UNIQUE,
    name       text        NOT NULL,
    -- Whether anyone may read the checkpoint, which shows the tenant's volume.
    publishes_checkpoint boolean NOT NULL DEFAULT false,
    created_at timestamptz NOT NULL,
    -- Whether it has an endpoint, so that the others are never looked at.
    announces  boolean     NOT NULL DEFAULT false
);
CREATE INDEX tenants_announcing ON tenants (id) WHERE announces;
