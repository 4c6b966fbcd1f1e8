package statements

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/store/statementsdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/cite"
	"github.com/counterfoil-app/counterfoil/receipts/input"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// MostReceipts is the limit on a statement's receipts, with their steps.
const MostReceipts = 500

const (
	topic  journal.Topic = "statement"
	prefix byte          = 'S'
)

type facts struct {
	By       id.Party    `json:"by"`
	Receipts []uuid.UUID `json:"receipts,omitzero"`
}

type words struct {
	Claim  string `json:"claim,omitzero"`
	Limits string `json:"limits,omitzero"`
	Reason string `json:"reason,omitzero"`
}

type event = journal.Event[facts, words]

// Draft is a statement that is to be published.
type Draft struct {
	Claim    string   `json:"claim" required:"true" is:"lines" longest:"300" missing:"Enter the claim." doc:"What you tell the public. It names nobody."`
	Limits   string   `json:"limits" required:"true" is:"lines" longest:"2000" missing:"Enter the limits." doc:"What the claim does not cover, such as backups."`
	Receipts []string `json:"receipts" required:"true" most:"500" missing:"Enter a receipt’s reference, such as R-7K4M-92QD." doc:"Ids or references. Each must be independently verified."`
}

type withdrawal struct {
	Reason string `json:"reason" required:"true" is:"lines" longest:"2000" missing:"Enter the reason."`
}

// isVerified lets a sign-off stand in front of a verified outcome, and no dispute or remedy.
func isVerified(status, outcome receipts.Status) bool {
	return outcome == receipts.IndependentlyVerified && (status == outcome || status == receipts.Closed)
}

// Publish makes a statement public, if every receipt behind it is verified at that moment.
func (s *Service) Publish(ctx context.Context, p access.Principal, draft Draft) (reference id.Reference, err error) {
	if err := p.Require(role.Publish); err != nil {
		return "", err
	}
	err = s.Ledger.Write(ctx, p.Tenant.ID, func(tx *ledger.Tx) error {
		form := cite.Form{Checker: input.Form(&draft), Ledger: s.Ledger, Tx: tx}
		grounds, err := citeGrounds(ctx, &form, draft.Receipts)
		if err != nil {
			return err
		}
		said := words{Claim: form.PublicWords(ctx, "claim", draft.Claim, grounds), Limits: form.PublicWords(ctx, "limits", draft.Limits, grounds)}
		if err := form.Err(); err != nil {
			return err
		}
		reference = cite.Reference(tx.Recorder().Hasher, prefix, grounds, said.Claim, said.Limits)
		switch same, err := statementsdb.New(tx).GetStatement(ctx, tx.Tenant, string(reference)); {
		case db.IsMissing(err):
			return insert(ctx, tx, reference, grounds, &event{Kind: "published", Facts: facts{p.Party, cite.IDs(grounds)}, Words: said})
		case err == nil && same.WithdrawnAt != nil:
			return fault.New(fault.Conflict, "This was withdrawn as %s. To publish it again, say in its limits what changed.", reference)
		default:
			return err
		}
	})
	return reference, err
}

// citeGrounds loads the named receipts, and with them the verified steps of any that has a manifest.
func citeGrounds(ctx context.Context, form *cite.Form, names []string) ([]*receipts.Record, error) {
	var grounds []*receipts.Record
	next, err := form.Cite(ctx, "receipts", names)
	for len(next) > 0 && err == nil {
		grounds = append(grounds, next...)
		cited, steps := cite.IDs(grounds), []uuid.UUID{}
		for _, record := range next {
			if verdict := record.State.Verdict(); !isVerified(verdict.Status, verdict.Outcome) {
				form.Add("receipts", "Receipt %s is not independently verified. Its status is “%s”.",
					record.State.Opening.Reference, view.StatusLabel(verdict.Status, say.English).Text)
			}
			for _, step := range record.State.Steps {
				if step.Status == receipts.IndependentlyVerified && !slices.Contains(cited, step.Child.UUID()) {
					steps = append(steps, step.Child.UUID())
				}
			}
		}
		if len(grounds)+len(steps) > MostReceipts {
			form.Add("receipts", "With their steps, these are more than %d receipts.", MostReceipts)
			break
		}
		next, err = ledger.LoadInOrder(ctx, form.Tx.Tx, steps)
	}
	return grounds, err
}

func insert(ctx context.Context, tx *ledger.Tx, reference id.Reference, grounds []*receipts.Record, published *event) error {
	links := statementsdb.LinkStatementReceiptsParams{TenantID: tx.Tenant, Statement: id.New[uuid.UUID](), Actions: published.Facts.Receipts}
	for _, record := range grounds {
		links.Versions = append(links.Versions, int32(record.State.Version))
	}
	row := statementsdb.InsertStatementParams{TenantID: tx.Tenant, ID: links.Statement, Reference: string(reference), PublishedAt: tx.Now}
	if err := statementsdb.New(tx).InsertStatement(ctx, row); err != nil {
		return err
	}
	if err := statementsdb.New(tx).LinkStatementReceipts(ctx, links); err != nil {
		return err
	}
	published.Topic, published.Subject = topic, row.ID
	return ledger.Append(ctx, tx, published)
}

// Withdraw replaces a statement's public page by a mark, which gives the reason.
func (s *Service) Withdraw(ctx context.Context, p access.Principal, name, reason string) error {
	if err := p.Require(role.Publish); err != nil {
		return err
	}
	return s.Ledger.Write(ctx, p.Tenant.ID, func(tx *ledger.Tx) error {
		row, err := find(ctx, tx.Tx, name)
		if err != nil || row.WithdrawnAt != nil {
			return err
		}
		events, err := ledger.History[facts, words](ctx, tx.Tx, row.ID)
		if err != nil {
			return err
		}
		grounds, err := ledger.LoadInOrder(ctx, tx.Tx, events[0].Facts.Receipts)
		if err != nil {
			return err
		}
		asked := withdrawal{reason}
		form := cite.Form{Checker: input.Form(&asked), Ledger: s.Ledger, Tx: tx}
		reason = form.PublicWords(ctx, "reason", asked.Reason, grounds)
		withdrawn := event{Topic: topic, Subject: row.ID, Kind: "withdrawn", Facts: facts{By: p.Party}, Words: words{Reason: reason}}
		if err := form.Err(); err != nil {
			return err
		}
		if err := statementsdb.New(tx).WithdrawStatement(ctx, tx.Now, tx.Tenant, row.ID); err != nil {
			return err
		}
		return ledger.Append(ctx, tx, &withdrawn)
	})
}
