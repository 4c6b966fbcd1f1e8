package cases

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/mailbox"
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/files"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/store/casesdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/input"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/people"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// Application is what a person asks for.
type Application struct {
	Kind      Kind         `json:"kind" required:"true" enum:"contest,proof,remedy,request,erasure" missing:"case_error.choose_kind"`
	Receipt   string       `json:"receipt,omitzero" needed:"contest,proof,remedy" longest:"500" missing:"case_error.name_receipt" doc:"Its id or reference."`
	Ground    Ground       `json:"ground,omitzero" doc:"Needed by the first three kinds. The manual lists them."`
	Statement Statement    `json:"statement,omitzero" enum:"whole,action,outcome,authority,target,time,data" missing:"case_error.choose_one" doc:"For a contest."`
	Text      string       `json:"text,omitzero" needed:"request" is:"lines" longest:"10000" missing:"case_error.describe_event" doc:"The person's words."`
	Files     []files.File `json:"-"`
}

// Check tidies an application, and names what is wrong with it.
func (a *Application) Check(language say.Language) fault.Fields { return check(language, a) }

// Refine holds the ground to the kind, and drops the answers that the kind does not ask for.
func (a *Application) Refine(wrong *input.Checker) {
	if a.Kind == Request {
		a.Receipt = ""
	}
	if a.Ground = receipts.Code(a.Ground); a.Kind.Grounds() == nil {
		a.Ground = ""
	} else if !slices.Contains(a.Kind.Grounds(), a.Ground) {
		wrong.Add("ground", "case_error.choose_one")
	}
	if a.Statement = cmp.Or(a.Statement, Statements[0]); a.Kind != Contest {
		a.Statement = ""
	}
}

// Open starts a case for a visitor. The same application, sent again while its case is open, gives that case.
func (s *Service) Open(ctx context.Context, v people.Visitor, application Application) (opened Progress, err error) {
	if wrong := application.Check(v.Language); len(wrong) > 0 {
		return opened, wrong.Err()
	}
	tooMany := s.count(ctx, v)
	if tooMany != nil && !fault.Is(tooMany, fault.TooMany) {
		return opened, tooMany
	}
	fingerprint := application.fingerprint()
	err = s.asPerson(ctx, v, func(d *writer) error {
		f, err := d.draft(ctx, v, &application)
		if errors.Is(err, ledger.ErrNoSuchReceipt) {
			return fault.InvalidField("receipt", "%s", v.Language.Say("case_error.not_your_receipt"))
		}
		if err != nil {
			return err
		}
		if tooMany != nil {
			if spared, err := d.isFirstContest(ctx, f); !spared {
				return cmp.Or(err, tooMany)
			}
		}
		opened, err = d.open(ctx, f, fingerprint, application.Files)
		return err
	})
	return opened, err
}

// isFirstContest reports whether this is the person's only open contest of a receipt, which no limit may stop.
func (d *writer) isFirstContest(ctx context.Context, f *draft) (bool, error) {
	if Kind(f.Kind) != Contest {
		return false, nil
	}
	has, err := casesdb.New(d).HasOpenCase(ctx, casesdb.HasOpenCaseParams{TenantID: d.Tenant, Person: f.Person, ActionID: f.ActionID, Kind: f.Kind})
	return err == nil && !has, err
}

// Referral is an application that reached staff by phone or letter.
type Referral struct {
	Application
	Person     listed.Person    `json:"person" required:"true" doc:"Their ref or their address, and their name."`
	ReceivedOn receipts.Instant `json:"received_on,omitzero" doc:"The month runs from this date. By default, today."`
}

func (r *Referral) check(now time.Time) error {
	wrong := r.Check(say.English)
	address, isAddress := access.ParseEmail(r.Person.Email)
	if !isAddress && (strings.TrimSpace(r.Person.Email) != "" || strings.TrimSpace(r.Person.Ref) == "") {
		wrong.Add("person.email", "Enter the person's email address, or leave it empty and give their ref.")
	}
	r.Person.Email = address
	for _, problem := range check(say.English, &r.Person) {
		if problem.Name != "" { // That it names nobody has been said.
			wrong.Add("person."+problem.Name, "The %s %s.", problem.Name, problem.Message)
		}
	}
	r.Person.Effect = ""
	if r.ReceivedOn.After(now) || (!r.ReceivedOn.IsZero() && r.ReceivedOn.Before(now.AddDate(-1, 0, 0))) {
		wrong.Add("received_on", "Enter a date in the past year.")
	}
	return wrong.Err()
}

