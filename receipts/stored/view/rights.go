package view

import (
	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
)

// Reach is the receipts, or other things, in which a reader may see something.
type Reach int

// The reaches.
const (
	Nowhere  Reach = iota
	Recorded       // Those that their key's name recorded, or asked for.
	Owned          // Those that they own, granted or are asked to approve.
	Everywhere
)

// Covers reports whether the reach takes in one thing, given whether that is the reader's own.
func (r Reach) Covers(isOwn bool) bool { return r == Everywhere || r != Nowhere && isOwn }

// Rights is one row of the visibility table. An elevation adds Appendix, People and Files on the receipts in its scope.
type Rights struct {
	Layers    Reach // The summary and the operational receipt.
	Appendix  Reach
	People    Reach // Names, addresses and other details, in any text, and each person's own line.
	Check     Reach // Only the target, the external id and what is expected.
	Files     Reach // Nobody is hidden in an attachment, and no key opens one.
	Requests  Reach // The exact request, with its people, in an approval or an authority.
	Terms     Reach // A commitment's exact words, for those who answer for them.
	Drafts    Reach // A draft that waits for review, and its task, with their people.
	Cases     Reach // What was said in a case, and who said it.
	CaseFiles Reach // The files that came with a case or a correction. Unlike a receipt's own, a key may open them.
}

// Kind is a column of the table that holds for words outside a receipt's layers.
type Kind int

// The kinds.
const (
	People Kind = iota
	Requests
	Terms
	Drafts
	Cases
	CaseFiles
)

func (r Rights) of(kind Kind) Reach {
	return [...]Reach{People: r.People, Requests: r.Requests, Terms: r.Terms, Drafts: r.Drafts, Cases: r.Cases, CaseFiles: r.CaseFiles}[kind]
}

// table gives nothing to a role that it leaves out. Mail is written for Mail, whatever its reader's roles.
var table = map[role.Role]Rights{
	role.Owner:    {Layers: Everywhere, People: Owned, Files: Owned, Requests: Owned, Terms: Everywhere, Drafts: Everywhere},
	role.Staff:    {Layers: Everywhere, People: Everywhere, Files: Everywhere, Terms: Everywhere, Drafts: Everywhere, Cases: Everywhere, CaseFiles: Everywhere},
	role.Auditor:  {Layers: Everywhere},
	role.Security: {Layers: Everywhere},
	role.Agent:    {Layers: Recorded, Appendix: Recorded, People: Recorded, Requests: Recorded, Terms: Recorded},
	role.Verifier: {Check: Everywhere},
	role.Reviewer: {Drafts: Everywhere},
}

// Mail is the reader of whatever leaves by mail, chat or webhook. None of those is private, so it sees nobody.
var Mail = access.Principal{Roles: role.Set{role.Auditor}}

// RightsOf is the most that any of a principal's roles allows, without elevation. Searches narrow themselves by it.
func RightsOf(p access.Principal) (most Rights) {
	for _, held := range p.Roles {
		row := table[held]
		most = Rights{
			max(most.Layers, row.Layers), max(most.Appendix, row.Appendix), max(most.People, row.People), max(most.Check, row.Check),
			max(most.Files, row.Files), max(most.Requests, row.Requests), max(most.Terms, row.Terms), max(most.Drafts, row.Drafts),
			max(most.Cases, row.Cases), max(most.CaseFiles, row.CaseFiles),
		}
	}
	if !p.Key.IsZero() {
		most.Files = Nowhere
	}
	return most
}

// HidesPeople reports whether some text may have to be masked for a reader, so that it is worth recognising who is in it.
func HidesPeople(p access.Principal) bool {
	reach := RightsOf(p).People
	return reach == Nowhere || reach == Owned
}
