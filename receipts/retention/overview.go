package retention

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/paging"
	"github.com/counterfoil-app/counterfoil/db/queue"
	"github.com/counterfoil-app/counterfoil/db/store/commitmentsdb"
	"github.com/counterfoil-app/counterfoil/db/store/retentiondb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/browse"
	"github.com/counterfoil-app/counterfoil/receipts/cases"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

const mostListed = 100

// Overview is a tenant's retention, less what the reader's roles do not handle.
type Overview struct {
	Schedule   Schedule
	Redactions []id.Reference // The receipts on which one waits.
	Deferred   []Deferred
	Erasures   paging.Page[ErasureReceipt]
}

// Deferred is an upheld request that is not wholly carried out.
type Deferred struct {
	Case      string    `json:"case"`
	DecidedAt time.Time `json:"decided_at"`
	Reasons   []Reason  `json:"waits_for" doc:"Empty while it is being carried out."`
}

// Overview reads the page of erasures that comes before the one named, if any.
func (s *Service) Overview(ctx context.Context, p access.Principal, before string) (Overview, error) {
	if err := requireOverseer(p); err != nil {
		return Overview{}, err
	}
	o, err := ledger.Read(ctx, s.Ledger, p.Tenant.ID, func(tx *db.Tx) (o Overview, err error) {
		o.Schedule, _, err = loadSchedule(ctx, tx)
		if err == nil && p.Roles.Can(role.Redact) {
			o.Redactions, err = s.listWaiting(ctx, tx)
		}
		if err == nil && p.Roles.Can(role.HandleCases) {
			o.Deferred, err = listDeferred(ctx, tx)
		}
		if err == nil {
			o.Erasures, err = listErasures(ctx, tx, before)
		}
		return o, err
	})
	if err != nil {
		return o, err
	}
	return o, s.refresh(ctx, p, o.Deferred)
}

// Unfinished lists the upheld requests that are not wholly carried out.
func (s *Service) Unfinished(ctx context.Context, p access.Principal) ([]Deferred, error) {
	if err := p.Require(role.HandleCases); err != nil {
		return nil, err
	}
	deferred, err := db.Read(ctx, s.DB, p.Tenant.ID, func(tx *db.Tx) ([]Deferred, error) { return listDeferred(ctx, tx) })
	if err != nil {
		return nil, err
	}
	return deferred, s.refresh(ctx, p, deferred)
}

// refresh gives the oldest requests the reasons that hold now, and has any whose reasons have changed looked at again.
func (s *Service) refresh(ctx context.Context, p access.Principal, deferred []Deferred) error {
	const mostRefreshed = 10
	hasChanged := false
	for i := range deferred[:min(len(deferred), mostRefreshed)] {
		if deferred[i].Reasons == nil { // Its first pass is under way, and a trial would only hold that up.
			continue
		}
		now, err := s.Forecast(ctx, p, deferred[i].Case)
		if err != nil {
			return err
		}
		if !now.IsPartly && !slices.Equal(now.Reasons(), deferred[i].Reasons) {
			deferred[i].Reasons, hasChanged = now.Reasons(), true
		}
	}
	if !hasChanged {
		return nil
	}
	return s.DB.InTenant(ctx, p.Tenant.ID, func(tx *db.Tx) error { return wakeRequests(ctx, tx) })
}

func wakeRequests(ctx context.Context, tx *db.Tx) error {
	if err := retentiondb.New(tx).WakeErasureRequests(ctx, tx.Now, tx.Tenant); err != nil {
		return fmt.Errorf("wake the requests for erasure: %w", err)
	}
	return queue.Add(ctx, tx, cases.ErasureJob{Tenant: tx.Tenant})
}

func (s *Service) listWaiting(ctx context.Context, tx *db.Tx) (references []id.Reference, _ error) {
	rows, err := retentiondb.New(tx).ListWaitingRedactions(ctx, tx.Tenant, mostListed)
	if err != nil {
		return nil, err
	}
	ids := make([]uuid.UUID, len(rows))
	for i := range rows {
		ids[i] = rows[i].ActionID.UUID()
	}
	actions, err := tx.ListActionsByID(ctx, ids, tx.Tenant)
	for i := range actions {
		references = append(references, s.Ledger.Reference(&actions[i]))
	}
	return references, err
}

