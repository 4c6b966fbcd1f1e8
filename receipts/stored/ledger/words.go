package ledger

import (
	"context"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/files"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/store"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/internal/plain"
)

// Event is an event of any subject but a receipt, as it is read back.
type Event[Facts, Words any] = journal.Event[Facts, stored.Text[Words]]

// Histories gives the events of each subject, in order.
func Histories[Facts, Words any](ctx context.Context, tx *db.Tx, subjects ...uuid.UUID) (map[uuid.UUID][]Event[Facts, Words], error) {
	rows, err := tx.ListEventsOfSubjects(ctx, subjects, 0, tx.Tenant)
	if err != nil {
		return nil, fmt.Errorf("read events: %w", err)
	}
	histories := make(map[uuid.UUID][]Event[Facts, Words], len(subjects))
	for _, row := range rows {
		histories[row.Subject] = append(histories[row.Subject], decodeEvent[Facts, Words](tx, store.ListEventsAtRow{
			Subject: row.Subject, Version: row.Version, Position: row.Position, Envelope: row.Envelope, Summary: row.Summary, Operational: row.Operational,
		}))
	}
	return histories, nil
}

// History is Histories for one subject.
func History[Facts, Words any](ctx context.Context, tx *db.Tx, subject uuid.UUID) ([]Event[Facts, Words], error) {
	histories, err := Histories[Facts, Words](ctx, tx, subject)
	return histories[subject], err
}

// Openings gives the first event of each subject, in the subjects' order.
func Openings[Facts, Words any](ctx context.Context, tx *db.Tx, subjects ...uuid.UUID) ([]Event[Facts, Words], error) {
	if len(subjects) == 0 {
		return nil, nil
	}
	rows, err := tx.ListEventsAt(ctx, subjects, slices.Repeat([]int32{1}, len(subjects)), tx.Tenant)
	if err != nil {
		return nil, fmt.Errorf("read opening events: %w", err)
	}
	found := make(map[uuid.UUID]Event[Facts, Words], len(rows))
	for _, row := range rows {
		found[row.Subject] = decodeEvent[Facts, Words](tx, row)
	}
	openings := make([]Event[Facts, Words], len(subjects))
	for i, subject := range subjects {
		openings[i] = found[subject]
	}
	return openings, nil
}

// decodeEvent raises the alarm for what it cannot read, and gives the rest, so that one damaged event takes down no list.
func decodeEvent[Facts, Words any](tx *db.Tx, row store.ListEventsAtRow) Event[Facts, Words] {
	event := Event[Facts, Words]{Subject: row.Subject, Version: int(row.Version), Position: row.Position}
	var envelope journal.Envelope
	if json.Unmarshal(row.Envelope, &envelope) != nil || json.Unmarshal(envelope.Facts, &event.Facts) != nil {
		journal.ReportDamage(tx, row.Subject)
	}
	event.Topic, event.Kind, event.Status, event.Time = envelope.Topic, envelope.Kind, envelope.Status, envelope.Time
	part := journal.WordsOf(row.Summary, row.Operational)
	if part == nil {
		event.Gone = envelope.Digests.Summary != journal.Digest{} || envelope.Digests.Operational != journal.Digest{}
	} else if words := new(Words); json.Unmarshal(part.Content(), words, journal.Lenient) == nil {
		event.Words = stored.Of(*words)
	} else {
		event.Gone = true
		journal.ReportDamage(tx, row.Subject)
	}
	return event
}

// LatestWords reads the words of each subject's last event. They are zero if they have gone.
func LatestWords[Words any](ctx context.Context, tx *db.Tx, subjects ...uuid.UUID) ([]stored.Text[Words], error) {
	histories, err := Histories[struct{}, Words](ctx, tx, subjects...)
	words := make([]stored.Text[Words], len(subjects))
	for i, subject := range subjects {
		if history := histories[subject]; history != nil {
			words[i] = history[len(history)-1].Words
		}
	}
	return words, err
}

// WordsOf joins the words of some events, so that view can open them at once.
func WordsOf[Facts, Words any](events []Event[Facts, Words]) stored.Text[[]Words] {
	words := make([]Words, len(events))
	for i := range events {
		words[i] = plain.Of(events[i].Words)
	}
	return stored.Of(words)
}

// RawWords is the words in an event's row, whatever its topic.
func RawWords(summary, operational []byte) stored.Text[doc.JSON] {
	return stored.Of(doc.JSON(journal.WordsOf(summary, operational).Content()))
}

// ErrNoSuchFile is the answer for a file that is missing, and for one that is hidden.
var ErrNoSuchFile = fault.New(fault.NotFound, "There is no such file.")

// File reads one of a subject's files.
func File(ctx context.Context, tx *db.Tx, subject, file uuid.UUID) (stored.Text[files.File], error) {
	found, err := files.Load(ctx, tx, subject, file)
	if db.IsMissing(err) {
		return stored.Of(found), ErrNoSuchFile
	}
	return stored.Of(found), db.Doing("read a file", err)
}
