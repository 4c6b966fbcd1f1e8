package inbox

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store/inboxdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/catalogue"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// SweepEvery is how late an item can appear after its wait.
const SweepEvery = time.Minute

const wakingSlice = 1000

// SweepJob does for the inbox what the passing of time calls for.
type SweepJob struct{}

// Kind names the job in the queue.
func (SweepJob) Kind() string { return "sweep_inboxes" }

// Sweep wakes the items whose time has come, follows changes to members and the catalogue, and sends the digests that are due.
func (s *Service) Sweep(ctx context.Context) error {
	return s.Access.EachTenant(ctx, func(ctx context.Context, tenant access.Tenant) error {
		return errors.Join(
			inSlices(ctx, s, tenant, s.abandonedJobs, markAbandoned),
			inSlices(ctx, s, tenant, s.classified, s.refile),
			inSlices(ctx, s, tenant, waking, s.wake),
			s.sendDigests(ctx, tenant),
		)
	})
}

// inSlices works until there is nothing left to find, and takes the lock only when there is something.
func inSlices[T any](
	ctx context.Context, s *Service, tenant access.Tenant,
	find func(context.Context, *db.Tx) ([]T, error), work func(context.Context, *ledger.Tx, []T) error,
) error {
	for {
		found, err := ledger.Read(ctx, s.Ledger, tenant.ID, func(tx *db.Tx) ([]T, error) { return find(ctx, tx) })
		if err != nil || len(found) == 0 {
			return err
		}
		if err := s.Ledger.Write(ctx, tenant.ID, func(tx *ledger.Tx) error { return work(ctx, tx, found) }); err != nil {
			return err
		}
	}
}

func waking(ctx context.Context, tx *db.Tx) ([]int64, error) {
	return inboxdb.New(tx).ListWakingItems(ctx, tx.Tenant, tx.Now, wakingSlice)
}

func (s *Service) wake(ctx context.Context, tx *ledger.Tx, numbers []int64) error {
	old, err := inboxdb.New(tx).TakeItems(ctx, tx.Tenant, numbers)
	if err != nil {
		return err
	}
	fresh := slices.Clone(old)
	for i := range fresh {
		if item := &fresh[i]; item.WakesAt != nil && !item.WakesAt.After(tx.Now) {
			item.State, item.WakesAt = string(Open), nil
		}
	}
	return s.replace(ctx, tx.Follower, old, fresh)
}

// classified finds items whose tool the catalogue has since come to know.
func (s *Service) classified(ctx context.Context, tx *db.Tx) (items []inboxdb.Item, err error) {
	groups, err := inboxdb.New(tx).ListGroupsOfCause(ctx, tx.Tenant, string(receipts.CauseUnclassified))
	if err != nil || len(groups) == 0 {
		return nil, err
	}
	known, err := catalogue.Load(ctx, tx)
	if err != nil {
		return nil, err
	}
	for _, group := range groups {
		record, err := sampleOf(ctx, tx, group)
		if err != nil {
			return nil, err
		}
		if !isUnclassified(&record, &known) {
			return itemsIn(ctx, tx, group, sliceSize, 0)
		}
	}
	return nil, nil
}

// abandonedJobs finds running jobs whose owner has left.
func (s *Service) abandonedJobs(ctx context.Context, tx *db.Tx) ([]inboxdb.Item, error) {
	members, err := access.Team(ctx, tx)
	if err != nil {
		return nil, err
	}
	for _, member := range members {
		if member.IsPresent(tx.Now) {
			continue
		}
		for _, owner := range ownerKeys(s.Ledger.Terms(tx.Tenant).Hasher, member.Addresses()) {
			jobs, err := inboxdb.New(tx).ListRunningJobsOf(ctx, tx.Tenant, owner, sliceSize)
			if err != nil || len(jobs) > 0 {
				return jobs, err
			}
		}
	}
	return nil, nil
}

func markAbandoned(ctx context.Context, tx *ledger.Tx, jobs []inboxdb.Item) error {
	for _, job := range jobs {
		note := receipts.Note{Kind: receipts.KindJobOutlived, Told: "The job’s owner left while it was still running"}
		if _, err := tx.Note(ctx, job.ActionID, note, receipts.Counterfoil); err != nil {
			return err
		}
	}
	return nil
}
