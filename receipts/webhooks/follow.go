package webhooks

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/google/uuid"
	"github.com/tidwall/gjson"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/store/casesdb"
	"github.com/counterfoil-app/counterfoil/db/store/inboxdb"
	"github.com/counterfoil-app/counterfoil/db/store/webhooksdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/gate"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

const (
	eventsAtOnce = 500
	chatQuiet    = time.Hour // What joins a row of the inbox within it is part of the same trouble.
)

// follower turns one slice of the log into an endpoint's messages.
type follower struct {
	*db.Tx
	*Endpoint
	records  map[uuid.UUID]*receipts.Record
	messages []Message
}

// follow moves an endpoint's cursor over the next slice of the log, and reports whether there may be more.
func (s *Service) follow(ctx context.Context, tx *db.Tx, e *Endpoint) (more bool, err error) {
	// It stops where the inbox has got to, since that says what is urgent.
	rows, err := webhooksdb.New(tx).ListEnvelopes(ctx, tx.Tenant, e.position, int32(min(eventsAtOnce, max(0, tx.Followed.Position-e.position))))
	if err != nil || len(rows) == 0 {
		return false, err
	}
	envelopes, actions := make([]journal.Envelope, len(rows)), map[uuid.UUID]bool{}
	for i, row := range rows {
		if json.Unmarshal(row.Envelope, &envelopes[i]) != nil { // The check of the log raises the alarm, and the events after it are still owed.
			envelopes[i] = journal.Envelope{}
		}
		if envelopes[i].Topic == ledger.Topic {
			actions[envelopes[i].Subject] = true
		}
	}
	f := &follower{Tx: tx, Endpoint: e}
	if f.records, err = ledger.LoadRecords(ctx, tx, slices.Collect(maps.Keys(actions))); err != nil {
		return false, err
	}
	for i, row := range rows {
		if err := f.read(ctx, &envelopes[i], row.Position); err != nil {
			return false, err
		}
	}
	if err := s.findUrgent(ctx, f); err != nil {
		return false, err
	}
	if _, err := s.enqueue(ctx, tx, e, &tx.Now, f.messages...); err != nil {
		return false, err
	}
	return len(rows) == eventsAtOnce, webhooksdb.New(tx).AdvanceEndpoint(ctx, rows[len(rows)-1].Position+1, tx.Tenant, e.ID)
}

func (f *follower) read(ctx context.Context, event *journal.Envelope, position int64) error {
	tell := func(t Type, data Data) {
		if f.wants(t) {
			f.messages = append(f.messages, Message{Type: t, Timestamp: event.Time, Data: data, key: strconv.FormatInt(position, 10)})
		}
	}
	change := &Change{ID: event.Subject, Event: event.Kind, Version: event.Version, State: event.Status}
	switch {
	case event.Topic == ledger.Topic:
		readVersion(f.records[event.Subject], event, tell)
		if approval := f.records[event.Subject].State.Gate.Approval; f.Format == Slack && approval.State == receipts.ApprovalGiven {
			tell(ApprovalChanged, Data{Approval: &Change{ID: approval.ID}}) // Its message follows the action to its outcome.
		}
	case event.Topic == gate.TopicStop:
		tell(StopChanged, Data{Stop: change})
	case event.Topic == gate.TopicApproval:
		change.Subject = gjson.GetBytes(event.Facts, "about").Str
		tell(ApprovalChanged, Data{Approval: change})
	case event.Topic == ledger.CaseTopic && f.wants(CaseChanged):
		names, err := casesdb.New(f).GetCaseByID(ctx, f.Tenant, event.Subject)
		if err != nil && !db.IsMissing(err) {
			return err
		}
		change.Reference, change.Kind, change.Receipt = id.Reference(names.Reference), names.Kind, id.Reference(names.Receipt)
		tell(CaseChanged, Data{Case: change})
	}
	return nil
}

func readVersion(record *receipts.Record, event *journal.Envelope, tell func(Type, Data)) {
	number := event.Version
	if number < 1 || number > len(record.Versions) {
		return
	}
	version := &record.Versions[number-1]
	if number == 1 || cameWithImport(record, version) || record.State.Opening.IsLookup() {
		return
	}
	then := func() *view.StatusLine { return new(view.StatusLineOf(new(record.At(number)))) }
	if was := record.Versions[number-2].Status; was != version.Status {
		tell(StatusChanged, Data{Receipt: then(), PreviousStatus: was})
	}
	if corrected := version.Facts.Correction; corrected != nil {
		tell(Corrected, Data{Receipt: then(), Correction: &Correction{corrected.Reference, corrected.Aspects}})
	}
}

// cameWithImport tells history from what has happened to it since, such as a correction, which is news.
func cameWithImport(record *receipts.Record, version *receipts.Version) bool {
	return version.Facts.By == receipts.Imported || record.IsImported() && version.Kind == receipts.KindStep
}

// findUrgent tells a webhook of each urgent receipt, and a chat of each row of the inbox.
func (s *Service) findUrgent(ctx context.Context, f *follower) error {
	if !f.wants(Urgent) || len(f.records) == 0 {
		return nil
	}
	items, err := s.UrgentItems(ctx, f.Tx, slices.Collect(maps.Keys(f.records)))
	if err != nil {
		return err
	}
	var told []int64
	if f.Format != Webhook {
		if err := f.findSettled(ctx, items); err != nil || len(items) == 0 {
			return err
		}
		if told, err = webhooksdb.New(f).ListAnnouncedGroups(ctx, f.Tenant, f.ID, f.Now.Add(-chatQuiet)); err != nil {
			return err
		}
	}
	slices.SortFunc(items, func(a, b inboxdb.Item) int { return int(a.Number - b.Number) })
	for _, item := range items {
		record := f.records[item.ActionID.UUID()]
		if f.Format != Webhook && slices.Contains(told, item.Group) {
			continue
		}
		told, f.messages = append(told, item.Group), append(f.messages, Message{
			Type: Urgent, Timestamp: item.AppearsAt.UTC(), key: item.ActionID.String() + item.Cause, group: item.Group, record: record,
			Data: Data{Receipt: new(view.StatusLineOf(record)), Cause: receipts.Cause(item.Cause)},
		})
	}
	return nil
}

// enqueue makes a delivery of each message that the endpoint does not have yet, and returns their ids.
func (s *Service) enqueue(ctx context.Context, tx *db.Tx, e *Endpoint, due *time.Time, messages ...Message) ([]uuid.UUID, error) {
	if len(messages) == 0 {
		return nil, nil
	}
	tenant, err := access.TenantOf(ctx, tx)
	if err != nil {
		return nil, err
	}
	rows := webhooksdb.InsertDeliveriesParams{TenantID: tx.Tenant, Endpoint: e.ID, Now: tx.Now, DueAt: due}
	for i := range messages {
		m := &messages[i]
		m.Data.Tenant = tenant.Slug
		body, err := s.body(ctx, tx, e, m)
		if err != nil {
			return nil, err
		}
		rows.Ids, rows.Types = append(rows.Ids, uuid.NewSHA1(e.ID, []byte(string(m.Type)+m.key))), append(rows.Types, string(m.Type))
		rows.Abouts, rows.Groups, rows.Bodies = append(rows.Abouts, string(m.about())), append(rows.Groups, m.group), append(rows.Bodies, body)
	}
	return rows.Ids, webhooksdb.New(tx).InsertDeliveries(ctx, rows)
}
