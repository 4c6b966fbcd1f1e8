package db

import (
	"context"
	"sync"

	"github.com/counterfoil-app/counterfoil/db/id"
)

// shares keeps a quarter of the pool from any one tenant. Without it, a tenant whose
// transactions queue for its own lock would hold every connection while they waited.
type shares struct {
	pool    int32
	mu      sync.Mutex
	tenants map[id.Tenant]*share // Only those in use, since a forged key or cookie can name any tenant.
}

type share struct {
	held  chan struct{} // An element for each connection.
	users int           // Those who hold one, or wait.
}

// take waits for the tenant's turn.
func (s *shares) take(ctx context.Context, tenant id.Tenant) (release func(), err error) {
	held := s.count(tenant, +1)
	select {
	case held <- struct{}{}:
		return func() {
			<-held
			s.count(tenant, -1)
		}, nil
	case <-ctx.Done():
		s.count(tenant, -1)
		return nil, ctx.Err()
	}
}

func (s *shares) count(tenant id.Tenant, users int) (held chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	own := s.tenants[tenant]
	if own == nil {
		own = &share{held: make(chan struct{}, s.pool-s.pool/4)}
		s.tenants[tenant] = own
	}
	if own.users += users; own.users == 0 {
		delete(s.tenants, tenant)
	}
	return own.held
}
