package tools

import (
	"cmp"
	"slices"
	"strings"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/calls"
	"github.com/counterfoil-app/counterfoil/receipts/replies"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// Proof is how we know that a tool's calls worked.
type Proof string

// The answers, besides a connector.
const (
	ProvidersWord Proof = "word"
	PersonLooks   Proof = "person"
)

const connectorProof = "connector:"

// CheckedBy is the answer that a connector checks it.
func CheckedBy(connector receipts.ConnectorName) Proof { return Proof(connectorProof + connector) }

// Connector is the one that checks the tool, if the answer names one.
func (p Proof) Connector() (receipts.ConnectorName, bool) {
	name, named := strings.CutPrefix(string(p), connectorProof)
	return receipts.ConnectorName(name), named
}

// proofOf is the answer that a profile gives.
func proofOf(profile *receipts.ToolProfile, known *receipts.Catalogue) Proof {
	switch {
	case profile.Connector != "":
		return CheckedBy(profile.Connector)
	case profile.TakesWord || profile.Impact != receipts.High && profile.Amount == "" && known.Type(profile.Type).Impact != receipts.High:
		return ProvidersWord
	default:
		return PersonLooks
	}
}

// withProof is the profile that gives an answer.
func withProof(profile receipts.ToolProfile, proof Proof) (receipts.ToolProfile, error) {
	profile.Connector, profile.TakesWord, profile.PersonLooks = "", false, false
	switch connector, isConnector := proof.Connector(); {
	case profile.Type == receipts.LookupType:
		profile.Impact, profile.Places, profile.ReadsToo = "", calls.Places{}, false
	case isConnector:
		profile.Connector = connector
	case proof == ProvidersWord:
		profile.Impact, profile.TakesWord = "", true
	case proof == PersonLooks:
		profile.Impact, profile.PersonLooks = receipts.High, true
	default:
		return profile, fault.InvalidField("proof", "Choose how we know that it worked.")
	}
	return profile, nil
}

// onlyLooksUp reports whether the name or the tool's own hint says that it reads, and every call so far agreed.
// A general tool, such as execute_sql, may write tomorrow.
func (s *seen) onlyLooksUp() bool {
	call := calls.Call{Tool: s.tool.Name, Method: s.tool.Method, ReadOnly: s.tool.ReadOnly}
	return s.Lookups == s.Calls && call.IsLookup() && (!call.IsGeneral() || s.tool.ReadOnly != nil)
}

// propose fills in what a profile lacks from recent calls, the newest first.
func propose(profile receipts.ToolProfile, recent []receipts.Record, known *receipts.Catalogue) receipts.ToolProfile {
	var guessed calls.Places
	var writes []*calls.Call
	for i := range recent {
		call := view.ForWork(recent[i].Call())
		isLookup := call.IsLookup()
		if profile.ReadsToo = profile.ReadsToo || isLookup || call.IsGeneral(); isLookup {
			continue
		}
		if recent[i].State.Verdict().Reading == replies.Failed { // An error has other fields than a record.
			call = call.WithReply(nil)
		}
		guessed, writes = either(guessed, call.Guess(false)), append(writes, call)
	}
	switch {
	case len(writes) > 0 && !writes[0].IsGeneral():
		profile.Type = string(writes[0].Name().Type(guessed.Amount != ""))
	case len(writes) > 0 || len(recent) == 0 || stored.Ask(recent[0].Call(), (*calls.Call).IsGeneral):
		profile.Type = "record_update"
	default:
		profile.Type, profile.ReadsToo = receipts.LookupType, false
	}
	if known.Type(profile.Type).Effect == "" && profile.Type != receipts.LookupType && len(known.Types) > 0 { // The tenant has removed that type.
		profile.Type = known.Types[max(0, slices.IndexFunc(known.Types, func(t receipts.ActionType) bool { return t.Impact == receipts.High }))].Name
	}
	if profile.Places == (calls.Places{}) {
		profile.Places = guessed
	}
	return profile
}

// either joins what two calls show, since a tool's optional fields are not in every call.
// People come from one call alone, so that an address is never paired with another person's id.
func either(a, b calls.Places) calls.Places {
	join := func(have, more calls.Path) calls.Path {
		if have == "" || more == "" || strings.Contains(string(have), string(more)) {
			return cmp.Or(have, more)
		}
		if have.NeedsReply() && !more.NeedsReply() || have == calls.NoCurrency {
			have, more = more, have
		}
		return have + " or " + more
	}
	a.TargetKind, a.Target = cmp.Or(a.TargetKind, b.TargetKind), join(a.Target, b.Target)
	a.Amount, a.Currency, a.MinorUnits = join(a.Amount, b.Amount), join(a.Currency, b.Currency), a.MinorUnits || b.MinorUnits
	if a.Email+a.Ref == "" {
		a.Email, a.Ref, a.FullName = b.Email, b.Ref, b.FullName
	}
	return a
}