// OpenFor starts a case on someone's behalf. They can follow it in the portal like any other.
func (s *Service) OpenFor(ctx context.Context, p access.Principal, referral Referral) (opened Progress, err error) {
	err = s.asStaff(ctx, p, func(d *writer) error {
		if err := referral.check(d.Now); err != nil {
			return err
		}
		v, err := s.people.Enrol(ctx, d.Tx.Tx, p.Tenant, referral.Person)
		if err != nil {
			return err
		}
		if typed := referral.Person.Email; typed != "" && mailbox.Canonical(typed) != mailbox.Canonical(v.Address) {
			return fault.InvalidField("person.email",
				"We have another address for this ref. Leave this empty to open the case, and change their address on its page if it is out of date.")
		}
		f, err := d.draft(ctx, v, &referral.Application)
		if errors.Is(err, ledger.ErrNoSuchReceipt) {
			return fault.InvalidField("receipt",
				"This person is on no receipt with that reference. If they should be, open a request for a receipt.")
		}
		if err != nil {
			return err
		}
		f.first.Person.Name = cmp.Or(referral.Person.Name, f.first.Person.Name)
		if !referral.ReceivedOn.IsZero() {
			f.first.Received, f.first.Due = referral.ReceivedOn.UTC(), DeadlineAfter(referral.ReceivedOn.Time, 1).Time
		}
		opened, err = d.open(ctx, f, referral.fingerprint(), referral.Files)
		return err
	})
	return opened, err
}

// draft is a case before its first step is taken.
type draft struct {
	storedCase
	first step
}

func (d *writer) draft(ctx context.Context, v people.Visitor, a *Application) (*draft, error) {
	f := &draft{
		storedCase: storedCase{Case: casesdb.Case{
			TenantID: d.Tenant, ID: id.New[uuid.UUID](), Person: v.Identity.UUID(), Kind: string(a.Kind), Ground: string(a.Ground),
			Involved: []string{}, OpenedAt: d.Now,
		}},
		first: step{
			move:  Opening,
			facts: facts{Kind: a.Kind, Ground: a.Ground, Statement: a.Statement, Due: DeadlineAfter(d.Now, 1).Time},
			words: words{Text: a.Text, Person: listed.Person{Ref: v.Person.Ref, Email: v.Address}, Language: cmp.Or(v.Preferred, v.Language.Tag())},
		},
	}
	if a.Receipt == "" {
		return f, nil
	}
	record, err := d.s.people.Find(ctx, d.Tx.Tx, v, a.Receipt)
	if err != nil {
		return nil, err
	}
	f.Person, f.first.Action, f.first.Since = d.s.people.IdentityOn(v, &record).UUID(), record.ID, record.State.Version
	f.first.Person.Name = f.concern(v, &record)
	return f, nil
}

// concern makes a case be about a receipt, and returns the name that the person has on it.
func (f *storedCase) concern(v people.Visitor, record *receipts.Record) (name string) {
	f.ActionID, f.Receipt = record.ID, string(record.State.Opening.Reference)
	for _, line := range view.OwnLines(record, v.Slots(record)) {
		name = cmp.Or(name, line.Name)
		for _, way := range []listed.Involvement{listed.Affected, listed.Instructed, listed.Approved} {
			if line.Is(way) && !slices.Contains(f.Involved, string(way)) {
				f.Involved = append(f.Involved, string(way))
			}
		}
	}
	return name
}

// fingerprint is what was said and attached.
func (a *Application) fingerprint() []string {
	fields := []string{string(a.Kind), string(a.Ground), string(a.Statement), a.Text}
	for _, upload := range a.Files {
		digest := sha256.Sum256(upload.Content)
		fields = append(fields, string(digest[:]))
	}
	return fields
}

func (d *writer) open(ctx context.Context, f *draft, fingerprint []string, uploads []files.File) (Progress, error) {
	submission := d.Recorder().Hasher.Sum(append([]string{"case", f.Person.String(), f.Receipt}, fingerprint...)...)
	f.Submission = submission[:]
	if earlier, err := casesdb.New(d).GetCaseBySubmission(ctx, d.Tenant, f.Submission); !db.IsMissing(err) {
		return progressOf(&earlier, d.Now), err
	}
	for f.Reference == "" {
		candidate := string(id.NewReference(referencePrefix, rand.Uint64())) // A reference opens nothing, so it need not be secret.
		if _, err := casesdb.New(d).GetCase(ctx, d.Tenant, candidate); db.IsMissing(err) {
			f.Reference = candidate
		} else if err != nil {
			return Progress{}, err
		}
	}
	err := d.take(ctx, &f.storedCase, f.first, uploads...)
	return progressOf(&f.Case, d.Now), err
}
