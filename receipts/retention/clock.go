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

// clock is a record with all that decides when it goes.
type clock struct {
	receipts.Record
	number int64                            // Set by lockClocks,
	files  []retentiondb.ListActionFilesRow // as are these.
	since  time.Time
	stops  []TimerStop
	cases  []casesdb.Case
}

func (c *clock) end(policy *Policy, layer receipts.Layer) time.Time {
	return policy.periods(c.State.Opening.Impact, c.LastingType())[layer].After(c.since)
}

// holds reports whether the layer has anything left to erase.
func (c *clock) holds(layer receipts.Layer) bool {
	unread := c.Last(func(v *receipts.Version) bool { return v.AppendixUnread }) != nil
	return layer == receipts.AppendixLayer && unread || !new(c.Whole(layer)).IsEmpty()
}

// isEvidence reports whether somebody may yet have to prove what the receipt held.
func (c *clock) isEvidence() bool {
	return c.isStoppedBy(LegalHold, OpenDispute, OpenCase, OpenIncident)
}

func (c *clock) isStoppedBy(reasons ...Reason) bool {
	return slices.ContainsFunc(c.stops, func(stop TimerStop) bool { return slices.Contains(reasons, stop.Reason) })
}

func (c *clock) reference() id.Reference { return c.State.Opening.Reference }

// lockClocks reads the clocks of actions under the lock, with their appendices.
func lockClocks(ctx context.Context, tx *ledger.Tx, rows ...store.Action) (clocks []clock, err error) {
	if err := tx.LoadAll(ctx, rows); err != nil {
		return nil, err
	}
	clocks = make([]clock, len(rows))
	for i := range rows {
		clocks[i].number = rows[i].Number
		if clocks[i].Record, err = tx.Record(ctx, rows[i].ID); err != nil {
			return nil, err
		}
	}
	if err := setClocks(ctx, tx.Tx, clocks); err != nil {
		return nil, err
	}
	return clocks, noteFiles(ctx, tx.Tx, clocks)
}

func noteFiles(ctx context.Context, tx *db.Tx, clocks []clock) error {
	actions := actionsOf(clocks)
	files, err := retentiondb.New(tx).ListActionFiles(ctx, actions, tx.Tenant)
	for _, file := range files {
		c := &clocks[slices.Index(actions, file.Action)]
		c.files = append(c.files, file)
	}
	return err
}

func lockClock(ctx context.Context, tx *ledger.Tx, action id.Action) (*clock, error) {
	row, err := tx.GetAction(ctx, tx.Tenant, action)
	if err != nil {
		return nil, err
	}
	clocks, err := lockClocks(ctx, tx, row)
	if err != nil {
		return nil, err
	}
	return &clocks[0], nil
}

// loadClocks reads the clocks of actions without reading their appendices.
func loadClocks(ctx context.Context, tx *db.Tx, actions ...uuid.UUID) ([]clock, error) {
	records, err := ledger.LoadRecords(ctx, tx, actions)
	if err != nil {
		return nil, err
	}
	clocks := make([]clock, len(actions))
	for i, action := range actions {
		clocks[i] = clock{Record: *records[action]}
	}
	return clocks, setClocks(ctx, tx, clocks)
}

// start sets a clock by its own record alone.
func (c *clock) start() { c.since, c.stops = c.LastOfSubstance(), ownStops(&c.State) }

func actionsOf(clocks []clock) []uuid.UUID {
	actions := make([]uuid.UUID, len(clocks))
	for i := range clocks {
		actions[i] = clocks[i].ID.UUID()
	}
	return actions
}

// setClocks finds when each clock started and what stops it, in a few queries for them all.
func setClocks(ctx context.Context, tx *db.Tx, clocks []clock) error {
	if len(clocks) == 0 {
		return nil
	}
	actions, byAction := actionsOf(clocks), make(map[id.Action]*clock, len(clocks))
	for i := range clocks {
		c := &clocks[i]
		byAction[c.ID] = c
		c.start()
	}
	err := tx.Together(ctx, func() error {
		blanket, err := retentiondb.New(tx).ListHoldsOnEverything(ctx, tx.Tenant)
		for _, reference := range blanket {
			for i := range clocks {
				clocks[i].stop(LegalHold, reference)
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
	for i := 0; i < len(clocks) && err == nil; i++ {
		clocks[i].since, err = journal.Corrected(ctx, tx, clocks[i].since)
	}
	return err
}

func (c *clock) stop(reason Reason, reference string) {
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
func (c *clock) addCase(row *casesdb.Case) {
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
func (c *clock) reasons() (reasons []Reason) {
	for _, stop := range c.stops {
		if !slices.Contains(reasons, stop.Reason) {
			reasons = append(reasons, stop.Reason)
		}
	}
	return reasons
}
