package checks

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/queue"
	"github.com/counterfoil-app/counterfoil/db/store"
	"github.com/counterfoil-app/counterfoil/db/store/checksdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/catalogue"
	"github.com/counterfoil-app/counterfoil/receipts/replies"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

const patience = 25 * time.Second // For all the calls of one slice.

const (
	errNoConnector trouble = "No connector has the name that was given for this action."
	errRefused     trouble = "The provider refused the call, so there is nothing to look up."
	errUnwanted    trouble = "No connector checks this tool any longer. An admin can change that, under Tools."
	errNotSent     trouble = "Nothing has been sent to the provider yet."
	errOnlyHears   trouble = "Nobody was asked: this connector only takes the provider's webhooks, and none has told of this action."
	errUnproven    trouble = "Nothing is at the address, but no record has yet been found at one like it, so the address may be wrong."
)

// check is one look at one action.
type check struct {
	row        checksdb.Check
	record     receipts.Record
	question   *question
	via        *caller // Nil if the connector is gone.
	isUnwanted bool    // Its tool has been taken from the connector since it was scheduled.

	answer  *receipts.Event
	trouble trouble
	finding receipts.Finding // What the answer showed.
}

// run asks about each action, outside any lock, and then records what is news.
func (s *Service) run(ctx context.Context, tenant id.Tenant, actions []id.Action, window *queue.Window) error {
	checks, err := ledger.Read(ctx, s.Ledger, tenant, func(tx *db.Tx) ([]*check, error) { return s.prepare(ctx, tx, actions) })
	if err != nil {
		return err
	}
	if err := askAll(ctx, checks, window); err != nil {
		return err
	}
	return s.Ledger.Write(ctx, tenant, func(tx *ledger.Tx) error {
		rows, current, err := listChecks(ctx, tx.Tx, actions)
		if err != nil {
			return err
		}
		if err := tx.LoadAll(ctx, rows); err != nil {
			return err
		}
		for _, k := range checks {
			var remains bool
			if k.row, remains = current[k.record.ID]; !remains { // Its receipt was erased meanwhile.
				continue
			}
			if err := s.conclude(ctx, tx, k); err != nil {
				return err
			}
		}
		return s.reviewConnectors(ctx, tx.Tx, checks)
	})
}

func askAll(ctx context.Context, checks []*check, window *queue.Window) error {
	asking, stop := context.WithTimeout(ctx, patience)
	defer stop()
	var calls errgroup.Group
	for _, k := range checks {
		calls.Go(func() error { return queue.Recovered(func() error { return k.askInTurn(asking, window) }) })
	}
	err := calls.Wait()
	for via := range byCaller(checks) {
		via.close()
	}
	return err
}

func byCaller(checks []*check) map[*caller][]*check {
	grouped := map[*caller][]*check{}
	for _, k := range checks {
		if k.via != nil {
			grouped[k.via] = append(grouped[k.via], k)
		}
	}
	return grouped
}

// listChecks reads the rows of some actions, and of their checks, in one round trip.
func listChecks(ctx context.Context, tx *db.Tx, actions []id.Action) (rows []store.Action, checks map[id.Action]checksdb.Check, err error) {
	ids := make([]uuid.UUID, len(actions))
	for i, action := range actions {
		ids[i] = action.UUID()
	}
	checks = make(map[id.Action]checksdb.Check, len(actions))
	err = tx.Together(ctx, func() (err error) {
		rows, err = tx.ListActionsByID(ctx, ids, tx.Tenant)
		return err
	}, func() error {
		found, err := checksdb.New(tx).ListChecks(ctx, ids, tx.Tenant)
		for _, row := range found {
			checks[row.ActionID] = row
		}
		return err
	})
	return rows, checks, err
}

func (s *Service) prepare(ctx context.Context, tx *db.Tx, actions []id.Action) (checks []*check, err error) {
	all, err := s.loadConnectors(ctx, tx)
	if err != nil {
		return nil, err
	}
	callers := map[string]*caller{}
	for _, c := range all {
		callers[string(c.Name)] = s.caller(tx.Tenant, c)
	}
	known, err := catalogue.Load(ctx, tx)
	if err != nil {
		return nil, err
	}
	rows, scheduled, err := listChecks(ctx, tx, actions)
	if err != nil {
		return nil, err
	}
	records, err := ledger.LoadEach(ctx, tx, rows, ledger.WithAppendix)
	if err != nil {
		return nil, err
	}
	for _, record := range records {
		row, remains := scheduled[record.ID]
		if !remains {
			continue
		}
		k := s.newCheck(row, record, &known, callers[row.Connector])
		// What is verified is still watched, so that a reversal is never missed.
		k.isUnwanted = known.ConnectorOf(&record) == "" && record.State.Verdict().Outcome != receipts.IndependentlyVerified
		checks = append(checks, k)
	}
	return checks, nil
}

