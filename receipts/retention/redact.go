package retention

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/mailbox"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/queue/outbox"
	"github.com/counterfoil-app/counterfoil/db/store/retentiondb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/input"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/personal"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

const (
	kindRedactionProposed  receipts.Kind = "redaction_proposed"
	kindRedactionConfirmed receipts.Kind = "redaction_confirmed"
	kindRedactionDeclined  receipts.Kind = "redaction_declined"
)

var errNoSuchRedaction = fault.New(fault.NotFound, "There is no such redaction. It may have been decided already.")

// RedactionOrder names what should never have been recorded.
type RedactionOrder struct {
	Receipt string
	Reason  string `json:"reason" required:"true" longest:"1000" missing:"Give the reason, in at most 1000 characters."`
	Parts   []receipts.SharedPart
	Person  string // The address, ref or name of someone on the receipt,
	Wholly  bool   // who goes, or else loses only what their line says.
	Files   bool
}

// Scope is what a redaction takes.
type Scope struct {
	receipts.Excision
	Files []uuid.UUID `json:"files,omitzero"`
}

func (o *RedactionOrder) scope(c *timedRecord, wrong *fault.Fields) (scope Scope) {
	if named := receipts.Lower(mailbox.OrText(o.Person)); named != "" {
		lines := slices.DeleteFunc(view.ForWork(c.Roster()), func(line listed.Line) bool {
			return !slices.Contains([]string{receipts.Lower(line.Email), receipts.Lower(line.Ref), receipts.Lower(line.Name)}, named)
		})
		switch {
		case len(lines) == 0:
			wrong.Add("person", "Nobody on this receipt has that address, ref or name.")
		case slices.ContainsFunc(lines, func(line listed.Line) bool { return line.Ref != "" && line.Ref != lines[0].Ref }):
			wrong.Add("person", "That fits more than one person on this receipt. Give their ref.")
		case o.Wholly:
			scope.Excision = c.Without(receipts.Sought{Slots: slotsOf(lines), Traces: withLines(new(personal.Traces), lines)}, false)
		default:
			scope.Blanked = slotsOf(lines)
		}
	}
	for _, part := range c.Whole(receipts.AllLayers...).Parts {
		if slices.Contains(o.Parts, part) && !slices.Contains(scope.Parts, part) {
			scope.Parts = append(scope.Parts, part)
		}
	}
	for i := 0; o.Files && i < len(c.files); i++ {
		scope.Files = append(scope.Files, c.files[i].ID)
	}
	if scope.IsEmpty() && scope.Files == nil && len(*wrong) == 0 {
		wrong.Add("parts", "Choose what to redact.")
	}
	return scope
}

// ProposeRedaction asks for a second person. In a tenant that has nobody else it redacts at once, and reports so.
func (s *Service) ProposeRedaction(ctx context.Context, p access.Principal, order RedactionOrder) (done bool, _ error) {
	if err := p.Require(role.Redact); err != nil {
		return false, err
	}
	err := s.Ledger.Write(ctx, p.Tenant.ID, func(tx *ledger.Tx) error {
		action, err := s.Ledger.Find(ctx, tx.Tx, order.Receipt)
		if err != nil {
			return err
		}
		row, isNew, err := order.propose(ctx, tx, p, action.ID)
		if err != nil || !isNew {
			return err
		}
		if done = tx.Author(p).Alone; done {
			return s.redact(ctx, tx, &row, true)
		}
		reference := string(s.Ledger.Reference(&action))
		return s.Access.TellHolders(ctx, tx.Tx, outbox.Letter{
			Subject:    p.Tenant.Name + ": a redaction of receipt " + reference + " needs a second person",
			Paragraphs: []string{"Until somebody else confirms it, the content can still be read."},
			Button:     outbox.Button{Label: "Open the receipt", URL: s.Access.ConsoleURL(p.Tenant) + "/receipts/" + reference},
		}, role.Redact)
	})
	return done, err
}

// propose stores the order, unless the same scope already waits.
func (o *RedactionOrder) propose(
	ctx context.Context, tx *ledger.Tx, p access.Principal, action id.Action,
) (row retentiondb.Redaction, isNew bool, _ error) {
	c, err := lockTimed(ctx, tx, action)
	if err != nil {
		return row, false, err
	}
	var wrong fault.Fields
	scope := o.scope(c, &wrong)
	if err := append(wrong, input.Form(o).Fields...).Err(); err != nil {
		return row, false, err
	}
	waiting, err := waitingOn(ctx, tx.Tx, p, action)
	if err != nil || slices.ContainsFunc(waiting, func(other Redaction) bool { return reflect.DeepEqual(other.Scope, scope) }) {
		return row, false, err
	}
	note := receipts.Note{Kind: kindRedactionProposed, Told: "A redaction was proposed", Text: o.Reason}
	record, err := tx.Note(ctx, action, note, tx.Author(p))
	if err != nil {
		return row, false, err
	}
	row = retentiondb.Redaction{ID: id.New[uuid.UUID](), ActionID: action, Version: int32(record.State.Version), Proposer: p.Party.UUID()}
	if row.Scope, err = json.Marshal(&scope); err != nil {
		return row, false, err
	}
	return row, true, retentiondb.New(tx).InsertRedaction(ctx, retentiondb.InsertRedactionParams{
		TenantID: tx.Tenant, ID: row.ID, ActionID: action, Version: row.Version, Proposer: row.Proposer, Scope: row.Scope,
	})
}

