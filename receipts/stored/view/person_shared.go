package view

import (
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/rewrite"
)

// KindReleased is staff's word that everyone on a receipt may read what its agent wrote.
const KindReleased receipts.Kind = "text_released"

// IsReleased reports whether staff have given that word.
func IsReleased(record *receipts.Record) bool {
	return record.Last(func(v *receipts.Version) bool { return v.Kind == KindReleased }) != nil
}

// withholdShared takes the agent's free text out of what a person's view is made from, where it may tell of another customer.
// No matcher finds every form of a name, so on a receipt that affects or mentions one, all of it waits for staff to release it.
func (v *personFilter) withholdShared() {
	known, waits := &v.of.known, !v.of.sight.unshared && !IsReleased(&v.of.Record)
	withhold := rewrite.EachString(func(text string) string {
		if waits || v.isAboutOthers(text) {
			return v.of.Say("hidden.about_others")
		}
		return text
	})
	if withhold(known.Description) != known.Description {
		known.Description = "" // Our own words for the type take its place.
	}
	for _, text := range []*string{&known.Purpose, &known.Undo.Remains, &known.Authority.Basis, &known.Authority.Consent, &known.Authority.EmergencyRule} {
		*text = rewrite.All(*text, withhold)
	}
	known.Data, known.SideEffects = rewrite.All(known.Data, withhold), rewrite.All(known.SideEffects, withhold)
}