func (s *Service) newCheck(row checksdb.Check, record receipts.Record, known *receipts.Catalogue, via *caller) *check {
	k := &check{row: row, record: record, via: via}
	k.question = questionOf(&k.record, known)
	k.question.looked = db.TimeOf(row.AnsweredAt)
	k.question.isTaken = func(ctx context.Context, providerID string) (bool, error) { return s.isTaken(ctx, &k.row, providerID) }
	if via != nil && via.Kind.ReadsBack() {
		k.question.movesOn = !k.question.hasStages()
	}
	return k
}

func (s *Service) isTaken(ctx context.Context, by *checksdb.Check, providerID string) (bool, error) {
	subject := subjectOf(s.Ledger.Terms(by.TenantID).Hasher, receipts.ConnectorName(by.Connector), providerID)
	holders, err := ledger.Read(ctx, s.Ledger, by.TenantID, func(tx *db.Tx) ([]id.Action, error) {
		return checksdb.New(tx).ListChecksBySubject(ctx, tx.Tenant, subject)
	})
	return slices.ContainsFunc(holders, func(holder id.Action) bool { return holder != by.ActionID }), err
}

func (k *check) askInTurn(ctx context.Context, window *queue.Window) error {
	if err := window.Enter(ctx); err != nil {
		k.trouble = explain(err)
		return nil
	}
	defer func() { window.Leave(k.via == nil || !k.via.isStrained.Load()) }()
	return k.ask(ctx)
}

// ask returns only errors of our own. What goes wrong at the provider is the check's trouble.
func (k *check) ask(ctx context.Context) (err error) {
	switch verdict := k.record.State.Verdict(); {
	case k.via == nil:
		err = errNoConnector
	case k.isUnwanted:
		err = errUnwanted
	case !k.via.Asks():
		err = errOnlyHears
	case k.question.attempts == 0 && k.record.State.OverclaimedIn == 0: // Evidence would freeze what is expected.
		err = errNotSent
	case verdict.Reading == replies.Failed && (k.question.id == "" || k.via.Kind.ReadsBack()):
		err = errRefused
	default:
		k.answer, err = dialects[k.via.Kind].ask(ctx, k.via, k.question)
	}
	if err != nil {
		k.answer = nil
	} else if k.answer.Look.Gone && !k.answer.Look.AddressFinds {
		err = errUnproven
	}
	if err != nil && ctx.Err() != nil {
		err = explain(ctx.Err())
	}
	if errors.As(err, &k.trouble) {
		return nil
	}
	return err
}

func (s *Service) conclude(ctx context.Context, tx *ledger.Tx, k *check) (err error) {
	record, err := tx.Record(ctx, k.record.ID)
	if err != nil {
		return err
	}
	if k.wasAnsweredAfter(tx.Now.Add(db.ClockMargin)) { // The clock was ahead then.
		k.row.AnsweredAt, k.row.SettledAt = nil, nil
	}
	// A call that was reported meanwhile has its own look coming, and an answer must not follow a newer one.
	exchange := record.Last(isExchange)
	if exchange != nil && exchange.Number > k.record.State.Version || k.via != nil && k.wasAnsweredAfter(k.via.now) {
		return nil
	}
	if k.via != nil && !k.isUnwanted {
		if err := s.testify(ctx, tx, k); err != nil {
			return err
		}
	}
	k.reschedule(tx.Now)
	return checksdb.New(tx).UpdateCheck(ctx, checksdb.UpdateCheckParams{
		TenantID: tx.Tenant, ActionID: record.ID, Subject: k.row.Subject, DueAt: k.row.DueAt, Round: k.row.Round,
		AnsweredAt: k.row.AnsweredAt, SettledAt: k.row.SettledAt, Trouble: string(k.trouble),
	})
}

func (k *check) wasAnsweredAfter(t time.Time) bool {
	return k.row.AnsweredAt != nil && k.row.AnsweredAt.After(t)
}
