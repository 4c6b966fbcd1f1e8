// Package imports turns other systems' records into receipts.
package imports

import (
	"sync"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// Config is what the service needs.
type Config struct {
	DB     *db.DB
	Access *access.Service
	Ledger *ledger.Ledger
}

// Service holds the use cases.
type Service struct {
	Config
	turns   turns
	callers sync.Map // The ids of the keys that are known to have sent a tool call.
}

// New makes a Service.
func New(config Config) *Service {
	return &Service{Config: config, turns: turns{taken: map[keyName]*turn{}}}
}