// DecideRedaction confirms a redaction as its second person, or declines it, which its proposer may do too.
func (s *Service) DecideRedaction(ctx context.Context, p access.Principal, redaction uuid.UUID, confirm bool) (on id.Reference, _ error) {
	if err := p.Require(role.Redact); err != nil {
		return "", err
	}
	err := s.Ledger.Write(ctx, p.Tenant.ID, func(tx *ledger.Tx) error {
		row, err := retentiondb.New(tx).GetWaitingRedaction(ctx, tx.Tenant, redaction)
		if db.IsMissing(err) {
			return errNoSuchRedaction
		} else if err != nil {
			return err
		}
		note := receipts.Note{Kind: kindRedactionDeclined, Told: "A redaction was declined"}
		if confirm {
			note = receipts.Note{Kind: kindRedactionConfirmed, Told: "A second person confirmed a redaction"}
		}
		record, err := tx.Note(ctx, row.ActionID, note, tx.Author(p))
		switch on = record.State.Opening.Reference; {
		case err != nil:
			return err
		case !confirm:
			return retentiondb.New(tx).DeleteRedaction(ctx, tx.Tenant, row.ID)
		case !isSecond(p, &row, &record):
			return fault.New(fault.Forbidden, "This needs someone who neither proposed the redaction nor answers for the agent's key.")
		default:
			return s.redact(ctx, tx, &row, false)
		}
	})
	return on, err
}

func isSecond(p access.Principal, row *retentiondb.Redaction, record *receipts.Record) bool {
	return p.Party.UUID() != row.Proposer && p.Party != record.State.Opening.Actor
}

// redact removes the scope from the receipt. Where it may be evidence, it is first moved to where no reader is served from.
func (s *Service) redact(ctx context.Context, tx *ledger.Tx, row *retentiondb.Redaction, alone bool) error {
	var scope Scope
	if err := json.Unmarshal(row.Scope, &scope); err != nil {
		return fmt.Errorf("read a redaction's scope: %w", err)
	}
	if err := tx.Sync(ctx); err != nil {
		return err
	}
	c, err := lockTimed(ctx, tx, row.ActionID)
	if err != nil {
		return err
	}
	e := s.begin(tx, Redacting)
	e.Alone, e.Hidden = alone, c.isEvidence()
	if err := e.redactProposals(ctx, row, &scope, c); err != nil {
		return err
	}
	if e.Hidden {
		err = e.setAside(ctx, row, &scope, c)
	} else {
		err = e.discard(ctx, row, &scope)
	}
	if err != nil {
		return err
	}
	e.cut(c, scope.Excision, onlyIf(scope.Files != nil, "content.attachments")...)
	if err := e.finish(ctx); err != nil || len(scope.People) == 0 && scope.Versions(receipts.OperationalLayer) == nil {
		return err
	}
	return retentiondb.New(tx).NoteSparedCommitment(ctx, tx.Tenant, c.ID)
}

// setAside keeps what a redaction takes as evidence, with what other features hold of it.
func (e *erasure) setAside(ctx context.Context, row *retentiondb.Redaction, scope *Scope, c *timedRecord) error {
	e.keep(c)
	if err := e.hide(ctx, row, scope); err != nil {
		return err
	}
	return e.hideNeighbours(ctx, row, c)
}

// discard drops a redaction's files, and its row, which has nothing to keep.
func (e *erasure) discard(ctx context.Context, row *retentiondb.Redaction, scope *Scope) error {
	for _, file := range scope.Files {
		if err := e.dropFile(ctx, file); err != nil {
			return err
		}
	}
	return retentiondb.New(e.tx).DeleteRedaction(ctx, e.tx.Tenant, row.ID)
}

func (e *erasure) hide(ctx context.Context, row *retentiondb.Redaction, scope *Scope) error {
	for _, file := range scope.Files {
		if err := retentiondb.New(e.tx).MoveFile(ctx, row.ID, e.tx.Tenant, file); err != nil {
			return err
		}
	}
	e.Files = len(scope.Files)
	events, err := journal.ReadSubject(ctx, e.tx.Tx, row.ActionID.UUID(), true)
	if err != nil {
		return err
	}
	// The copies are not packed, so that an operator can read them, and check their digests, with SQL alone.
	copies, slots := retentiondb.HidePartsParams{TenantID: e.tx.Tenant, Redaction: row.ID}, scope.Slots()
	for _, event := range events {
		keep := func(name string, part journal.Part, goes bool) {
			if goes && part != nil {
				copies.Versions, copies.Parts = append(copies.Versions, int32(event.Version)), append(copies.Parts, name)
				copies.Contents = append(copies.Contents, part)
			}
		}
		for layer, part := range map[receipts.Layer]journal.Part{
			receipts.SummaryLayer: event.Parts.Summary, receipts.OperationalLayer: event.Parts.Operational, receipts.AppendixLayer: event.Parts.Appendix,
		} {
			keep(string(layer), part, slices.Contains(scope.Parts, receipts.SharedPart{Version: event.Version, Layer: layer}))
		}
		for _, person := range event.Parts.Personal {
			keep(strconv.Itoa(person.Slot), person.Part, slices.Contains(slots, int32(person.Slot)))
		}
	}
	return retentiondb.New(e.tx).HideParts(ctx, copies)
}

// hideNeighbours keeps what the erasers take with a receipt's parts: its commitment, its approvals and its authority.
func (e *erasure) hideNeighbours(ctx context.Context, row *retentiondb.Redaction, c *timedRecord) error {
	asked := retentiondb.HideNeighboursParams{TenantID: e.tx.Tenant, Redaction: row.ID, ActionID: row.ActionID}
	if grant := c.State.Opening.Grant; grant != nil {
		asked.Others = []uuid.UUID{grant.ID}
	}
	return retentiondb.New(e.tx).HideNeighbours(ctx, asked)
}
