package tasks

import (
	"context"
	"slices"

	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// Watcher marks the jobs that a task leaves running when it ends.
var Watcher = ledger.Watcher{Act: followTasks, Concerns: func(_ *ledger.Tx, change *ledger.Change) bool {
	return len(change.Record.State.Opening.Steps) > 0 && hasEnded(&change.Record, change.Verdict)
}}

func followTasks(ctx context.Context, tx *ledger.Tx, changes []ledger.Change) error {
	for i := range changes {
		steps := changes[i].Record.State.Steps
		if before := changes[i].Before(); changes[i].Since > 0 && hasEnded(before, before.State.Verdict()) { // The others were seen to then.
			steps = steps[max(0, len(steps)-len(changes[i].Added())):]
		}
		if err := markLeftRunning(ctx, tx, steps); err != nil {
			return err
		}
	}
	return nil
}

// hasEnded counts the agent's "done" too: true or not, the agent has stopped watching.
func hasEnded(task *receipts.Record, verdict receipts.Verdict) bool {
	over := []receipts.Status{receipts.Failed, receipts.Cancelled, receipts.RolledBack, receipts.IrreversibleEffectRemains, receipts.Closed}
	return verdict.MayClaimDone || task.State.OverclaimedIn > 0 || slices.Contains(over, verdict.Status)
}

func markLeftRunning(ctx context.Context, tx *ledger.Tx, steps []receipts.StepFacts) error {
	for _, step := range steps {
		if step.Done {
			continue
		}
		child, err := tx.Record(ctx, step.Child)
		if err != nil {
			return err
		}
		if child.IsRunningJob(child.State.Verdict()) &&
			child.Last(func(v *receipts.Version) bool { return v.Kind == receipts.KindJobOutlived }) == nil {
			note := receipts.Note{Kind: receipts.KindJobOutlived, Told: "The task ended while this job was still running"}
			if _, err := tx.Note(ctx, child.ID, note, receipts.Counterfoil); err != nil {
				return err
			}
		}
	}
	return nil
}
