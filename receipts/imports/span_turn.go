package imports

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db/id"
)

// turnPatience is how long a request waits for another instrumentation's, before it goes ahead beside it.
const turnPatience = 2 * time.Second

// turns keep apart the requests that could hold twins. Two exporters of one program flush at the same moment, and neither
// request would find the other's receipts. Requests of the same instrumentations run together.
type turns struct {
	mu    sync.Mutex
	taken map[keyName]*turn
}

type keyName struct {
	tenant id.Tenant
	name   string
}

type turn struct {
	scopes   []string
	requests int
	over     chan struct{}
}

func (t *turns) take(ctx context.Context, p access.Principal, spans []*span) (end func()) {
	scopes := scopesOf(spans, func(one *span) bool { return one.isCall })
	if scopes == nil {
		return func() {}
	}
	patience, cancel := context.WithTimeout(ctx, turnPatience)
	defer cancel()
	for key := (keyName{p.Tenant.ID, p.Name}); ; {
		current, joined := t.join(key, scopes)
		if joined {
			return func() { t.leave(key, current) }
		}
		select {
		case <-current.over:
		case <-patience.Done():
			return func() {}
		}
	}
}

func (t *turns) join(key keyName, scopes []string) (current *turn, joined bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.taken[key] == nil {
		t.taken[key] = &turn{scopes: scopes, over: make(chan struct{})}
	}
	current = t.taken[key]
	if joined = slices.Equal(current.scopes, scopes); joined {
		current.requests++
	}
	return current, joined
}

func (t *turns) leave(key keyName, current *turn) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if current.requests--; current.requests == 0 {
		delete(t.taken, key)
		close(current.over)
	}
}

// scopesOf lists the instrumentations of some spans, in order and each once.
func scopesOf(spans []*span, counts func(*span) bool) (scopes []string) {
	for _, one := range spans {
		if counts(one) {
			scopes = append(scopes, one.origin.scope)
		}
	}
	slices.Sort(scopes)
	return slices.Compact(scopes)
}
