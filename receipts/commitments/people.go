package commitments

import (
	"context"
	"regexp"
	"slices"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/commitments/deal"
)

const (
	kindMention receipts.Kind = "commitment_mention"

	mostAddresses = 20 // In one step.
)

var anyAddress = regexp.MustCompile(`[\pL\pN._%+-]+@[\pL\pN-]+(\.[\pL\pN-]+)*\.\pL{2,}`)

func addressesIn[T any](value T) (found []string) {
	receipts.Rewrite(value, receipts.EachString(func(text string) string {
		found = append(found, anyAddress.FindAllString(receipts.Fold(text), -1)...)
		return text
	}))
	slices.Sort(found)
	return slices.Compact(found)
}

// listPeople puts the counterparty's contact, and each address in a step's words, on the receipt, where an erasure finds them.
func (d *desk) listPeople(ctx context.Context, by voice, t *deal.Transition) error {
	found := slices.Concat(addressesIn(t.Offer), addressesIn(t.Evidence.Text))
	if len(found) > mostAddresses && by.actor != deal.Clock {
		return fault.New(fault.Invalid, "One step can name at most %d email addresses.", mostAddresses)
	}
	if by.actor == deal.Them {
		found = append(found, addressesIn(t.Evidence.Author)...)
	}
	return d.mention(ctx, d.row.ActionID, append(found, addressesIn(d.party.Email)...))
}

// mention lists people as mentioned, which opens nothing to them in the portal. The index files such a person only
// where they are a target, so each is the target for one event.
func (d *desk) mention(ctx context.Context, action id.Action, addresses []string) error {
	record, err := d.tx.Record(ctx, action)
	if err != nil {
		return err
	}
	roster := record.Roster()
	var notes []receipts.Note
	for _, address := range addresses {
		if !slices.ContainsFunc(roster, func(line receipts.Line) bool { return receipts.Fold(line.Email) == address }) {
			notes = append(notes, receipts.Note{
				Kind: kindMention, Told: "An email address was noted, so that its holder’s erasure reaches these terms",
				People:    []receipts.Line{{Person: receipts.Person{Email: address}, As: []receipts.Involvement{receipts.Mentioned}}},
				Amendment: &receipts.Amendment{Target: receipts.Target{Kind: "person", ID: address}},
			})
		}
	}
	if notes == nil {
		return nil
	}
	restored := &receipts.Amendment{Target: receipts.Rewrite(record.Particulars().Target, roster.RealValues())}
	for _, note := range append(notes, receipts.Note{Kind: kindMention, Told: "The target stays as it was", Amendment: restored}) {
		if _, err := d.tx.Note(ctx, action, note, receipts.Counterfoil); err != nil {
			return err
		}
	}
	return nil
}
