package cases

import (
	"cmp"
	"context"
	"slices"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/mailbox"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/files"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
)

// Post is something that staff write in a case.
type Post struct {
	Kind  Move         `json:"kind" required:"true" enum:"reply,question,note,message,withdrawal,appeal" missing:"Choose what this is: a reply, a question, a note, or the person's message, withdrawal or appeal." doc:"Who says what."`
	Text  string       `json:"text,omitzero" is:"lines" longest:"10000" doc:"Required, but for a withdrawal. A note never reaches the person."`
	Files []files.File `json:"-"`
}

// Write adds a reply, a question or a note. It also takes down a message, a withdrawal or an appeal that came by another way.
func (s *Service) Write(ctx context.Context, p access.Principal, reference string, post Post) error {
	return s.handle(ctx, p, reference, func(d *writer, f *storedCase) error { return d.post(ctx, f, post) })
}

func (d *writer) post(ctx context.Context, f *storedCase, post Post) error {
	if err := check(d.speaks, &post).Err(); err != nil {
		return err
	}
	switch {
	case post.Text == "" && post.Kind == Appeal:
		return fault.InvalidField("text", "%s", d.speaks.Say("case_error.say_why"))
	case post.Text == "" && post.Kind != Withdrawal && len(post.Files) == 0:
		return fault.InvalidField("text", "%s", d.speaks.Say("case_error.write_message"))
	}
	next := step{move: post.Kind, words: words{Text: post.Text}}
	if post.Kind == Appeal {
		next.Due = DeadlineAfter(d.Now, 1).Time
	}
	return d.take(ctx, f, next, post.Files...)
}

// Assign gives cases to the member of staff with this address or id, or to nobody if it is empty. It assigns all of them, or none.
func (s *Service) Assign(ctx context.Context, p access.Principal, assignee string, references ...string) error {
	return s.asStaff(ctx, p, func(d *writer) error {
		batch, err := loadEach(ctx, d.Tx.Tx, references)
		if err != nil {
			return err
		}
		var chosen Colleague
		if assignee = receipts.Lower(mailbox.OrText(assignee)); assignee != "" {
			found := d.team.where(func(c Colleague) bool {
				return c.handlesCases() && (c.addresses.Has(assignee) || c.ID.String() == assignee)
			})
			if len(found) == 0 {
				return fault.InvalidField("assignee", "Choose a present member with the staff role.")
			}
			chosen = found[0]
		}
		for _, f := range batch {
			if err := d.assign(ctx, f, chosen); err != nil {
				return err
			}
		}
		return nil
	})
}

func (d *writer) assign(ctx context.Context, f *storedCase, to Colleague) error {
	if to.ID == f.MemberID {
		return nil
	}
	if f.state().IsAppeal() && !to.ID.IsZero() {
		panel, err := d.panel(ctx, f)
		if err != nil {
			return err
		}
		if part := panel.partOf(to); part != "" && panel.hasOutsider() {
			return fault.InvalidField("assignee", "%s %s, so the appeal needs someone else. That is case %s.", to.Name, part, f.Reference)
		}
	}
	return d.take(ctx, f, step{move: Assignment, facts: facts{Assignee: to.ID}})
}

// Staff lists those to whom a case can be assigned.
func (s *Service) Staff(ctx context.Context, p access.Principal) ([]Colleague, error) {
	if err := p.Require(role.HandleCases); err != nil {
		return nil, err
	}
	members, err := db.Read(ctx, s.DB, p.Tenant.ID, func(tx *db.Tx) (team, error) { return loadTeam(ctx, tx) })
	return members.where(Colleague.handlesCases), err
}

// latestDeadline is as far as extensions can go.
func (f *storedCase) latestDeadline() Deadline {
	start := f.last(Opening, Appeal)
	return DeadlineAfter(cmp.Or(start.Received, start.at), longestMonths)
}

