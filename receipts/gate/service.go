// Package gate answers an agent that asks first: one permit, or the reasons why not.
//
// Start with permit.go. The same checks run in screen.go on what is reported
// without asking, where they raise a flag and never refuse.
//
// A method whose name ends in "In" works inside its caller's transaction, and checks no permission.
package gate

import (
	"context"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/queue/outbox"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/browse"
	"github.com/counterfoil-app/counterfoil/receipts/people"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/recording"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// Config is what the service needs.
type Config struct {
	DB     *db.DB
	Access *access.Service
	Ledger *ledger.Ledger
	Browse *browse.Service
	Outbox *outbox.Outbox // Nil on a server without mail, where posting does nothing.

	Background BackgroundCheck
}

// Service holds the use cases.
type Service struct {
	Config
	people      *people.Service
	commitments Commitments
}

// New makes a Service.
func New(config Config, people *people.Service, commitments Commitments) *Service {
	return &Service{Config: config, people: people, commitments: commitments}
}

// Commitments is what the gate asks of commitments, which are built on it.
type Commitments struct {
	Exempt func(opening *receipts.Details) Exemption // It is asked only about receipts that we open ourselves.
	Binds  BindingCheck
}

// Exemption says how a receipt that we open ourselves stands towards authorities.
type Exemption int

// The exemptions.
const (
	NotExempt        Exemption = iota
	DrawsOnNothing             // Other receipts carry out its acts, so it spends none of its key's default authority.
	NeedsNoAuthority           // Nor is it flagged for having none.
)

// BindingCheck decides on an action whose type binds the organisation. It returns why there is to be
// no permit, or "" if an authorized commitment names these terms, which then need no other approval or proof.
type BindingCheck func(ctx context.Context, tx *ledger.Tx, record *receipts.Record, terms *receipts.Terms) (objection string, err error)

// onReceipt runs work under the tenant's lock, on a receipt that the principal can see.
func (s *Service) onReceipt(
	ctx context.Context, p access.Principal, needs role.Permission, name string, work func(*ledger.Tx, *receipts.Record) error,
) error {
	if err := p.Require(needs); err != nil {
		return err
	}
	return s.Ledger.Write(ctx, p.Tenant.ID, func(tx *ledger.Tx) error {
		row, err := s.Ledger.Find(ctx, tx.Tx, name)
		if err != nil {
			return err
		}
		record, err := tx.Record(ctx, row.ID)
		if err != nil {
			return err
		}
		if !view.Exists(p, &record) {
			return ledger.ErrNoSuchReceipt
		}
		return work(tx, &record)
	})
}

func (s *Service) write(ctx context.Context, p access.Principal, needs role.Permission, work func(*ledger.Tx) error) error {
	if err := p.Require(needs); err != nil {
		return err
	}
	return s.Ledger.Write(ctx, p.Tenant.ID, work)
}

func read[T any](ctx context.Context, s *Service, p access.Principal, needs role.Permission, work func(*db.Tx) (T, error)) (T, error) {
	if err := p.Require(needs); err != nil {
		return *new(T), err
	}
	return ledger.Read(ctx, s.Ledger, p.Tenant.ID, work)
}

// toReadGrounds lets agents, which browse nothing, read the authorities, approvals and policies that they are held to.
func toReadGrounds(p access.Principal) role.Permission {
	if p.Roles.Has(role.Agent) {
		return role.RecordActions
	}
	return role.BrowseReceipts
}

// pass appends a step through the gate, and brings the record up to date.
func pass(ctx context.Context, tx *ledger.Tx, record *receipts.Record, step *recording.GateStep, by receipts.Author) (err error) {
	*record, err = tx.Enter(ctx, record.ID, func(now *receipts.Record) (receipts.Entry, error) { return tx.Recorder().Pass(now, step, by), nil })
	return err
}

func keyOf(p access.Principal) receipts.KeyName { return receipts.KeyName(receipts.Lower(p.Name)) }
