package gate

import (
	"cmp"
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/browse"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// Ending says who revoked an authority or lifted a stop, and why.
type Ending struct {
	By     string `json:"by"`
	Reason string `json:"reason,omitzero"`
}

// endingOf reads the event that ended a subject, which follows the one that began it. An agent is told neither who nor why.
func (s *Service) endingOf(ctx context.Context, tx *db.Tx, p access.Principal, subject uuid.UUID) (ending Ending, _ error) {
	events, err := ledger.History[eventFacts, remark](ctx, tx, subject)
	if err != nil || len(events) < 2 || p.Roles.Has(role.Agent) {
		return ending, err
	}
	said, err := browse.Words(ctx, s.Ledger, tx, p, events[1].Words)
	if err != nil {
		return ending, err
	}
	ending.Reason = said.Text
	ending.By, err = nameOf(ctx, tx, events[1].Facts.By)
	return ending, err
}

// nameOf is signature for somebody who acted earlier.
func nameOf(ctx context.Context, tx *db.Tx, by receipts.Reporter) (string, error) {
	members, err := access.Team(ctx, tx)
	if err != nil {
		return "", err
	}
	if at := slices.IndexFunc(members, func(m access.Member) bool { return m.ID.UUID() == by.ID }); at >= 0 {
		return cmp.Or(members[at].Email, members[at].Label()), nil
	}
	keys, err := tx.ListKeys(ctx, tx.Tenant)
	for _, key := range keys {
		if key.ID.UUID() == by.ID {
			return "the key " + key.Name, err
		}
	}
	return "Counterfoil", err
}
