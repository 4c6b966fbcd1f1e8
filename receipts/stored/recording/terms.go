package recording

import (
	"cmp"
	"slices"

	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/calls"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/internal/plain"
)

// TermsOf is what an action would do if it sent a scrubbed request. Where the
// tool's profile reads the request, that outweighs what the agent said of it.
func (c *Recorder) TermsOf(record *receipts.Record, sent stored.Text[doc.JSON]) stored.Text[receipts.Terms] {
	roster, known, request := plain.Of(record.Roster()), plain.Of(record.RealParticulars()), plain.Of(sent)
	call := &calls.Call{Provider: known.Tool.Provider, Tool: known.Tool.Name, Request: request}
	tool := c.Catalogue.ToolFor(call)
	read := extract(&tool.Places, call)
	terms := receipts.Terms{
		Type: cmp.Or(tool.Type, known.Type), Provider: known.Tool.Provider, Tool: known.Tool.Name,
		Target: cmp.Or(read.target.ID, known.Target.ID), Amount: cmp.Or(read.amount, known.Amount), Request: request,
		People: roster.Affected(),
	}
	seen := map[listed.Person]bool{{}: true}
	for _, person := range terms.People {
		seen[listed.Person{Ref: person.Ref}], seen[listed.Person{Email: person.Email}], seen[listed.Person{Ref: person.Ref, Email: person.Email}] = true, true, true
	}
	for _, person := range read.people {
		person.Name = ""
		if !seen[person] {
			seen[person], terms.People = true, append(terms.People, person)
		}
	}
	for _, effect := range slices.Concat(known.SideEffects, tool.SideEffects) {
		if receipts.Lower(effect) != "" && !receipts.Lists(terms.SideEffects, effect) {
			terms.SideEffects = append(terms.SideEffects, effect)
		}
	}
	return stored.Of(terms)
}

// CompareDraft sets each expected field beside the draft and its dry run. A
// difference in either counts. A field that neither has is left for afterwards.
func CompareDraft(expected, request, dryRun doc.JSON) []receipts.Comparison {
	compared := compare("", expected.Parse(), request.Parse())
	for i, tried := range compare("", expected.Parse(), dryRun.Parse()) {
		if !tried.Lacking && (compared[i].Lacking || compared[i].Matches) {
			compared[i] = tried
		}
	}
	return compared
}

// GateStep is an event of the gate. All in it is scrubbed already, so that what is stored is what was hashed.
type GateStep struct {
	Kind   receipts.Kind
	Told   receipts.Sentence
	Text   string
	Facts  receipts.GateFacts
	Note   receipts.GateNote
	Terms  *receipts.Terms // If set, they become the action's own.
	DryRun doc.JSON
}

// Pass makes a step through the gate into an entry.
func (c *Recorder) Pass(record *receipts.Record, step *GateStep, by receipts.Author) receipts.Entry {
	file, note := c.reopen(record), step.Note
	entry := draft{Kind: step.Kind, Facts: receipts.Facts{By: by.Reporter, Gate: &step.Facts}, Content: receipts.Content{
		Summary: &receipts.Summary{Text: step.Text}, Operational: &receipts.Operational{Told: step.Told}, Appendix: &receipts.Appendix{Observed: step.DryRun},
	}}
	if step.Facts.Lapsed > 0 { // It may have been sent, so the provider is to be asked.
		entry.Facts.Progress = &receipts.ProgressFacts{Stage: receipts.Requested, Attempt: step.Facts.Lapsed}
	}
	if step.Terms != nil {
		note.SideEffects = file.adopt(step.Terms, &entry)
	}
	file.sign(&entry, by)
	file.people.Enrol(listed.Contact(note.Approver), listed.Approved)
	entry.Operational.Gate = unlessZero(&note)
	return file.conceal(entry)
}

// adopt adds to an entry whatever the terms say that the record does not, and returns the new side effects.
func (d *knownAction) adopt(terms *receipts.Terms, entry *draft) (added []string) {
	entry.Appendix.Request = terms.Request
	var amendment receipts.Amendment
	if terms.Target != d.known.Target.ID {
		amendment.Target = receipts.Target{Kind: d.known.Target.Kind, ID: terms.Target}
	}
	if terms.Amount != d.known.Amount {
		amendment.Amount = terms.Amount
	}
	entry.Operational.Amendment = unlessZero(&amendment)
	for _, person := range terms.People {
		if !d.people.IsAffected(person) {
			d.people.Enrol(person, listed.Affected)
		}
	}
	entry.Twin = d.Twin(d.known.Type, terms)
	return slices.DeleteFunc(slices.Clone(terms.SideEffects), func(effect string) bool { return receipts.Lists(d.known.SideEffects, effect) })
}
