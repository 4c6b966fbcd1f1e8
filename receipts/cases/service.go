// Package cases takes requests and contests from affected people, and tracks each to a reasoned answer.
package cases

import (
	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/keyring"
	"github.com/counterfoil-app/counterfoil/db/queue/outbox"
	"github.com/counterfoil-app/counterfoil/receipts/corrections"
	"github.com/counterfoil-app/counterfoil/receipts/people"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// Config is what the service needs.
type Config struct {
	DB     *db.DB
	Keys   *keyring.Keyring
	Access *access.Service
	Ledger *ledger.Ledger
	Outbox *outbox.Outbox // Nil on a server without mail, where posting does nothing.
}

// Service holds the use cases.
type Service struct {
	Config
	people      *people.Service
	corrections *corrections.Service
}

// New makes a Service.
func New(config Config, people *people.Service, corrections *corrections.Service) *Service {
	return &Service{Config: config, people: people, corrections: corrections}
}
