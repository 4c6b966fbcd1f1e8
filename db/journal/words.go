package journal

import (
	"context"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/db/id"
)

// Compose encodes an event that is not a receipt's. Its facts go in the envelope, which is kept for ever.
// Its words, if it has any, are encoded with the options and go in the operational part, which can be erased.
func Compose[Facts, Words any](envelope Envelope, facts Facts, words *Words, options ...json.Options) (_ Envelope, _ Sealed, err error) {
	if envelope.Facts, err = json.Marshal(&facts); err != nil {
		return Envelope{}, Sealed{}, fmt.Errorf("encode the facts of a %s: %w", envelope.Topic, err)
	}
	var parts Parts
	if words != nil {
		content, err := json.Marshal(words, options...)
		if err != nil {
			return Envelope{}, Sealed{}, fmt.Errorf("encode the words of a %s: %w", envelope.Topic, err)
		}
		parts.Operational = NewPart(content)
	}
	return envelope, parts.Seal(), nil
}

// ByMember is the facts of an event that has none but who caused it. It is zero for the operator.
type ByMember struct {
	By id.Member `json:"by,omitzero"`
}

// RecordSetting composes and appends a member's change to the settings.
func RecordSetting[Words any](ctx context.Context, log *Log, envelope Envelope, by id.Member, words *Words) error {
	envelope, content, err := Compose(envelope, ByMember{by}, words)
	if err != nil {
		return err
	}
	return log.AppendSetting(ctx, envelope, content)
}

// EraseWords erases the operational part of each of a subject's events.
func (l *Log) EraseWords(ctx context.Context, subject uuid.UUID) error {
	if err := l.Flush(ctx); err != nil {
		return err
	}
	events, err := l.ListSubjectEvents(ctx, false, l.Tenant, subject)
	mark := Mark{Subject: subject}
	for i, stored := range events {
		if stored.Operational != nil {
			mark.Operational = append(mark.Operational, int32(i+1))
		}
	}
	if err != nil || mark.Operational == nil {
		return err
	}
	return l.Erase(ctx, mark)
}
