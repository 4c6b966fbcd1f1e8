-- +goose Up

-- A tenant with no row here has the default periods, and has not been swept.
CREATE TABLE retention (
    tenant_id uuid   PRIMARY KEY REFERENCES tenants,
    schedule  jsonb,
    -- The sweep has met every receipt with a lower number. So recording need write no timer.
    swept     bigint NOT NULL DEFAULT 0
);

-- When the sweep next looks at a receipt that it has met, and that still has content.
CREATE TABLE retention_timers (
    tenant_id uuid        NOT NULL,
    number    bigint      NOT NULL,
    look_at   timestamptz NOT NULL,
    PRIMARY KEY (tenant_id, number)
);
-- The predicate always holds. It keeps a plan that is made while the table is tiny from using this index to find a key.
CREATE INDEX retention_timers_due ON retention_timers (tenant_id, look_at) WHERE look_at IS NOT NULL;

-- Points from a subject to each event in the log that accounts for parts which it lacks.
CREATE TABLE erasure_marks (
    tenant_id uuid   NOT NULL,
    subject   uuid   NOT NULL,
    position  bigint NOT NULL,
    PRIMARY KEY (tenant_id, subject, position)
);

-- An erasure's receipt is the one event of this subject.
CREATE TABLE erasures (
    tenant_id uuid NOT NULL REFERENCES tenants,
    id        uuid NOT NULL,
    reference text NOT NULL,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, reference)
);

-- An upheld request that is not wholly carried out. Its id is its case's.
CREATE TABLE erasure_requests (
    tenant_id  uuid        NOT NULL,
    id         uuid        NOT NULL,
    -- It covers the receipts with these numbers.
    first      bigint      NOT NULL,
    before     bigint      NOT NULL,
    -- Whether it also covers the person's cases, mail and sign-in.
    whole      boolean     NOT NULL,
    decided_at timestamptz NOT NULL,
    look_at    timestamptz NOT NULL,
    -- The reasons for waiting that the person has been given.
    told       text[]      NOT NULL DEFAULT '{}',
    -- Sealed: the names that the erased lines gave, which are still to be looked for elsewhere.
    names      bytea,
    PRIMARY KEY (tenant_id, id),
    FOREIGN KEY (tenant_id, id) REFERENCES cases
);

-- A hold that is in force. Its rows, and so its reason, go when it is released.
CREATE TABLE legal_holds (
    tenant_id  uuid        NOT NULL REFERENCES tenants,
    id         uuid        NOT NULL,
    reference  text        NOT NULL,
    reason     text        NOT NULL,
    everything boolean     NOT NULL,
    placed_by  text        NOT NULL,
    placed_at  timestamptz NOT NULL,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, reference)
);

CREATE INDEX legal_holds_on_everything ON legal_holds (tenant_id, id) WHERE everything;

CREATE TABLE legal_hold_receipts (
    tenant_id uuid NOT NULL,
    hold      uuid NOT NULL,
    action_id uuid NOT NULL,
    PRIMARY KEY (tenant_id, action_id, hold),
    FOREIGN KEY (tenant_id, hold) REFERENCES legal_holds ON DELETE CASCADE
);
CREATE INDEX legal_hold_receipts_by_hold ON legal_hold_receipts (tenant_id, hold);
CREATE TRIGGER link AFTER INSERT ON legal_hold_receipts FOR EACH ROW EXECUTE FUNCTION link_action();

-- A redaction that waits for its second person, or whose content is hidden and kept. It is the subject of the files that it hides.
CREATE TABLE redactions (
    tenant_id uuid    NOT NULL REFERENCES tenants,
    id        uuid    NOT NULL,
    action_id uuid    NOT NULL,
    -- The receipt's version that proposed it, and gives the reason.
    version   integer NOT NULL,
    proposer  uuid    NOT NULL,
    scope     jsonb   NOT NULL,
    hidden    boolean NOT NULL DEFAULT false,
    PRIMARY KEY (tenant_id, id)
);
CREATE INDEX redactions_by_action ON redactions (tenant_id, action_id);
CREATE INDEX redactions_by_state ON redactions (tenant_id, hidden, id);
CREATE TRIGGER link AFTER INSERT ON redactions FOR EACH ROW EXECUTE FUNCTION link_action();

-- The receipts of commitments that a redaction had to spare, because they still bound. Each goes when it has ended.
CREATE TABLE spared_commitments (
    tenant_id uuid NOT NULL REFERENCES tenants,
    action_id uuid NOT NULL,
    PRIMARY KEY (tenant_id, action_id)
);

-- Redacted evidence, with its salt. No query reads it.
CREATE TABLE hidden_parts (
    tenant_id uuid    NOT NULL,
    redaction uuid    NOT NULL,
    version   integer NOT NULL,
    part      text    NOT NULL, -- A layer, a slot's number, or another subject's topic and id.
    content   bytea   NOT NULL,
    PRIMARY KEY (tenant_id, redaction, version, part),
    FOREIGN KEY (tenant_id, redaction) REFERENCES redactions ON DELETE CASCADE
);
