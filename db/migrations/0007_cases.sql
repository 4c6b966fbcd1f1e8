-- +goose Up

-- Where each case now stands. It holds nothing readable: every word is in the parts of the
-- case's events, and its attachments are the files whose subject is the case.
CREATE TABLE cases (
    tenant_id  uuid        NOT NULL REFERENCES tenants,
    id         uuid        NOT NULL,
    reference  text        NOT NULL,
    -- Keyed fingerprints: of whose case it is, and of what they sent.
    person     uuid        NOT NULL,
    submission bytea       NOT NULL,
    kind       text        NOT NULL,
    ground     text        NOT NULL,
    -- The receipt, its reference, and how the person is on it. The zero id stands for none.
    action_id  uuid        NOT NULL,
    receipt    text        NOT NULL,
    involved   text[]      NOT NULL,
    -- Who it is assigned to. The zero id stands for nobody.
    member_id  uuid        NOT NULL,
    state      text        NOT NULL,
    version    integer     NOT NULL,
    opened_at  timestamptz NOT NULL,
    updated_at timestamptz NOT NULL,
    -- The end of the day on which an answer is due, and when staff are next reminded. Both are NULL once it has ended.
    due_at     timestamptz,
    alert_at   timestamptz,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, reference)
);
CREATE UNIQUE INDEX cases_sent_once ON cases (tenant_id, submission) WHERE due_at IS NOT NULL;
CREATE INDEX cases_by_due ON cases (tenant_id, due_at, id) WHERE due_at IS NOT NULL;
CREATE INDEX cases_by_assignee ON cases (tenant_id, member_id, due_at, id) WHERE due_at IS NOT NULL;
CREATE INDEX cases_ended ON cases (tenant_id, updated_at, id) WHERE due_at IS NULL;
CREATE INDEX cases_by_alert ON cases (tenant_id, alert_at) WHERE alert_at IS NOT NULL;
CREATE INDEX cases_by_person ON cases (tenant_id, person, id);
CREATE INDEX cases_by_action ON cases (tenant_id, action_id, due_at, id DESC);
-- Every step that leaves a case ended empties its submission, and only erasure fills it again.
CREATE INDEX cases_with_own_timer ON cases (tenant_id, updated_at)
    WHERE submission = '' AND '00000000-0000-0000-0000-000000000000' IN (action_id, person);
CREATE TRIGGER link AFTER INSERT OR UPDATE OF action_id ON cases FOR EACH ROW EXECUTE FUNCTION link_action();

CREATE TABLE saved_replies (
    tenant_id uuid NOT NULL REFERENCES tenants,
    id        uuid NOT NULL,
    title     text NOT NULL,
    body      text NOT NULL,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, title)
);
