// Package statements publishes claims that verified receipts stand behind.
package statements

import "github.com/counterfoil-app/counterfoil/receipts/stored/ledger"

// Config is what the service needs.
type Config struct {
	Ledger *ledger.Ledger
}

// Service holds the use cases.
type Service struct {
	Config
}

// New makes a Service.
func New(config Config) *Service {
	return &Service{Config: config}
}
