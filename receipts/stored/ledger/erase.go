package ledger

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/internal/plain"
	"github.com/counterfoil-app/counterfoil/receipts/stored/search"
)

const rulesOfFormat1 = 1

// Cut is an excision from one action, with the sentence that its history will give for it.
type Cut struct {
	Action id.Action
	receipts.Excision
	Told receipts.Sentence
}

// Erasure is what goes from one action.
type Erasure struct {
	Record receipts.Record            // As it stands before the erasure.
	Layers []receipts.Layer           // Each goes from one version or more.
	People stored.Text[[]listed.Line] // Their own parts go, and so must every mention of them.
}

// Takes reports whether any of the layer goes.
func (e *Erasure) Takes(layer receipts.Layer) bool { return slices.Contains(e.Layers, layer) }

// Eraser removes what a feature keeps about these actions outside their parts. It runs in the erasing transaction, for a slice of actions at a time.
type Eraser func(ctx context.Context, tx *Tx, erasures []Erasure) error

// Excise removes parts from actions, with their fingerprints and search terms, and leaves a mark of this kind on each.
// What other features keep is for the caller to remove.
func (tx *Tx) Excise(ctx context.Context, kind receipts.Kind, cuts []Cut) error {
	if err := tx.Sync(ctx); err != nil {
		return err
	}
	marks := make([]journal.Mark, len(cuts))
	for i := range cuts {
		cut := &cuts[i]
		if _, err := tx.Whole(ctx, cut.Action); err != nil {
			return err
		}
		action := tx.byID[cut.Action]
		marks[i] = journal.Mark{
			Subject: cut.Action.UUID(), Slots: cut.Slots(), Through: int32(action.record.State.Version),
			Summary: cut.Versions(receipts.SummaryLayer), Operational: cut.Versions(receipts.OperationalLayer),
			Appendix: cut.Versions(receipts.AppendixLayer),
		}
		if err := tx.excise(ctx, action, kind, cut); err != nil {
			return err
		}
	}
	if err := tx.Sync(ctx); err != nil {
		return err
	}
	return tx.Erase(ctx, marks...)
}

func (tx *Tx) excise(ctx context.Context, action *held, kind receipts.Kind, cut *Cut) error {
	before := action.record
	rest, mark := before.Excise(&cut.Excision, kind, cut.Told, &tx.Recorder().Catalogue)
	action.record = rest
	action.row.Content, action.row.Terms, action.row.Once = nil, nil, nil
	if err := tx.append(ctx, action, seal(mark)); err != nil {
		return err
	}
	// The key's term stays, so that the key still lists its receipt.
	terms := tx.writer.terms
	staying := append(termsOf(&action.record, terms.OfEntry), terms.Of(search.Key, string(before.Key())))
	had := termsOf(&before, terms.OfEntry)
	if before.Versions[0].Facts.Rules <= rulesOfFormat1 { // It may not have been indexed again yet.
		had = append(had, termsOf(&before, terms.OfFormat1Entry)...)
	}
	tx.Follower.Index.Remove(action.row.Number, lacking(had, staying)...)
	return nil
}

// termsOf is every term that a record's content has added.
func termsOf(record *receipts.Record, ofEntry func(*receipts.Entry, listed.Roster) []search.Term) (terms []search.Term) {
	roster := plain.Of(record.Roster())
	for _, version := range record.Versions {
		if version.IsMark() {
			version.Entry = version.With(receipts.Content{Lines: plain.Of(version.Content()).Lines})
		}
		terms = append(terms, ofEntry(&version.Entry, roster)...)
	}
	return terms
}

// lacking is the terms that are not among the others.
func lacking(terms, others []search.Term) []search.Term {
	others = slices.Sorted(slices.Values(others))
	return slices.DeleteFunc(slices.Clone(terms), func(term search.Term) bool {
		_, found := slices.BinarySearch(others, term)
		return found
	})
}

// restoreKeys gives each opening that has lost its key's name the one that a mark repeats. An intact receipt costs no query.
func restoreKeys(ctx context.Context, tx *db.Tx, heads map[uuid.UUID]*receipts.Head) error {
	var erased []uuid.UUID
	for action, head := range heads {
		if plain.Of(head.Opening.Content()).Operational == nil {
			erased = append(erased, action)
		}
	}
	if erased == nil {
		return nil
	}
	records, err := LoadRecords(ctx, tx, erased)
	for action, record := range records {
		plain.Of(heads[action].Opening.Content()).Operational = &receipts.Operational{Key: record.Key(), Details: &receipts.Details{}}
	}
	return err
}
