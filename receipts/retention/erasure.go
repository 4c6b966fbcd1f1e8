package retention

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/queue/outbox"
	"github.com/counterfoil-app/counterfoil/db/store/casesdb"
	"github.com/counterfoil-app/counterfoil/db/store/retentiondb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/cases"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/personal"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// erasure gathers what goes in one transaction, and writes its receipt.
type erasure struct {
	s  *Service
	tx *ledger.Tx
	ErasureReceipt

	cuts       []ledger.Cut
	forOthers  []ledger.Erasure
	beside     map[uuid.UUID][]db.Step // What goes from other tables, by action.
	bare       []uuid.UUID             // The actions whose proposed corrections all go.
	marks      []journal.Mark          // Of subjects that are not receipts.
	identities []uuid.UUID             // Those whom the directory may no longer need.
	gone       map[string]bool         // The references that mail can no longer point to.
}

func (s *Service) begin(tx *ledger.Tx, cause Cause) *erasure {
	return &erasure{s: s, tx: tx, beside: map[uuid.UUID][]db.Step{}, gone: map[string]bool{}, ErasureReceipt: ErasureReceipt{
		Reference: id.NewReference(erasurePrefix, rand.Uint64()), Cause: cause, Layers: map[receipts.Layer]int{}, Kept: map[Reason]int{},
	}}
}

var (
	markKinds = map[Cause]receipts.Kind{Expiry: receipts.KindExpired, Request: receipts.KindErased, Redacting: receipts.KindRedacted}
	markWords = map[Cause]string{
		Expiry:    "Erased when its period ended: %s",
		Request:   "Erased on a person’s request: what named them in %s",
		Redacting: "Redacted: parts of %s",
	}
)

// cut takes an excision from a receipt.
func (e *erasure) cut(c *timedRecord, x receipts.Excision, besides ...say.Phrase) {
	roster, gone := view.ForWork(c.Roster()), make([]listed.Line, len(x.People))
	for i, slot := range x.People {
		gone[i] = roster[slot]
	}
	going := ledger.Erasure{Record: c.Record, Layers: x.Layers(), People: stored.Of(gone)}
	what := listContent(say.English, going.Layers, append(onlyIf(x.Slots() != nil, "content.peoples_details"), besides...)...)
	told := fmt.Sprintf(markWords[e.Cause], what)
	if e.Hidden {
		told += ", hidden from every reader and kept as evidence"
	}
	if e.Alone {
		told += ", not independently reviewed"
	}
	e.cuts = append(e.cuts, ledger.Cut{Action: c.ID, Excision: x, Told: receipts.Sentence(told + " (erasure " + string(e.Reference) + ")")})
	e.forOthers = append(e.forOthers, going)
	e.identities = append(e.identities, e.s.people.IdentitiesOn(e.tx.Tx, gone)...)

	e.Receipts, e.Lines = append(e.Receipts, c.reference()), e.Lines+len(x.People)
	for _, layer := range going.Layers {
		e.Layers[layer]++
	}
}

func (e *erasure) keep(c *timedRecord) {
	for _, reason := range c.reasons() {
		e.Kept[reason]++
	}
}

// endChecks drops what providers have announced, and stops the checks that would fetch it again.
func (e *erasure) endChecks(ctx context.Context, c *timedRecord) {
	e.dropRows(ctx, c.ID, (*retentiondb.Queries).DeleteActionCheck)
}

func (e *erasure) dropRows(ctx context.Context, action id.Action, drop func(*retentiondb.Queries, context.Context, id.Tenant, id.Action) error) {
	e.beside[action.UUID()] = append(e.beside[action.UUID()], func() error { return drop(retentiondb.New(e.tx), ctx, e.tx.Tenant, action) })
}

// dropBeside asks first which receipts have any such rows, since most have none.
func (e *erasure) dropBeside(ctx context.Context) error {
	actions, err := retentiondb.New(e.tx).ListActionsWithRowsBeside(ctx, slices.Collect(maps.Keys(e.beside)), e.tx.Tenant)
	if err != nil {
		return fmt.Errorf("look for what is kept beside receipts: %w", err)
	}
	var steps []db.Step
	for _, action := range actions {
		steps = append(steps, e.beside[action]...)
	}
	return db.Doing("erase what is kept beside receipts", e.tx.Together(ctx, steps...))
}

