package ledger

import (
	"context"
	"slices"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store"
	"github.com/counterfoil-app/counterfoil/receipts"
)

// Sync stores what has been appended and lets the watchers act on it, so that queries see it all. A commit does so by itself.
func (tx *Tx) Sync(ctx context.Context) error {
	if err := tx.runWatchers(ctx); err != nil {
		return err
	}
	if err := tx.store(ctx); err != nil || tx.Follower == nil {
		return err
	}
	changes := tx.unfollowed
	tx.unfollowed, tx.watched = nil, 0
	return tx.Follower.apply(ctx, changes, tx.Head().Size)
}

// commit ends the transaction. Unless that follows its own changes, they are left for the follower.
func (tx *Tx) commit(ctx context.Context) error {
	if tx.Follower != nil {
		if err := tx.Sync(ctx); err != nil {
			return err
		}
		return tx.Commit(ctx, tx.Follower.save(ctx))
	}
	if err := tx.runWatchers(ctx); err != nil {
		return err
	}
	tx.isCommitting = true
	if err := tx.Commit(ctx, tx.unsent...); err != nil {
		return err
	}
	if len(tx.unfollowed) > 0 {
		tx.writer.unfollowed.add(slice{from: tx.SizeAtLock(), to: tx.Head().Size, changes: tx.unfollowed})
	}
	return nil
}

// runWatchers goes on until no watcher appends anything more.
func (tx *Tx) runWatchers(ctx context.Context) error {
	for tx.gather(ctx); tx.watched < len(tx.unfollowed); tx.gather(ctx) {
		changes := tx.unfollowed[tx.watched:]
		tx.watched = len(tx.unfollowed)
		for _, watcher := range tx.writer.hooks.Watchers {
			if err := tx.runWatcher(ctx, watcher, changes); err != nil {
				return err
			}
		}
	}
	return nil
}

func (tx *Tx) runWatcher(ctx context.Context, watcher Watcher, changes []Change) error {
	var picked []Change
	for i := range changes {
		if !changes[i].onlyErases && watcher.Concerns(tx, &changes[i]) {
			picked = append(picked, changes[i])
		}
	}
	if picked == nil {
		return nil
	}
	if err := tx.store(ctx); err != nil {
		return err
	}
	return watcher.Act(ctx, tx, picked)
}

// store writes everything that is held, in one round trip, so that queries see it.
func (tx *Tx) store(ctx context.Context) error {
	tx.gather(ctx)
	unsent := tx.unsent
	tx.unsent = nil
	return tx.Flush(ctx, unsent...)
}

// gather turns the actions that were appended to into changes, and into the statements that store their rows.
func (tx *Tx) gather(ctx context.Context) {
	fresh := store.InsertActionsParams{TenantID: tx.Tenant, Now: tx.Now}
	tx.unfollowed = slices.Grow(tx.unfollowed, len(tx.changed))
	for _, action := range tx.changed {
		change := Change{
			Record: action.record, before: action.stored, Number: action.row.Number, Since: int(action.row.Version), Verdict: action.record.State.Verdict(),
		}
		change.onlyErases = change.Since > 0 && change.before.Latest().Status == change.Verdict.Status &&
			!slices.ContainsFunc(change.Added(), func(v receipts.Version) bool { return !v.IsMark() })
		tx.unfollowed = append(tx.unfollowed, change)
		tx.writer.long.remember(action.record)

		row := tx.rowOf(action, change.Verdict)
		if change.Since == 0 {
			addRow(&fresh, &action.row, &row)
		} else {
			tx.unsent = append(tx.unsent, func() error { return db.Doing("update an action", tx.UpdateAction(ctx, row)) })
		}
		action.row.Version, action.isChanged = row.Version, false
	}
	if tx.changed = nil; len(fresh.Ids) > 0 {
		tx.unsent = append(tx.unsent, func() error { return db.Doing("insert actions", tx.InsertActions(ctx, fresh)) })
	}
}

// rowOf is what an action's row says of its state.
func (tx *Tx) rowOf(action *held, verdict receipts.Verdict) store.UpdateActionParams {
	current := store.UpdateActionParams{
		TenantID: tx.Tenant, ID: action.row.ID, Now: tx.Now, Version: int32(action.record.State.Version),
		Status: string(verdict.Status), Outcome: string(verdict.Outcome), Basis: string(verdict.Basis),
		Reading: string(verdict.Reading), MayClaimDone: verdict.MayClaimDone, Flags: int32(verdict.Flags),
		WentThrough: verdict.WentThrough(), ProfiledIn: int32(action.record.State.ProfiledIn), IsErased: action.row.Content == nil,
	}
	if until := action.record.TwinUntil(); action.row.Terms != nil && until.After(tx.Now) {
		current.TwinUntil = until.Unix()
	}
	return current
}

func addRow(rows *store.InsertActionsParams, row *store.Action, current *store.UpdateActionParams) {
	rows.Ids = append(rows.Ids, row.ID.UUID())
	rows.Numbers = append(rows.Numbers, row.Number)
	rows.Operations = append(rows.Operations, row.Operation)
	rows.Parents = append(rows.Parents, row.Parent)
	rows.Contents = append(rows.Contents, row.Content)
	rows.Terms = append(rows.Terms, row.Terms)
	rows.TwinsUntil = append(rows.TwinsUntil, current.TwinUntil)
	rows.Versions = append(rows.Versions, current.Version)
	rows.Statuses = append(rows.Statuses, current.Status)
	rows.Outcomes = append(rows.Outcomes, current.Outcome)
	rows.Bases = append(rows.Bases, current.Basis)
	rows.Readings = append(rows.Readings, current.Reading)
	rows.MayClaimDone = append(rows.MayClaimDone, current.MayClaimDone)
	rows.Flags = append(rows.Flags, current.Flags)
	rows.Serials = append(rows.Serials, *row.Serial)
	rows.Onces = append(rows.Onces, row.Once)
	rows.WentThrough = append(rows.WentThrough, current.WentThrough)
	rows.ProfiledIn = append(rows.ProfiledIn, current.ProfiledIn)
}
