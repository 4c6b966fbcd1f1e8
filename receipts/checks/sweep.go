package checks

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/riverqueue/river"
	"github.com/tidwall/gjson"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/queue"
	"github.com/counterfoil-app/counterfoil/db/store/checksdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/search"
)

// SweepJob checks the other way: from the provider's effects to the receipts, and from keys to their silence.
type SweepJob struct{}

// Kind names the job.
func (SweepJob) Kind() string { return "checks_sweep" }

// RefundsJob compares one connector's refunds with the receipts.
type RefundsJob struct {
	Tenant    id.Tenant              `json:"tenant"`
	Connector receipts.ConnectorName `json:"connector"`
}

// Kind names the job.
func (RefundsJob) Kind() string { return "checks_refunds" }

// InsertOpts leaves a failure to the next sweep.
func (RefundsJob) InsertOpts() river.InsertOpts { return river.InsertOpts{MaxAttempts: 1} }

// Lane is the connector's.
func (j RefundsJob) Lane() queue.Lane { return queue.Lane{Tenant: j.Tenant, To: string(j.Connector)} }

// Sweep raises and closes the alerts of every tenant, and queues a RefundsJob for each connector that lists refunds.
func (s *Service) Sweep(ctx context.Context) error {
	return s.Access.EachTenant(ctx, func(ctx context.Context, tenant access.Tenant) error {
		return errors.Join(
			s.DB.InTenant(ctx, tenant.ID, func(tx *db.Tx) error { return s.queueRefunds(ctx, tx) }),
			s.Ledger.InTenant(ctx, tenant.ID, func(tx *db.Tx) error { return s.reviewAlerts(ctx, tx) }),
		)
	})
}

func (c *Connector) listsRefunds() bool { return c != nil && c.Kind == Stripe && c.Asks() }

