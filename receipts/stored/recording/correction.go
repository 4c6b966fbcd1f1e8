package recording

import (
	"cmp"
	"slices"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/input"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/rewrite"
)

// Warrant is what stands behind a correction.
type Warrant struct {
	Reference id.Reference
	Proposer  receipts.Author
	Review    receipts.Review
	Reviewer  receipts.Author // If it is Reviewed.
	Files     []receipts.Attachment
}

// Correct makes a checked correction into an entry, or names what does not fit this record.
func (c *Recorder) Correct(record *receipts.Record, asked *receipts.Correction, warrant *Warrant) (receipts.Entry, error) {
	correction, file := rewrite.All(*asked, c.Scrubber), c.reopen(record)
	entry := file.correction(correction.Reason, correction.Evidence, correction.Aspects(), warrant)
	var wrong fault.Fields
	file.correctTarget(&correction, &entry, &wrong)
	correctTime(record, &correction, &entry, &wrong)
	file.correctAuthority(&correction, &entry, &wrong)
	file.correctPeople(&correction, &wrong)
	file.readSideEffect(correction.SideEffect, correction.Add, &entry)
	entry.Operational.Corrected.SideEffect = correction.SideEffect

	for _, number := range correction.Strike {
		if !canStrike(record, number) {
			wrong.Add("strike", "names version %d, which holds no reply or evidence that still counts", number)
		}
	}
	entry.Facts.Correction.Strikes = correction.Strike
	if !correction.Found.IsZero() {
		file.readEvidence(correction.Found.Event(), warrant.Proposer, &entry)
		if independence, reviewed := reviewIndependence[warrant.Review]; reviewed {
			entry.Facts.Evidence.Independence = independence
		}
	}
	return file.conceal(entry), wrong.Err()
}

var reviewIndependence = map[receipts.Review]receipts.Independence{receipts.Reviewed: receipts.Independent, receipts.NotReviewed: receipts.Alone}

func canStrike(r *receipts.Record, number int) bool {
	if number < 1 || number > len(r.Versions) || r.State.IsStruck(number) {
		return false
	}
	facts := &r.Versions[number-1].Facts
	return facts.Reply != nil || facts.Evidence != nil
}

func (d *knownAction) correction(reason, evidence string, aspects []receipts.Aspect, warrant *Warrant) draft {
	facts := &receipts.CorrectionFacts{Reference: warrant.Reference, Aspects: aspects, Review: warrant.Review, Reviewer: warrant.Reviewer.Party}
	corrected := &receipts.Corrected{Evidence: evidence, Files: warrant.Files, Reviewer: cmp.Or(warrant.Reviewer.Email, string(warrant.Reviewer.Key))}
	entry := draft{Kind: receipts.KindCorrection, Facts: receipts.Facts{By: warrant.Proposer.Reporter, Correction: facts}, Content: receipts.Content{
		Summary: &receipts.Summary{Text: reason}, Operational: &receipts.Operational{Corrected: corrected}, Appendix: &receipts.Appendix{},
	}}
	d.sign(&entry, warrant.Proposer)
	d.people.Enrol(listed.Contact(warrant.Reviewer.Email), listed.Handles)
	return entry
}

func (d *knownAction) correctTarget(c *receipts.Correction, entry *draft, wrong *fault.Fields) {
	if c.Target.ID == "" {
		return
	}
	if c.Target.Kind = cmp.Or(c.Target.Kind, d.known.Target.Kind); c.Target == d.known.Target {
		wrong.Add("target.id", "is what the receipt says already")
	}
	entry.Operational.Amendment = &receipts.Amendment{Target: c.Target}
}

func correctTime(record *receipts.Record, c *receipts.Correction, entry *draft, wrong *fault.Fields) {
	switch {
	case c.OccurredAt.IsZero():
	case c.TimeOf < 1 || c.TimeOf > len(record.Versions):
		wrong.Add("time_of", "must be a version from 1 to %d", len(record.Versions))
	case c.OccurredAt.Equal(record.StatedTime(c.TimeOf).Time):
		wrong.Add("occurred_at", "is what the receipt says already")
	default:
		entry.Operational.Corrected.OccurredAt, entry.Operational.Corrected.TimeOf = c.OccurredAt, c.TimeOf
	}
}

