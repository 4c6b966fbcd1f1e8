package proofs

import (
	"cmp"
	"context"
	"net/url"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/store/proofsdb"
)

const exportsListed = 5

// Health is what is known of a tenant's log.
type Health struct {
	Events  int64
	Check   CheckHealth
	Keeper  *KeeperHealth // Nil if checkpoints are sent nowhere.
	Keys    []VerifierKey
	Exports []Exported // The latest few.
}

// CheckHealth is how far the scheduled check has got. A time is nil until the thing has happened.
type CheckHealth struct {
	Checked   int64
	CheckedAt time.Time
	Pass      *int64 // Where the pass over the whole log stands, while there is one.
	PassEnded *time.Time
	Alarm     string
	AlarmAt   *time.Time
}

// KeeperHealth is where checkpoints go, and how the last sending went.
type KeeperHealth struct {
	Address  string // Only its host, unless the reader is an admin: a URL can hold a token.
	SentSize int64
	SentAt   *time.Time
	Failure  string
}

// Exported is one export of the whole log.
type Exported struct {
	By   string
	Time time.Time
}

// Health is for admins, auditors and security.
func (s *Service) Health(ctx context.Context, p access.Principal) (health Health, err error) {
	if err := requireOverseer(p); err != nil {
		return health, err
	}
	if health.Keys, err = s.VerifierKeys(ctx, p.Tenant.ID); err != nil {
		return health, err
	}
	err = s.DB.Snapshot(ctx, p.Tenant.ID, func(tx *db.Tx) error {
		head, err := journal.Head(ctx, tx)
		if err != nil {
			return err
		}
		check, err := proofsdb.New(tx).GetLogCheck(ctx, tx.Tenant)
		if err != nil && !db.IsMissing(err) {
			return err
		}
		health.Events = head.N
		health.Check = CheckHealth{check.Checked, check.CheckedAt, check.Pass, check.PassEnded, check.Alarm, check.AlarmAt}
		if health.Keeper, err = s.keeperHealth(ctx, tx, p); err != nil {
			return err
		}
		health.Exports, err = latestExports(ctx, tx)
		return err
	})
	return health, err
}

func (s *Service) keeperHealth(ctx context.Context, tx *db.Tx, p access.Principal) (*KeeperHealth, error) {
	to, err := s.loadKeeper(ctx, tx)
	if to == nil {
		return nil, err
	}
	standing := &KeeperHealth{to.to, to.SentSize, to.SentAt, to.Failure}
	if parsed, err := url.Parse(to.to); err == nil && isURL(to.to) && !p.Roles.Can(role.ManageSettings) {
		standing.Address = parsed.Host
	}
	return standing, nil
}

func latestExports(ctx context.Context, tx *db.Tx) (exports []Exported, err error) {
	envelopes, err := tx.ListLogExports(ctx, tx.Tenant, exportsListed)
	if len(envelopes) == 0 {
		return nil, err
	}
	var parties []id.Party
	for _, text := range envelopes {
		var envelope journal.Envelope
		var by facts
		// A damaged one is the check's to report, and must not hide the page that shows the alarm.
		if json.Unmarshal(text, &envelope) == nil && json.Unmarshal(envelope.Facts, &by) == nil {
			exports, parties = append(exports, Exported{Time: envelope.Time}), append(parties, cmp.Or(id.Party(by.Key), id.Party(by.By)))
		}
	}
	names, err := access.NamesOf(ctx, tx, parties)
	for i, party := range parties {
		exports[i].By = names[party]
	}
	return exports, err
}
