package gate

import (
	"context"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/recording"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// The gate's rules weigh an action's exact words against those of its grounds. This file is where they get them.
// What a reader is shown of either is in the files that end in _view, and comes from package view.

func particularsOf(record *receipts.Record) receipts.Particulars {
	return view.ForWork(record.RealParticulars())
}

func requestOf(record *receipts.Record) doc.JSON { return view.ForWork(record.Request()) }

func layersOf(record *receipts.Record, version *receipts.Version) *receipts.Content {
	return view.ForWork(record.RealLayers(&version.Entry))
}

func termsOf(recorder *recording.Recorder, record *receipts.Record, request doc.JSON) receipts.Terms {
	return view.ForWork(recorder.TermsOf(record, stored.Of(request)))
}

func affectedOn(record *receipts.Record) []listed.Line {
	return slices.DeleteFunc(view.ForWork(record.Roster()), func(line listed.Line) bool { return !line.Is(listed.Affected) })
}

func citedBy(opening *receipts.Entry) string { return view.ForWork(opening.CitedAuthority()) }

func personOf(agreement stored.Text[Agreement]) listed.Person {
	return new(view.ForWork(agreement)).person()
}

// groundsOf is wordsOf for the rules.
func groundsOf[Words, Row any](ctx context.Context, tx *db.Tx, rows []Row, subject func(Row) uuid.UUID) ([]Words, error) {
	words, err := wordsOf[Words](ctx, tx, rows, subject)
	return view.ForWork(stored.All(words)), err
}

// sentRequest is what an entry says was sent, with real values, less the permit's idempotency key.
func sentRequest(record *receipts.Record, entry *receipts.Entry) doc.JSON {
	request := view.ForWork(record.RequestIn(entry))
	if !request.Parse().IsObject() {
		return request
	}
	var members []string
	for name, value := range request.Parse().ForEach {
		if value.Str == "" || value.Str != record.IdempotencyKey() || !strings.Contains(receipts.Lower(name.Str), "idempotency") {
			members = append(members, name.Raw+":"+value.Raw)
		}
	}
	return doc.JSON("{" + strings.Join(members, ",") + "}")
}
