// Package ledger is the one way in which receipts are written.
//
// A write does its slow work first: scrubbing, reading and hashing. It then
// queues for its tenant's lock, under which it folds and appends. Whatever has
// queued meanwhile is committed together (group.go). What follows from receipts,
// such as the search index, is kept afterwards and in bulk (follow.go).
package ledger

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/keyring"
	"github.com/counterfoil-app/counterfoil/db/store"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/catalogue"
	"github.com/counterfoil-app/counterfoil/receipts/replies"
	"github.com/counterfoil-app/counterfoil/receipts/scrub"
	"github.com/counterfoil-app/counterfoil/receipts/stored/recording"
	"github.com/counterfoil-app/counterfoil/receipts/stored/search"
)

// ErrNoSuchReceipt is the answer for a receipt that is missing, and for one that is hidden.
var ErrNoSuchReceipt = fault.New(fault.NotFound, "There is no such receipt.")

// errStale means that a write was prepared with settings that have since changed.
var errStale = errors.New("the tenant's settings changed")

// Ledger writes for all tenants.
type Ledger struct {
	db      *db.DB
	keys    *keyring.Keyring
	long    *longRecords
	mu      sync.Mutex
	tenants map[id.Tenant]*writer
	hooks   Hooks
}

// New makes a ledger.
func New(database *db.DB, keys *keyring.Keyring) *Ledger {
	return &Ledger{db: database, keys: keys, long: newLongRecords(), tenants: map[id.Tenant]*writer{}}
}

// writer is what this server keeps for one tenant. None of it is state: the queue holds
// only callers who are waiting, and the rest is checked against the database before it is used.
type writer struct {
	*Ledger
	tenant   id.Tenant
	terms    search.Terms
	scrubber *scrub.Scrubber
	settings atomic.Pointer[settings]
	queue    queue
	serials  serialRun

	unfollowed unfollowed
	following  chan struct{} // It holds an element while this server is catching the follower up.
}

func (l *Ledger) writer(tenant id.Tenant) *writer {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.tenants[tenant] == nil {
		l.tenants[tenant] = &writer{
			Ledger: l, tenant: tenant, following: make(chan struct{}, 1), scrubber: scrub.New(l.keys.Derive(tenant, "secret markers")),
			terms: search.Terms{Hasher: new(receipts.Hasher(l.keys.Derive(tenant, "fingerprints")))},
		}
	}
	return l.tenants[tenant]
}

// Terms makes a tenant's search terms, and holds the secret behind its references.
func (l *Ledger) Terms(tenant id.Tenant) search.Terms { return l.writer(tenant).terms }

// settings are a tenant's catalogue, keys, members and stops at one version.
type settings struct {
	version  int64
	recorder recording.Recorder
	keys     map[id.Key]bool // Whether each still works.
	members  []store.ListMemberPresenceRow
	inForce  InForce
}

// settingsFor returns the remembered settings, unless they are stale or predate the caller's key.
func (w *writer) settingsFor(ctx context.Context, p access.Principal, stale *settings) (*settings, error) {
	current := w.settings.Load()
	if current == nil || current == stale || current.version < p.SettingsVersion {
		var err error
		if current, err = db.Read(ctx, w.db, w.tenant, func(tx *db.Tx) (*settings, error) { return w.loadSettings(ctx, tx) }); err != nil {
			return nil, err
		}
		w.settings.Store(current)
	}
	if !p.Key.IsZero() && !current.keys[p.Key] {
		return nil, fault.New(fault.Unauthenticated, "This API key is unknown, revoked or expired.")
	}
	return current, nil
}

func (w *writer) loadSettings(ctx context.Context, tx *db.Tx) (*settings, error) {
	head, err := tx.GetLog(ctx, w.tenant)
	if err != nil {
		return nil, err
	}
	s := &settings{version: head.SettingsVersion, keys: map[id.Key]bool{}}
	keys, err := tx.ListKeys(ctx, w.tenant)
	if err != nil {
		return nil, err
	}
	for _, key := range keys {
		s.keys[key.ID] = key.RevokedAt == nil
	}
	if s.members, err = tx.ListMemberPresence(ctx, w.tenant); err != nil {
		return nil, err
	}
	if s.inForce, err = w.hooks.InForce(ctx, tx); err != nil {
		return nil, err
	}
	s.recorder = recording.Recorder{Scrubber: w.scrubber, Hasher: w.terms.Hasher}
	s.recorder.HasLeft = func(email string) bool {
		return slices.ContainsFunc(s.members, func(m store.ListMemberPresenceRow) bool {
			return !isPresent(m, w.db.Now()) && access.AddressesOf(m.Email, m.EarlierEmails).Has(email)
		})
	}
	if s.recorder.Catalogue, err = catalogue.Load(ctx, tx); err != nil {
		return nil, err
	}
	s.recorder.Rules, err = replies.Compile(s.recorder.Catalogue.Rules)
	return s, err
}

func isPresent(member store.ListMemberPresenceRow, now time.Time) bool {
	return !member.Removed && (member.ExpiresAt == nil || now.Before(*member.ExpiresAt))
}

func (s *settings) author(p access.Principal, now time.Time) receipts.Author {
	by := receipts.Author{Party: p.Party, Email: p.Email, Reporter: receipts.Reporter{Channel: receipts.ByPerson, ID: p.Member.UUID()}}
	by.Addresses, by.Now = p.Addresses(), now
	if !p.Key.IsZero() {
		by.ID, by.Key = p.Key.UUID(), receipts.KeyName(receipts.Lower(p.Name))
	}
	switch {
	case p.Roles.Has(role.Agent):
		by.Channel, by.Email = receipts.ByAgent, ""
		return by
	case p.Roles.Has(role.Verifier):
		by.Channel, by.Email = receipts.ByVerifier, ""
	}
	by.Alone = !slices.ContainsFunc(s.members, func(m store.ListMemberPresenceRow) bool {
		return id.Party(m.ID) != p.Party && isPresent(m, now)
	})
	return by
}
