// Package role is the permission table: which role may do what. What each role
// may see of a receipt is decided in receipts/stored/view.
package role

import (
	"slices"
	"strings"
)

// Role is held by a member, or is the single role of a key.
type Role string

// The roles.
const (
	Admin    Role = "admin"
	Owner    Role = "owner"
	Staff    Role = "staff"
	Auditor  Role = "auditor"
	Security Role = "security"
	Agent    Role = "agent"
	Verifier Role = "verifier"
	Reviewer Role = "reviewer"
	Portal   Role = "portal"
)

// The roles that each kind of principal can hold.
var (
	OfMembers = Set{Admin, Owner, Staff, Auditor, Security}
	OfKeys    = Set{Agent, Verifier, Reviewer, Owner, Staff, Auditor, Portal, Admin}
)

// Permission is something that only some roles may do.
type Permission int

// The permissions.
const (
	ManageSettings Permission = iota
	GrantElevation
	AskForElevation
	BrowseReceipts
	ReadCheckpoint
	RecordActions
	AddEvidence
	ManageOutcomes // Raise and answer open questions; start and finish remedies.
	SignOff
	HandleCases
	Correct
	LinkToPortal // Make sign-in links for affected people.
	UpdatePeople // Change the address of a ref.
	Audit
	GrantAuthority
	StopAgents
	ReviewDrafts
	PlaceHolds
	Redact
	Publish
	HandleCommitments
)

var holders = map[Permission]Set{
	ManageSettings:    {Admin},
	GrantElevation:    {Admin},
	AskForElevation:   {Owner, Staff, Auditor, Security},
	BrowseReceipts:    {Owner, Staff, Auditor, Security},
	ReadCheckpoint:    {Agent, Verifier, Reviewer, Owner, Staff, Auditor, Security},
	RecordActions:     {Agent},
	AddEvidence:       {Agent, Verifier, Owner, Staff},
	ManageOutcomes:    {Owner, Staff},
	SignOff:           {Auditor},
	HandleCases:       {Staff},
	Correct:           {Staff},
	LinkToPortal:      {Portal},
	UpdatePeople:      {Portal, Staff},
	Audit:             {Auditor, Security},
	GrantAuthority:    {Owner},
	StopAgents:        {Owner, Staff, Security, Admin},
	ReviewDrafts:      {Reviewer, Owner, Staff},
	PlaceHolds:        {Staff, Auditor, Security},
	Redact:            {Staff},
	Publish:           {Owner, Staff},
	HandleCommitments: {Agent, Owner},
}

// Set is the roles that one principal holds.
type Set []Role

// Has reports whether any of the roles is in the set.
func (s Set) Has(roles ...Role) bool {
	return slices.ContainsFunc(roles, func(r Role) bool { return slices.Contains(s, r) })
}

// Can reports whether any role in the set has the permission.
func (s Set) Can(p Permission) bool { return s.Has(holders[p]...) }

// Holders is the roles that have the permission.
func (p Permission) Holders() Set { return holders[p] }

// Find reads a role as a person typed it, and reports whether it is in the set.
func (s Set) Find(name string) (Role, bool) {
	found := Role(strings.ToLower(strings.TrimSpace(name)))
	return found, s.Has(found)
}

// Names is the roles as text.
func (s Set) Names() []string {
	names := make([]string, len(s))
	for i, r := range s {
		names[i] = string(r)
	}
	return names
}
