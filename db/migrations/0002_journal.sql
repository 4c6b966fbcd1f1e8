-- +goose Up

-- The head of a tenant's Merkle log. Every write locks this row.
CREATE TABLE logs (
    tenant_id        uuid        PRIMARY KEY REFERENCES tenants,
    size             bigint      NOT NULL DEFAULT 0,
    -- The roots of the complete subtrees, largest first: all that an append needs.
    peaks            bytea       NOT NULL DEFAULT '',
    written_at       timestamptz NOT NULL DEFAULT 'epoch',
    receipt_count    bigint      NOT NULL DEFAULT 0,
    -- Rises with each change to keys, members or the catalogue, so that a server
    -- which remembers them learns under the lock that it must look again.
    settings_version bigint      NOT NULL DEFAULT 0
) WITH (fillfactor = 20);

-- Ends a transaction that was sent whole on a guess, if the guess was wrong.
-- +goose StatementBegin
CREATE FUNCTION expect(holds boolean) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    IF NOT holds THEN
        RAISE serialization_failure USING MESSAGE = 'harmless: Counterfoil guessed wrong, and sends these receipts again';
    END IF;
END
$$;
-- +goose StatementEnd

-- The leaves of the log. A part is its salt followed by its content; erasure sets it to NULL.
-- The tables that recording writes have no foreign keys: each would cost a lookup for every row.
CREATE TABLE events (
    tenant_id   uuid    NOT NULL,
    position    bigint  NOT NULL,
    subject     uuid    NOT NULL,
    version     integer NOT NULL,
    topic       text    NOT NULL,
    envelope    bytea   NOT NULL,
    -- The leaf's hash, then the hash of each subtree that this leaf completes.
    hashes      bytea   NOT NULL,
    summary     bytea,
    operational bytea,
    appendix    bytea,
    PRIMARY KEY (tenant_id, position),
    UNIQUE (tenant_id, subject, version)
) WITH (toast_tuple_target = 8160); -- Compressing an ordinary row costs more than storing it.
-- Finds what members have written, and the exports, without passing over a receipt.
CREATE INDEX events_beside_receipts ON events (tenant_id, topic, position) WHERE topic <> 'action';

-- What an event says about one person. A slot is that person's number within the subject.
CREATE TABLE personal_parts (
    tenant_id uuid    NOT NULL,
    subject   uuid    NOT NULL,
    slot      integer NOT NULL,
    version   integer NOT NULL,
    content   bytea   NOT NULL,
    PRIMARY KEY (tenant_id, subject, slot, version)
);
