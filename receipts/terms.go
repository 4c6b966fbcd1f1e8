package receipts

import (
	"encoding/hex"
	"slices"
	"strings"

	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
)

// Terms are exactly what would run, with secrets scrubbed and people as they really are.
type Terms struct {
	Type        string          `json:"type"`
	Provider    string          `json:"provider,omitzero"`
	Tool        string          `json:"tool,omitzero"`
	Target      string          `json:"target,omitzero"`
	Amount      Money           `json:"amount,omitzero"`
	Request     doc.JSON        `json:"request,omitzero"`
	People      []listed.Person `json:"people,omitzero"`
	SideEffects []string        `json:"side_effects,omitzero"`
}

// Hash is blind to key order, white space and the order of people and side effects.
func (t *Terms) Hash(hasher *Hasher) Fingerprint {
	var sets []string
	for _, person := range t.People {
		sets = append(sets, "person "+person.Identity()+" "+person.Email)
	}
	for _, effect := range t.SideEffects {
		sets = append(sets, "side effect "+Lower(effect))
	}
	slices.Sort(sets)
	return hasher.Sum(append([]string{
		"exact terms", t.Type, Lower(t.Provider), Lower(t.Tool), t.Target, string(t.Amount.Value), string(t.Amount.Currency),
		string(t.Request.Canonical()),
	}, sets...)...)
}

// Background is what a provider says, before a call is made, of what the call concerns. It is zero if none could be asked.
type Background struct {
	Source        string
	DecidesAmount bool  // The request alone does not say how much would move.
	Amount        Money // Zero if the provider did not answer.
	Customer      listed.Person
	Order         string
}

// Content is the hash of a request alone. It is zero if there is none.
func (h *Hasher) Content(request doc.JSON) Fingerprint {
	if request.IsZero() {
		return Fingerprint{}
	}
	return h.Sum("content", string(request.Canonical()))
}

// Hex spells a fingerprint. A zero one is empty.
func (f Fingerprint) Hex() string {
	if f == (Fingerprint{}) {
		return ""
	}
	return hex.EncodeToString(f[:])
}

// Lists reports whether a list has a phrase, whatever its case and spacing.
func Lists(list []string, phrase string) bool {
	words := strings.Fields(Lower(phrase))
	return slices.ContainsFunc(list, func(item string) bool { return slices.Equal(strings.Fields(Lower(item)), words) })
}
