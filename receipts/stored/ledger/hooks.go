package ledger

import (
	"cmp"
	"context"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/receipts"
)

// Hooks are all that the ledger calls in the features above it.
type Hooks struct {
	Sees        func(access.Principal, *receipts.Record) bool // Whether a receipt exists for a reader.
	HidesPeople func(access.Principal) bool                   // Whether a reader's views are worth a call to Recognise.
	Recognise   func(context.Context, *db.Tx, ...receipts.Recognisable) error
	InForce     func(context.Context, *db.Tx) (InForce, error)
	Screen      Screener
	Watchers    []Watcher
	Projections []Projection
}

// Connect gives the ledger its hooks, which are made of services that need the ledger. Call it once, before any other method.
func (l *Ledger) Connect(hooks Hooks) { l.hooks = hooks }

// Screener adds to an entry's facts what only the state under the lock can tell, just before the entry
// is appended to the record. It cannot refuse one, and must replace what the facts point to, never change it.
// It runs for every event, so it should ask the database nothing about an ordinary receipt.
type Screener func(ctx context.Context, tx *Tx, record *receipts.Record, entry *receipts.Entry) error

// Watcher acts on a change to a receipt in the transaction that makes it, and may append further events.
type Watcher struct {
	// Concerns picks the changes to act on, without a query. While it picks none, a group needs no extra round trip.
	Concerns func(*Tx, *Change) bool
	Act      func(context.Context, *Tx, []Change) error
}

// Projection is tables that follow from receipts, such as the inbox. The follower shows it each change once, in
// order and in bulk, usually after the change has been committed. It appends nothing, and never takes the log's lock.
type Projection struct {
	Name   string // By which a migration can ask for a backfill.
	Follow func(context.Context, *Following, []Change) error
}

// Change is what one transaction, or several in a row, appended to an action.
type Change struct {
	Record  receipts.Record
	before  *receipts.Record
	Number  int64
	Since   int // The version that it had before. It is 0 for a new action.
	Verdict receipts.Verdict

	// onlyErases is set if content went and the status stayed. Only the search index is
	// shown that: a feature would take it for news, and ask somebody to look at the receipt again.
	onlyErases bool
}

// Before is the record as it was at Since. For a new action it is empty.
func (c *Change) Before() *receipts.Record { return cmp.Or(c.before, &noRecord) }

var noRecord receipts.Record

// Added is the new versions.
func (c *Change) Added() []receipts.Version { return c.Record.Versions[c.Since:] }
