package cases

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/mailbox"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/store/casesdb"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// Search finds cases, open or ended, by their own reference, their receipt's, or their person's address or ref. What was said in them is not searched.
func (s *Service) Search(ctx context.Context, p access.Principal, text string) ([]Line, error) {
	if err := p.Require(role.HandleCases); err != nil {
		return nil, err
	}
	return ledger.Read(ctx, s.Ledger, p.Tenant.ID, func(tx *db.Tx) ([]Line, error) {
		rows, err := s.matching(ctx, tx, p.Tenant, strings.TrimSpace(text))
		if err != nil {
			return nil, fmt.Errorf("search the cases: %w", err)
		}
		return lines(ctx, tx, p, rows)
	})
}

func (s *Service) matching(ctx context.Context, tx *db.Tx, tenant access.Tenant, text string) ([]casesdb.Case, error) {
	if row, err := casesdb.New(tx).GetCase(ctx, tx.Tenant, id.Spelling(referencePrefix, text)); !db.IsMissing(err) {
		return []casesdb.Case{row}, err
	}
	switch action, err := s.Ledger.Find(ctx, tx, text); {
	case err == nil:
		return casesdb.New(tx).ListCasesOnAction(ctx, tx.Tenant, action.ID, mostAtOnce)
	case !errors.Is(err, ledger.ErrNoSuchReceipt):
		return nil, err
	}
	var identities []uuid.UUID
	for _, person := range []listed.Person{{Ref: text}, {Email: mailbox.OrText(text)}} {
		v, err := s.people.VisitorOf(ctx, tx, tenant, s.people.IdentityOf(tx.Tenant, person))
		if err != nil {
			return nil, err
		}
		identities = append(identities, v.UUIDs()...)
	}
	slices.SortFunc(identities, func(a, b uuid.UUID) int { return bytes.Compare(a[:], b[:]) })
	return casesdb.New(tx).ListCasesOfPeople(ctx, casesdb.ListCasesOfPeopleParams{
		TenantID: tx.Tenant, People: slices.Compact(identities), Before: uuid.Max, Most: mostAtOnce,
	})
}
