package commitments

import (
	"context"
	"slices"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/commitments/deal"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/personal"
	"github.com/counterfoil-app/counterfoil/receipts/rewrite"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
)

const (
	kindMention receipts.Kind = "commitment_mention"

	mostAddresses = 20 // In one step.
)

func addressesIn[T any](value T) (found []string) {
	rewrite.All(value, rewrite.EachString(func(text string) string {
		for _, detail := range personal.Find(text) {
			if detail.Kind == personal.Address {
				found = append(found, receipts.Lower(detail.Text))
			}
		}
		return text
	}))
	slices.Sort(found)
	return slices.Compact(found)
}

// listPeople puts the counterparty's contact, and each address in a step's words, on the receipt, where an erasure finds them.
func (d *writer) listPeople(ctx context.Context, by stepAuthor, t *deal.Transition) error {
	found := slices.Concat(addressesIn(t.Offer), addressesIn(t.Evidence.Text))
	if len(found) > mostAddresses && by.actor != deal.Clock {
		return fault.New(fault.Invalid, "One step can name at most %d email addresses.", mostAddresses)
	}
	if by.actor == deal.Them {
		found = append(found, addressesIn(t.Evidence.Author)...)
	}
	return d.mention(ctx, d.row.ActionID, append(found, addressesIn(d.party.Email)...))
}

// mention lists people as mentioned, which opens nothing to them in the portal.
func (d *writer) mention(ctx context.Context, action id.Action, addresses []string) error {
	record, err := d.tx.Record(ctx, action)
	if err != nil {
		return err
	}
	roster := record.Roster()
	note := receipts.Note{Kind: kindMention, Told: "Email addresses were noted, so that an erasure reaches these terms"}
	for _, address := range addresses {
		isListed := func(roster listed.Roster) bool {
			return slices.ContainsFunc(roster, func(line listed.Line) bool { return receipts.Lower(line.Email) == address })
		}
		if !stored.Ask(roster, isListed) {
			note.People = append(note.People, listed.Line{Person: listed.Person{Email: address}, As: []listed.Involvement{listed.Mentioned}})
		}
	}
	if note.People != nil {
		_, err = d.tx.Note(ctx, action, note, receipts.Counterfoil)
	}
	return err
}
