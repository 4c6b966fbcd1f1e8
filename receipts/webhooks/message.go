package webhooks

import (
	"cmp"
	"context"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// Type is the kind of change that a message tells of.
type Type string

// The types.
const (
	StatusChanged   Type = "receipt.status_changed"
	Corrected       Type = "receipt.corrected"
	CaseChanged     Type = "case.changed"
	StopChanged     Type = "stop.changed"
	ApprovalChanged Type = "approval.changed"
	Urgent          Type = "inbox.urgent"
	Settled         Type = "inbox.settled" // Only a chat is told of it. A webhook has StatusChanged.
	Test            Type = "endpoint.test"
)

// Types are those that an endpoint can ask for.
var Types = []Type{StatusChanged, Corrected, CaseChanged, StopChanged, ApprovalChanged, Urgent}

// Message is the body of a webhook. It holds ids, references and codes, and nobody's words.
type Message struct {
	Type      Type      `json:"type"`
	Timestamp time.Time `json:"timestamp"`
	Data      Data      `json:"data"`

	key    string // What makes it one message, however often it is found.
	group  int64
	record *receipts.Record // For a chat, which names its tool and its amount.
}

// Data has the members that its type calls for.
type Data struct {
	Tenant         string           `json:"tenant"`
	Receipt        *view.StatusLine `json:"receipt,omitzero"`
	PreviousStatus receipts.Status  `json:"previous_status,omitzero"`
	Correction     *Correction      `json:"correction,omitzero"`
	Case           *Change          `json:"case,omitzero"`
	Stop           *Change          `json:"stop,omitzero"`
	Approval       *Change          `json:"approval,omitzero"`
	Cause          receipts.Cause   `json:"cause,omitzero"`
}

// Correction says which aspects of a receipt were corrected.
type Correction struct {
	Reference id.Reference      `json:"reference"`
	Aspects   []receipts.Aspect `json:"aspects"`
}

// Change is one event of a case, a stop or an approval.
type Change struct {
	ID        uuid.UUID    `json:"id"`
	Event     string       `json:"event"`
	Version   int          `json:"version,omitzero"`
	State     string       `json:"state,omitzero"`
	Reference id.Reference `json:"reference,omitzero"`
	Kind      string       `json:"kind,omitzero"`
	Receipt   id.Reference `json:"receipt,omitzero"`
	Subject   string       `json:"subject,omitzero"` // The id of what an approval is of.
}

// about is the reference that the delivery log shows.
func (m *Message) about() id.Reference {
	return cmp.Or(cmp.Or(m.Data.Receipt, &view.StatusLine{}).Reference, cmp.Or(m.Data.Case, &Change{}).Reference)
}

// body is what a delivery keeps. An approval's message in Slack is written when it is sent, from how things then stand.
func (s *Service) body(ctx context.Context, tx *db.Tx, e *Endpoint, m *Message) ([]byte, error) {
	if e.Format == Webhook || m.Type == ApprovalChanged {
		return json.Marshal(m)
	}
	if m.record != nil {
		if err := ledger.Recognise(ctx, s.Ledger, tx, view.Mail, m.record); err != nil {
			return nil, err
		}
	}
	return json.Marshal(chatMessage{s.chatText(m)})
}
