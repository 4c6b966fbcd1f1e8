// Package binder is what incidents and statements share. Each is a subject in the log that cites receipts
// by id, in words that name nobody, so that erasing a receipt or a person leaves nothing behind in it.
package binder

import (
	"context"
	"encoding/binary"
	"fmt"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/receipts"
)

// Erased stands where words named someone who has since been erased.
const Erased = "(Erased, because it named someone who asked for erasure)"

// Expired stands where words have gone with their timer.
const Expired = "(Erased when its period ended)"

// Event is one version of a subject. Its facts are never erased, and its words are a part.
type Event[Facts, Words any] struct {
	Kind     string
	Facts    Facts
	Words    Words
	Time     time.Time
	Position int64
	Erased   bool // Its words are.
}

// Append adds the event to the log as the subject's next version.
func (e *Event[Facts, Words]) Append(ctx context.Context, log *journal.Log, topic journal.Topic, subject uuid.UUID) error {
	facts, err := json.Marshal(e.Facts)
	if err != nil {
		return err
	}
	words, err := json.Marshal(e.Words, receipts.Lenient)
	if err != nil {
		return err
	}
	version, err := log.NextVersion(ctx, subject)
	if err != nil {
		return err
	}
	envelope := journal.Envelope{Topic: topic, Subject: subject, Version: version, Kind: e.Kind, Facts: facts}
	_, err = log.Append(envelope, journal.Parts{Summary: journal.NewPart(words)}.Seal())
	return err
}

// Read gives a subject's events in order.
func Read[Facts, Words any](ctx context.Context, tx *db.Tx, subject uuid.UUID) ([]Event[Facts, Words], error) {
	rows, err := tx.ListSubjectEvents(ctx, false, tx.Tenant, subject)
	if err != nil {
		return nil, err
	}
	events := make([]Event[Facts, Words], len(rows))
	for i, row := range rows {
		var envelope journal.Envelope
		event := &events[i]
		err := json.Unmarshal(row.Envelope, &envelope)
		if err == nil {
			err = json.Unmarshal(envelope.Facts, &event.Facts)
		}
		if err == nil && row.Summary != nil {
			err = json.Unmarshal(journal.Part(row.Summary).Content(), &event.Words, receipts.Lenient)
		}
		if err != nil {
			return nil, fmt.Errorf("the event at position %d is damaged", row.Position)
		}
		event.Kind, event.Time, event.Position, event.Erased = envelope.Kind, envelope.Time, row.Position, row.Summary == nil
	}
	return events, nil
}

// Reference follows from what a subject opens with, so that a form which is sent twice finds what it made the first time.
func Reference(hasher *receipts.Hasher, prefix byte, records []*receipts.Record, words ...string) id.Reference {
	var cited []string
	for _, record := range records {
		cited = append(cited, record.ID.String())
	}
	slices.Sort(cited)
	sum := hasher.Sum(slices.Concat([]string{"binder", string(prefix)}, words, cited)...)
	return id.NewReference(prefix, binary.BigEndian.Uint64(sum[:]))
}

// Spelling is a reference as it is stored, or "" if what was typed is none.
func Spelling(prefix byte, typed string) string {
	number, isReference := id.ParseReference(prefix, typed)
	if !isReference {
		return ""
	}
	return string(id.NewReference(prefix, number))
}
