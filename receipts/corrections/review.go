package corrections

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/store/correctionsdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/input"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

var errNoSuchCorrection = fault.New(fault.NotFound, "There is no such correction.")

// lookUp finds a correction by its reference as people type it.
func lookUp(ctx context.Context, tx *db.Tx, name string) (*proposal, error) {
	row, err := correctionsdb.New(tx).GetCorrection(ctx, tx.Tenant, id.Spelling(receipts.CorrectionPrefix, name))
	if db.IsMissing(err) {
		return nil, errNoSuchCorrection
	}
	if err != nil {
		return nil, err
	}
	return withWords(ctx, tx, row)
}

// withWords reads what was proposed. That is empty once it is made or erased, and erasing it declines it.
func withWords(ctx context.Context, tx *db.Tx, row correctionsdb.Correction) (*proposal, error) {
	latest, err := ledger.LatestWords[words](ctx, tx, row.ID)
	if err != nil {
		return nil, fmt.Errorf("read a proposed correction: %w", err)
	}
	c := &proposal{row, view.ForWork(latest[0])}
	if State(row.State) == Waiting && c.Warrant.Reference == "" {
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
		c, err := lookUp(ctx, tx.Tx, name)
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
		if _, err := s.enact(ctx, tx, c); err != nil {
			return err
		}
		return tx.EraseWords(ctx, c.row.ID) // They are on the receipt now, where people are concealed and redaction reaches.
	})
}

// CorrectionObjection is why a correction is declined.
type CorrectionObjection struct {
	Reason string `json:"reason" required:"true" longest:"20000" missing:"Say why it is declined, in at most 20000 characters."`
}

// Decline ends a waiting correction and leaves the receipt as it is. Its proposer may do so too.
func (s *Service) Decline(ctx context.Context, p access.Principal, name string, objection CorrectionObjection) error {
	return s.decide(ctx, p, name, func(tx *ledger.Tx, c *proposal) error {
		if err := input.Form(&objection).Err(); err != nil {
			return err
		}
		c.DeclinedBy, c.Objection = cmp.Or(p.Email, p.Name), objection.Reason
		if err := c.keep(ctx, tx, Declined, p.Party); err != nil {
			return err
		}
		if err := s.tellProposer(ctx, tx, c, p); err != nil {
			return err
		}
		return s.WhenDeclined(ctx, tx, c.row.ActionID, c.Warrant.Reference)
	})
}
