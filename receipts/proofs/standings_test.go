package proofs_test

import (
	"net/http"
	"testing"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts/cases"
	"github.com/counterfoil-app/counterfoil/receipts/gate"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/retention"
	"github.com/counterfoil-app/counterfoil/receipts/statements"
)

func TestAnEditToAnyOtherCurrentStateIsDetected(t *testing.T) {
	f, ctx := start(t), t.Context()
	f.Invite("all@acme.example", role.Owner, role.Staff)
	member := f.Principal("all@acme.example")
	receipt := f.agent.Record(apptest.Action("1", "data_deletion", `"expected":{"a":1},"request":{"a":1}`))
	f.API("the-bank", role.Verifier).Report(receipt, apptest.Evidence(`{"a":1}`)).Want(http.StatusCreated)
	name := string(receipt.Reference)
	byKey := must(f.app.Access.AuthenticateKey(ctx, f.Key("night-desk", role.Owner)))
	incident := must(f.app.Audit.OpenIncident(ctx, byKey, "A slip", []string{name}))
	f.auditor.Get(f.Path("/audit/incidents/"+string(incident))).Want(http.StatusOK, "the key night-desk")
	must(f.app.Statements.Publish(ctx, member, statements.Draft{Claim: "Gone", Limits: "None", Receipts: []string{name}}))
	must(f.app.Retention.PlaceHold(ctx, member, retention.HoldOrder{Reason: "A claim", Receipts: []string{name}}))
	must(f.app.Gate.Stop(ctx, member, gate.StopOrder{Scope: gate.TaskScope, Name: "t"}))
	must(f.app.Gate.RecordConsent(ctx, member, gate.Agreement{Ref: "c-1", Types: []string{"refund"}, Purpose: "Offers"}))
	must(f.app.Cases.OpenFor(ctx, member, cases.Referral{
		Application: cases.Application{Kind: cases.Erasure}, Person: listed.Person{Ref: "c-1"},
	}))
	elevation := f.Elevate(ines, access.Scope{References: []id.Reference{receipt.Reference}})
	must(0, f.app.Access.LogOpening(ctx, f.Principal(ines), elevation, receipt.ID, access.Opened{Appendix: true}))

	page := f.auditor.Get(f.Path("/proofs")).Submit("Check now", nil).Want(http.StatusOK, "No difference found")
	for _, c := range [][3]string{
		{"UPDATE incidents SET closed = true", "UPDATE incidents SET closed = false", "an incident"},
		{
			"CREATE TABLE links AS TABLE statement_receipts; DELETE FROM statement_receipts",
			"INSERT INTO statement_receipts TABLE links", "a statement",
		},
		{
			"CREATE TABLE held AS TABLE legal_hold_receipts; DELETE FROM legal_hold_receipts",
			"INSERT INTO legal_hold_receipts TABLE held", "a legal hold",
		},
		{"UPDATE stops SET lifted_at = now()", "UPDATE stops SET lifted_at = NULL", "a stop"},
		{"UPDATE consents SET withdrawn_at = now()", "UPDATE consents SET withdrawn_at = NULL", "a consent"},
		{"UPDATE cases SET state = 'withdrawn'", "UPDATE cases SET state = 'open'", "a case"},
		{"UPDATE elevations SET ends_at = ends_at + '1 hour'", "UPDATE elevations SET ends_at = ends_at - '1 hour'::interval", "an elevation"},
		{`UPDATE elevations SET scope = scope || '{"task":"t"}'`, "UPDATE elevations SET scope = scope - 'task'", "an elevation"},
		{"CREATE TABLE seen AS TABLE openings; DELETE FROM openings", "INSERT INTO openings TABLE seen", "what was opened"},
		{"CREATE TEMP TABLE more AS TABLE elevations; UPDATE more SET id = gen_random_uuid(), reason = ''; INSERT INTO elevations TABLE more",
			"DELETE FROM elevations WHERE reason = ''", "not in the log"},
	} {
		f.asOwner("%s", c[0])
		page = page.Submit("Check now", nil).Want(http.StatusOK, "The record is not as it was written", c[2])
		f.asOwner("%s", c[1])
	}
	page.Submit("Check now", nil).Want(http.StatusOK, "No difference found")

	f.auditor.Post(f.Path("/proofs/export"), nil)
	f.API("the-audit", role.Auditor).Do(http.MethodPost, "/api/v1/exports?format=csv&task=secret", "").Want(http.StatusOK)
	f.auditor.Get(f.Path("/audit/exports")).Want(http.StatusOK, "The whole log", "one task", "0 receipts", "the key the-audit").Lacks("secret")
}
