package gate

import (
	"cmp"
	"context"
	"strings"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// The topics of this package's events in a tenant's log.
const (
	TopicAuthority journal.Topic = "authority"
	TopicApproval  journal.Topic = "approval"
	TopicConsent   journal.Topic = "consent"
	TopicPolicy    journal.Topic = "policy"
	TopicStop      journal.Topic = "stop"
)

// event is something that happened to an authority, an approval, a consent, a policy or a stop.
type event[Words any] struct {
	topic   journal.Topic
	subject uuid.UUID
	kind    string
	state   string // The subject's state, if the kind does not say it. The scheduled check compares that with its row.
	by      receipts.Author
	about   uuid.UUID // For an approval: what it is of.
	words   *Words    // Its one part, which can be erased.
}

// remark is the words of an event that has no others.
type remark struct {
	Text string `json:"text,omitzero"`
}

func remarked(typed string) *remark {
	if typed = strings.TrimSpace(typed); typed == "" {
		return nil
	}
	return &remark{typed}
}

// eventFacts are what an event's envelope keeps for ever.
type eventFacts struct {
	By    receipts.Reporter `json:"by"`
	Party id.Party          `json:"party,omitzero"`
	About uuid.UUID         `json:"about,omitzero"`
}

func (e event[Words]) append(ctx context.Context, tx *ledger.Tx) (position int64, err error) {
	if e.topic == TopicStop { // Every server remembers the stops with its settings.
		tx.TouchSettings()
	}
	logged := journal.Event[eventFacts, *Words]{
		Topic: e.topic, Subject: e.subject, Kind: e.kind, Status: e.state, Facts: eventFacts{e.by.Reporter, e.by.Party, e.about}, Words: e.words,
	}
	if err := ledger.Append(ctx, tx, &logged); err != nil {
		return 0, err
	}
	return logged.Position, tx.Flush(ctx)
}

func (e event[Words]) log(ctx context.Context, tx *ledger.Tx) error {
	_, err := e.append(ctx, tx)
	return err
}

// wordsOf reads the first event of each row's subject. Words that were erased are zero.
func wordsOf[Words, Row any](ctx context.Context, tx *db.Tx, rows []Row, subject func(Row) uuid.UUID) ([]stored.Text[Words], error) {
	subjects := make([]uuid.UUID, len(rows))
	for i, row := range rows {
		subjects[i] = subject(row)
	}
	openings, err := ledger.Openings[eventFacts, Words](ctx, tx, subjects...)
	if err != nil {
		return nil, err
	}
	words := make([]stored.Text[Words], len(rows))
	for i := range openings {
		words[i] = openings[i].Words
	}
	return words, nil
}

// signature names whoever acts, for their colleagues.
func signature(p access.Principal) receipts.Colleague {
	if p.Key.IsZero() {
		return receipts.Colleague(cmp.Or(p.Email, p.Name))
	}
	return receipts.Colleague("the key " + p.Name)
}
