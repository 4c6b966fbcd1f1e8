package commitments

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/queue/outbox"
	"github.com/counterfoil-app/counterfoil/db/store/commitmentsdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/commitments/deal"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// Erase removes an ended commitment when a person or the operational layer goes from its receipt. A hash covers its terms,
// so it goes whole. What it used of a resource stays used.
func (s *Service) Erase(ctx context.Context, tx *ledger.Tx, erasures []ledger.Erasure) error {
	people := map[uuid.UUID][]listed.Line{}
	for i := range erasures {
		if e, gone := &erasures[i], view.ForWork(erasures[i].People); e.Takes(receipts.OperationalLayer) || len(gone) > 0 {
			people[e.Record.ID.UUID()] = gone
		}
	}
	return s.erase(ctx, tx, people)
}

// Subject has an ended commitment erased too when its words name someone whom its receipt does not.
func (s *Service) Subject() ledger.Subject {
	return ledger.Subject{
		Topics: []journal.Topic{Topic},
		Receipt: func(ctx context.Context, tx *db.Tx, subject uuid.UUID) (id.Action, error) {
			openings, err := ledger.Openings[facts, struct{}](ctx, tx, subject)
			if err != nil {
				return id.Action{}, err
			}
			return openings[0].Facts.Action, nil
		},
		EraseWhole: func(ctx context.Context, tx *ledger.Tx, receipt id.Action) error {
			return s.erase(ctx, tx, map[uuid.UUID][]listed.Line{receipt.UUID(): nil})
		},
	}
}

// erase takes the commitments of some receipts, each given with the people who have gone from it.
func (s *Service) erase(ctx context.Context, tx *ledger.Tx, people map[uuid.UUID][]listed.Line) error {
	actions := slices.Collect(maps.Keys(people))
	rows, err := commitmentsdb.New(tx).ListCommitmentsOfActions(ctx, actions, tx.Tenant)
	if err != nil || len(rows) == 0 {
		return err
	}
	gone := map[uuid.UUID]bool{}
	for _, row := range rows {
		if deal.State(row.State).IsLive() || row.State == stillOwed {
			continue // Only a redaction gets here. These terms still bind, so it comes back for them when they have ended.
		}
		gone[row.ID] = true
		if err := s.eraseOne(ctx, tx, row, people[row.ActionID.UUID()]); err != nil {
			return err
		}
	}
	_, err = outbox.Withdraw(ctx, tx.Tx, s.Keys, func(letter outbox.Letter) bool {
		_, token, _ := strings.Cut(letter.Button.URL, linkPath)
		return gone[named(token)]
	})
	return err
}

func (s *Service) eraseOne(ctx context.Context, tx *ledger.Tx, row commitmentsdb.Commitment, people []listed.Line) error {
	if err := tx.EraseWords(ctx, row.Subject); err != nil {
		return err
	}
	if err := s.gate.EraseApprovalsIn(ctx, tx, row.ActionID.UUID()); err != nil {
		return err
	}
	if err := commitmentsdb.New(tx).DeleteCommitment(ctx, tx.Tenant, row.ID); err != nil {
		return err
	}
	return forgetContacts(ctx, tx, people)
}

// forgetContacts takes erased people's addresses from the counterparties. Where the owner goes too, only a period has ended, and they stay.
func forgetContacts(ctx context.Context, tx *ledger.Tx, people []listed.Line) error {
	if slices.ContainsFunc(people, func(line listed.Line) bool { return line.IsColleague() }) {
		return nil
	}
	for _, line := range people {
		if err := commitmentsdb.New(tx).ForgetCounterpartyContact(ctx, tx.Tenant, receipts.Lower(line.Email), stateNames(deal.Live)); err != nil {
			return err
		}
	}
	return nil
}
