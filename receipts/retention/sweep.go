package retention

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/queue"
	"github.com/counterfoil-app/counterfoil/db/store/casesdb"
	"github.com/counterfoil-app/counterfoil/db/store/retentiondb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/cases"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// SweepInterval is how late an erasure can be.
const SweepInterval = time.Hour

const (
	sliceSize     = 50 // Receipts under one taking of the lock.
	slicesPerTurn = 40
)

// RoundJob runs Round.
type RoundJob struct{}

// Kind names the job in the queue.
func (RoundJob) Kind() string { return "retention_round" }

// Round gives each tenant its own job, so that one's backlog holds up no other.
func (s *Service) Round(ctx context.Context) error {
	return s.Access.EachTenant(ctx, func(ctx context.Context, tenant access.Tenant) error {
		return s.queueSweep(ctx, cases.ErasureJob{Tenant: tenant.ID})
	})
}

func (s *Service) queueSweep(ctx context.Context, job cases.ErasureJob) error {
	return s.DB.InTenant(ctx, job.Tenant, func(tx *db.Tx) error { return queue.Add(ctx, tx, job) })
}

// Sweep takes one bounded turn at all that is due in a tenant, and queues the next if there is more.
func (s *Service) Sweep(ctx context.Context, job cases.ErasureJob) error {
	row, err := s.DB.Directory().GetTenant(ctx, job.Tenant)
	if err != nil {
		return err
	}
	tenant := access.Tenant{ID: row.ID, Slug: row.Slug, Name: row.Name}
	// One kind of trouble must not keep the other kinds of data.
	return errors.Join(s.indexMentions(ctx, tenant.ID), s.carryOutRequests(ctx, tenant), s.takeLeftovers(ctx, tenant.ID, sparedCommitments),
		s.takeLeftovers(ctx, tenant.ID, hiddenEvidence), s.sweepTimers(ctx, job))
}

func (s *Service) sweepTimers(ctx context.Context, job cases.ErasureJob) error {
	for range slicesPerTurn {
		var more bool
		err := s.Ledger.Write(ctx, job.Tenant, func(tx *ledger.Tx) (err error) {
			more, err = s.sweepSlice(ctx, tx)
			return err
		})
		if err != nil || !more {
			return err
		}
	}
	return s.queueSweep(ctx, job)
}

// sweep is one slice of receipts whose time may have come.
type sweep struct {
	*erasure
	schedule Schedule
	timed    []int64 // The receipts that need another look,
	looks    []time.Time
	emptied  []int64 // and those with nothing left to decide on.
}

func (s *Service) sweepSlice(ctx context.Context, tx *ledger.Tx) (more bool, err error) {
	if s.DB.ClockDoubt().Ahead > 0 { // What a wrong clock erases cannot be brought back.
		return false, nil
	}
	if err := enactShortening(ctx, tx.Log); err != nil {
		return false, err
	}
	if holds, err := retentiondb.New(tx).ListHoldsOnEverything(ctx, tx.Tenant); err != nil || len(holds) > 0 {
		return false, err
	}
	w := &sweep{erasure: s.begin(tx, Expiry)}
	timed, more, err := w.takeDue(ctx)
	if err != nil {
		return false, err
	}
	for i := range timed {
		if err := w.look(ctx, &timed[i]); err != nil {
			return false, err
		}
	}
	expired, err := casesdb.New(tx).ListExpiredCases(ctx, tx.Tenant, w.endedBy(), sliceSize)
	if err != nil {
		return false, err
	}
	for _, row := range expired {
		if err := w.dropCase(ctx, row); err != nil {
			return false, err
		}
	}
	more = more || len(expired) == sliceSize
	for _, expire := range []func(context.Context) (bool, error){w.expireConsents, w.expireRemarks, w.expireSignIns} {
		left, err := expire(ctx)
		if err != nil {
			return false, err
		}
		more = more || left
	}
	return more, w.commit(ctx)
}

// endedBy is the latest end that is now due, for what has a timer of its own. Each such thing is kept as a high-impact summary is.
func (w *sweep) endedBy() time.Time {
	period := w.schedule.Current.High[receipts.SummaryLayer]
	if next := w.schedule.Next; next != nil && period.IsShorter(next.High[receipts.SummaryLayer]) {
		period = next.High[receipts.SummaryLayer]
	}
	return w.tx.Now.AddDate(0, -period.Months, -period.Days)
}

