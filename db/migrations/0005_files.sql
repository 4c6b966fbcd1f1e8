-- +goose Up

-- What people attach to a case or to evidence. The subject is what it is erased with.
CREATE TABLE files (
    tenant_id  uuid        NOT NULL REFERENCES tenants,
    id         uuid        NOT NULL,
    subject    uuid        NOT NULL,
    name       text        NOT NULL,
    content    bytea       NOT NULL,
    created_at timestamptz NOT NULL,
    PRIMARY KEY (tenant_id, id)
);
CREATE INDEX files_by_subject ON files (tenant_id, subject);
CREATE TRIGGER link AFTER INSERT OR UPDATE OF subject ON files FOR EACH ROW EXECUTE FUNCTION link_action();
