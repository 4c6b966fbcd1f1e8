package recording

import (
	"cmp"
	"slices"

	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/calls"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
)

func equal(p *receipts.Profile, other *receipts.Profile) bool {
	return p.Title == other.Title && p.Type == other.Type && p.Target == other.Target && p.Amount == other.Amount &&
		p.Person == other.Person && p.Others == other.Others && slices.Equal(p.Unread, other.Unread)
}

// describe adds to an entry what the tool's profile finds in the call, and what can be guessed where the agent gave no type.
func (d *knownAction) describe(entry *draft, tool *receipts.ToolProfile, call *calls.Call) {
	var profile receipts.Profile
	if tool.Name != "" && !d.opening.IsLookup() {
		profile.Unread = d.amend(entry, tool, call)
	}
	if d.opening.Untyped {
		d.guess(&profile, call)
	}
	lateNews := entry.Facts.Opening == nil && entry.Operational.Amendment != nil // A list reads the profile, and no amendment.
	if profile.Title = cmp.Or(tool.Title, profile.Title); profile.Title == "" && profile.Unread == nil && !lateNews {
		return
	}
	profile.Target, profile.Amount = cmp.Or(d.known.Target, profile.Target), cmp.Or(d.known.Amount, profile.Amount)
	if affected := d.people.Roster.Affected(); affected != nil {
		concerns(&profile, affected)
	}
	if !equal(&profile, cmp.Or(d.known.Profile, &receipts.Profile{})) {
		entry.Summary.Profile = &profile
		if entry.Facts.Opening == nil {
			entry.Facts.Class = new(d.opening.Class)
		}
	}
}

func concerns(p *receipts.Profile, people []listed.Person) {
	p.Person, p.Others = cmp.Or(people[0].Name, people[0].Email, people[0].Ref), len(people)-1
}

// amend fills in what the agent left out, from the tool's paths. It returns what those could not read.
func (d *knownAction) amend(entry *draft, tool *receipts.ToolProfile, call *calls.Call) []receipts.Sentence {
	found := extract(&tool.Places, call)
	if !d.people.Roster.Has(listed.Affected) {
		for _, person := range found.people {
			d.people.Enrol(person, listed.Affected)
		}
	}
	var amendment receipts.Amendment
	if d.known.Target.ID == "" && found.target.ID != "" {
		amendment.Target = d.known.Target
		amendment.Target.Kind, amendment.Target.ID = found.target.Kind, found.target.ID
	}
	if d.known.Amount.IsZero() {
		amendment.Amount = found.amount
	}
	if d.known.Expected == nil && !d.judged {
		amendment.Expected = expected(tool, call)
	}
	if entry.Operational.Amendment = unlessZero(&amendment); entry.Operational.Amendment != nil {
		d.known.Amend(&amendment)
	}
	if !d.known.Amount.IsZero() {
		found.unreadAmount = ""
	}
	return slices.DeleteFunc([]receipts.Sentence{found.unreadTarget, found.unreadAmount, found.unreadPeople}, func(s receipts.Sentence) bool { return s == "" })
}

// guess names the call and hides the people in it. Only while the tool is unconfirmed does it show what else it finds.
func (d *knownAction) guess(profile *receipts.Profile, call *calls.Call) {
	places := call.Guess(d.opening.IsLookup())
	found := extract(&places, call)
	if !d.people.Roster.Has(listed.Affected) {
		for _, person := range found.people {
			d.people.Enrol(person, listed.Likely)
		}
	}
	if profile.Title = call.Name().Title(); !d.opening.Guessed && !d.opening.IsLookup() {
		return
	}
	if profile.Target, profile.Amount = found.target, found.amount; len(found.people) > 0 {
		concerns(profile, found.people)
	}
	if d.opening.IsLookup() {
		profile.Type = receipts.LookupType
	} else {
		profile.Type = string(call.Name().Type(places.Amount != ""))
	}
}

// call is the action's call, with real values and no reply.
func (d *knownAction) call() *calls.Call {
	if d.opened == nil {
		d.opened = d.known.Tool.CallWith(d.request)
	}
	return d.opened
}