// takeDue takes the timers that have run out, and then the receipts that are old enough to be met for the first time.
func (w *sweep) takeDue(ctx context.Context) (_ []timedRecord, more bool, err error) {
	tx, swept := w.tx, int64(0)
	if w.schedule, swept, err = loadSchedule(ctx, tx.Tx); err != nil {
		return nil, false, err
	}
	numbers, err := retentiondb.New(tx).TakeDueTimers(ctx, tx.Tenant, tx.Now, sliceSize)
	if err != nil {
		return nil, false, err
	}
	unmet, err := tx.ListActionsFromNumber(ctx, tx.Tenant, swept, int32(sliceSize-len(numbers)))
	if err != nil {
		return nil, false, err
	}
	for _, row := range unmet {
		recorded, err := journal.Corrected(ctx, tx.Tx, row.RecordedAt)
		if err != nil {
			return nil, false, err
		}
		if w.schedule.Current.soonest(recorded).After(tx.Now) {
			break
		}
		numbers, swept = append(numbers, row.Number), row.Number+1
	}
	if more = len(numbers) == sliceSize; len(numbers) == 0 {
		return nil, false, nil
	}
	if err := tx.SaveRetentionCursor(ctx, tx.Tenant, swept); err != nil {
		return nil, false, err
	}
	slices.Sort(numbers)
	rows, err := tx.ListActionsByNumber(ctx, slices.Compact(numbers), tx.Tenant)
	if err != nil {
		return nil, false, err
	}
	timed, err := lockAllTimed(ctx, tx, rows...)
	return timed, more, err
}

// look erases what is due from one receipt, and sets its timer for the rest.
func (w *sweep) look(ctx context.Context, c *timedRecord) error {
	var due []receipts.Layer
	var later []time.Time
	for _, layer := range receipts.AllLayers {
		switch goes := w.schedule.due(c, layer); {
		case !c.holds(layer):
		case goes.After(w.tx.Now):
			later = append(later, goes)
		default:
			due = append(due, layer)
		}
	}
	if due != nil && c.stops != nil {
		w.keep(c)
		due, later = nil, []time.Time{w.whenStopped(c)}
	}
	if later != nil {
		w.timed, w.looks = append(w.timed, c.number), append(w.looks, slices.MinFunc(later, time.Time.Compare))
	}
	if due == nil {
		return nil
	}
	return w.expire(ctx, c, due)
}

// whenStopped is the next look at a receipt that is overdue. A stop with no reference ends only with an event, which wakes the timer.
func (w *sweep) whenStopped(c *timedRecord) time.Time {
	if slices.ContainsFunc(c.stops, func(stop TimerStop) bool { return stop.Reference == "" }) {
		return Floor.After(w.tx.Now)
	}
	return w.tx.Now.Add(day)
}

func (w *sweep) expire(ctx context.Context, c *timedRecord, layers []receipts.Layer) error {
	w.cut(c, c.Whole(layers...))
	if w.endChecks(ctx, c); w.schedule.due(c, receipts.OperationalLayer).After(w.tx.Now) {
		return nil
	}
	w.emptied = append(w.emptied, c.number)
	if err := w.dropSurroundings(ctx, c); err != nil || !slices.Contains(layers, receipts.SummaryLayer) {
		return err
	}
	w.gone[string(c.reference())] = true
	for _, row := range c.cases {
		if err := w.dropCase(ctx, row); err != nil {
			return err
		}
	}
	w.dropRows(ctx, c.ID, (*retentiondb.Queries).DeleteRedactionsOnAction)
	return nil
}

func (w *sweep) commit(ctx context.Context) error {
	if err := retentiondb.New(w.tx).SetTimers(ctx, w.tx.Tenant, w.timed, w.looks); err != nil || !w.tookAnything() {
		return err
	}
	if len(w.gone) > 0 {
		if err := w.dropLetters(ctx, w.pointsAtWhatWent); err != nil {
			return err
		}
	}
	if err := w.finish(ctx); err != nil {
		return err
	}
	return w.s.DropItems(ctx, w.tx.Follower, w.emptied)
}

// Watcher has the sweep look again at an old receipt that got new content. No period is under a day, so a younger one costs nothing.
var Watcher = ledger.Watcher{
	Concerns: func(tx *ledger.Tx, change *ledger.Change) bool {
		return tx.Now.Sub(change.Record.Versions[0].RecordedAt) >= day
	},
	Act: func(ctx context.Context, tx *ledger.Tx, changes []ledger.Change) error {
		old := make([]int64, len(changes))
		for i := range changes {
			old[i] = changes[i].Number
		}
		return db.Doing("wake retention timers", retentiondb.New(tx).WakeTimers(ctx, tx.Tenant, tx.Now, old))
	},
}

// expireSignIns forgets those who have nothing here but their entry in the directory. It is kept as a low-impact summary is.
func (w *sweep) expireSignIns(ctx context.Context) (more bool, _ error) {
	rows, err := retentiondb.New(w.tx).TakeDuePeople(ctx, retentiondb.TakeDuePeopleParams{
		TenantID: w.tx.Tenant, Now: w.tx.Now, Next: w.schedule.Current.Low[receipts.SummaryLayer].After(w.tx.Now), Most: sliceSize,
	})
	var idle []uuid.UUID
	for _, row := range rows {
		if row.IsIdle {
			idle = append(idle, row.ID)
		}
	}
	if idle != nil {
		w.SignIns, err = w.s.people.ForgetUnneeded(ctx, w.tx.Tx, idle)
	}
	return len(rows) == sliceSize, err
}
