// Package commitments lets an agent bind the organisation only through a governed object.
//
// The model is in deal. This package stores its transitions in the log, mirrors
// them on a receipt, asks the gate for authority, and carries messages.
package commitments

import (
	"context"
	"net/http"
	"net/netip"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/outbound"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/keyring"
	"github.com/counterfoil-app/counterfoil/db/queue/outbox"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/gate"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// Config is what the service needs.
type Config struct {
	DB              *db.DB
	Keys            *keyring.Keyring
	Access          *access.Service
	Ledger          *ledger.Ledger
	Outbox          *outbox.Outbox // Nil on a server without mail, where posting does nothing.
	PublicURL       string
	AllowedNetworks []netip.Prefix // The private networks that a tenant's settings may point at.
	// Owe opens a remedy that no person asked for.
	Owe func(context.Context, *ledger.Tx, id.Action, *receipts.Remedy) error
}

// Service holds the use cases.
type Service struct {
	Config
	gate   *gate.Service
	client *http.Client
}

// New makes a Service.
func New(config Config, gate *gate.Service) *Service {
	return &Service{Config: config, gate: gate, client: outbound.NewSender(config.AllowedNetworks...)}
}
