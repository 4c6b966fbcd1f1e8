package checks

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/counterfoil-app/counterfoil/db/store/checksdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/checks/readback"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

const (
	day             = 24 * time.Hour
	firstLook       = 2 * time.Second
	replyWait       = 10 * time.Minute // For a call whose reply may yet be reported.
	moneyReturnsFor = 31 * day         // Stripe gives a bank 30 days to send a refund back. Other providers do not tell us their limit.
	givenUp         = 45 * day
)

// backOff is the wait after each look that settled nothing. The last is repeated.
var backOff = []time.Duration{
	5 * time.Second, 15 * time.Second, time.Minute, 5 * time.Minute, 15 * time.Minute, time.Hour, 3 * time.Hour, 6 * time.Hour, day,
}

// subjectOf stands for a record at a provider, in every table that needs to name one.
func subjectOf(hasher *receipts.Hasher, connector receipts.ConnectorName, providerID string) []byte {
	if providerID == "" {
		return nil
	}
	sum := hasher.Sum("record at a provider", string(connector), providerID)
	return sum[:]
}

// Watcher starts an action's checks afresh whenever something is sent to its provider, or answered.
var Watcher = ledger.Watcher{
	Concerns: func(tx *ledger.Tx, change *ledger.Change) bool {
		return tx.Recorder().Catalogue.ConnectorOf(&change.Record) != "" && waitAfter(change) > 0
	},
	Act: func(ctx context.Context, tx *ledger.Tx, changes []ledger.Change) error {
		var due timetable
		for i := range changes {
			due.add(tx, &changes[i].Record, waitAfter(&changes[i]))
		}
		return due.save(ctx, tx)
	},
}

// waitAfter is how soon a change calls for a check. It is zero if it calls for none.
func waitAfter(change *ledger.Change) (wait time.Duration) {
	replied := change.Verdict.Reading != ""
	for _, version := range change.Added() {
		switch exchange := isExchange(&version); {
		case replied && (exchange || version.Kind == receipts.KindReadAgain):
			return firstLook
		case !replied && (exchange || version.Facts.Claim != nil):
			wait = replyWait
		}
	}
	return wait
}

// timetable is the checks that one statement will schedule.
type timetable struct{ rows checksdb.ScheduleChecksParams }

// add passes over an action that has no connector.
func (t *timetable) add(tx *ledger.Tx, record *receipts.Record, after time.Duration) {
	connector := tx.Recorder().Catalogue.ConnectorOf(record)
	if connector == "" || slices.Contains(t.rows.ActionIds, record.ID.UUID()) {
		return
	}
	subject := subjectOf(tx.Recorder().Hasher, connector, providerID(record, new(particularsOf(record))))
	t.rows.ActionIds, t.rows.Connectors = append(t.rows.ActionIds, record.ID.UUID()), append(t.rows.Connectors, string(connector))
	t.rows.Subjects, t.rows.Dues = append(t.rows.Subjects, subject), append(t.rows.Dues, tx.Now.Add(after))
	var place []byte
	if slices.Contains(tx.Recorder().Catalogue.Namesakes, connector) { // Only a connector that reads back asks what came later.
		place = subjectOf(tx.Recorder().Hasher, connector, placeOf(record))
	}
	t.rows.Places = append(t.rows.Places, place)
}

// placeOf is what an action wrote to: the path of an HTTP request, or else its target, even a guessed one.
func placeOf(record *receipts.Record) string {
	known := particularsOf(record)
	guessed := cmp.Or(known.Profile, &receipts.Profile{}).Target.ID
	return cmp.Or(readback.Of(callOf(record).WithReply(nil)).Place(), known.Target.ID, guessed)
}

func (t *timetable) save(ctx context.Context, tx *ledger.Tx) error {
	if len(t.rows.ActionIds) == 0 {
		return nil
	}
	t.rows.TenantID = tx.Tenant
	return checksdb.New(tx).ScheduleChecks(ctx, t.rows)
}

// reschedule sets the next look: soon while the outcome is open, daily for as long as it can be reversed, and then never.
func (k *check) reschedule(now time.Time) {
	row := &k.row
	switch {
	case k.finding == "": // A provider that is down proves nothing, and changes nothing.
	case !slices.Contains([]receipts.Finding{receipts.Confirms, receipts.NoEffect, receipts.Partial}, k.finding):
		row.SettledAt = nil
	case row.SettledAt == nil:
		row.SettledAt, row.Round = &now, 0
	}
	switch settled := row.SettledAt != nil && k.finding != ""; {
	case k.via == nil || !k.via.Asks() || k.isHopeless() || row.SettledAt == nil && now.Sub(k.question.last) > givenUp:
		row.DueAt = nil
	case settled && now.Before(row.SettledAt.Add(k.reversibleFor())):
		row.DueAt = new(row.SettledAt.Add(now.Sub(*row.SettledAt).Truncate(day) + day))
	case settled, row.SettledAt != nil && now.Sub(*row.SettledAt) > givenUp:
		row.DueAt = nil
	default:
		next := now.Add(backOff[min(int(row.Round), len(backOff)-1)])
		row.DueAt, row.Round = new(slices.MaxFunc([]time.Time{next, k.via.pausedUntil()}, time.Time.Compare)), row.Round+1
	}
}

// reversibleFor is how long after it has settled an outcome can still change.
func (k *check) reversibleFor() time.Duration {
	switch q := k.question; {
	case q.movesOn:
		return 0
	case k.finding == receipts.NoEffect:
		return day
	case k.via.Kind == Stripe && stripeObjectFor(q) == stripeRefund, k.via.Kind != Stripe && q.movesMoney():
		return moneyReturnsFor // A payment that has succeeded at Stripe stays so.
	default:
		return day
	}
}

// isHopeless reports whether asking again cannot help until the agent reports more.
func (k *check) isHopeless() bool {
	showsNoMore := k.via.Kind.ReadsBack() && k.question.movesOn && k.finding == receipts.Inconclusive && k.trouble == ""
	lasting := []trouble{errNoID, errBadID, errNoMark, errRefused, errUnwanted, errNoRoute, errNothingShown, errChangedSince}
	return showsNoMore || slices.Contains(lasting, k.trouble)
}
