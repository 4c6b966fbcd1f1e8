package audit

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/store/auditdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/cite"
	"github.com/counterfoil-app/counterfoil/receipts/input"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// MostReceipts is the limit on an incident's receipts.
const MostReceipts = 200

// IncidentTopic is that of an incident's events in the log.
const IncidentTopic journal.Topic = "incident"

const incidentPrefix byte = 'N'

// The kinds of an incident's events.
const (
	kindOpened    = "opened"
	kindLinked    = "linked"
	kindUnlinked  = "unlinked"
	kindStep      = "step"
	kindRetest    = "retest"
	kindSignedOff = "signed_off"
	kindRenamed   = "renamed"
	kindCancelled = "cancelled"
)

type facts struct {
	By       id.Party    `json:"by"`
	Receipts []uuid.UUID `json:"receipts,omitzero"`
	Step     Step        `json:"step,omitzero"`
	Progress Progress    `json:"progress,omitzero"`
	Alone    bool        `json:"not_independently_reviewed,omitzero"`
}

type words struct {
	Text string `json:"text,omitzero"` // The title, or a note.
}

type (
	event     = journal.Event[facts, words]
	pastEvent = ledger.Event[facts, words]
)

// request is what somebody enters for one kind of event.
type request struct {
	Kind       string
	Receipts   []string `json:"receipts" needed:"opened,linked" most:"200" missing:"Enter a receipt’s reference, such as R-7K4M-92QD."`
	Receipt    []string `json:"receipt" needed:"unlinked" most:"1" missing:"Enter a receipt’s reference, such as R-7K4M-92QD."`
	Retest     []string `json:"retest" needed:"retest" most:"1" missing:"Enter a receipt’s reference, such as R-7K4M-92QD."`
	Progress   Progress `json:"progress" needed:"step" enum:"open,done,not_needed" missing:"Say whether the step is done, not needed or still open."`
	Title      string   `json:"title" needed:"opened,renamed" is:"lines" longest:"200" missing:"Enter the title."`
	Reason     string   `json:"reason" needed:"unlinked" is:"lines" longest:"2000" missing:"Enter the reason."`
	Note       string   `json:"note" needed:"step" is:"lines" longest:"2000" missing:"Enter the note."`
	Grounds    string   `json:"grounds" needed:"cancelled" is:"lines" longest:"2000" missing:"Enter the grounds."`
	Conclusion string   `json:"conclusion" needed:"signed_off" is:"lines" longest:"2000" missing:"Enter the conclusion."`
}

// storedIncident is an incident, folded from its events.
type storedIncident struct {
	auditdb.Incident
	events  []pastEvent
	actions []uuid.UUID
	retest  []uuid.UUID // At most one.
	steps   map[Step]*pastEvent

	records []*receipts.Record // Those of cited, once loaded.
}

func (f *storedIncident) cited() []uuid.UUID { return slices.Concat(f.actions, f.retest) }

func readIncident(ctx context.Context, tx *db.Tx, name string) (*storedIncident, error) {
	row, err := auditdb.New(tx).GetIncident(ctx, tx.Tenant, id.Spelling(incidentPrefix, name))
	if db.IsMissing(err) {
		return nil, fault.New(fault.NotFound, "There is no such incident.")
	} else if err != nil {
		return nil, err
	}
	return fold(ctx, tx, row)
}

func fold(ctx context.Context, tx *db.Tx, row auditdb.Incident) (f *storedIncident, err error) {
	f = &storedIncident{Incident: row, steps: map[Step]*pastEvent{}}
	f.events, err = ledger.History[facts, words](ctx, tx, row.ID)
	if err != nil {
		return nil, err
	}
	for i := range f.events {
		e := &f.events[i]
		if row.Expired {
			e.Words = stored.Of(words{view.ExpiredWords})
		} else if e.Gone {
			e.Words = stored.Of(words{view.ErasedWords})
		}
		switch e.Kind {
		case kindOpened, kindLinked:
			f.actions = append(f.actions, e.Facts.Receipts...)
		case kindUnlinked:
			f.actions = slices.DeleteFunc(f.actions, func(action uuid.UUID) bool { return action == e.Facts.Receipts[0] })
		case kindRetest:
			f.retest = e.Facts.Receipts
		case kindStep:
			f.steps[e.Facts.Step] = e
		}
	}
	return f, nil
}

