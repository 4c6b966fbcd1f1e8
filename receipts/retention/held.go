package retention

import (
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/people"
	"github.com/counterfoil-app/counterfoil/receipts/personal"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/search"
)

// Held is what we hold about a person besides the receipts, cases and consents that they can open.
type Held struct {
	At      time.Time         `json:"made_at"`
	KnownAs []personal.Detail `json:"known_as"`
	// Numbers are in the requests and replies of their receipts. One could be somebody else's, so only its end is given.
	Numbers []personal.Detail `json:"on_your_receipts"`
	// Mentions are when the receipts were recorded that mention them and do not list them. Staff can link them to one on request.
	Mentions []time.Time `json:"mentioned_on_receipts_of"`
}

// HeldOn looks for a person as their erasure would.
func (s *Service) HeldOn(ctx context.Context, v people.Visitor) (Held, error) {
	return ledger.Read(ctx, s.Ledger, v.Tenant.ID, func(tx *db.Tx) (Held, error) {
		a := &applicant{Visitor: v, terms: s.Ledger.Terms(tx.Tenant)}
		held := Held{At: tx.Now, KnownAs: slices.Concat(v.Known(), v.Spellings)}
		if err := s.learn(ctx, tx, a); err != nil {
			return held, err
		}
		for _, detail := range a.learned {
			if letters := []rune(detail.Text); detail.Kind != personal.Name {
				held.Numbers = append(held.Numbers, personal.Detail{Kind: detail.Kind, Text: "…" + strings.TrimSpace(string(letters[max(0, len(letters)-4):]))})
			}
		}
		// Only by their address and ref: anyone can be listed under somebody else's name.
		var exact []search.Query
		traces := new(personal.Traces)
		for _, known := range a.details() {
			if slices.Contains(v.Known(), known) {
				exact = append(exact, a.terms.Mentioning(known))
				traces.Add(known)
			}
		}
		err := s.eachRecord(ctx, tx, search.Any(append(exact, a.listed())...), math.MaxInt, func(record *receipts.Record) {
			slots := stored.Ask(record.Roster(), func(roster listed.Roster) []int { return slotsOf(v.EveryLine(roster)) })
			sought := receipts.Sought{Slots: slots, Traces: traces}
			if x := record.Without(sought, false); !x.IsEmpty() && (v.Slots(record) == nil || record.State.Opening.IsLookup()) {
				held.Mentions = append(held.Mentions, record.Versions[0].RecordedAt)
			}
		})
		return held, err
	})
}
