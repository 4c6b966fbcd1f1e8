package handlers_test

import (
	"net/http"

	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts/gate"
)

var _ = feature(func(w *walk) {
	post := func(reader, path, body string, status int) *apptest.Page {
		return w.clients[reader].Do(http.MethodPost, "/api/v1"+path, body).Want(status)
	}
	created := func(path, body string) string {
		return apptest.Decode[struct {
			ID string `json:"id"`
		}](post("owner key", path, body, http.StatusCreated)).ID
	}
	exact := w.plant("granted-numbat", "owner key", "agent key")
	drafted := w.plant("drafted-tapir", "agent key", "reviewer key", "owner key", "staff key", "owner", "staff", "elevated")
	asked := w.plant("asked-okapi", "agent key", "owner key", "owner", "elevated")
	consenter := w.plant("consenting-gerenuk@example.com", "staff", "staff key")

	authority := created("/authorities", `{"agent":"agent","standing":true,"expires_at":"2100-01-01","purpose":"For `+w.customer()+`",
		"authorization_details":[{"type":"data_export","target":"`+customerRef+`"},
		{"type":"payment","request":{"memo":"`+exact+`"}},{"type":"refund"}]}`)
	stop := created("/stops", `{"scope":"task","name":"a-stopped-task","reason":"Asked by `+w.customer()+`"}`)
	policy := created("/policies", `{"name":"Walked","types":["public_release"],"text":"Ask first."}`)
	consent := created("/consents", `{"email":"`+consenter+`","types":["data_export"],"purpose":"Exports"}`)
	refund := w.api("agent key").Record(apptest.Action("gated", "refund", `"authority_id":"`+authority+`"`, `"expected":{"n":1}`)).ID.String()
	draft := `{"request":{"n":1,"memo":"` + drafted + `"},"checklist":["It arrived"]}`
	review := apptest.Decode[gate.Decisions](post("agent key", "/actions/"+refund+"/draft", draft, http.StatusOK)).Proof.Review.String()
	unauthorized := w.api("agent key").Record(apptest.Action("to-approve", "refund", `"request":{"memo":"`+asked+`"}`)).ID.String()
	approval := apptest.Decode[gate.Approval](post("agent key", "/actions/"+unauthorized+"/approval", "{}", http.StatusOK)).ID.String()

	of := func(id, body string, admits readers, shows ...string) route {
		return route{admits: admits, id: id, body: body, shows: shows}
	}
	agent, owner, managers := readers{"agent key"}, readers{"owner key"}, readers{"owner key", "staff key"}
	reviewers := readers{"owner key", "staff key", "reviewer key"}
	withAgent := append(readers{"agent key"}, readingKeys...)

	w.add(of(refund, `{"ttl_seconds":-1}`, agent), "POST /api/v1/actions/:id/permit")
	w.add(of(unauthorized, "{}", agent), "POST /api/v1/actions/:id/approval", "POST /api/v1/actions/:id/draft")
	w.add(of(refund, "{}", readers{"agent key", "verifier key", "owner key", "staff key"}), "POST /api/v1/actions/:id/checklist")
	w.add(of(refund, "{}", managers), "POST /api/v1/actions/:id/resume")
	w.add(of(refund, "", withAgent, exact), "GET /api/v1/actions/:id/gate")
	w.add(of(approval, "", withAgent, asked), "GET /api/v1/approvals/:id")
	w.add(of("", "", everywhere(readingKeys...), asked), "GET /api/v1/approvals")
	w.add(of(approval, "{}", owner), "POST /api/v1/approvals/:id/decision")
	w.add(of("", "{}", everywhere("agent key", "other agent key")), "POST /api/v1/calls")
	w.add(of(refund, "", agent), "GET /api/v1/calls/:id")
	w.add(route{admits: readers{}}, "POST /api/v1/slack/:slug")
	w.add(of("", "", everywhere(reviewers...)), "GET /api/v1/reviews")
	w.add(of(review, "", reviewers, drafted), "GET /api/v1/reviews/:id")
	w.add(of(review, "{}", reviewers), "POST /api/v1/reviews/:id/verdict")
	w.add(of("", "{}", everywhere(owner...)), "POST /api/v1/authorities", "POST /api/v1/policies")
	stoppers, stopReaders := append(readers{"admin key"}, managers...), append(readers{"admin key"}, readingKeys...)
	w.add(of("", "{}", everywhere(stoppers...)), "POST /api/v1/stops")
	w.add(of("", "{}", everywhere(managers...)), "POST /api/v1/consents")
	w.add(of("", "", everywhere(readingKeys...), exact), "GET /api/v1/authorities")
	w.add(of("", "", everywhere(readingKeys...), consenter), "GET /api/v1/consents")
	w.add(of("", "", everywhere(stopReaders...)), "GET /api/v1/stops")
	w.add(of("", "", everywhere(withAgent...)), "GET /api/v1/policies")
	w.add(of(authority, "", withAgent, exact), "GET /api/v1/authorities/:id")
	w.add(of(authority, "{}", owner), "POST /api/v1/authorities/:id/revoke")
	w.add(of(policy, "", append(readers{"other agent key"}, withAgent...)), "GET /api/v1/policies/:id")
	w.add(of(stop, "", stopReaders), "GET /api/v1/stops/:id")
	w.add(of(stop, "{}", stoppers), "POST /api/v1/stops/:id/lift")
	w.add(of(consent, "", managers), "POST /api/v1/consents/:id/withdraw")
})
