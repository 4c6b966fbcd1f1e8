package gate

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/store/casesdb"
	"github.com/counterfoil-app/counterfoil/db/store/gatedb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

func contestOfAuthority(hasher *receipts.Hasher, authority uuid.UUID) []byte {
	sum := hasher.Sum("contested authority", authority.String())
	return sum[:]
}

func (s *Service) contestsOfPerson(tenant id.Tenant, person listed.Person, actionType string) (targets [][]byte) {
	if person.Ref == "" && person.Email == "" {
		return nil
	}
	for _, identity := range s.identities(tenant, person) {
		sum := s.Ledger.Terms(tenant).Hasher.Sum("contested type", identity.String(), actionType)
		targets = append(targets, sum[:])
	}
	return targets
}

func (s *Service) followContest(ctx context.Context, tx *ledger.Tx, record *receipts.Record, dispute *receipts.DisputeFacts) error {
	if !dispute.Open {
		return gatedb.New(tx).DeleteContested(ctx, tx.Tenant, dispute.Case)
	}
	contest, err := casesdb.New(tx).GetCaseByID(ctx, tx.Tenant, dispute.Case)
	if db.IsMissing(err) {
		return nil
	}
	if err != nil {
		return err
	}
	var targets [][]byte
	isBehindIt := slices.Contains(contest.Involved, string(listed.Approved)) || slices.Contains(contest.Involved, string(listed.Instructed))
	if grant := record.State.Opening.Grant; grant != nil && isBehindIt {
		targets = append(targets, contestOfAuthority(tx.Recorder().Hasher, grant.ID))
	}
	actionType := typeOf(&tx.Recorder().Catalogue, record)
	for _, line := range affectedOn(record) {
		if known := s.identities(tx.Tenant, line.Person); slices.Contains(known[:], contest.Person) {
			targets = append(targets, s.contestsOfPerson(tx.Tenant, line.Person, actionType)...)
		}
	}
	return gatedb.New(tx).InsertContested(ctx, tx.Tenant, targets, dispute.Case)
}

// checkContests never holds back a remedy.
func (h *assessment) checkContests(ctx context.Context) error {
	if h.isRemedy {
		return nil
	}
	var targets [][]byte
	if h.authority != nil {
		targets = append(targets, contestOfAuthority(h.hasher(), h.authority.ID))
	}
	for _, person := range h.terms.People {
		targets = append(targets, h.contestsOfPerson(h.tx.Tenant, person, h.terms.Type)...)
	}
	contested, err := gatedb.New(h.tx).IsContested(ctx, targets, h.tx.Tenant)
	h.reasons.addIf(Contested, contested || h.record != nil && len(h.record.State.Disputes) > 0)
	return err
}
