package commitments

import (
	"context"
	"errors"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/store/commitmentsdb"
	"github.com/counterfoil-app/counterfoil/receipts/commitments/deal"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

const (
	// Topic marks the events of commitments in a tenant's log.
	Topic journal.Topic = "commitment"

	mostTransitions = 500 // For each side, so that neither can use up the other's.
)

var (
	errNoSuchCommitment = fault.New(fault.NotFound, "There is no such commitment.")
	errDamaged          = fault.New(fault.Conflict, "This commitment is damaged: some of its history cannot be read. The alarm has been raised.")
)

// storedCommitment is a commitment with its row and its counterparty.
type storedCommitment struct {
	*deal.Commitment
	row   commitmentsdb.Commitment
	party commitmentsdb.Counterparty
}

// isDamaged is true if a stored transition cannot be read. Its state follows from all of them, so it is then left without any.
func (f *storedCommitment) isDamaged() bool { return len(f.History) == 0 }

// unlessGone lets work go on past a commitment that is erased or damaged.
func unlessGone(err error) error {
	if errors.Is(err, errNoSuchCommitment) || errors.Is(err, errDamaged) {
		return nil
	}
	return err
}

// facts are what the envelope keeps for ever. A terms hash is not among them, since terms could be guessed from it.
type facts struct {
	By        deal.Actor `json:"by"`
	Version   int        `json:"terms_version"`
	Action    id.Action  `json:"action"`
	Authority uuid.UUID  `json:"authority,omitzero"`
}

func readCommitment(ctx context.Context, tx *db.Tx, commitment uuid.UUID) (*storedCommitment, error) {
	row, err := commitmentsdb.New(tx).GetCommitment(ctx, tx.Tenant, commitment)
	if db.IsMissing(err) {
		return nil, errNoSuchCommitment
	}
	if err != nil {
		return nil, err
	}
	commitments, err := readCommitments(ctx, tx, row)
	if err != nil {
		return nil, err
	}
	if commitments[0].isDamaged() {
		return nil, errDamaged
	}
	return commitments[0], nil
}

func readCommitments(ctx context.Context, tx *db.Tx, rows ...commitmentsdb.Commitment) ([]*storedCommitment, error) {
	subjects := make([]uuid.UUID, len(rows))
	for i := range rows {
		subjects[i] = rows[i].Subject
	}
	events, err := ledger.Histories[facts, deal.Transition](ctx, tx, subjects...)
	if err != nil {
		return nil, err
	}
	commitments, parties := make([]*storedCommitment, len(rows)), map[uuid.UUID]commitmentsdb.Counterparty{}
	for i, row := range rows {
		if _, known := parties[row.CounterpartyID]; !known {
			if parties[row.CounterpartyID], err = commitmentsdb.New(tx).GetCounterparty(ctx, tx.Tenant, row.CounterpartyID); err != nil {
				return nil, err
			}
		}
		if commitments[i] = (&storedCommitment{deal.Replay(historyOf(events[row.Subject])), row, parties[row.CounterpartyID]}); commitments[i].isDamaged() {
			journal.ReportDamage(tx, row.Subject)
		}
	}
	return commitments, nil
}

func historyOf(events []ledger.Event[facts, deal.Transition]) []deal.Transition {
	for i, event := range events {
		if event.Gone || event.Version != i+1 {
			return nil
		}
	}
	return view.ForWork(ledger.WordsOf(events))
}

func (f *storedCommitment) hasRoomFor(actor deal.Actor) error {
	count := 0
	for i := range f.History {
		if f.History[i].By == actor {
			count++
		}
	}
	if actor != deal.Clock && count >= mostTransitions {
		return fault.New(fault.Conflict, "This commitment has reached the limit of %d steps by one side.", mostTransitions)
	}
	return nil
}
