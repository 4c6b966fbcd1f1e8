package ledger

import (
	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts"
)

// Operation is the fingerprint under which Record files an operation id of this key.
func (l *Ledger) Operation(p access.Principal, operationID string) []byte {
	w := l.writer(p.Tenant.ID)
	sum := w.terms.Hasher.Operation(receipts.KeyName(receipts.Lower(p.Name)), w.scrubber.Text(operationID))
	return sum[:]
}

// IdempotencyKey follows from the operation of an action that this transaction has loaded, and not from its id.
// An operation that is sent again after a restore so gets the key that it had, and the provider does not act twice.
func (tx *Tx) IdempotencyKey(action id.Action) uuid.UUID {
	return uuid.NewSHA1(tx.Tenant.UUID(), tx.byID[action].row.Operation)
}
