package corrections

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/store/correctionsdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

var errNoSuchCorrection = fault.New(fault.NotFound, "There is no such correction.")

// lookUp finds a correction by its reference as people type it.
func (s *Service) lookUp(ctx context.Context, tx *db.Tx, name string) (*proposal, error) {
	row, err := correctionsdb.New(tx).GetCorrection(ctx, tx.Tenant, id.Spelling(receipts.CorrectionPrefix, name))
	if db.IsMissing(err) {
		return nil, errNoSuchCorrection
	}
	if err != nil {
		return nil, err
	}
	return s.unseal(row)
}

func (s *Service) unseal(row correctionsdb.Correction) (*proposal, error) {
	c := &proposal{row: row}
	if row.Proposal == nil {
		return c, nil
	}
	plain, err := s.Keys.Open(row.TenantID, sealPurpose, row.Proposal)
	if err != nil {
		return nil, err
	}
	if json.Unmarshal(plain, c, receipts.Lenient) != nil { // The decoder's own message may quote content.
		return nil, errors.New("a proposed correction is damaged")
	}
	return c, nil
}

// decide runs work on a correction that still waits.
func (s *Service) decide(ctx context.Context, p access.Principal, name string, work func(*ledger.Tx, *proposal) error) error {
	if err := p.Require(role.Correct); err != nil {
		return err
	}
	return s.Ledger.Write(ctx, p.Tenant.ID, func(tx *ledger.Tx) error {
		c, err := s.lookUp(ctx, tx.Tx, name)
		if err != nil {
			return err
		}
		if State(c.row.State) != Waiting {
			return fault.New(fault.Conflict, "This correction has been %s already.", c.row.State)
		}
		return work(tx, c)
	})
}

var errNotSecond = fault.New(fault.Forbidden, "This needs someone who neither proposed the correction nor answers for the agent's key.")

// Confirm makes a waiting correction, as its second person. The version is that of the receipt on which they previewed it.
func (s *Service) Confirm(ctx context.Context, p access.Principal, name string, version int) error {
	return s.decide(ctx, p, name, func(tx *ledger.Tx, c *proposal) error {
		record, err := tx.Record(ctx, c.row.ActionID)
		if err != nil {
			return err
		}
		if !c.admits(p.Party, &record) {
			return errNotSecond
		}
		if err := (Seen{Version: version}).Check(&record); err != nil {
			return err
		}
		c.Warrant.Reviewer = tx.Author(p)
		_, err = s.enact(ctx, tx, c)
		return err
	})
}

// Decline ends a waiting correction and leaves the receipt as it is. Its proposer may do so too.
func (s *Service) Decline(ctx context.Context, p access.Principal, name, reason string) error {
	return s.decide(ctx, p, name, func(tx *ledger.Tx, c *proposal) error {
		if reason = strings.TrimSpace(reason); reason == "" || len(reason) > receipts.MostText {
			return fault.InvalidField("reason", "Say why it is declined, in at most %d characters.", receipts.MostText)
		}
		c.DeclinedBy, c.Objection = cmp.Or(p.Email, p.Name), tx.Recorder().Scrubber.Text(reason)
		if err := s.save(ctx, tx, c, Declined); err != nil {
			return err
		}
		if err := s.tellProposer(ctx, tx, c, p); err != nil {
			return err
		}
		return s.WhenDeclined(ctx, tx, c.row.ActionID, c.Warrant.Reference)
	})
}
