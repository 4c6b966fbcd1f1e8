package checks

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/store/checksdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/replies"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

func (c *caller) hasher() *receipts.Hasher { return c.service.Ledger.Terms(c.tenant).Hasher }

// formOf includes the address and the credential, since another of either may not find what these did.
func (c *caller) formOf(form string) []byte {
	sum := c.hasher().Sum("form of address", c.Address, c.secrets.Credential, form)
	return sum[:]
}

// noteFound remembers that a form of address has found a record.
func (c *caller) noteFound(ctx context.Context, form string) error {
	if _, isNoted := c.found.LoadOrStore(form, true); isNoted || form == "" {
		return nil
	}
	return db.Doing("note an address that finds records", c.service.DB.InTenant(ctx, c.tenant, func(tx *db.Tx) error {
		return checksdb.New(tx).SaveKnownAddress(ctx, c.formOf(form), tx.Tenant, c.ID.UUID())
	}))
}

// finds reports whether any of some forms of address has ever found a record.
func (c *caller) finds(ctx context.Context, forms ...string) (bool, error) {
	return db.Read(ctx, c.service.DB, c.tenant, func(tx *db.Tx) (bool, error) {
		for _, form := range forms {
			if known, err := checksdb.New(tx).IsKnownAddress(ctx, tx.Tenant, c.ID.UUID(), c.formOf(form)); known || err != nil {
				return known, db.Doing("see whether an address finds records", err)
			}
		}
		return false, nil
	})
}

// laterAt loads the actions after this one that wrote to any of some places, and that the provider did not refuse.
func (c *caller) laterAt(ctx context.Context, q *question, places []string) (later []receipts.Record, _ error) {
	var hashed [][]byte
	for _, place := range places {
		hashed = append(hashed, subjectOf(c.hasher(), c.Name, place))
	}
	var actions []id.Action // Mostly there are none, and the check holds its place in the window meanwhile.
	err := c.service.DB.Glance(ctx, c.tenant, func(tx *db.Tx) (err error) {
		actions, err = checksdb.New(tx).ListLaterChecks(ctx, hashed, tx.Tenant, q.action)
		return err
	})
	if err != nil || len(actions) == 0 {
		return nil, db.Doing("list the later actions on a record", err)
	}
	return db.Read(ctx, c.service.DB, c.tenant, func(tx *db.Tx) ([]receipts.Record, error) {
		ids := make([]uuid.UUID, len(actions))
		for i, action := range actions {
			ids[i] = action.UUID()
		}
		rows, err := tx.ListActionsByID(ctx, ids, tx.Tenant)
		if err != nil {
			return nil, fmt.Errorf("read the later actions on a record: %w", err)
		}
		records, err := ledger.LoadEach(ctx, tx, rows, ledger.WithAppendix)
		for _, record := range records {
			if record.State.Attempts.Reading() != replies.Failed {
				later = append(later, record)
			}
		}
		return later, err
	})
}