// CaseExtension asks for more time.
type CaseExtension struct {
	Until  receipts.Instant `json:"until" required:"true" is:"apart" doc:"The new last day, such as 2030-03-27."`
	Reason string           `json:"reason" required:"true" is:"lines" longest:"10000" missing:"Give the reason. The person will read it." doc:"The person reads this."`
}

// Extend moves the last day for an answer, while it has not passed. The person is told the reason.
func (s *Service) Extend(ctx context.Context, p access.Principal, reference string, asked CaseExtension) error {
	return s.handle(ctx, p, reference, func(d *writer, f *storedCase) error {
		if err := d.allow(f, Extension); err != nil {
			return err
		}
		due, wanted := Deadline{*f.DueAt}, DeadlineOn(asked.Until.Time)
		if due.HasPassed(d.Now) {
			return fault.New(fault.Conflict, "The answer was due on %s. A deadline can be extended only before it passes.",
				say.English.Day(due.LastDay()))
		}
		var wrong fault.Fields
		if latest := f.latestDeadline(); !wanted.After(due.Time) || wanted.After(latest.Time) {
			wrong.Add("until", "Enter a date after %s and no later than %s.", say.English.Day(due.LastDay()), say.English.Day(latest.LastDay()))
		}
		if wrong = append(wrong, check(d.speaks, &asked)...); len(wrong) > 0 {
			return wrong.Err()
		}
		return d.take(ctx, f, step{move: Extension, facts: facts{Due: wanted.Time}, words: words{Text: asked.Reason}})
	})
}

// Evidence is what staff found when they looked again. The receipt gets the source and what was seen; the account stays in the case.
type Evidence struct {
	Source  string        `json:"source" required:"true" is:"lines" longest:"500" missing:"Say where you looked." doc:"Where it was seen. Everyone on the receipt can read this."`
	Seen    receipts.Seen `json:"seen,omitzero" enum:"finished,pending,partial,failed,record,unclear" doc:"What it says of the outcome."`
	Account string        `json:"account" required:"true" is:"lines" longest:"10000" missing:"Say what you found." doc:"What it shows. Only staff can read this."`
	Files   []files.File  `json:"-"`
}

// IsZero reports whether a form's evidence was left empty.
func (e *Evidence) IsZero() bool {
	return receipts.Lower(e.Source+e.Account) == "" && e.Seen == "" && len(e.Files) == 0
}

// AddEvidence records fresh evidence on a case's receipt.
func (s *Service) AddEvidence(ctx context.Context, p access.Principal, reference string, evidence Evidence) error {
	return s.handle(ctx, p, reference, func(d *writer, f *storedCase) error { return d.addEvidence(ctx, []*storedCase{f}, evidence) })
}

// addEvidence reports once on each receipt, however many of the cases share it.
func (d *writer) addEvidence(ctx context.Context, batch []*storedCase, evidence Evidence) error {
	if err := check(d.speaks, &evidence).Err(); err != nil {
		return err
	}
	event := receipts.Event{Kind: receipts.KindEvidence, Source: evidence.Source, Seen: evidence.Seen}
	if event.Seen == "" {
		event.Observed = doc.JSON(`{"examined_in_a_case":true}`)
	}
	if err := event.Check(); err != nil {
		return err
	}
	for i, f := range batch {
		if f.ActionID.IsZero() {
			return fault.New(fault.Conflict, "Case %s is about no receipt, so there is nothing to add evidence to.", f.Reference)
		}
		if !slices.ContainsFunc(batch[:i], func(earlier *storedCase) bool { return earlier.ActionID == f.ActionID }) {
			if _, err := d.Report(ctx, f.ActionID, new(event), d.by); err != nil {
				return err
			}
		}
		if err := d.take(ctx, f, step{move: Finding, words: words{Text: evidence.Source + ": " + evidence.Account}}, evidence.Files...); err != nil {
			return err
		}
	}
	return nil
}
