// Package corrections corrects receipts, and tracks the remedies that put an action right.
//
// A method whose name ends in "In" works inside its caller's transaction, and
// leaves it to that caller to refuse a stale version.
package corrections

import (
	"context"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/queue/outbox"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/browse"
	"github.com/counterfoil-app/counterfoil/receipts/people"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// Config is what the service needs.
type Config struct {
	Access *access.Service
	Ledger *ledger.Ledger
	Browse *browse.Service
	Outbox *outbox.Outbox // Nil on a server without mail, where posting does nothing.
	// WhenDeclined hears of a correction that will not be made. That is no event on its receipt, so no watcher would.
	WhenDeclined func(context.Context, *ledger.Tx, id.Action, id.Reference) error
}

// Service holds the use cases.
type Service struct {
	Config
	people *people.Service
}

// New makes a Service.
func New(config Config, people *people.Service) *Service {
	return &Service{Config: config, people: people}
}

// Seen is a receipt, named by its id or reference, at the version that a person decided on.
type Seen struct {
	Receipt string
	Version int
}

// Check refuses a record that has changed since.
func (seen Seen) Check(record *receipts.Record) error {
	switch now := record.State.Version; {
	case seen.Version < 1:
		return fault.InvalidField("version", "is required: the version of the receipt that you read")
	case seen.Version != now:
		return fault.New(fault.Conflict, "The receipt has changed: you read version %d, and it is now at %d. Check it again.", seen.Version, now)
	default:
		return nil
	}
}

// change runs work under the tenant's lock, unless the receipt has moved on since it was seen.
func (s *Service) change(
	ctx context.Context, p access.Principal, needs role.Permission, seen Seen, work func(*ledger.Tx, *receipts.Record) error,
) error {
	if err := p.Require(needs); err != nil {
		return err
	}
	return s.Ledger.Write(ctx, p.Tenant.ID, func(tx *ledger.Tx) error {
		record, err := s.find(ctx, tx, seen.Receipt)
		if err != nil {
			return err
		}
		if err := seen.Check(&record); err != nil {
			return err
		}
		return work(tx, &record)
	})
}

func (s *Service) find(ctx context.Context, tx *ledger.Tx, name string) (receipts.Record, error) {
	row, err := s.Ledger.Find(ctx, tx.Tx, name)
	if err != nil {
		return receipts.Record{}, err
	}
	return tx.Record(ctx, row.ID)
}

// SignOff closes a receipt on the outcome that the auditor saw.
func (s *Service) SignOff(ctx context.Context, p access.Principal, seen Seen) error {
	return s.change(ctx, p, role.SignOff, seen, func(tx *ledger.Tx, record *receipts.Record) error {
		_, err := tx.Report(ctx, record.ID, &receipts.Event{Kind: receipts.KindSignOff}, tx.Author(p))
		return err
	})
}
