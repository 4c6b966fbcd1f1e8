// Package people lets those who are on a receipt sign in, and read what is theirs.
package people

import (
	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/limit"
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/keyring"
	"github.com/counterfoil-app/counterfoil/db/queue/outbox"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// Config is what the service needs.
type Config struct {
	DB        *db.DB
	Keys      *keyring.Keyring
	Access    *access.Service
	Ledger    *ledger.Ledger
	Outbox    *outbox.Outbox // Nil on a server without mail, where posting does nothing.
	PublicURL string
}

// Service holds the use cases.
type Service struct {
	Config
	limits limit.Limiter
	parsed *lru.Cache[string, *say.Phrases] // Tenants' message files, by digest.
}

// New makes a Service.
func New(config Config) *Service {
	parsed, _ := lru.New[string, *say.Phrases](mostParsedFiles) // It fails only for a size below 1.
	return &Service{Config: config, parsed: parsed, limits: limit.Limiter{DB: config.DB, Keys: config.Keys}}
}

// URL is the address of a page in a tenant's portal, such as "/cases".
func (s *Service) URL(tenant access.Tenant, path string) string {
	return s.PublicURL + "/p/" + tenant.Slug + path
}
