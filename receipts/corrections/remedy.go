package corrections

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/queue"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// Remedy starts a remedy or moves it on, and returns the record after it.
func (s *Service) Remedy(ctx context.Context, p access.Principal, seen Seen, remedy *receipts.Remedy) (after receipts.Record, err error) {
	err = s.change(ctx, p, role.ManageOutcomes, seen, func(tx *ledger.Tx, record *receipts.Record) error {
		after, err = s.RemedyIn(ctx, tx, p, record.ID, remedy)
		return err
	})
	return after, err
}

// RemedyIn is Remedy within another use case. It checks the remedy and the permission.
func (s *Service) RemedyIn(
	ctx context.Context, tx *ledger.Tx, p access.Principal, action id.Action, remedy *receipts.Remedy,
) (record receipts.Record, err error) {
	if err := p.Require(role.ManageOutcomes); err != nil {
		return record, err
	}
	if err := remedy.Check(); err != nil {
		return record, err
	}
	if record, err = tx.Record(ctx, action); err != nil {
		return record, err
	}
	by := tx.Author(p)
	if tx.Recorder().HasLeft(remedy.Owner) && remedy.Owner != "" {
		return record, fault.InvalidField("owner", "is no longer a member")
	}
	carrier, err := s.carrier(ctx, tx, &record, remedy, by)
	if err != nil {
		return record, err
	}
	if carrier != nil && !slices.Contains(carrier.State.Serves, action) {
		told := receipts.Sentence(fmt.Sprintf("It was linked to a remedy for receipt %s", record.State.Opening.Reference))
		note := receipts.Note{Kind: receipts.KindServes, Told: told, Facts: receipts.Facts{Serves: action}}
		if _, err := tx.Note(ctx, carrier.ID, note, by); err != nil {
			return record, err
		}
	}
	return move(ctx, tx, action, remedy, carrier, by)
}

// move records a remedy, and has the people on the receipt told if that changes where it stands or what it promises.
func move(
	ctx context.Context, tx *ledger.Tx, action id.Action, remedy *receipts.Remedy, carrier *receipts.Record, by receipts.Author,
) (receipts.Record, error) {
	var was stored.Text[promise]
	after, err := tx.Enter(ctx, action, func(record *receipts.Record) (receipts.Entry, error) {
		was = promiseOn(record, remedy.Kind)
		return tx.Recorder().Remedy(record, remedy, carrier, by)
	})
	if err != nil || promiseOn(&after, remedy.Kind) == was {
		return after, err
	}
	return after, queue.Add(ctx, tx.Tx, TellJob{Tenant: tx.Tenant, Action: action, OfRemedy: true})
}

// promise is what the people on a receipt can read of a remedy.
type promise struct {
	state  receipts.RemedyState
	text   string
	amount receipts.Money
	due    int64
}

func promiseOn(record *receipts.Record, kind receipts.RemedyKind) stored.Text[promise] {
	return stored.Map(record.RemedyTerms(kind), func(terms receipts.RemedyTerms) promise {
		return promise{record.State.Remedy(kind).State, terms.Text, terms.Amount, terms.Due.Unix()}
	})
}

// carrier is the action that carries a remedy out, or nil while there is none.
func (s *Service) carrier(
	ctx context.Context, tx *ledger.Tx, record *receipts.Record, remedy *receipts.Remedy, by receipts.Author,
) (*receipts.Record, error) {
	switch was := record.State.Remedy(remedy.Kind); {
	case remedy.ByHand != "":
		action := byHand(record, remedy, by)
		if err := action.Check(); err != nil {
			return nil, err
		}
		result, err := tx.Open(ctx, action, by)
		return &result.Record, err
	case remedy.Action != "":
		carrier, err := s.find(ctx, tx, remedy.Action)
		if errors.Is(err, ledger.ErrNoSuchReceipt) {
			return nil, fault.InvalidField("action", "names no receipt")
		}
		if err == nil && (carrier.ID == record.ID || slices.Contains(record.State.Serves, carrier.ID)) {
			return nil, fault.InvalidField("action", "cannot be this action itself, or one that this action puts right")
		}
		return &carrier, err
	case !was.Action.IsZero() && was.State != receipts.RemedyDropped:
		carrier, err := tx.Record(ctx, was.Action)
		return &carrier, err
	default:
		return nil, nil
	}
}

// byHand is the report of a person's own work. Like an agent's, it is not done until somebody else has seen it.
func byHand(record *receipts.Record, remedy *receipts.Remedy, by receipts.Author) *receipts.Action {
	reference := string(record.State.Opening.Reference)
	// The new receipt does not list the people of the old, so it could not conceal them.
	description := view.WithoutPeopleOf(record, remedy.ByHand, "(a person on "+reference+")")
	return &receipts.Action{
		Type: string(remedy.Kind), Description: description, Amount: remedy.Amount, Impact: receipts.High,
		Details: receipts.Details{
			OperationID: fmt.Sprintf("%s-%s-%d", remedy.Kind, reference, record.State.Version),
			Task:        receipts.Task{Purpose: "Put right receipt " + reference},
			Agent:       receipts.Agent{Name: "A member of staff", Human: true}, Tool: receipts.Tool{Name: "by_hand"},
			Target: receipts.Target{Kind: "receipt", ID: reference}, Owner: cmp.Or(by.Email, remedy.Owner),
		},
		Events: []receipts.Event{
			{Kind: receipts.KindProgress, Stage: "executing"},
			{Kind: receipts.KindEvidence, Source: "the person who did it", Seen: "finished"},
		},
	}
}

// CarrierWatcher finishes and reopens remedies as their actions change. An action
// knows from its own facts whether it serves one, so the others cost no query.
var CarrierWatcher = ledger.Watcher{Act: followCarriers, Concerns: func(_ *ledger.Tx, change *ledger.Change) bool {
	return len(change.Record.State.Serves) > 0
}}

func followCarriers(ctx context.Context, tx *ledger.Tx, changes []ledger.Change) error {
	for i := range changes {
		for _, served := range changes[i].Record.State.Serves {
			if err := follow(ctx, tx, served, changes[i].Record.ID); err != nil {
				return err
			}
		}
	}
	return nil
}

func follow(ctx context.Context, tx *ledger.Tx, served, by id.Action) error {
	record, err := tx.Record(ctx, served)
	if err != nil {
		return err
	}
	carrier, err := tx.Record(ctx, by)
	if err != nil {
		return err
	}
	for _, remedy := range record.State.Remedies {
		if remedy.Action == by && remedy.Following(&carrier) != remedy.State {
			if _, err := move(ctx, tx, served, &receipts.Remedy{Kind: remedy.Kind}, &carrier, receipts.Counterfoil); err != nil {
				return err
			}
		}
	}
	return nil
}

// Owe opens a remedy that follows from the record itself, so that no person need ask for it.
func Owe(ctx context.Context, tx *ledger.Tx, action id.Action, remedy *receipts.Remedy) error {
	if err := remedy.Check(); err != nil {
		return err
	}
	_, err := move(ctx, tx, action, remedy, nil, receipts.Counterfoil)
	return err
}
