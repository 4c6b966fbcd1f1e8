// Package audit is the audit workspace: reconstruction, findings, incidents and exports.
package audit

import (
	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/receipts/browse"
	"github.com/counterfoil-app/counterfoil/receipts/proofs"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// Config is what the service needs.
type Config struct {
	DB     *db.DB
	Access *access.Service
	Ledger *ledger.Ledger
	Browse *browse.Service
	Proofs *proofs.Service
}

// Service holds the use cases.
type Service struct {
	Config
}

// New makes a Service.
func New(config Config) *Service {
	return &Service{Config: config}
}