// dropSurroundings removes all that is kept beside a receipt about what it did.
func (e *erasure) dropSurroundings(ctx context.Context, c *timedRecord) error {
	for _, file := range c.files {
		if err := e.dropFile(ctx, file.ID); err != nil {
			return err
		}
	}
	e.bare = append(e.bare, c.ID.UUID())
	e.dropRows(ctx, c.ID, (*retentiondb.Queries).DeleteActionEffects)
	return nil
}

func (e *erasure) dropFile(ctx context.Context, file uuid.UUID) error {
	e.Files++
	return retentiondb.New(e.tx).DeleteFile(ctx, e.tx.Tenant, file)
}

// dropCase erases an ended case, and whose it was. It passes over one that is open, erased already, or still owed an erasure.
func (e *erasure) dropCase(ctx context.Context, row casesdb.Case) error {
	if disowned, err := retentiondb.New(e.tx).DisownCase(ctx, e.tx.Tenant, row.ID); disowned == 0 {
		return err
	}
	e.identities, e.gone[row.Reference] = append(e.identities, row.Person), true
	return e.emptyCase(ctx, row, nil)
}

// emptyCase erases the steps of a case in which people occur, or all its steps if traces is nil.
func (e *erasure) emptyCase(ctx context.Context, row casesdb.Case, traces *personal.Traces) error {
	mark, files, err := cases.Erasable(ctx, e.tx.Tx, row, traces)
	if err != nil || mark.Operational == nil {
		return err
	}
	e.Cases, e.marks = e.Cases+1, append(e.marks, mark)
	for _, file := range files {
		if err := e.dropFile(ctx, file); err != nil {
			return err
		}
	}
	return nil
}

var anyReference = regexp.MustCompile(`[A-Z]-[0-9A-Z]{4}-[0-9A-Z]{4}`)

func textOf(letter *outbox.Letter) string {
	return strings.Join(append([]string{letter.Subject, letter.Button.URL}, letter.Paragraphs...), "\n")
}

// pointsAtWhatWent reports whether a letter is about a receipt or a case that its reader will no longer find.
func (e *erasure) pointsAtWhatWent(letter outbox.Letter) bool {
	return slices.ContainsFunc(anyReference.FindAllString(textOf(&letter), -1), func(reference string) bool { return e.gone[reference] })
}

func (e *erasure) dropLetters(ctx context.Context, matches func(outbox.Letter) bool) error {
	count, err := outbox.Withdraw(ctx, e.tx.Tx, e.s.Keys, matches)
	e.Letters += count
	return err
}

func (e *erasure) tookAnything() bool {
	return len(e.Receipts)+e.Cases+e.Files+e.Letters+e.Proposals+e.Consents+e.Remarks+e.SignIns > 0
}

// finish removes the parts, and writes the erasure's receipt.
func (e *erasure) finish(ctx context.Context) error {
	if err := e.dropBeside(ctx); err != nil {
		return err
	}
	if err := e.dropProposals(ctx); err != nil {
		return err
	}
	if len(e.cuts) > 0 {
		if err := e.s.eraseBeside(ctx, e.tx, e.forOthers); err != nil {
			return err
		}
		if err := e.tx.Excise(ctx, markKinds[e.Cause], e.cuts); err != nil {
			return err
		}
	}
	if err := e.tx.Erase(ctx, e.marks...); err != nil {
		return err
	}
	if _, err := e.s.people.ForgetUnneeded(ctx, e.tx.Tx, e.identities); err != nil {
		return err
	}
	subject := id.New[uuid.UUID]()
	if err := journal.AppendFacts(ctx, e.tx.Log, erasureTopic, subject, "erasure", &e.ErasureReceipt); err != nil {
		return err
	}
	return retentiondb.New(e.tx).InsertErasure(ctx, e.tx.Tenant, subject, string(e.Reference))
}
