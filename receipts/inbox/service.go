// Package inbox is the owner's inbox: what is still uncertain, grouped by cause.
//
// An item is what is open on one receipt for one owner. Items that can be decided
// together form a group. Decisions are events on the receipts, so an item follows
// from its record, the catalogue and the time: concerns.go holds that rule.
package inbox

import (
	"context"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/queue/outbox"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/browse"
	"github.com/counterfoil-app/counterfoil/receipts/checks"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// Config is what the service needs.
type Config struct {
	DB     *db.DB
	Access *access.Service
	Ledger *ledger.Ledger
	Browse *browse.Service
	Outbox *outbox.Outbox // Nil on a server without mail, where posting does nothing.
	// RemedyIn opens a remedy or moves it on, and checks the permission.
	RemedyIn func(context.Context, *ledger.Tx, access.Principal, id.Action, *receipts.Remedy) (receipts.Record, error)
}

// Service holds the use cases.
type Service struct {
	Config
	checks *checks.Service
}

// New makes a Service.
func New(config Config, checks *checks.Service) *Service {
	return &Service{Config: config, checks: checks}
}
