package audit

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/store/auditdb"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// Incidents keep their words until they are closed.
var Incidents = ledger.Subject{
	Topics: []journal.Topic{IncidentTopic},
	InUse: func(ctx context.Context, tx *db.Tx, remark ledger.Remark) (bool, error) {
		isClosed, err := auditdb.New(tx).IsIncidentClosed(ctx, tx.Tenant, remark.Subject)
		return !isClosed, err
	},
	Expire: func(ctx context.Context, tx *db.Tx, endedBy time.Time, most int32) ([]uuid.UUID, error) {
		return auditdb.New(tx).ExpireIncidents(ctx, tx.Tenant, endedBy, most)
	},
}