func loadIncident(ctx context.Context, tx *db.Tx, name string) (*storedIncident, error) {
	f, err := readIncident(ctx, tx, name)
	if err == nil {
		f.records, err = ledger.LoadInOrder(ctx, tx, f.cited())
	}
	return f, err
}

// OpenIncident groups receipts under a title. Anyone who reads receipts may open an incident and work on it.
func (s *Service) OpenIncident(ctx context.Context, p access.Principal, title string, names []string) (reference id.Reference, err error) {
	if err := p.Require(role.BrowseReceipts); err != nil {
		return "", err
	}
	err = s.Ledger.Write(ctx, p.Tenant.ID, func(tx *ledger.Tx) error {
		asked := request{Kind: kindOpened, Title: title, Receipts: names}
		form := cite.Form{Checker: input.Form(&asked), Ledger: s.Ledger, Tx: tx}
		records, err := form.Cite(ctx, "receipts", asked.Receipts)
		if err != nil {
			return err
		}
		opened := event{Kind: kindOpened, Facts: facts{By: p.Party, Receipts: cite.IDs(records)}}
		if opened.Words.Text = form.Words(ctx, "title", asked.Title, records); form.Err() != nil {
			return form.Err()
		}
		reference = cite.Reference(tx.Recorder().Hasher, incidentPrefix, records, opened.Words.Text)
		if same, err := auditdb.New(tx).GetIncident(ctx, tx.Tenant, string(reference)); same.Closed {
			return fault.InvalidField("title", "Incident %s had this title and these receipts, and is closed. Choose another title.", reference)
		} else if !db.IsMissing(err) {
			return err
		}
		row := auditdb.InsertIncidentParams{TenantID: tx.Tenant, ID: id.New[uuid.UUID](), Reference: string(reference), OpenedAt: tx.Now}
		if err := auditdb.New(tx).InsertIncident(ctx, row); err != nil {
			return err
		}
		if err := auditdb.New(tx).LinkIncidentReceipts(ctx, tx.Tenant, row.ID, opened.Facts.Receipts); err != nil {
			return err
		}
		opened.Topic, opened.Subject = IncidentTopic, row.ID
		return ledger.Append(ctx, tx, &opened)
	})
	return reference, err
}

// change is one write to an open incident.
type change struct {
	cite.Form
	*storedIncident
	asked request
	event event // It is appended if it is given a kind, and nothing is wrong.
}

func (s *Service) change(ctx context.Context, p access.Principal, name string, asked request, work func(*change) error) error {
	if err := p.Require(role.BrowseReceipts); err != nil {
		return err
	}
	return s.Ledger.Write(ctx, p.Tenant.ID, func(tx *ledger.Tx) (err error) {
		c := &change{asked: asked}
		c.Form = cite.Form{Checker: input.Form(&c.asked), Ledger: s.Ledger, Tx: tx}
		if c.storedIncident, err = loadIncident(ctx, tx.Tx, name); err != nil {
			return err
		}
		if c.Closed {
			return fault.New(fault.Conflict, "This incident is closed, and cannot be changed. Open a new one.")
		}
		if err := work(c); err != nil {
			return err
		}
		if err := c.Err(); err != nil || c.event.Kind == "" {
			return err
		}
		c.event.Topic, c.event.Subject, c.event.Facts.By = IncidentTopic, c.ID, p.Party
		return ledger.Append(ctx, tx, &c.event)
	})
}

