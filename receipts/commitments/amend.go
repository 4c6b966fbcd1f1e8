package commitments

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/commitments/deal"
)

// Terms that are out or accepted go on standing while new ones are weighed. So the new version is a commitment of its own,
// with its own authority, which names the earlier one under its hash and replaces it on acceptance.

// relative reads another commitment that this one names. It gives nil for one that is missing, or is with somebody else.
func (f *storedCommitment) relative(ctx context.Context, tx *db.Tx, commitment uuid.UUID) (*storedCommitment, error) {
	if commitment == uuid.Nil {
		return nil, nil
	}
	found, err := readCommitment(ctx, tx, commitment)
	if err != nil || found.party.ID != f.party.ID {
		return nil, unlessGone(err)
	}
	return found, nil
}

// amend drafts the version that would replace the terms that stand.
func (d *writer) amend(ctx context.Context, by stepAuthor, terms *deal.Provisions) (uuid.UUID, error) {
	earlier, err := d.relative(ctx, d.tx.Tx, d.Amendment)
	if err != nil {
		return uuid.Nil, err
	}
	if earlier != nil && earlier.State.IsLive() {
		return uuid.Nil, fault.New(fault.Conflict, "An amendment of these terms is already open. Go on with that one, or cancel it.")
	}
	next := d.s.newWriter(d.tx, id.New[uuid.UUID](), d.party, d.row.Agent)
	offer, err := next.offer(d.Current().Version+1, d.Current().Parties, terms)
	if err != nil {
		return uuid.Nil, err
	}
	offer.Amends = d.row.ID
	about, err := d.matter(ctx)
	if err == nil {
		err = next.begin(ctx, by, about, offer)
	}
	if err != nil {
		return uuid.Nil, err
	}
	return next.row.ID, d.take(ctx, by, deal.Transition{Step: deal.Amend, Amendment: next.row.ID})
}

// admit opens the receipt of a commitment that the counterparty begins, unless that amends what can no longer be amended.
func (d *writer) admit(ctx context.Context, offer *deal.Offer, proof deal.Provenance) (refusal string, _ error) {
	about := matter{actionType: DefaultType}
	amended, err := d.relative(ctx, d.tx.Tx, offer.Amends)
	if err != nil {
		return "", err
	}
	if amended != nil && amended.Shared() != nil { // Otherwise the earlier offer never came, and this one stands alone.
		d.row.Agent = amended.row.Agent
		err = (&writer{amended, d.s, d.tx}).run(ctx, func(amended *writer) (err error) {
			if about, err = amended.matter(ctx); err == nil {
				refusal, err = amended.hearAmendment(ctx, offer, proof)
			}
			return err
		})
	}
	if err != nil || refusal != "" {
		return refusal, err
	}
	return "", d.openReceipt(ctx, receipts.Counterfoil, about, offer)
}

func (d *writer) hearAmendment(ctx context.Context, offer *deal.Offer, proof deal.Provenance) (refusal string, _ error) {
	other, err := d.relative(ctx, d.tx.Tx, d.Amendment)
	switch {
	case err != nil:
		return "", err
	case !d.State.IsLive() && !d.IsBeyondAmending():
		return "", nil // There is nothing left to replace.
	case !d.Can(deal.Amend, deal.Them):
		return "the terms that it amends are " + string(d.Position().State), nil
	case offer.Version <= d.Shared().Version || !slices.Equal(offer.Parties, d.Shared().Parties):
		return "it is not a later version between the same parties", nil
	case other != nil && other.State.IsLive() && other.Shared() != nil:
		return "another amendment is open", nil
	}
	if err := d.overtake(ctx, other); err != nil { // Their version takes the place of our draft, as a counter-offer does.
		return "", err
	}
	return "", d.take(ctx, d.them(proof), deal.Transition{Step: deal.Amend, Amendment: offer.Commitment})
}

// settleAmendment ends the earlier terms when their amendment is accepted, and the amendment when the order itself is over.
func (d *writer) settleAmendment(ctx context.Context, _ stepAuthor, t *deal.Transition) error {
	switch {
	case t.Step == deal.Accept:
		return d.replaceAmended(ctx)
	case t.Step == deal.Fulfil, (t.Step == deal.Cancel || t.Step == deal.Withdraw) && d.IsBeyondAmending():
		return d.endAmendment(ctx)
	default:
		return nil
	}
}

func (d *writer) replaceAmended(ctx context.Context) error {
	amended, err := d.relative(ctx, d.tx.Tx, d.Amends())
	if err != nil || amended == nil {
		return err
	}
	return (&writer{amended, d.s, d.tx}).run(ctx, func(amended *writer) error {
		if !amended.Can(deal.Replace, deal.Clock) {
			return nil
		}
		if amended.Amendment != d.row.ID { // The earlier offer reached us after this one, and may have been amended again.
			if err := amended.endAmendment(ctx); err != nil {
				return err
			}
		}
		return amended.take(ctx, ourClock, deal.Transition{Step: deal.Replace, Amendment: d.row.ID})
	})
}

func (d *writer) endAmendment(ctx context.Context) error {
	amendment, err := d.relative(ctx, d.tx.Tx, d.Amendment)
	if err != nil {
		return err
	}
	return d.overtake(ctx, amendment)
}

// overtake ends an amendment, if there is one. Once our acceptance of it is out, we can only ask them to.
func (d *writer) overtake(ctx context.Context, amendment *storedCommitment) error {
	if amendment == nil {
		return nil
	}
	return (&writer{amendment, d.s, d.tx}).run(ctx, func(amendment *writer) error {
		switch {
		case amendment.Can(deal.Overtake, deal.Clock):
			return amendment.take(ctx, ourClock, deal.Transition{Step: deal.Overtake})
		case amendment.Can(deal.AskCancel, deal.Us):
			by := ourClock.saying("The terms that it amends have ended.")
			by.actor = deal.Us
			return amendment.take(ctx, by, deal.Transition{Step: deal.AskCancel})
		default:
			return nil
		}
	})
}
