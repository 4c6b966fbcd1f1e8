package checks

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/store/checksdb"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// Alerts lose their words some time after they are dismissed.
var Alerts = ledger.Subject{
	Topics: []journal.Topic{topicAlert},
	Expire: func(ctx context.Context, tx *db.Tx, endedBy time.Time, most int32) ([]uuid.UUID, error) {
		return checksdb.New(tx).ExpireAlerts(ctx, tx.Tenant, endedBy, most)
	},
}
