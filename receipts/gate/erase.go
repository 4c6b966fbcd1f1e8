package gate

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/store/gatedb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// Erase removes what the gate keeps of a request. Each such copy holds people as they are, so it goes whole, with any part of its receipt.
func (s *Service) Erase(ctx context.Context, tx *ledger.Tx, erasures []ledger.Erasure) error {
	for i := range erasures {
		if err := s.eraseCopies(ctx, tx, &erasures[i].Record); err != nil {
			return fmt.Errorf("erase the gate's copies of a request: %w", err)
		}
	}
	return nil
}

func (s *Service) eraseCopies(ctx context.Context, tx *ledger.Tx, record *receipts.Record) error {
	gate := &record.State.Gate
	if gate.Permit != nil || gate.Draft != nil {
		if err := gatedb.New(tx).ErasePermitHashes(ctx, tx.Tenant, record.ID); err != nil {
			return err
		}
		if err := gatedb.New(tx).DeleteReview(ctx, tx.Tenant, record.ID); err != nil {
			return err
		}
	}
	if gate.Approval.State != "" {
		if err := s.EraseApprovalsIn(ctx, tx, record.ID.UUID()); err != nil {
			return err
		}
	}
	return eraseAuthority(ctx, tx, record)
}

// EraseApprovalsIn erases the terms and hashes of a subject's approvals. That they were given, and by whom, remains.
func (s *Service) EraseApprovalsIn(ctx context.Context, tx *ledger.Tx, subject uuid.UUID) error {
	rows, err := gatedb.New(tx).ListApprovalsOfSubject(ctx, tx.Tenant, subject)
	if err != nil {
		return fmt.Errorf("list the approvals to erase: %w", err)
	}
	for _, row := range rows {
		if row.Terms = nil; row.State == string(receipts.ApprovalWaiting) {
			if err := s.move(ctx, tx, &row, receipts.ApprovalVoid, receipts.Counterfoil, ""); err != nil {
				return err
			}
		}
		if err := gatedb.New(tx).SaveApproval(ctx, gatedb.SaveApprovalParams(row)); err != nil {
			return fmt.Errorf("erase an approval's terms: %w", err)
		}
		if err := tx.EraseWords(ctx, row.ID); err != nil {
			return err
		}
	}
	return nil
}

// eraseAuthority erases one that names requests or targets, once it can allow nothing more.
func eraseAuthority(ctx context.Context, tx *ledger.Tx, record *receipts.Record) error {
	a, err := authorityOf(ctx, tx.Tx, record)
	if err != nil || a == nil || !slices.ContainsFunc(a.Details, func(d Detail) bool { return d.Request != nil || d.AllTargets() != nil }) {
		return err
	}
	used, err := usages(ctx, tx.Tx, a)
	if state := a.state(tx.Now, used[a.ID], false); err != nil || state == AuthorityActive || state == AuthorityNotYet {
		return err
	}
	return tx.EraseWords(ctx, a.ID)
}

// Orders are authorities, stops and approvals. The gate reads the first event of each until it has ended.
var Orders = ledger.Subject{
	Topics: []journal.Topic{TopicAuthority, TopicStop, TopicApproval},
	InUse: func(ctx context.Context, tx *db.Tx, remark ledger.Remark) (bool, error) {
		hasExpired := func(words doc.JSON) bool {
			expiry := words.Parse().Get("expires_at")
			return expiry.Exists() && !expiry.Time().After(tx.Now)
		}
		if remark.Version > 1 || stored.Ask(remark.Words, hasExpired) {
			return false, nil
		}
		return gatedb.New(tx).IsOrderInForce(ctx, tx.Tenant, remark.Subject)
	},
	Expire: func(ctx context.Context, tx *db.Tx, endedBy time.Time, most int32) ([]uuid.UUID, error) {
		return gatedb.New(tx).ExpireStops(ctx, tx.Tenant, endedBy, most)
	},
}
