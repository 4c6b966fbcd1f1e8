package gate

import (
	"context"
	"fmt"
	"time"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/advice"
	"github.com/counterfoil-app/counterfoil/receipts/catalogue"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// checkTakes is how long after a reply its first check has usually ended.
const checkTakes = 6 * time.Second

// CallOutcome is where a call stands, for the model that made it.
type CallOutcome struct {
	view.StatusLine
	Note string `json:"note,omitzero" doc:"What is known, and what the model may say. Left out for a look-up."`
}

// OutcomeOfCall reads it. If a connector is about to check the call, it first waits for that, as long as patience allows.
func (s *Service) OutcomeOfCall(ctx context.Context, p access.Principal, receipt string, patience time.Duration) (CallOutcome, error) {
	record, err := s.ownRecord(ctx, p, receipt)
	if err != nil {
		return CallOutcome{}, err
	}
	if patience > 0 && awaitsFirstCheck(&record) {
		known, err := db.Read(ctx, s.DB, p.Tenant.ID, func(tx *db.Tx) (receipts.Catalogue, error) { return catalogue.Load(ctx, tx) })
		if err != nil {
			return CallOutcome{}, err
		}
		if known.ConnectorOf(&record) == "" {
			patience = 0
		}
		patience = min(patience, record.Latest().RecordedAt.Add(checkTakes).Sub(s.DB.Now()))
		if record, err = poll(ctx, patience, func() (receipts.Record, error) { return s.ownRecord(ctx, p, receipt) }, awaitsFirstCheck); err != nil {
			return CallOutcome{}, err
		}
	}
	outcome := CallOutcome{StatusLine: view.StatusLineOf(&record)}
	if !record.State.Opening.IsLookup() {
		outcome.Note = fmt.Sprintf("%s Receipt %s.", advice.On(record.State.Verdict()), outcome.Reference)
	}
	return outcome, nil
}

func awaitsFirstCheck(record *receipts.Record) bool {
	return advice.AwaitsCheck(record.State.Verdict()) && len(record.State.Witnesses) == 0
}

// poll reads until the result no longer waits, or the patience has run out.
func poll[T any](ctx context.Context, patience time.Duration, read func() (T, error), waits func(*T) bool) (T, error) {
	tick, givenUp := time.Tick(pollEvery), time.After(min(patience, LongestWait))
	for {
		result, err := read()
		if err != nil || !waits(&result) {
			return result, err
		}
		select {
		case <-tick:
		case <-givenUp:
			return result, nil
		case <-ctx.Done():
			return result, nil
		}
	}
}
