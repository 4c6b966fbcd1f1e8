// Package retention erases on time, and knows what must stop the clock.
//
// Whatever erases decides under the tenant's lock, which holds are placed under too. So a hold that has been placed always wins.
package retention

import (
	"context"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/keyring"
	"github.com/counterfoil-app/counterfoil/receipts/browse"
	"github.com/counterfoil-app/counterfoil/receipts/cases"
	"github.com/counterfoil-app/counterfoil/receipts/people"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// Config is what the service needs.
type Config struct {
	DB       *db.DB
	Keys     *keyring.Keyring
	Access   *access.Service
	Ledger   *ledger.Ledger
	Browse   *browse.Service
	Subjects []Subject
	Erasers  []ledger.Eraser

	DropItems func(ctx context.Context, tx *ledger.Following, numbers []int64) error // From the inbox.
}

// Service holds the use cases.
type Service struct {
	Config
	people *people.Service
	cases  *cases.Service
}

// New makes a Service.
func New(config Config, people *people.Service, cases *cases.Service) *Service {
	return &Service{Config: config, people: people, cases: cases}
}

func requireOverseer(p access.Principal) error {
	if p.Roles.Can(role.ManageSettings) || p.Roles.Can(role.PlaceHolds) {
		return nil
	}
	return fault.New(fault.Forbidden, "Retention is for admins, staff, auditors and security.")
}

// eraseBeside has each feature remove what it keeps beside these receipts.
func (s *Service) eraseBeside(ctx context.Context, tx *ledger.Tx, erasures []ledger.Erasure) error {
	for i := 0; i < len(s.Erasers) && len(erasures) > 0; i++ {
		if err := s.Erasers[i](ctx, tx, erasures); err != nil {
			return err
		}
	}
	return nil
}
