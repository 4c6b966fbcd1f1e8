// Package webhooks tells other systems what has changed.
//
// The tenant's log is the outbox: whatever is committed there will be announced, and
// nothing else is. Each endpoint follows it with a cursor, so a write does no work for one.
package webhooks

import (
	"context"
	"net/http"
	"net/netip"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/outbound"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/keyring"
	"github.com/counterfoil-app/counterfoil/db/store/inboxdb"
	"github.com/counterfoil-app/counterfoil/receipts/gate"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// Config is what the service needs.
type Config struct {
	DB              *db.DB
	Keys            *keyring.Keyring
	Access          *access.Service
	Ledger          *ledger.Ledger
	Gate            *gate.Service
	UrgentItems     func(ctx context.Context, tx *db.Tx, actions []uuid.UUID) ([]inboxdb.Item, error)
	PublicURL       string
	AllowedNetworks []netip.Prefix // The private networks that a tenant's settings may point at.
}

// Service holds the use cases.
type Service struct {
	Config
	client *http.Client
}

// New makes a Service.
func New(config Config) *Service {
	return &Service{Config: config, client: outbound.NewSender(config.AllowedNetworks...)}
}
