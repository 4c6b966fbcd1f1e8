package view

import (
	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/rewrite"
)

// Lens lets the gate show a reader what it keeps beside a receipt, by the same sight as the receipt. It uses no elevation.
type Lens struct {
	Restore  rewrite.EachString // For text with placeholders.
	Appendix bool
}

// LensFor reports false if the principal may not read the record's layers.
func LensFor(p access.Principal, record *receipts.Record) (Lens, bool) {
	p.Elevations = nil
	roster := record.Roster()
	seen := sightOn(p, record, new(record.Particulars()), roster)
	return Lens{Restore: seen.restorer(roster, say.English), Appendix: seen.appendix}, seen.layers
}

// ForReviewer restores everyone in a draft that waits, since nobody could check a recipient by a pseudonym.
// It reports false if the principal may not read drafts.
func ForReviewer(p access.Principal, record *receipts.Record) (rewrite.EachString, bool) {
	if RightsOf(p).Drafts != Everywhere {
		return nil, false
	}
	return record.Roster().RealValues(), true
}

// OwnRestorer shows someone on a receipt their own name in its text, and nobody else's.
func OwnRestorer(record *receipts.Record, own []int, language say.Language) rewrite.EachString {
	roster := record.Roster()
	return sightOn(access.Principal{}, record, new(record.Particulars()), roster, own...).restorer(roster, language)
}
