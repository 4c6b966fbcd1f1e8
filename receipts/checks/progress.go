package checks

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store"
	"github.com/counterfoil-app/counterfoil/db/store/checksdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/browse"
	"github.com/counterfoil-app/counterfoil/receipts/scrub"
)

// Progress is how one receipt is being checked.
type Progress struct {
	Connector  string // Empty if it has none.
	NextAt     time.Time
	AnsweredAt time.Time
	Trouble    string
	Copies     []UnconfirmedCopy
	Files      []store.ListFilesRow
}

// UnconfirmedCopy is a copy of deleted data that nobody has confirmed to be gone.
type UnconfirmedCopy struct {
	receipts.Copy
	Place int // For ConfirmCopyGone.
}

// ProgressOf says how a receipt that the principal has been shown is being checked.
func ProgressOf(ctx context.Context, shown *browse.OpenReceipt) (progress Progress, err error) {
	if shown.IsChecked {
		row, err := checksdb.New(shown).GetCheck(ctx, shown.Tenant, shown.Record.ID)
		if err != nil {
			return progress, err
		}
		progress = Progress{Connector: row.Connector, Trouble: row.Trouble, NextAt: db.TimeOf(row.DueAt), AnsweredAt: db.TimeOf(row.AnsweredAt)}
	}
	copies := receipts.CopiesOf(&shown.Receipt.Operational.Details)
	for _, place := range shown.Record.UnconfirmedCopies() {
		progress.Copies = append(progress.Copies, UnconfirmedCopy{copies[place], place})
	}
	if !shown.IsLinked || !shown.Receipt.OpensFiles {
		return progress, nil
	}
	progress.Files, err = shown.ListFiles(ctx, shown.Tenant, shown.Record.ID.UUID())
	return progress, err
}

// Trial is what a connector would observe. Nothing of it is recorded.
type Trial struct {
	Trouble string
	Found   bool
	Seen    receipts.Seen
	Fields  []TrialField
	Counts  []receipts.Count
}

// TrialField is one observed value.
type TrialField struct{ Name, Value string }

// Try looks one id up, as a check would. It shows what a check keeps of any record: the status, and little else.
func (s *Service) Try(ctx context.Context, p access.Principal, connector ConnectorID, providerID string) (trial Trial, err error) {
	all, err := s.Connectors(ctx, p)
	if err != nil {
		return trial, err
	}
	c := connectors(all).withID(connector)
	switch providerID = strings.TrimSpace(providerID); {
	case c == nil:
		return trial, errNoSuchConnector
	case c.Kind.ReadsBack():
		return trial, fault.New(fault.Conflict, "This connector is tried on a tool's recent receipts, under Tools.")
	case !c.Asks():
		return trial, fault.New(fault.Conflict, "This connector only takes webhooks, so there is nothing to ask.")
	case providerID == "" || len(providerID) > receipts.MostName:
		return trial, fault.InvalidField("id", "Enter the provider's id for one record.")
	}
	via := s.caller(p.Tenant.ID, c)
	q := &question{id: providerID, first: via.now, last: via.now, isTaken: func(context.Context, string) (bool, error) { return false, nil }}
	q.Target.ID, q.OperationID, q.Expected = providerID, providerID, []byte(`{"status":null}`)
	ctx, stop := context.WithTimeout(ctx, patience)
	defer stop()
	event, err := dialects[c.Kind].ask(ctx, via, q)
	if why, ok := errors.AsType[trouble](err); ok {
		return Trial{Trouble: string(why)}, nil
	}
	if err != nil {
		return trial, err
	}
	trial = Trial{Found: event.Effects == nil || *event.Effects > 0, Seen: event.Seen, Counts: event.Counts}
	scrubber := scrub.New(s.Keys.Derive(p.Tenant.ID, "trial markers"))
	for name, value := range scrubber.JSON(event.Observed).Parse().ForEach {
		if name.Exists() && value.String() != "" {
			trial.Fields = append(trial.Fields, TrialField{name.Str, value.String()})
		}
	}
	return trial, nil
}
