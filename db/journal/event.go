package journal

import (
	"context"
	"fmt"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
)

// Lenient lets JSON that we do not control keep its repeated keys and broken
// characters. Refusing a provider's reply for them would refuse bad news.
var Lenient = json.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))

// Event is one version of any subject but a receipt: a case, an authority, a key.
//
// Its facts go in the envelope and are kept for ever, so they hold only codes, counts and ids. Its
// words go in one part, which erasure finds by what it mentions, whatever the topic.
type Event[Facts, Words any] struct {
	Topic   Topic
	Subject uuid.UUID
	Kind    string
	Status  string
	Facts   Facts
	Words   Words // Left out if it is None or a nil pointer.

	// These are set when it is appended or read.
	Version  int
	Time     time.Time
	Position int64
	// Gone is set if it had words, and they are erased or cannot be read. Words is then zero.
	Gone bool
}

// None is the words of an event that has none.
type None = *struct{}

// Append adds the event as its subject's next version, unless the caller has set the version.
func (e *Event[Facts, Words]) Append(ctx context.Context, log *Log) error {
	facts, err := json.Marshal(&e.Facts, json.Deterministic(true))
	if err != nil {
		return fmt.Errorf("encode the facts of a %s: %w", e.Topic, err)
	}
	words, err := json.Marshal(&e.Words, Lenient)
	if err != nil {
		return fmt.Errorf("encode the words of a %s: %w", e.Topic, err)
	}
	var parts Parts
	if string(words) != "null" {
		parts.Operational = NewPart(words)
	}
	if e.Version == 0 {
		if e.Version, err = log.NextVersion(ctx, e.Subject); err != nil {
			return fmt.Errorf("number an event of a %s: %w", e.Topic, err)
		}
	}
	leaf, err := log.Append(Envelope{Topic: e.Topic, Subject: e.Subject, Version: e.Version, Kind: e.Kind, Status: e.Status, Facts: facts}, parts.Seal())
	e.Time, e.Position = log.Now, leaf.Position
	return err
}

// AppendFacts appends a subject's next version, with no words.
func AppendFacts[Facts any](ctx context.Context, log *Log, topic Topic, subject uuid.UUID, kind string, facts Facts) error {
	return (&Event[Facts, None]{Topic: topic, Subject: subject, Kind: kind, Facts: facts}).Append(ctx, log)
}

// ByMember is the facts of an event that has none but who caused it. It is zero for the operator.
type ByMember struct {
	By id.Member `json:"by,omitzero"`
}

// RecordSetting appends a member's change to the settings, and makes every server forget what it remembered of them.
func RecordSetting[Words any](ctx context.Context, log *Log, of Envelope, by id.Member, words *Words) error {
	log.TouchSettings()
	return (&Event[ByMember, *Words]{Topic: of.Topic, Subject: of.Subject, Kind: of.Kind, Facts: ByMember{by}, Words: words}).Append(ctx, log)
}

// WordsOf picks an event's one part. Format 1 kept the words of incidents and statements as summaries.
func WordsOf(summary, operational []byte) Part {
	if summary != nil {
		return summary
	}
	return operational
}

// EraseWords erases the words of all of a subject's events.
func (l *Log) EraseWords(ctx context.Context, subject uuid.UUID) error {
	if err := l.Flush(ctx); err != nil {
		return err
	}
	marks, err := MarkWords(ctx, l.Tx, subject)
	if err != nil {
		return err
	}
	return l.Erase(ctx, marks...)
}

// MarkWords makes the marks that would erase all the words that subjects still have.
func MarkWords(ctx context.Context, tx *db.Tx, subjects ...uuid.UUID) (marks []Mark, _ error) {
	rows, err := tx.ListEventsOfSubjects(ctx, subjects, 0, tx.Tenant)
	if err != nil {
		return nil, fmt.Errorf("list the words to erase: %w", err)
	}
	for _, row := range rows {
		if WordsOf(row.Summary, row.Operational) == nil {
			continue
		}
		if len(marks) == 0 || marks[len(marks)-1].Subject != row.Subject {
			marks = append(marks, Mark{Subject: row.Subject})
		}
		marks[len(marks)-1].AddWords(row.Version, row.Summary != nil)
	}
	return marks, nil
}

// AddWords marks the one part of an event.
func (m *Mark) AddWords(version int32, inSummary bool) {
	if inSummary {
		m.Summary = append(m.Summary, version)
	} else {
		m.Operational = append(m.Operational, version)
	}
}
