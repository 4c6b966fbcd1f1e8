package demo

import (
	"fmt"
	"net/http"
	"path"
	"time"

	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	trace "go.opentelemetry.io/proto/slim/otlp/trace/v1"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/files"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/queue/outbox"
	"github.com/counterfoil-app/counterfoil/db/store"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/browse"
	"github.com/counterfoil-app/counterfoil/receipts/cases"
	"github.com/counterfoil-app/counterfoil/receipts/checks"
	"github.com/counterfoil-app/counterfoil/receipts/commitments/deal"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/gate"
	"github.com/counterfoil-app/counterfoil/receipts/inbox"
	"github.com/counterfoil-app/counterfoil/receipts/retention"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

const (
	everyRole = "everything@example.com"
	storyEnds = 170 * day // From now, so that only the oldest receipts have outlived six months.
)

// useTheRest is a last scene, for what a database can hold and the demo does not show.
func useTheRest(s *stage) {
	_, err := s.startRefund()
	s.check(err)
	for _, t := range []*tenant{&s.company, &s.shop} {
		_, err := s.Access.Invite(s.ctx, t.operator, access.Invitation{Email: everyRole, Roles: role.OfMembers})
		s.check(err)
		s.check(s.Proofs.RotateKey(s.ctx, t.operator, 1))
	}
	member, token := s.signInToShop(), s.newKey(&s.shop, "spare-agent", role.Agent)
	act := func(operation string, events ...receipts.Event) view.StatusLine {
		return s.record(token, &receipts.Action{
			Type: "data_export", Events: events,
			Details: receipts.Details{
				OperationID: operation, Agent: receipts.Agent{Name: "spare-agent"}, Tool: receipts.Tool{Name: "export"},
				Expected: doc.JSON(`{"table":"orders"}`),
			},
		})
	}
	_, err = s.Gate.SubmitDraft(s.ctx, s.holder(token), act("drafted").ID.String(), gate.Draft{
		Request: doc.JSON(`{"table":"orders"}`), Checklist: []string{"Only orders are exported"},
	})
	s.check(err)
	s.examine(member, act("examined", replied(200, `{"status":"completed"}`)))
	act("still-running", replied(202, `{"status":"queued"}`))
	stop, err := s.Gate.Stop(s.ctx, member, gate.StopOrder{Scope: gate.AgentScope, Name: "spare-agent", Reason: "It is no longer needed."})
	s.check(err)
	s.check(s.Gate.MarkRunning(s.ctx, gate.MarkRunningJob{Tenant: s.shop.ID, Stop: stop.ID}))
	s.acceptACause(member)
	s.check(s.Access.SendCode(s.ctx, s.shop.Tenant, shopkeeper, "127.0.0.1"))
	_, err = s.Access.LoginLink(s.ctx, s.shop.Tenant, shopkeeper)
	s.check(err)

	// A receipt gets its timer only once the first of its periods may be over.
	s.clock.setBack(-storyEnds)
	s.check(s.Retention.Sweep(s.ctx, cases.ErasureJob{Tenant: s.company.ID}))
	s.check(s.Checks.Sweep(s.ctx))
	s.exchangeNews()
	s.goWrong()
}

// goWrong leaves the rows of a clock that was set back, and of a letter that did not go out.
func (s *stage) goWrong() {
	for _, ahead := range []time.Duration{time.Minute, 0} {
		s.clock.setBack(-storyEnds - ahead)
		s.newKey(&s.shop, "spare-agent", role.Agent)
	}
	s.check(s.DB.SaveClock(s.ctx))
	s.check(s.DB.InTenant(s.ctx, s.shop.ID, func(tx *db.Tx) error {
		return tx.SaveMailFailure(s.ctx, store.SaveMailFailureParams{TenantID: tx.Tenant, Trouble: string(outbox.NoMailbox), Now: tx.Now, GivenUpAt: tx.Now})
	}))
}

func (s *stage) acceptACause(member access.Principal) {
	inbox, err := s.Inbox.Inbox(s.ctx, member, inbox.Filter{Tab: inbox.Everyones, Cause: receipts.CauseNotUnderstood})
	s.check(err)
	for _, group := range inbox.Groups {
		if !group.Urgent {
			_, err = s.Inbox.Accept(s.ctx, member, group.Selection, s.clock.now().Add(7*day), "A rule is on its way.")
			s.check(err)
		}
	}
}

// exchangeNews leaves the rows that a sweep soon removes: of a webhook each way, and of a span that is no call.
func (s *stage) exchangeNews() {
	endpoints, err := s.Webhooks.Endpoints(s.ctx, s.shop.operator)
	s.check(err)
	for _, endpoint := range endpoints {
		_, err = s.Webhooks.SendTest(s.ctx, s.shop.operator, endpoint.ID)
		s.check(err)
	}

	const secret = "whsec_c2lnbmVkIGluIHRoZSBzdG9yeQ=="
	connector := checks.Connector{Name: "carrier", Settings: checks.Settings{Kind: checks.Generic}}
	_, err = s.Checks.SaveConnector(s.ctx, s.shop.operator, connector, checks.Secrets{Signing: secret})
	s.check(err)
	now := s.clock.now()
	body := fmt.Appendf(nil, `{"timestamp":%q,"data":{"id":"parcel-1","status":"delivered"}}`, now.Format(time.RFC3339))
	signer, _ := webhooks.NewWebhook(secret) // It fails only on a secret that is not base64.
	signature, err := signer.Sign("news", now, body)
	s.check(err)
	header := http.Header{"Webhook-Id": {"news"}, "Webhook-Timestamp": {fmt.Sprint(now.Unix())}, "Webhook-Signature": {signature}}
	s.check(s.Checks.Receive(s.ctx, shopSlug, connector.Name, header, body))

	span := &trace.Span{TraceId: []byte("a-trace-of-later"), SpanId: []byte("planning"), ParentSpanId: []byte("its-root"), Name: "chat"}
	s.export(s.holder(s.newKey(&s.shop, "crm-agent", role.Agent)), span)
}

func (s *stage) signInToShop() access.Principal {
	link, err := s.Access.LoginLink(s.ctx, s.shop.Tenant, everyRole)
	s.check(err)
	session, err := s.Access.SignInWithLink(s.ctx, s.shop.Tenant, path.Base(link), "127.0.0.1")
	s.check(err)
	member, err := s.Access.AuthenticateSession(s.ctx, s.shop.Slug, session.Token)
	s.check(err)
	return member
}

// examine opens a receipt under elevation, attaches a file to it and redacts its reply. It also redacts a commitment that still binds.
func (s *stage) examine(member access.Principal, receipt view.StatusLine) {
	scope := access.Scope{References: []id.Reference{receipt.Reference}}
	elevation, err := s.Access.AskForElevation(s.ctx, member, "A spot check", scope, time.Hour)
	s.check(err)
	s.check(s.Access.GrantElevation(s.ctx, s.shop.operator, elevation))
	s.check(s.Access.LogOpening(s.ctx, member, elevation, receipt.ID, access.Opened{Appendix: true}))
	s.check(s.Checks.Attest(s.ctx, member, receipt.ID, checks.Attestation{
		Found: checks.AsExpected, Note: "The export is in the bucket.", Files: []files.File{{Name: "listing.txt", Content: []byte("orders.csv")}},
	}))
	staff := s.caseworker(&s.shop, "second-desk")
	_, err = s.Retention.PlaceHold(s.ctx, staff, retention.HoldOrder{Reason: "It is in dispute.", Receipts: []string{string(receipt.Reference)}})
	s.check(err)
	s.redact(staff, member, string(receipt.Reference), receipts.SharedPart{Version: 2, Layer: receipts.AppendixLayer})

	binding, err := s.Commitments.List(s.ctx, member, string(deal.Accepted), "")
	s.check(err)
	for _, commitment := range binding.Items {
		s.redact(staff, member, commitment.Receipt.String(), receipts.SharedPart{Version: 1, Layer: receipts.OperationalLayer})
	}
}

func (s *stage) redact(proposer, confirmer access.Principal, receipt string, part receipts.SharedPart) {
	order := retention.RedactionOrder{Receipt: receipt, Reason: "It says too much.", Parts: []receipts.SharedPart{part}}
	_, err := s.Retention.ProposeRedaction(s.ctx, proposer, order)
	s.check(err)
	waiting, err := browse.On(s.ctx, s.Browse, confirmer, receipt, retention.WaitingOn)
	s.check(err)
	for _, redaction := range waiting {
		_, err = s.Retention.DecideRedaction(s.ctx, confirmer, redaction.ID, true)
		s.check(err)
	}
}
