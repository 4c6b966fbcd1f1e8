package recording

import (
	"cmp"
	"slices"

	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/calls"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/stored/internal/plain"
)

// knownAction is what a recorder must know of one action to enter events on it, with real values in place of placeholders.
type knownAction struct {
	*Recorder
	id       id.Action
	opening  receipts.OpeningFacts
	known    receipts.Particulars
	request  doc.JSON
	state    receipts.State
	people   *listed.Concealer
	frozen   bool // The agent can no longer change what is expected.
	answered bool // Nor can the tool's profile, which may need the first reply for it.
	judged   bool // Evidence or a permit rests on what is expected, so that even reading again leaves it alone.
	checks   int  // How many pieces of evidence it had when it was reopened.
	opened   *calls.Call
}

func (c *Recorder) reopen(record *receipts.Record) *knownAction {
	roster := plain.Of(record.Roster())
	return &knownAction{
		Recorder: c, id: record.ID, opening: record.State.Opening, state: record.State, request: plain.Of(record.Request()),
		known: plain.Of(record.RealParticulars()), people: listed.NewConcealer(roster),
		frozen:   record.Last(func(v *receipts.Version) bool { return freezes(v.Kind, &v.Facts) }) != nil,
		answered: record.Last(func(v *receipts.Version) bool { return answers(&v.Facts) }) != nil,
		judged:   len(record.State.Witnesses) > 0 || record.State.Gate.Permit != nil && record.State.Attempts.Reading() != "",
		checks:   countEvidence(record),
	}
}

func countEvidence(r *receipts.Record) (pieces int) {
	for i := range r.Versions {
		if r.Versions[i].Facts.Evidence != nil {
			pieces++
		}
	}
	return pieces
}

func answers(facts *receipts.Facts) bool { return facts.Reply != nil || facts.Evidence != nil }

func freezes(kind receipts.Kind, facts *receipts.Facts) bool {
	return answers(facts) || kind == receipts.KindPermit
}

func (d *knownAction) tool() receipts.ToolProfile {
	return d.Catalogue.ToolFor(d.call())
}

// open fills in what the action leaves out, so that must be the recorder's own copy.
func (d *knownAction) open(action *receipts.Action, by receipts.Author) receipts.Entry {
	isRead := action.ReadType && d.Catalogue.Type(action.Type).Effect == "" // Unless an admin has listed the type.
	if action.Type == receipts.LookupType || isRead {                       // An agent's word for that is a hint like any other.
		action.Type, action.Tool.ReadOnly = receipts.ToolCall, cmp.Or(action.Tool.ReadOnly, new(true))
	}
	d.known.Tool = action.Tool
	tool, defaults := d.tool(), d.Catalogue.Key(by.Key)
	details := &action.Details
	if details.Agent.Name == receipts.UnnamedAgent && by.Key != "" {
		details.Agent.Name = string(by.Key)
	}
	if receipts.NamesAuthority(defaults.Authority) || details.AuthorityID != "" { // The ledger looks it up.
		details.AuthorityID, defaults.Authority = cmp.Or(details.AuthorityID, defaults.Authority), ""
	}
	d.opening = receipts.OpeningFacts{
		Actor: by.Party, Draft: action.Draft, HasAuthority: defaults.Authority != "",
		Untyped: action.Type == receipts.ToolCall, SaidHigh: action.Impact == receipts.High,
	}
	action.Type, d.opening.Class = classify(&d.Catalogue, statement{
		typeName: action.Type, isHigh: d.opening.SaidHigh, hasAmount: !action.Amount.IsZero(), isWrite: len(action.Steps) > 0 || action.Expected != nil,
		isRead: isRead,
	}, &tool, d.call())
	for _, step := range action.Steps {
		d.opening.Steps = append(d.opening.Steps, step.Requirement)
	}

	details.Owner, details.Task.Purpose = cmp.Or(details.Owner, defaults.Owner), cmp.Or(details.Task.Purpose, defaults.Purpose)
	details.SideEffects = append(slices.Clip(details.SideEffects), tool.SideEffects...)
	entry := draft{Kind: receipts.KindAction, Facts: receipts.Facts{By: by.Reporter, Opening: &d.opening}, Content: receipts.Content{
		Summary: &receipts.Summary{
			Type: action.Type, Description: action.Description, Purpose: details.Task.Purpose,
			AgentName: details.Agent.Name, Provider: details.Tool.Provider, Amount: action.Amount,
		},
		Operational: &receipts.Operational{Key: by.Key, OccurredAt: action.OccurredAt, Details: details, Granted: defaults.Authority},
		Appendix:    &receipts.Appendix{Request: action.Request, ExternalID: action.ExternalID},
	}}
	if tool.Selects() {
		entry.Operational.SelectedBy = receipts.EntryName(tool.Name)
	}
	if d.isOrphan(details) {
		entry.Facts.Raises = []receipts.Flag{receipts.Orphan}
	}

	d.enrol(action.Affected, details)
	d.known.Add(new(entry.closed()))
	d.describe(&entry, &tool, d.call())
	d.known.Profile = entry.Summary.Profile
	d.opening.HasTerms = len(action.Steps) > 0 && (d.known.Expected != nil || !d.known.Amount.IsZero())
	entry.Summary.Amount = d.known.Amount // Lists read this one part.
	return d.conceal(entry)
}

func (d *knownAction) isOrphan(details *receipts.Details) bool {
	hasTask := details.Task.ID != "" || details.Task.Purpose != "" || details.Parent.OperationID != ""
	return !hasTask || details.Owner == "" || d.HasLeft(details.Owner)
}

func (d *knownAction) enrol(affected []listed.Person, details *receipts.Details) {
	for _, person := range affected {
		d.people.Enrol(person, listed.Affected)
	}
	d.people.Enrol(listed.Contact(details.Task.Principal), listed.Instructed)
	d.people.Enrol(listed.Contact(details.Authority.ApprovedBy), listed.Approved)
	d.people.Enrol(listed.Contact(details.Owner), listed.Owns)
	others := details.Responsible
	for _, colleague := range []string{others.Technical, others.Financial, others.Remedy, others.Auditor, details.Job.Owner} {
		d.people.Enrol(listed.Contact(colleague), listed.Handles)
	}
}

func (d *knownAction) enter(event *receipts.Event, by receipts.Author) (receipts.Entry, error) {
	entry := draft{Kind: event.Kind, Facts: receipts.Facts{By: by.Reporter}, Content: receipts.Content{
		Summary: &receipts.Summary{Text: event.Text, Amount: event.Amount},
		Operational: &receipts.Operational{
			OccurredAt: event.OccurredAt, Fingerprint: d.eventFingerprint(event, by), Owner: event.Owner, Due: event.Due,
		},
		Appendix: &receipts.Appendix{Request: event.Request},
	}}
	d.sign(&entry, by)
	d.people.Enrol(listed.Contact(event.Owner), listed.Handles)
	if err := d.read(event, by, &entry); err != nil {
		return receipts.Entry{}, err
	}
	d.known.Add(new(entry.closed()))
	d.frozen, d.answered = d.frozen || freezes(entry.Kind, &entry.Facts), d.answered || answers(&entry.Facts)
	return d.conceal(entry), nil
}

// sign names an entry's reporter, unless that is the action's own agent.
func (d *knownAction) sign(entry *draft, by receipts.Author) {
	if by.Channel != receipts.ByAgent {
		entry.Operational.Key, entry.Operational.Person = by.Key, by.Email
		d.people.Enrol(listed.Contact(by.Email), listed.Handles)
	}
}
