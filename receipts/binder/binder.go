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
		if events[i], err = Decode[Facts, Words](row.Position, row.Envelope, row.Summary); err != nil {
			return nil, err
		}
	}
	return events, nil
}

// Decode reads a stored event, whose words are in one part. That is nil once it is erased.
func Decode[Facts, Words any](position int64, leaf []byte, words journal.Part) (event Event[Facts, Words], _ error) {
	var envelope journal.Envelope
	err := json.Unmarshal(leaf, &envelope)
	if err == nil {
		err = json.Unmarshal(envelope.Facts, &event.Facts)
	}
	if err == nil && words != nil {
		err = json.Unmarshal(words.Content(), &event.Words, receipts.Lenient)
	}
	if err != nil {
		return event, fmt.Errorf("the event at position %d is damaged", position) // The decoder's own message may quote content.
	}
	event.Kind, event.Time, event.Position, event.Erased = envelope.Kind, envelope.Time, position, words == nil
	return event, nil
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
