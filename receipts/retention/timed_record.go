package retention

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/store"
	"github.com/counterfoil-app/counterfoil/db/store/auditdb"
	"github.com/counterfoil-app/counterfoil/db/store/casesdb"
	"github.com/counterfoil-app/counterfoil/db/store/commitmentsdb"
	"github.com/counterfoil-app/counterfoil/db/store/retentiondb"
	"github.com/counterfoil-app/counterfoil/db/store/statementsdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/cases"
	"github.com/counterfoil-app/counterfoil/receipts/commitments/deal"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// Reason is why something is kept.
type Reason string

// The reasons that stop a timer and defer a request.
const (
	LegalHold      Reason = "legal_hold"
	OpenDispute    Reason = "open_dispute"
	OpenCase       Reason = "open_case"
	OpenRemedy     Reason = "open_remedy"
	OpenIncident   Reason = "open_incident"
	LiveCommitment Reason = "live_commitment"
	LiveOrder      Reason = "live_order" // An authority, a stop or a request for approval that names the person.
	UnknownOutcome Reason = "unknown_outcome"
	Published      Reason = "published_statement"
)

// TimerStop is one thing that stops a receipt's timer.
type TimerStop struct {
	Reason    Reason `json:"reason" doc:"Such as legal_hold or open_dispute."`
	Reference string `json:"reference,omitzero" doc:"Of the hold, case, incident or statement."`
}

// timedRecord is a record with all that decides when it goes.
type timedRecord struct {
	receipts.Record
	number int64                            // Set by lockClocks,
	files  []retentiondb.ListActionFilesRow // as are these.
	since  time.Time
	stops  []TimerStop
	cases  []casesdb.Case
}

func (c *timedRecord) end(policy *Policy, layer receipts.Layer) time.Time {
	return policy.periods(c.State.Opening.Impact, c.LastingType())[layer].After(c.since)
}

// holds reports whether the layer has anything left to erase.
func (c *timedRecord) holds(layer receipts.Layer) bool {
	unread := c.Last(func(v *receipts.Version) bool { return v.AppendixUnread }) != nil
	return layer == receipts.AppendixLayer && unread || !new(c.Whole(layer)).IsEmpty()
}

// isEvidence reports whether somebody may yet have to prove what the receipt held.
func (c *timedRecord) isEvidence() bool {
	return c.isStoppedBy(LegalHold, OpenDispute, OpenCase, OpenIncident)
}

func (c *timedRecord) isStoppedBy(reasons ...Reason) bool {
	return slices.ContainsFunc(c.stops, func(stop TimerStop) bool { return slices.Contains(reasons, stop.Reason) })
}

func (c *timedRecord) reference() id.Reference { return c.State.Opening.Reference }

// lockAllTimed reads the clocks of actions under the lock, with their appendices.
func lockAllTimed(ctx context.Context, tx *ledger.Tx, rows ...store.Action) (timed []timedRecord, err error) {
	if err := tx.LoadAll(ctx, rows); err != nil {
		return nil, err
	}
	timed = make([]timedRecord, len(rows))
	for i := range rows {
		timed[i].number = rows[i].Number
		if timed[i].Record, err = tx.Record(ctx, rows[i].ID); err != nil {
			return nil, err
		}
	}
	if err := setClocks(ctx, tx.Tx, timed); err != nil {
		return nil, err
	}
	return timed, noteFiles(ctx, tx.Tx, timed)
}

func noteFiles(ctx context.Context, tx *db.Tx, timed []timedRecord) error {
	actions := actionsOf(timed)
	files, err := retentiondb.New(tx).ListActionFiles(ctx, actions, tx.Tenant)
	for _, file := range files {
		c := &timed[slices.Index(actions, file.Action)]
		c.files = append(c.files, file)
	}
	return err
}

func lockTimed(ctx context.Context, tx *ledger.Tx, action id.Action) (*timedRecord, error) {
	row, err := tx.GetAction(ctx, tx.Tenant, action)
	if err != nil {
		return nil, err
	}
	timed, err := lockAllTimed(ctx, tx, row)
	if err != nil {
		return nil, err
	}
	return &timed[0], nil
}

