// Package checks finds out what happened without asking the agent.
//
// A connector reaches one provider. Each action that has one gets a row in
// checks (schedule.go). When that row comes due, the provider is asked, its
// webhooks are read, and whatever is news becomes evidence (check.go).
//
// Some kinds of connector know one provider. The kinds http, mcp and sql read any write back (read_back.go).
package checks

import (
	"net/http"
	"net/netip"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/outbound"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/keyring"
	"github.com/counterfoil-app/counterfoil/receipts/browse"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// Config is what the service needs.
type Config struct {
	DB              *db.DB
	Keys            *keyring.Keyring
	Access          *access.Service
	Ledger          *ledger.Ledger
	Browse          *browse.Service
	PublicURL       string
	AllowedNetworks []netip.Prefix // The private networks that a tenant's settings may point at.
}

// Service holds the use cases.
type Service struct {
	Config
	client    *http.Client
	documents *lru.Cache[string, keptDocument] // By connector and address.
}

// New makes a Service.
func New(config Config) *Service {
	documents, _ := lru.New[string, keptDocument](mostDocuments) // Only a size below 1 is refused.
	return &Service{Config: config, client: outbound.NewReader(config.AllowedNetworks...), documents: documents}
}
