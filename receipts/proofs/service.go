// Package proofs lets someone who does not trust us check the record.
package proofs

import (
	"context"
	"log/slog"
	"net/http"
	"net/netip"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/outbound"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/keyring"
	"github.com/counterfoil-app/counterfoil/db/queue/outbox"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// Config is what the service needs.
type Config struct {
	DB              *db.DB
	Keys            *keyring.Keyring
	Access          *access.Service
	Ledger          *ledger.Ledger
	Outbox          *outbox.Outbox // Nil on a server without mail, where posting does nothing.
	AllowedNetworks []netip.Prefix // The private networks that a tenant's settings may point at.
	Logger          *slog.Logger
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

// requireOverseer admits those who audit the log and those who run it.
func requireOverseer(p access.Principal) error {
	if p.Roles.Can(role.Audit) || p.Roles.Can(role.ManageSettings) {
		return nil
	}
	return fault.New(fault.Forbidden, "This needs one of these roles: admin, auditor, security.")
}

// The topics of this package's events.
const (
	topicExports journal.Topic = "log_export" // Each export is a subject, whose second event ends it.
	topicSigning journal.Topic = "signing"    // It has one subject in a tenant.
)

func subjectOf(tenant id.Tenant, topic journal.Topic) uuid.UUID {
	return uuid.NewSHA1(tenant.UUID(), []byte("topic\n"+topic))
}

// facts are the ids and codes of one of this package's events.
type facts struct {
	By          id.Member `json:"by,omitzero"`
	Key         id.Key    `json:"key,omitzero"`
	VerifierKey string    `json:"verifier_key,omitzero"`
	Events      int64     `json:"events,omitzero"` // How many an export gave.
}

func enter(ctx context.Context, log *journal.Log, topic journal.Topic, kind string, of facts) error {
	return journal.AppendFacts(ctx, log, topic, subjectOf(log.Tenant, topic), kind, of)
}