// loadTimed reads the clocks of actions without reading their appendices.
func loadTimed(ctx context.Context, tx *db.Tx, actions ...uuid.UUID) ([]timedRecord, error) {
	records, err := ledger.LoadRecords(ctx, tx, actions)
	if err != nil {
		return nil, err
	}
	timed := make([]timedRecord, len(actions))
	for i, action := range actions {
		timed[i] = timedRecord{Record: *records[action]}
	}
	return timed, setClocks(ctx, tx, timed)
}

// start sets a clock by its own record alone.
func (c *timedRecord) start() { c.since, c.stops = c.LastOfSubstance(), ownStops(&c.State) }

func actionsOf(timed []timedRecord) []uuid.UUID {
	actions := make([]uuid.UUID, len(timed))
	for i := range timed {
		actions[i] = timed[i].ID.UUID()
	}
	return actions
}

// setClocks finds when each clock started and what stops it, in a few queries for them all.
func setClocks(ctx context.Context, tx *db.Tx, timed []timedRecord) error {
	if len(timed) == 0 {
		return nil
	}
	actions, byAction := actionsOf(timed), make(map[id.Action]*timedRecord, len(timed))
	for i := range timed {
		c := &timed[i]
		byAction[c.ID] = c
		c.start()
	}
	err := tx.Together(ctx, func() error {
		blanket, err := retentiondb.New(tx).ListHoldsOnEverything(ctx, tx.Tenant)
		for _, reference := range blanket {
			for i := range timed {
				timed[i].stop(LegalHold, reference)
			}
		}
		return err
	}, func() error {
		held, err := retentiondb.New(tx).ListHoldsOnActions(ctx, actions, tx.Tenant)
		for _, row := range held {
			byAction[row.ActionID].stop(LegalHold, row.Reference)
		}
		return err
	}, func() error {
		rows, err := commitmentsdb.New(tx).ListCommitmentsOfActions(ctx, actions, tx.Tenant)
		for _, row := range rows {
			if deal.State(row.State).IsLive() {
				byAction[row.ActionID].stop(LiveCommitment, "")
			}
		}
		return err
	}, func() error {
		incidents, err := auditdb.New(tx).ListActionsInOpenIncidents(ctx, actions, tx.Tenant)
		for _, row := range incidents {
			byAction[row.ActionID].stop(OpenIncident, row.Reference)
		}
		return err
	}, func() error {
		claims, err := statementsdb.New(tx).ListActionsBehindStatements(ctx, actions, tx.Tenant)
		for _, row := range claims {
			byAction[row.ActionID].stop(Published, row.Reference)
		}
		return err
	}, func() error {
		rows, err := casesdb.New(tx).ListCasesOnActions(ctx, actions, tx.Tenant)
		for i := range rows {
			byAction[rows[i].ActionID].addCase(&rows[i])
		}
		return err
	})
	for i := 0; i < len(timed) && err == nil; i++ {
		timed[i].since, err = journal.Corrected(ctx, tx, timed[i].since)
	}
	return err
}

func (c *timedRecord) stop(reason Reason, reference string) {
	c.stops = append(c.stops, TimerStop{reason, reference})
}

func ownStops(state *receipts.State) (stops []TimerStop) {
	if len(state.Disputes) > 0 {
		stops = append(stops, TimerStop{Reason: OpenDispute})
	}
	if slices.ContainsFunc(state.Remedies, func(remedy receipts.RemedyFacts) bool { return remedy.State == receipts.RemedyOpen }) {
		stops = append(stops, TimerStop{Reason: OpenRemedy})
	}
	if state.Verdict().Outcome == receipts.OutcomeUnknown {
		stops = append(stops, TimerStop{Reason: UnknownOutcome})
	}
	return stops
}

// addCase restarts the clock at a case's last step, which leaves time to read the answer and appeal. Asking for erasure keeps nothing.
func (c *timedRecord) addCase(row *casesdb.Case) {
	c.cases = append(c.cases, *row)
	if cases.Kind(row.Kind) == cases.Erasure {
		return
	}
	if row.UpdatedAt.After(c.since) {
		c.since = row.UpdatedAt.UTC()
	}
	if row.DueAt != nil && cases.Kind(row.Kind) != cases.Contest { // A contest is the dispute.
		c.stop(OpenCase, row.Reference)
	}
}

// reasons lists those of the clock's stops, once each.
func (c *timedRecord) reasons() (reasons []Reason) {
	for _, stop := range c.stops {
		if !slices.Contains(reasons, stop.Reason) {
			reasons = append(reasons, stop.Reason)
		}
	}
	return reasons
}
