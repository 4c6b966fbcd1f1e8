package cases

import (
	"context"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/people"
)

// Stake is who brought a case, and how they are on its receipt.
type Stake struct {
	ID       uuid.UUID // The case's id in a receipt's disputes.
	Person   people.Identity
	Involved []receipts.Involvement // Whether the action affected them, or they instructed or approved it.
}

// OpenOn lists the open cases about an action, for another use case inside its own transaction. It checks no permission.
func OpenOn(ctx context.Context, tx *db.Tx, action id.Action) ([]Stake, error) {
	rows, err := tx.ListOpenCasesOnAction(ctx, tx.Tenant, action)
	found := make([]Stake, len(rows))
	for i, row := range rows {
		found[i] = Stake{ID: row.ID, Person: people.Identity(row.Person), Involved: involvements(row.Involved)}
	}
	return found, err
}