// Link adds receipts to an incident.
func (s *Service) Link(ctx context.Context, p access.Principal, name string, names []string) error {
	return s.change(ctx, p, name, request{Kind: kindLinked, Receipts: names}, func(c *change) error {
		records, err := c.Cite(ctx, "receipts", c.asked.Receipts)
		cited := c.cited()
		added := slices.DeleteFunc(cite.IDs(records), func(action uuid.UUID) bool { return slices.Contains(cited, action) })
		if err != nil || len(added) == 0 {
			return err
		}
		if len(c.actions)+len(added) > MostReceipts {
			c.Add("receipts", "An incident holds at most %d receipts, and this one has %d.", MostReceipts, len(c.actions))
		}
		c.event = event{Kind: kindLinked, Facts: facts{Receipts: added}}
		return auditdb.New(c.Tx).LinkIncidentReceipts(ctx, c.TenantID, c.ID, added)
	})
}

// Unlink takes out a receipt that does not belong. It counts as work on the incident, so it cannot clear the way for one's own sign-off.
func (s *Service) Unlink(ctx context.Context, p access.Principal, name, receipt, reason string) error {
	return s.change(ctx, p, name, request{Kind: kindUnlinked, Receipt: cite.Names(receipt), Reason: reason}, func(c *change) error {
		records, err := c.Cite(ctx, "receipt", c.asked.Receipt)
		note := c.Words(ctx, "reason", c.asked.Reason, c.records)
		switch {
		case len(records) == 0:
			return err
		case !slices.Contains(c.actions, records[0].ID.UUID()):
			c.Add("receipt", "That receipt is not in this incident.")
		case len(c.actions) == 1:
			c.Add("receipt", "An incident needs at least one receipt. Add the right one first.")
		}
		c.event = event{Kind: kindUnlinked, Facts: facts{Receipts: cite.IDs(records)}, Words: words{note}}
		return auditdb.New(c.Tx).UnlinkIncidentReceipt(ctx, c.TenantID, records[0].ID, c.ID)
	})
}

// MoveStep records how far a step of the repair has got, and why.
func (s *Service) MoveStep(ctx context.Context, p access.Principal, name string, step Step, progress Progress, note string) error {
	return s.change(ctx, p, name, request{Kind: kindStep, Progress: progress, Note: note}, func(c *change) error {
		if !slices.ContainsFunc(Steps, func(guide StepGuide) bool { return guide.Step == step }) {
			c.Add("step", "Choose a step.")
		}
		progress, note = c.asked.Progress, c.Words(ctx, "note", c.asked.Note, c.records)
		if last := c.steps[step]; last == nil || last.Facts.Progress != progress || last.Words != stored.Of(words{note}) {
			c.event = event{Kind: kindStep, Facts: facts{Step: step, Progress: progress}, Words: words{note}}
		}
		return nil
	})
}

// LinkRetest names the action that shows the mended control at work, in place of any earlier one. It may be verified later.
func (s *Service) LinkRetest(ctx context.Context, p access.Principal, name, receipt string) error {
	return s.change(ctx, p, name, request{Kind: kindRetest, Retest: cite.Names(receipt)}, func(c *change) error {
		records, err := c.Cite(ctx, "retest", c.asked.Retest)
		switch {
		case len(records) == 0 || slices.Equal(c.retest, cite.IDs(records)):
			return err
		case records[0].Versions[0].Position < c.events[0].Position:
			c.Add("retest", "That action was recorded before this incident was opened. A retest must come after.")
		case slices.Contains(c.actions, records[0].ID.UUID()):
			c.Add("retest", "That receipt is part of the incident, so it cannot be its retest.")
		}
		for _, replaced := range c.retest {
			if err := auditdb.New(c.Tx).UnlinkIncidentReceipt(ctx, c.TenantID, id.Action(replaced), c.ID); err != nil {
				return err
			}
		}
		c.event = event{Kind: kindRetest, Facts: facts{Receipts: cite.IDs(records)}}
		return auditdb.New(c.Tx).LinkIncidentReceipts(ctx, c.TenantID, c.ID, c.event.Facts.Receipts)
	})
}
