package statements

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/store/statementsdb"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// Subject lets the words of a statement expire once it has been withdrawn.
var Subject = ledger.Subject{
	Topics: []journal.Topic{topic},
	Expire: func(ctx context.Context, tx *db.Tx, endedBy time.Time, most int32) ([]uuid.UUID, error) {
		return statementsdb.New(tx).ExpireStatements(ctx, tx.Tenant, endedBy, most)
	},
}
