package cases

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/store/casesdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// referencePrefix opens the reference of a case.
const referencePrefix = 'C'

// errNoSuchCase is the answer for a case that is missing, and for one that is somebody else's.
var errNoSuchCase = fault.New(fault.NotFound, "There is no such case.")

// Progress is where a case stands. It holds nothing personal.
type Progress struct {
	Reference id.Reference `json:"reference" doc:"Such as C-4T8N-27HX."`
	Kind      Kind         `json:"kind" enum:"contest,proof,remedy,request,erasure"`
	Ground    Ground       `json:"ground,omitzero"`
	Receipt   id.Reference `json:"receipt,omitzero"`
	State     State        `json:"state" enum:"open,waiting,decided,appealed,appeal_waiting,final,withdrawn"`
	Turn      Turn         `json:"turn" enum:"staff,person,nobody"`
	OpenedAt  time.Time    `json:"opened_at"`
	Due       Deadline     `json:"-"`
	DueOn     string       `json:"due_on,omitzero" doc:"The last day for an answer, in UTC. Left out once the case has ended."`
	Overdue   bool         `json:"overdue,omitzero"`
}

func progressOf(row *casesdb.Case, now time.Time) Progress {
	s := Progress{
		Reference: id.Reference(row.Reference), Kind: Kind(row.Kind), Ground: Ground(row.Ground), Receipt: id.Reference(row.Receipt),
		State: State(row.State), Turn: State(row.State).Turn(), OpenedAt: row.OpenedAt.UTC(),
	}
	if row.DueAt != nil {
		s.Due = Deadline{row.DueAt.UTC()}
		s.DueOn, s.Overdue = s.Due.LastDay().Format(time.DateOnly), s.Due.HasPassed(now)
	}
	return s
}

// step is one event of a case, as it is being taken.
type step struct {
	move Move
	at   time.Time
	facts
	words
}

// pastStep is one that is on record.
type pastStep struct {
	move Move
	at   time.Time
	facts
	said stored.Text[words]
}

// facts go in a step's envelope and are never erased, so they hold only codes, dates and ids.
type facts struct {
	By        receipts.Reporter `json:"by"`
	Party     id.Party          `json:"party,omitzero"`
	Kind      Kind              `json:"kind,omitzero"`
	Ground    Ground            `json:"ground,omitzero"`
	Statement Statement         `json:"statement,omitzero"`
	Action    id.Action         `json:"action,omitzero"`
	Since     int               `json:"since,omitzero"`    // The receipt's version when the case was opened.
	Received  time.Time         `json:"received,omitzero"` // When it reached staff, if that was before they opened it.
	Due       time.Time         `json:"due,omitzero"`
	Assignee  id.Member         `json:"assignee,omitzero"`
	Outcome   Outcome           `json:"outcome,omitzero"`
	Alone     bool              `json:"alone,omitzero"` // Decided by someone with a part in it, for want of anyone else.
	Measures  []Measure         `json:"measures,omitzero"`
	// The correction and the remedy that the measures are about.
	Correction id.Reference        `json:"correction,omitzero"`
	Remedy     receipts.RemedyKind `json:"remedy,omitzero"`
}

// words are a step's one part. Emptying the parts of a case, and deleting its files, erases all that was said in it.
type words struct {
	Text     string        `json:"text,omitzero"`
	Files    []Attachment  `json:"files,omitzero"`
	Person   listed.Person `json:"person,omitzero"`
	Language say.Tag       `json:"language,omitzero"`
	Key      string        `json:"key,omitzero"` // The name of the API key that took the step.
}

// Attachment names a file that came with a step.
type Attachment struct {
	ID   uuid.UUID `json:"id"`
	Name string    `json:"name"`
	Size int       `json:"size" doc:"In bytes."`
}

// Measure is something that a decision did besides answering.
type Measure string

// The measures.
const (
	Corrected          Measure = "corrected"
	CorrectionProposed Measure = "correction_proposed" // It waits for a second person.
	RemedyStarted      Measure = "remedy_started"
	ErasureOwed        Measure = "erasure_owed" // Agreed to. A message in the case then says what was erased.

	// What a follow-up can say, besides Corrected and RemedyStarted.
	CorrectionDeclined Measure = "correction_declined"
	RemedyDone         Measure = "remedy_done"
	RemedyImpossible   Measure = "remedy_impossible"
	RemedyDropped      Measure = "remedy_dropped"
)

// storedCase is a case with all its steps, before any reader's view is applied.
type storedCase struct {
	casesdb.Case
	steps []pastStep
}

func (f *storedCase) state() State { return State(f.State) }

func (f *storedCase) opening() *pastStep { return &f.steps[0] }

// last is the latest step with one of these moves, or nil.
func (f *storedCase) last(moves ...Move) *pastStep {
	for i := range slices.Backward(f.steps) {
		if slices.Contains(moves, f.steps[i].move) {
			return &f.steps[i]
		}
	}
	return nil
}

// Find reads a case's row by its reference as people type it. It checks no permission.
func Find(ctx context.Context, tx *db.Tx, reference string) (casesdb.Case, error) {
	row, err := casesdb.New(tx).GetCase(ctx, tx.Tenant, id.Spelling(referencePrefix, reference))
	if db.IsMissing(err) {
		return row, errNoSuchCase
	}
	return row, db.Doing("read a case", err)
}

func load(ctx context.Context, tx *db.Tx, reference string) (*storedCase, error) {
	row, err := Find(ctx, tx, reference)
	if err != nil {
		return nil, err
	}
	return withSteps(ctx, tx, row)
}

func withSteps(ctx context.Context, tx *db.Tx, row casesdb.Case) (*storedCase, error) {
	events, err := ledger.History[facts, words](ctx, tx, row.ID)
	if err != nil {
		return nil, err
	}
	f := &storedCase{Case: row, steps: make([]pastStep, len(events))}
	for i, event := range events {
		f.steps[i] = pastStep{Move(event.Kind), event.Time, event.Facts, event.Words}
	}
	return f, nil
}