func (s *Service) queueRefunds(ctx context.Context, tx *db.Tx) error {
	all, err := s.loadConnectors(ctx, tx)
	if err != nil {
		return err
	}
	for _, c := range all {
		if !c.listsRefunds() {
			continue
		}
		if err := queue.Add(ctx, tx, RefundsJob{tx.Tenant, c.Name}); err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) reviewAlerts(ctx context.Context, tx *db.Tx) error {
	if err := s.closeAccountedFor(ctx, tx); err != nil {
		return err
	}
	if err := s.reviewKeys(ctx, tx); err != nil {
		return err
	}
	return checksdb.New(tx).DeleteOldAnnouncements(ctx, tx.Tenant, tx.Now.Add(-s.DB.ClockDoubt().Ahead).Add(-announcementsKept))
}

// SweepRefunds works a RefundsJob.
func (s *Service) SweepRefunds(ctx context.Context, job RefundsJob) error {
	all, err := s.readConnectors(ctx, job.Tenant)
	if err != nil {
		return err
	}
	if c := all.named(job.Connector); c.listsRefunds() {
		return s.sweepRefunds(ctx, job.Tenant, s.caller(job.Tenant, c))
	}
	return nil
}

// sweepPlace is how far a connector's effects have been compared with the receipts: all before from,
// and if there is a cursor, those between from and until that are listed ahead of it.
type sweepPlace struct {
	from, until time.Time
	cursor      string
}

// sweepRefunds reads the refunds made since the last sweep, but for the newest, whose receipts may be on their way.
// It saves its place after each page, so that a sweep which is cut short is taken up there, however many pages are left.
func (s *Service) sweepRefunds(ctx context.Context, tenant id.Tenant, c *caller) error {
	asking, stop := context.WithTimeout(ctx, patience)
	defer stop()
	for place, latest := c.sweep, c.now.Add(-leeway); place.from.Before(latest); {
		if place.cursor == "" {
			place.until = latest
		}
		refunds, next, troubled := stripePage(asking, c, stripeRefund.path, during(place.from, place.until), place.cursor)
		if troubled != nil {
			return s.DB.InTenant(ctx, tenant, func(tx *db.Tx) error { return s.sweepFailed(ctx, tx, c, explain(troubled), latest.Sub(place.from)) })
		}
		if place.cursor = next; next == "" {
			place.from = place.until
		}
		err := s.Ledger.InTenant(ctx, tenant, func(tx *db.Tx) error {
			for _, refund := range refunds {
				if err := s.raiseUnlessAccountedFor(ctx, tx, c.Name, refund); err != nil {
					return err
				}
			}
			if err := s.closeBroken(ctx, tx, c.Connector, sweeping); err != nil {
				return err
			}
			return checksdb.New(tx).MarkConnectorSwept(ctx, checksdb.MarkConnectorSweptParams{
				TenantID: tx.Tenant, ID: c.ID.UUID(), SweptUntil: place.from, SweepEnd: place.until, SweepCursor: place.cursor,
			})
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// sweepFailed tells of a search that has stopped, at once if only a person can mend it, and otherwise when it is an hour behind.
func (s *Service) sweepFailed(ctx context.Context, tx *db.Tx, c *caller, why trouble, behind time.Duration) error {
	if err := checksdb.New(tx).PauseConnector(ctx, c.pausedUntil(), tx.Tenant, c.ID.UUID()); err != nil {
		return fmt.Errorf("pause a connector: %w", err)
	}
	if !why.needsAdmin() && why != errForbidden && behind < time.Hour {
		return nil
	}
	return s.raiseBroken(ctx, tx, c.Connector, sweeping, "It cannot look for refunds with no receipt. "+why)
}

func (s *Service) raiseUnlessAccountedFor(ctx context.Context, tx *db.Tx, connector receipts.ConnectorName, refund gjson.Result) error {
	alert := Alert{
		Kind: NoReceipt, Source: string(connector), ExternalID: refund.Get("id").Str, HappenedAt: time.Unix(refund.Get("created").Int(), 0),
		Amount: stripeMoney(refund),
	}
	accounted, err := s.isAccountedFor(ctx, tx, &alert)
	if err != nil || accounted || stripeSeen(refund) == receipts.SeenFailed {
		return err
	}
	return raise(ctx, tx, s.Ledger.Terms(tx.Tenant).Hasher.Sum("effect with no receipt", alert.ExternalID), alert)
}

// isAccountedFor also goes by the search index, which knows the ids of receipts that have no connector.
func (s *Service) isAccountedFor(ctx context.Context, tx *db.Tx, alert *Alert) (bool, error) {
	terms := s.Ledger.Terms(tx.Tenant)
	checked, err := checksdb.New(tx).ListChecksBySubject(ctx, tx.Tenant, subjectOf(terms.Hasher, receipts.ConnectorName(alert.Source), alert.ExternalID))
	if err != nil || len(checked) > 0 {
		return true, err
	}
	found, err := search.Has(terms.Of(search.Identifier, alert.ExternalID)).Newest(ctx, tx, 1)
	return len(found) > 0, err
}

func (s *Service) closeAccountedFor(ctx context.Context, tx *db.Tx) error {
	return closeAlerts(ctx, tx, NoReceipt, func(alert *Alert) (bool, error) { return s.isAccountedFor(ctx, tx, alert) })
}

// closeAlerts removes each open alert of a kind whose cause has gone.
func closeAlerts(ctx context.Context, tx *db.Tx, kind AlertKind, hasGone func(*Alert) (bool, error)) error {
	for after := (AlertID{}); ; {
		page, err := OpenAlerts(ctx, tx, kind, after)
		if err != nil {
			return err
		}
		for i := range page.Items {
			gone, err := hasGone(&page.Items[i])
			if err == nil && gone {
				err = checksdb.New(tx).DeleteAlert(ctx, tx.Tenant, page.Items[i].ID.UUID())
			}
			if err != nil {
				return err
			}
		}
		if page.NextCursor == "" {
			return nil
		}
		after = page.Items[len(page.Items)-1].ID
	}
}