func listDeferred(ctx context.Context, tx *db.Tx) (deferred []Deferred, _ error) {
	rows, err := retentiondb.New(tx).ListDeferredErasureRequests(ctx, tx.Tenant, mostListed)
	for _, row := range rows {
		request := Deferred{Case: row.Reference, DecidedAt: row.DecidedAt.UTC()}
		for _, reason := range row.Told {
			request.Reasons = append(request.Reasons, Reason(reason))
		}
		deferred = append(deferred, request)
	}
	return deferred, err
}

// Redaction is one that waits for its second person.
type Redaction struct {
	ID         uuid.UUID
	Version    int // Of the receipt. Its history gives the proposer and the reason.
	Scope      Scope
	Names      []string // Of those whose lines it touches, by slot.
	Excerpts   map[receipts.SharedPart]string
	MayConfirm bool
}

// WaitingOn lists the redactions that wait on a receipt.
func WaitingOn(ctx context.Context, shown *browse.OpenReceipt) ([]Redaction, error) {
	if err := shown.Reader.Require(role.Redact); err != nil || !shown.IsLinked {
		return nil, err
	}
	return waitingOn(ctx, shown.Tx, shown.Reader, shown.Record.ID)
}

func waitingOn(ctx context.Context, tx *db.Tx, p access.Principal, action id.Action) (waiting []Redaction, _ error) {
	rows, err := retentiondb.New(tx).ListRedactionsOnAction(ctx, tx.Tenant, action)
	if len(rows) == 0 {
		return nil, err
	}
	record, err := ledger.Load(ctx, tx, action, ledger.WithoutAppendix)
	if err != nil {
		return nil, err
	}
	text, _ := view.TextFor(p, &record) // Whoever redacts reads every receipt.
	for _, row := range rows {
		redaction := Redaction{ID: row.ID, Version: int(row.Version), MayConfirm: isSecond(p, &row, &record)}
		if err := json.Unmarshal(row.Scope, &redaction.Scope); err != nil {
			return nil, err
		}
		redaction.Excerpts = view.Excerpts(p, &record, redaction.Scope.Parts)
		for _, slot := range redaction.Scope.Slots() {
			redaction.Names = append(redaction.Names, text.Name(int(slot)))
		}
		waiting = append(waiting, redaction)
	}
	return waiting, nil
}

// Redactable is what a redaction can choose from.
type Redactable struct {
	Parts    []receipts.SharedPart
	Excerpts map[receipts.SharedPart]string
	Files    int

	OfCommitment bool
}

// Redactable reads what is left on a receipt.
func (s *Service) Redactable(ctx context.Context, p access.Principal, name string) (Redactable, error) {
	if err := p.Require(role.Redact); err != nil {
		return Redactable{}, err
	}
	return ledger.Read(ctx, s.Ledger, p.Tenant.ID, func(tx *db.Tx) (Redactable, error) {
		row, err := s.Ledger.Find(ctx, tx, name)
		if err != nil {
			return Redactable{}, err
		}
		record, err := ledger.Load(ctx, tx, row.ID, ledger.WithAppendix)
		if err != nil {
			return Redactable{}, err
		}
		files, err := retentiondb.New(tx).ListActionFiles(ctx, []uuid.UUID{row.ID.UUID()}, tx.Tenant)
		if err != nil {
			return Redactable{}, err
		}
		commitments, err := commitmentsdb.New(tx).ListCommitmentsOfActions(ctx, []uuid.UUID{row.ID.UUID()}, tx.Tenant)
		parts := record.Whole(receipts.AllLayers...).Parts
		return Redactable{Parts: parts, Excerpts: view.Excerpts(p, &record, parts), Files: len(files), OfCommitment: len(commitments) > 0}, err
	})
}
