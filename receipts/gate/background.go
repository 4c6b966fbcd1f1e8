package gate

import (
	"context"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/input"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// BackgroundCheck asks an action's provider what a request concerns. It calls the network.
type BackgroundCheck func(ctx context.Context, tenant id.Tenant, record *receipts.Record, request doc.JSON) (receipts.Background, error)

const kindBackground receipts.Kind = "background"

// informed is a request, with what its provider said of it before the lock was taken.
type informed struct {
	request    doc.JSON // Nil for the action's own.
	background receipts.Background
	version    int // Of the record, when the provider was asked.
}

// inform asks the provider about a request that moves money and has not been sent.
func (s *Service) inform(ctx context.Context, p access.Principal, receipt string, wanted PermitRequest) (informed, error) {
	record, err := s.ownRecord(ctx, p, receipt)
	if err != nil {
		return informed{}, err
	}
	if err := input.Check(&wanted); err != nil {
		return informed{}, err
	}
	asked := informed{request: wanted.Request, version: record.State.Version}
	if record.State.Opening.Effect != receipts.MovesMoney || record.State.Effects() > 0 {
		return asked, nil
	}
	if wanted.Request == nil {
		wanted.Request = requestOf(&record)
	}
	asked.background, err = s.Background(ctx, p.Tenant.ID, &record, wanted.Request)
	return asked, err
}

// ownRecord reads a receipt of the agent's own, without the lock.
func (s *Service) ownRecord(ctx context.Context, p access.Principal, receipt string) (receipts.Record, error) {
	if err := p.Require(role.RecordActions); err != nil {
		return receipts.Record{}, err
	}
	return db.Read(ctx, s.DB, p.Tenant.ID, func(tx *db.Tx) (receipts.Record, error) {
		row, err := s.Ledger.Find(ctx, tx, receipt)
		if err != nil {
			return receipts.Record{}, err
		}
		record, err := ledger.Load(ctx, tx, row.ID, ledger.WithAppendix)
		if err == nil && !view.Exists(p, &record) {
			return receipts.Record{}, ledger.ErrNoSuchReceipt
		}
		return record, err
	})
}

// adopt puts on the receipt what the provider said, where that is news. Its amount outweighs one that the agent stated.
// It reports whether the amount is still in doubt: the request does not give it, and the provider did not either.
func (i *informed) adopt(ctx context.Context, tx *ledger.Tx, record *receipts.Record, isOwnRequest bool) (inDoubt bool, err error) {
	told, known := &i.background, particularsOf(record)
	draft := record.Last(func(v *receipts.Version) bool { return v.Kind == receipts.KindDraft })
	isOutdated := !isOwnRequest || draft != nil && draft.Number > i.version
	if told.Amount.IsZero() || isOutdated || record.State.Effects() > 0 || known.Type == "" {
		return told.DecidesAmount, nil
	}
	note := receipts.Note{Kind: kindBackground, Told: receipts.Sentence(told.Source + " was asked which payment it concerns"), Text: told.Order}
	if told.DecidesAmount && told.Amount != known.Amount {
		note.Amendment = &receipts.Amendment{Amount: told.Amount}
	} else if backgroundOf(record) != nil {
		return false, nil
	}
	namesNobody := !stored.Codes(record.Roster()).Has(listed.Affected)
	if namesNobody && told.Customer != (listed.Person{}) {
		note.People = []listed.Line{{Person: told.Customer, As: []listed.Involvement{listed.Affected}}}
	}
	*record, err = tx.Note(ctx, record.ID, note, receipts.Counterfoil)
	return false, err
}

func backgroundOf(record *receipts.Record) *receipts.Version {
	return record.Last(func(v *receipts.Version) bool { return v.Kind == kindBackground })
}

// orderOf is what the provider said that the payment was for.
func orderOf(record *receipts.Record) string {
	if told := backgroundOf(record); told != nil {
		return layersOf(record, told).Text()
	}
	return ""
}
