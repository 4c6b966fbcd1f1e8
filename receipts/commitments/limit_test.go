package commitments

import (
	"slices"
	"testing"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/receipts/commitments/deal"
)

func TestACounterpartyCannotUseUpOurSteps(t *testing.T) {
	t.Parallel()
	f := &storedCommitment{Commitment: &deal.Commitment{History: slices.Repeat([]deal.Transition{{By: deal.Them}}, mostTransitions-1)}}
	if err := f.hasRoomFor(deal.Them); err != nil {
		t.Errorf("their last step is refused: %v", err)
	}
	f.History = append(f.History, deal.Transition{By: deal.Them})
	for actor, refused := range map[deal.Actor]bool{deal.Them: true, deal.Us: false, deal.Clock: false} {
		if err := f.hasRoomFor(actor); fault.Is(err, fault.Conflict) != refused {
			t.Errorf("a step by %s gets %v", actor, err)
		}
	}
}
