package browse_test

import (
	"context"
	"net/http"
	"testing"
	"time"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/files"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/browse"
	"github.com/counterfoil-app/counterfoil/receipts/cases"
	"github.com/counterfoil-app/counterfoil/receipts/commitments"
	"github.com/counterfoil-app/counterfoil/receipts/commitments/deal"
	"github.com/counterfoil-app/counterfoil/receipts/corrections"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/retention"
	"github.com/counterfoil-app/counterfoil/receipts/statements"
)

func errorOf[T any](_ T, err error) error { return err }

// linkers each refer to a receipt from the table that they are named after.
func linkers(ctx context.Context, app *apptest.App, p access.Principal) map[string]func(*apptest.Answer) error {
	return map[string]func(*apptest.Answer) error{
		"cases": func(r *apptest.Answer) error {
			asked := cases.Application{Kind: cases.Proof, Ground: cases.Delivered, Receipt: string(r.Reference)}
			return errorOf(app.Cases.OpenFor(ctx, p, cases.Referral{Application: asked, Person: listed.Person{Ref: "c-1"}}))
		},
		"corrections": func(r *apptest.Answer) error {
			seen := corrections.Seen{Receipt: string(r.Reference), Version: r.Version}
			correction := &receipts.Correction{Reason: "A slip", Evidence: "The log", Target: receipts.Target{ID: "2"}}
			return errorOf(app.Corrections.Correct(ctx, p, seen, correction))
		},
		"files": func(r *apptest.Answer) error {
			return app.DB.InTenant(ctx, p.Tenant.ID, func(tx *db.Tx) error {
				return errorOf(files.Save(ctx, tx, r.ID.UUID(), files.File{Name: "a.txt", Content: []byte("a")}))
			})
		},
		"incident_receipts": func(r *apptest.Answer) error {
			return errorOf(app.Audit.OpenIncident(ctx, p, "A slip", []string{string(r.Reference)}))
		},
		"legal_hold_receipts": func(r *apptest.Answer) error {
			return errorOf(app.Retention.PlaceHold(ctx, p, retention.HoldOrder{Reason: "A claim", Receipts: []string{string(r.Reference)}}))
		},
		"redactions": func(r *apptest.Answer) error {
			parts := []receipts.SharedPart{{Version: 1, Layer: receipts.SummaryLayer}}
			order := retention.RedactionOrder{Receipt: string(r.Reference), Reason: "A slip", Parts: parts}
			return errorOf(app.Retention.ProposeRedaction(ctx, p, order))
		},
		"statement_receipts": func(r *apptest.Answer) error {
			return errorOf(app.Statements.Publish(ctx, p, statements.Draft{Claim: "Done", Limits: "None", Receipts: []string{string(r.Reference)}}))
		},
	}
}

// A receipt that is wrongly taken for unlinked would lose a panel of its page, and nothing else would show it.
func TestEachTableThatRefersToAReceiptLinksItAndNoOther(t *testing.T) {
	t.Parallel()
	app, ctx := apptest.Start(t, apptest.Options{NoMail: true}), t.Context()
	acme := app.Tenant("acme")
	acme.Invite("second@acme.example", role.Staff) // So that a redaction waits.
	agent, verifier, member := acme.API("bot", role.Agent), acme.API("bank", role.Verifier), acme.Principal(acme.Admin)
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	record := func(operation string) *apptest.Answer {
		recorded := agent.Record(apptest.Action(operation, "refund", `"expected":{"n":1},"affected":[{"ref":"c-1"}]`))
		return verifier.Report(recorded, apptest.Evidence(`{"n":1}`)).Is(receipts.IndependentlyVerified)
	}
	wantLinked := func(what string, action id.Action, want bool) {
		t.Helper()
		got, err := browse.On(ctx, app.Browse, member, action.String(), func(_ context.Context, shown *browse.OpenReceipt) (bool, error) {
			return shown.IsLinked, nil
		})
		if err != nil || got != want {
			t.Errorf("%s: linked is %t, want %t (%v)", what, got, want, err)
		}
	}

	bystander := record("bystander")
	for table, link := range linkers(ctx, app, member) {
		receipt := record(table)
		wantLinked("before "+table, receipt.ID, false)
		must(link(receipt))
		wantLinked(table, receipt.ID, true)
	}

	parent := record("parent")
	agent.Record(apptest.Action("child", "refund", `"parent":{"operation_id":"parent"}`)).Want(http.StatusCreated)
	wantLinked("actions", parent.ID, true)

	must(app.Commitments.Register(ctx, member, commitments.Counterparty{Name: "Tern", Email: "sales@tern.example"}))
	dealer, err := app.Access.AuthenticateKey(ctx, acme.Key("dealer", role.Agent))
	must(err)
	drafted, err := app.Commitments.Draft(ctx, dealer, &commitments.NewCommitment{
		Counterparty: "Tern", OurRole: "buyer", TheirRole: "seller",
		Terms: deal.Provisions{Scope: "Desks", ValidUntil: receipts.Instant{Time: app.DB.Now().Add(time.Hour)}},
	})
	must(err)
	commitment, err := app.Commitments.Get(ctx, dealer, drafted)
	must(err)
	wantLinked("commitments", commitment.Receipt, true)

	wantLinked("a bystander", bystander.ID, false)
	must(errorOf(app.Retention.PlaceHold(ctx, member, retention.HoldOrder{Reason: "A lawsuit", Everything: true})))
	wantLinked("a hold on everything", bystander.ID, true)
}
