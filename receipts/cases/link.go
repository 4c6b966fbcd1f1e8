package cases

import (
	"cmp"
	"context"
	"errors"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/people"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// Link answers a request with the receipt that was asked for.
type Link struct {
	Receipt string `json:"receipt" required:"true" missing:"Choose a receipt." doc:"Its id or reference."`
	Version int    `json:"version" required:"true" doc:"The version that the preview gave."`
	SameAs  int    `json:"same_as,omitzero" doc:"The number of the listed person who is the requester. Without it, they are added as one more."`
	Reasons string `json:"reasons" required:"true" is:"lines" longest:"10000" missing:"Give the reasons. The person will read them." doc:"What the person reads with the decision."`

	CaseVersion int `json:"case_version,omitzero" doc:"The version of the case that the preview gave. An appeal needs it."`
}

// Preview is exactly what a person would be shown of a receipt.
type Preview struct {
	Version     int                `json:"version" doc:"Of the receipt as it is now. Send it with the link."`
	CaseVersion int                `json:"case_version" doc:"Likewise, of the case."`
	Language    say.Tag            `json:"language"`
	Reading     say.Language       `json:"-"` // That language, with the tenant's phrases.
	Receipt     view.PersonReceipt `json:"receipt"`
	Listed      []Listed           `json:"listed,omitzero" doc:"The first people whom it affected, unless the requester is known to be one."`
	SameAs      int                `json:"same_as,omitzero"`
}

// Listed is someone on a receipt who may be the requester under another address, ref or name.
type Listed struct {
	Number int `json:"number"`
	listed.Person
}

const mostListed = 50

// kindSamePerson is the event on a receipt that lets a requester read a line.
const kindSamePerson receipts.Kind = "same_person"

func listedOn(p access.Principal, record *receipts.Record) (named []Listed) {
	roster, _ := view.Exact(p, view.People, false, record.Roster())
	for _, line := range roster {
		if line.Is(listed.Affected) && len(named) < mostListed {
			named = append(named, Listed{line.Slot + 1, listed.Person{Email: line.Email, Name: line.Name, Ref: line.Ref}})
		}
	}
	return named
}

var errOnlyLooking = errors.New("a preview is rolled back")

// PreviewLink makes the link and rolls it back, so that the preview cannot differ from the real thing.
func (s *Service) PreviewLink(ctx context.Context, p access.Principal, reference, receipt string, sameAs int) (preview Preview, err error) {
	err = s.handle(ctx, p, reference, func(d *writer, f *storedCase) error {
		record, err := d.record(ctx, receipt)
		if err != nil {
			return err
		}
		preview.Version, preview.CaseVersion = record.State.Version, len(f.steps)
		before := record
		v, err := d.admit(ctx, f, &record, sameAs)
		if err != nil {
			return err
		}
		if v.Slots(&before) == nil {
			preview.Listed, preview.SameAs = listedOn(p, &before), sameAs
		}
		if v.Language, err = s.people.LanguageFor(ctx, d.Tx.Tx, d.tenant, v.Preferred); err != nil {
			return err
		}
		preview.Language, preview.Reading = v.Language.Tag(), v.Language
		preview.Receipt, err = s.people.View(ctx, d.Tx.Tx, v, &record)
		return cmp.Or(err, errOnlyLooking)
	})
	if errors.Is(err, errOnlyLooking) {
		return preview, nil
	}
	return Preview{}, err
}

// Link puts the person on a receipt, and upholds their request.
func (s *Service) Link(ctx context.Context, p access.Principal, reference string, link Link) error {
	return s.handle(ctx, p, reference, func(d *writer, f *storedCase) error {
		if err := f.checkSeen(link.CaseVersion); err != nil {
			return err
		}
		if err := check(d.speaks, &link).Err(); err != nil {
			return err
		}
		record, err := d.recordAt(ctx, link.Receipt, link.Version)
		if err != nil {
			return err
		}
		v, err := d.admit(ctx, f, &record, link.SameAs)
		if err != nil {
			return err
		}
		f.Involved = []string{}
		f.concern(v, &record)
		if err := d.take(ctx, f, step{move: Linking, facts: facts{Action: record.ID}}); err != nil {
			return err
		}
		return d.decide(ctx, []*storedCase{f}, Decision{Cases: []string{f.Reference}, Outcome: Upheld, Reasons: link.Reasons})
	})
}

// admit adds a case's person to a record, unless they are on it already.
func (d *writer) admit(ctx context.Context, f *storedCase, record *receipts.Record, sameAs int) (people.Visitor, error) {
	if Kind(f.Kind) != Request {
		return people.Visitor{}, fault.New(fault.Conflict, "Case %s is not a request for a receipt.", f.Reference)
	}
	if err := d.allow(f, Linking); err != nil {
		return people.Visitor{}, err
	}
	v, err := d.s.people.VisitorOf(ctx, d.Tx.Tx, d.tenant, people.Identity(f.Person))
	if err != nil || v.Slots(record) != nil {
		return v, err
	}
	requester := listed.Person{Ref: v.Person.Ref, Email: v.Address, Name: view.Own(f.opening().said).Person.Name}
	if sameAs != 0 {
		if roster := stored.Codes(record.Roster()); sameAs < 0 || sameAs > len(roster) || !roster[sameAs-1].Is(listed.Affected) {
			return v, fault.InvalidField("same_as", "Nobody whom this action affected has that number.")
		}
		*record, err = d.Note(ctx, record.ID, receipts.Note{
			Kind: kindSamePerson, Told: "Staff found that someone who asked for this receipt is a person whom it lists",
			Lines: []listed.Line{{Slot: sameAs - 1, Same: []listed.Person{requester}}},
		}, d.by)
		return v, err
	}
	// Everyone on the receipt reads a correction, so it names neither the case nor the person.
	result, err := d.s.corrections.CorrectIn(ctx, d.Tx, d.staff, record.ID, &receipts.Correction{
		Reason: "Someone whom this action affected was not listed.", Evidence: "A request for this receipt, which staff checked.",
		Add: []listed.Person{requester},
	})
	*record = result.Record
	return v, err
}