// correctAuthority leaves an approver whose approval is struck out on the receipt, where they can read that it was.
func (d *knownAction) correctAuthority(c *receipts.Correction, entry *draft, wrong *fault.Fields) {
	was := d.known.Authority
	now := was
	if c.StrikeAuthority {
		now, entry.Facts.Correction.StrikesGrant = receipts.Authority{ApprovedBy: was.ApprovedBy}, d.opening.HasAuthority
	}
	now.Basis, now.Consent = cmp.Or(c.Basis, now.Basis), cmp.Or(c.Consent, now.Consent)
	if slices.Contains(c.Aspects(), receipts.TheAuthority) && now == was && !entry.Facts.Correction.StrikesGrant {
		wrong.Add("basis", "is what the receipt says already")
	}
	if c.StrikeApproval {
		if now.ApprovedBy = ""; was.ApprovedBy == "" {
			wrong.Add("strike_approval", "cannot apply, since the receipt names no approver")
		}
	}
	if now != was {
		entry.Operational.Corrected.Authority = &now
	}
}

func (d *knownAction) correctPeople(c *receipts.Correction, wrong *fault.Fields) {
	slotsOf := map[string][]int{}
	for _, line := range d.people.Roster {
		if line.Is(listed.Affected, listed.Instructed, listed.Approved) {
			for _, name := range slices.Compact([]string{receipts.Lower(line.Ref), receipts.Lower(line.Email), receipts.Lower(line.Name)}) {
				slotsOf[name] = append(slotsOf[name], line.Slot)
			}
		}
	}
	for _, name := range c.Remove {
		switch slots := slotsOf[receipts.Lower(name)]; len(slots) {
		case 0:
			wrong.Add("remove", "names %q, who is not listed on this receipt", name)
		case 1:
			d.people.Add(listed.Line{Slot: slots[0], Struck: []listed.Involvement{listed.Affected, listed.Instructed, listed.Approved}})
		default:
			wrong.Add("remove", "names %q, which fits %d people; give a ref or an address that fits one", name, len(slots))
		}
	}
	for _, person := range c.Add {
		if d.people.IsAffected(person) && person.Effect == "" {
			wrong.Add("add", "names %q, who is listed already", cmp.Or(person.Ref, person.Email, person.Name))
		}
	}
}

// Approve makes the correction by which a person adds their own approval. Nobody can add another's.
func (c *Recorder) Approve(record *receipts.Record, words string, warrant *Warrant) (receipts.Entry, error) {
	var wrong input.Checker
	if wrong.Required("reason", &words, receipts.MostText); wrong.Err() != nil {
		return receipts.Entry{}, wrong.Err()
	}
	file, by := c.reopen(record), warrant.Proposer
	authority, independence := file.known.Authority, by.IndependenceOf(file.opening.Actor)
	switch {
	case by.Key != "" || by.Email == "":
		return receipts.Entry{}, fault.New(fault.Forbidden, "Only the approver, signed in, can add an approval.")
	case authority.ApprovedBy != "" && !slices.Contains(by.Addresses, receipts.Lower(authority.ApprovedBy)):
		return receipts.Entry{}, fault.New(fault.Forbidden, "This receipt names another approver. A correction must strike that out first.")
	case independence == receipts.Own:
		return receipts.Entry{}, fault.New(fault.Forbidden, "You count as the actor here, and nobody approves their own work.")
	case record.State.Approved:
		return receipts.Entry{}, fault.New(fault.Conflict, "Your approval is on this receipt already.")
	}
	entry := file.correction(c.Scrubber.Text(words), "", []receipts.Aspect{receipts.TheApproval}, warrant)
	authority.ApprovedBy = by.Email
	entry.Operational.Corrected.Authority, entry.Facts.Correction.Approves = &authority, true
	if independence == receipts.Alone {
		entry.Facts.Correction.Review = receipts.NotReviewed
	}
	file.people.Enrol(listed.Contact(by.Email), listed.Approved)
	return file.conceal(entry), nil
}
