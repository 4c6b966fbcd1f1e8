package ledger

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/files"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/rewrite"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
)

// CaseTopic marks the events of cases, which erasure and webhooks treat apart from others.
const CaseTopic journal.Topic = "case"

// Append is the door for all that people write outside receipts. It replaces the secrets in an event's words, and
// adds it to its subject. Nothing more is asked of a feature: the index of mentions reads every part of the log.
func Append[Facts, Words any](ctx context.Context, tx *Tx, event *journal.Event[Facts, Words]) error {
	event.Words = rewrite.All(event.Words, tx.Recorder().Scrubber)
	return event.Append(ctx, tx.Log)
}

// Attach is the same door for a file. It replaces the secrets in its name and, if it is text, in its content.
func (tx *Tx) Attach(ctx context.Context, subject uuid.UUID, file *files.File) (uuid.UUID, error) {
	scrubber := tx.Recorder().Scrubber
	if file.Name = scrubber.Text(file.Name); file.IsText() {
		file.Content = []byte(scrubber.Text(string(file.Content)))
	}
	saved, err := files.Save(ctx, tx.Tx, subject, *file)
	if err != nil {
		return saved, fmt.Errorf("keep a file: %w", err)
	}
	return saved, nil
}

// Subject is all that erasure needs to be told of one kind of subject. Each function may be nil.
type Subject struct {
	Topics []journal.Topic
	// Spared is set where the words are an account or a rule that others are judged by, or go with their person or receipt.
	Spared bool
	// InUse reports whether words that name someone must stay for now.
	InUse func(context.Context, *db.Tx, Remark) (bool, error)
	// Forget removes any copy of words that are being erased. Names reports whether a text names the person.
	Forget func(ctx context.Context, tx *db.Tx, remark Remark, names func(string) bool) error
	// Receipt and EraseWhole are set where words cannot go one by one. The subject then waits for whatever stops its receipt's timer.
	Receipt    func(ctx context.Context, tx *db.Tx, subject uuid.UUID) (id.Action, error)
	EraseWhole func(ctx context.Context, tx *Tx, receipt id.Action) error
	// Expire marks at most so many that ended by some time and are under no hold. Their words are then erased.
	Expire func(ctx context.Context, tx *db.Tx, endedBy time.Time, most int32) ([]uuid.UUID, error)
}

// Remark is the words of one event.
type Remark struct {
	Subject uuid.UUID
	Version int
	Words   stored.Text[doc.JSON]
}
