package commitments

import (
	"context"
	"fmt"

	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/commitments/deal"
)

func (d *writer) them(proof deal.Provenance) stepAuthor {
	author := receipts.Author{Party: id.Party(d.party.ID), Reporter: receipts.Reporter{Channel: receipts.ByWebhook, ID: d.party.ID}}
	if d.party.PublicKey == "" {
		author.Channel = receipts.ByPortal
	}
	return stepAuthor{actor: deal.Them, author: author, proof: proof}
}

// takeTheirs applies a counterparty's message, by whichever transport it came. One that does not fit is kept, and put to the owner.
func (d *writer) takeTheirs(ctx context.Context, m *deal.Message, proof deal.Provenance) (refusal string, err error) {
	by := d.them(proof).saying(m.Text)
	steps, refusal := d.Hear(m)
	if refusal != "" {
		by = by.saying(fmt.Sprintf("%s came, and %s.", messageName(m.Step), refusal))
		if last := d.Last(deal.SetAside); last == nil || last.Evidence.Text != by.proof.Text {
			steps = []deal.Step{deal.SetAside}
		}
	}
	for _, step := range steps {
		t := deal.Transition{Step: step}
		if step == deal.Write {
			t.Offer = m.Offer
		}
		if err := d.take(ctx, by, t); err != nil {
			return "", err
		}
	}
	return refusal, nil
}
