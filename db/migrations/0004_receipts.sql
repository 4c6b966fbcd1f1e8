-- +goose Up

-- Where each action now stands. It holds nothing readable: that is in the parts of its events.
CREATE TABLE actions (
    tenant_id      uuid        NOT NULL,
    id             uuid        NOT NULL,
    -- Counts from 0 in the order of recording. The reference is a permutation of it.
    number         bigint      NOT NULL,
    -- Keyed fingerprints: of the key's name with the operation id, the same of its
    -- parent, of the whole report, and of what the action would do.
    operation      bytea       NOT NULL,
    parent         bytea,
    content        bytea,
    terms          bytea,
    -- Until then, another action with the same terms is a possible duplicate.
    twin_until     timestamptz,
    recorded_at    timestamptz NOT NULL,
    updated_at     timestamptz NOT NULL,
    version        integer     NOT NULL,
    status         text        NOT NULL,
    outcome        text        NOT NULL,
    basis          text        NOT NULL,
    reading        text        NOT NULL,
    may_claim_done boolean     NOT NULL,
    flags          integer     NOT NULL,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, number),
    UNIQUE (tenant_id, operation)
);
CREATE INDEX actions_by_parent ON actions (tenant_id, parent) WHERE parent IS NOT NULL;
CREATE INDEX actions_by_terms ON actions (tenant_id, terms, twin_until) WHERE twin_until IS NOT NULL;

-- The search index, and every filter. Bit i is set when receipt number
-- block*64 + i has the term. A term is a keyed hash, so that it gives nothing
-- away, and equality on it can drive an index under row-level security.
CREATE TABLE terms (
    term      bigint NOT NULL,
    block     bigint NOT NULL,
    bits      bigint NOT NULL,
    tenant_id uuid   NOT NULL,
    PRIMARY KEY (tenant_id, term, block)
) WITH (fillfactor = 95);

-- Terms that occur on few receipts, packed many to a row. receipts/search/packs.go explains the tree of nodes.
CREATE TABLE term_packs (
    node      bigint NOT NULL,
    newest    bigint NOT NULL, -- The last block that it has terms of.
    tenant_id uuid   NOT NULL,
    cells     bytea  NOT NULL,
    PRIMARY KEY (tenant_id, node, newest)
) WITH (toast_tuple_target = 8160, autovacuum_vacuum_scale_factor = 0.05);
ALTER TABLE term_packs ALTER cells SET STORAGE EXTERNAL; -- Hashes do not compress.

-- The terms of a tenant's newest block, packed in one row until the block is full. The block is
-- in the key so that, during a long export, a reader need not pass every dead version of the row.
CREATE TABLE open_blocks (
    tenant_id uuid   NOT NULL,
    block     bigint NOT NULL,
    cells     bytea  NOT NULL,
    PRIMARY KEY (tenant_id, block)
) WITH (toast_tuple_target = 8160);
ALTER TABLE open_blocks ALTER cells SET STORAGE EXTERNAL;

-- The actions to which another table refers, or once did. Most have no such row, and their pages then spare a query for each table.
CREATE TABLE linked_actions (
    tenant_id uuid NOT NULL,
    action_id uuid NOT NULL, -- Or whatever else a file is attached to, which nothing looks up.
    PRIMARY KEY (tenant_id, action_id)
);

-- +goose StatementBegin
CREATE FUNCTION link_action() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_TABLE_NAME = 'files' THEN
        INSERT INTO linked_actions VALUES (NEW.tenant_id, NEW.subject) ON CONFLICT DO NOTHING;
    ELSIF NEW.action_id <> '00000000-0000-0000-0000-000000000000' THEN
        INSERT INTO linked_actions VALUES (NEW.tenant_id, NEW.action_id) ON CONFLICT DO NOTHING;
    END IF;
    RETURN NULL;
END
$$;
-- +goose StatementEnd

-- One effect at a provider verifies one action.
CREATE TABLE effects (
    tenant_id uuid  NOT NULL,
    effect    bytea NOT NULL,
    action_id uuid  NOT NULL,
    PRIMARY KEY (tenant_id, effect)
);
CREATE INDEX effects_by_action ON effects (tenant_id, action_id);

-- A tenant with no row here has the default catalogue.
CREATE TABLE catalogues (
    tenant_id uuid  PRIMARY KEY REFERENCES tenants,
    catalogue bytea NOT NULL
);
