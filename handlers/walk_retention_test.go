package handlers_test

import (
	"net/http"
	"slices"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/browse"
	"github.com/counterfoil-app/counterfoil/receipts/retention"
)

var _ = feature(func(w *walk) {
	const root = " /t/:slug/retention"
	holders, staff := readers{"staff", "auditor", "security", "elevated"}, readers{"staff"}
	ctx, service := w.t.Context(), w.app.Retention
	w.home.Invite("redactor@members.example", role.Staff)
	proposer, second := w.home.Principal("redactor@members.example"), w.home.Principal(address("staff"))
	propose := func(operation string) (*apptest.Answer, uuid.UUID) {
		receipt := w.api("agent key").Record(apptest.Action(operation, "record_update")).Want(http.StatusCreated)
		parts := []receipts.SharedPart{{Version: 1, Layer: receipts.SummaryLayer}}
		_, err := service.ProposeRedaction(ctx, proposer, retention.RedactionOrder{
			Receipt: receipt.ID.String(), Reason: "A slip", Parts: parts,
		})
		w.must(err)
		waiting, err := browse.On(ctx, service.Browse, second, receipt.ID.String(), retention.WaitingOn)
		w.must(err)
		return receipt, waiting[0].ID
	}
	receipt, redaction := propose("redacted")
	_, err := service.DecideRedaction(ctx, second, redaction, true)
	w.must(err)
	overview, err := service.Overview(ctx, second, "")
	w.must(err)
	holderKeys := readers{"staff key", "auditor key"}
	reason := w.plant("Wrenfield against us", slices.Concat(holders, holderKeys)...)
	hold, err := service.PlaceHold(ctx, second, retention.HoldOrder{Reason: reason, Receipts: []string{receipt.ID.String()}})
	w.must(err)
	_, confirmed := propose("to redact")
	_, declined := propose("not to redact")

	keyHold, err := service.PlaceHold(ctx, second, retention.HoldOrder{Reason: reason, Receipts: []string{receipt.ID.String()}})
	w.must(err)
	everyHolderKey := slices.Concat(holderKeys, readers{"away staff key", "away auditor key"})
	w.add(route{admits: readingKeys, id: receipt.ID.String()}, "GET /api/v1/actions/:id/retention")
	w.add(route{admits: everyHolderKey}, "GET /api/v1/holds", "GET /api/v1/erasures")
	w.add(route{admits: everyHolderKey, body: "{}"}, "POST /api/v1/holds")
	w.add(route{admits: holderKeys, id: string(keyHold), absent: "H-0000-0000", shows: []string{reason}}, "GET /api/v1/holds/:id")
	w.add(route{admits: everyHolderKey, id: string(keyHold), absent: "H-0000-0000"}, "POST /api/v1/holds/:id/release")
	overseerKeys := append(readers{"admin key"}, holderKeys...)
	w.add(route{admits: overseerKeys, id: string(overview.Erasures.Items[0].Reference), absent: "E-0000-0000"}, "GET /api/v1/erasures/:id")
	w.add(route{admits: readers{"staff key", "away staff key"}}, "GET /api/v1/erasure-requests")

	overseers := slices.Concat(holders, admins)
	w.add(route{admits: overseers, shows: []string{reason}}, "GET"+root)
	w.add(route{admits: overseers, id: string(overview.Erasures.Items[0].Reference), absent: "E-0000-0000"}, "GET"+root+"/erasures/:id")
	w.add(route{admits: admins}, "GET"+root+"/periods", "POST"+root+"/periods", "POST"+root+"/undo")
	w.add(route{admits: holders}, "GET"+root+"/holds/new", "POST"+root+"/holds")
	w.add(route{admits: holders, id: string(hold), absent: "H-0000-0000", shows: []string{reason}}, "GET"+root+"/holds/:id")
	w.add(route{admits: holders, id: string(hold), absent: "H-0000-0000"}, "POST"+root+"/holds/:id/release")
	w.add(route{admits: staff, id: receipt.ID.String()}, "GET /t/:slug/receipts/:id/redact", "POST /t/:slug/receipts/:id/redact")
	w.add(route{admits: staff, id: confirmed.String()}, "POST"+root+"/redactions/:id/confirm")
	w.add(route{admits: staff, id: declined.String()}, "POST"+root+"/redactions/:id/decline")
})
