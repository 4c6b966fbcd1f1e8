package view

import (
	"slices"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/rewrite"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/internal/plain"
)

// Text gives a feature single pieces of a receipt for its own pages, by the same sight as the receipt. It uses no elevation.
type Text struct {
	record  *receipts.Record
	restore rewrite.EachString
}

// TextFor reports false if the principal may not read the record's layers.
func TextFor(p access.Principal, record *receipts.Record) (Text, bool) {
	p.Elevations = nil
	roster := plain.Of(record.Roster())
	seen := sightOn(p, record, new(plain.Of(record.Particulars())), roster)
	if !seen.layers {
		return Text{record: record}, false
	}
	return Text{record, seen.restorer(roster, say.English)}, true
}

// OwnText shows someone on a receipt their own name in its text, and nobody else's.
func OwnText(record *receipts.Record, own []int, language say.Language) Text {
	roster := plain.Of(record.Roster())
	return Text{record, sightOn(access.Principal{}, record, new(plain.Of(record.Particulars())), roster, own...).restorer(roster, language)}
}

// OwnLines is what a receipt says of someone on it.
func OwnLines(record *receipts.Record, own []int) []listed.Line {
	return slices.DeleteFunc(plain.Of(record.Roster()), func(line listed.Line) bool { return !slices.Contains(own, line.Slot) })
}

// Show is the reader's copy of a piece of the record's two upper layers.
func Show[T any](reader Text, piece stored.Text[T]) (shown T) {
	if reader.restore == nil {
		return shown
	}
	return rewrite.All(plain.Of(piece), reader.restore)
}

// Name is what the reader may call the person in a slot.
func (t Text) Name(slot int) string {
	return Show(t, stored.Map(t.record.Roster(), func(roster listed.Roster) string { return roster[slot].Placeholder() }))
}

// Appendix opens a piece of a record's appendix, if the principal may read that. The caller logs the use of an elevation.
func Appendix[T any](p access.Principal, record *receipts.Record, piece stored.Text[T]) (shown T, allowed bool) {
	if !sightOf(p, &record.Versions[0], new(plain.Of(record.Particulars())), plain.Of(record.Roster())).appendix {
		return shown, false
	}
	return plain.Of(piece), true
}
