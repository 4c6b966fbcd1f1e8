package receipts

import (
	"github.com/counterfoil-app/counterfoil/receipts/calls"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/rewrite"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
)

// A record's text has placeholders where people stood. These methods put the people back, for work that needs them:
// comparing, hashing, asking a provider, or saying something again in a new event, which conceals it afresh.

func withPeople[T any](r *Record, value T) stored.Text[T] {
	return stored.Of(rewrite.All(value, r.roster().RealValues()))
}

// RealParticulars are for holding the action against an authority, a stop, another action or the provider's records.
func (r *Record) RealParticulars() stored.Text[Particulars] { return withPeople(r, r.particulars()) }

// RealLayers is what an entry says in the three shared parts.
func (r *Record) RealLayers(entry *Entry) stored.Text[*Content] {
	layers := entry.content
	layers.Lines = nil
	return withPeople(r, &layers)
}

// RealAffected lists the affected people, with what the action means for each.
func (r *Record) RealAffected() stored.Text[[]listed.Person] {
	var people []listed.Person
	for _, line := range r.roster() {
		if line.Is(listed.Affected) {
			people = append(people, line.Person)
		}
	}
	return withPeople(r, people)
}

// CitedAuthority is the id or reference of the authority that an opening entry names, before there is a record.
func (e *Entry) CitedAuthority() stored.Text[string] {
	cited := e.content.Operational.Details.AuthorityID
	if cited != "" {
		cited = listed.Roster{}.With(e.content.Lines).RealValues()(cited)
	}
	return stored.Of(cited)
}

// Request is what the action now means to send: the latest that went through the gate, or else its own.
func (r *Record) Request() stored.Text[doc.JSON] { return withPeople(r, r.latestRequest()) }

func (r *Record) latestRequest() doc.JSON {
	latest := r.Last(func(v *Version) bool { return (v.Facts.Opening != nil || v.Facts.Gate != nil) && v.request() != nil })
	if latest == nil {
		return nil
	}
	return latest.request()
}

// RequestIn is what an entry says was sent to the provider, or nil.
func (r *Record) RequestIn(entry *Entry) stored.Text[doc.JSON] { return withPeople(r, entry.request()) }

func (e *Entry) request() doc.JSON {
	if e.content.Appendix == nil {
		return nil
	}
	return e.content.Appendix.Request
}

// Call is what the action sent and what first came back. The record must have its appendix.
func (r *Record) Call() stored.Text[*calls.Call] {
	realValues := r.roster().RealValues()
	call := rewrite.All(r.particulars().Tool, realValues).CallWith(rewrite.All(r.latestRequest(), realValues))
	for i := range r.Versions {
		if appendix := r.Versions[i].content.Appendix; appendix != nil && appendix.Reply != nil {
			return stored.Of(call.WithReply(realValues.JSON(appendix.Reply.Body)))
		}
	}
	return stored.Of(call)
}
