package demo

import (
	"path"
	"time"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db/files"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/browse"
	"github.com/counterfoil-app/counterfoil/receipts/cases"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/gate"
	"github.com/counterfoil-app/counterfoil/receipts/probes"
	"github.com/counterfoil-app/counterfoil/receipts/retention"
	"github.com/counterfoil-app/counterfoil/receipts/view"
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
		s.check(s.Audit.RotateKey(s.ctx, t.operator, 1))
	}
	member, token := s.signInToShop(), s.newKey(&s.shop, "spare-agent", role.Agent)
	agent, err := s.Access.AuthenticateKey(s.ctx, string(token))
	s.check(err)
	act := func(operation string, events ...receipts.Event) view.Standing {
		return s.record(token, &receipts.Action{
			Type: "data_export", Events: events,
			Details: receipts.Details{
				OperationID: operation, Agent: receipts.Agent{Name: "spare-agent"}, Tool: receipts.Tool{Name: "export"},
				Expected: doc.JSON(`{"table":"orders"}`),
			},
		})
	}
	_, err = s.Gate.SubmitDraft(s.ctx, agent, act("drafted").ID.String(), gate.Draft{
		Request: doc.JSON(`{"table":"orders"}`), Checklist: []string{"Only orders are exported"},
	})
	s.check(err)
	s.examine(member, act("examined", replied(200, `{"status":"completed"}`)))
	_, err = s.Gate.Stop(s.ctx, member, gate.StopOrder{Scope: gate.AgentScope, Name: "spare-agent", Reason: "It is no longer needed."})
	s.check(err)
	s.check(s.Access.SendCode(s.ctx, s.shop.Tenant, shopkeeper, "127.0.0.1"))
	_, err = s.Access.LoginLink(s.ctx, s.shop.Tenant, shopkeeper)
	s.check(err)

	// A receipt gets its timer only once the first of its periods may be over.
	s.clock.setBack(-storyEnds)
	s.check(s.Retention.Sweep(s.ctx, cases.ErasureJob{Tenant: s.company.ID}))
	s.check(s.Probes.Sweep(s.ctx))
}

func (s *stage) signInToShop() access.Principal {
	link, err := s.Access.LoginLink(s.ctx, s.shop.Tenant, everyRole)
	s.check(err)
	session, err := s.Access.SignInWithLink(s.ctx, s.shop.Tenant, path.Base(link), "127.0.0.1")
	s.check(err)
	member, err := s.Access.AuthenticateSession(s.ctx, s.shop.Tenant, session.Token)
	s.check(err)
	return member
}

// examine opens a receipt under elevation, attaches a file to it and redacts its reply.
func (s *stage) examine(member access.Principal, receipt view.Standing) {
	scope := access.Scope{References: []id.Reference{receipt.Reference}}
	elevation, err := s.Access.AskForElevation(s.ctx, member, "A spot check", scope, time.Hour)
	s.check(err)
	s.check(s.Access.GrantElevation(s.ctx, s.shop.operator, elevation))
	s.check(s.Access.LogOpening(s.ctx, member, elevation, receipt.ID, access.Opened{Appendix: true}))
	s.check(s.Probes.Attest(s.ctx, member, receipt.ID, probes.Attestation{
		Found: probes.AsExpected, Note: "The export is in the bucket.", Files: []files.File{{Name: "listing.txt", Content: []byte("orders.csv")}},
	}))
	desk, err := s.Access.AuthenticateKey(s.ctx, string(s.newKey(&s.shop, "second-desk", role.Staff)))
	s.check(err)
	_, err = s.Retention.PlaceHold(s.ctx, desk, retention.HoldOrder{Reason: "It is in dispute.", Receipts: string(receipt.Reference)})
	s.check(err)
	_, err = s.Retention.ProposeRedaction(s.ctx, desk, retention.RedactionOrder{
		Receipt: string(receipt.Reference), Reason: "It says too much.", Parts: []receipts.SharedPart{{Version: 2, Layer: receipts.AppendixLayer}},
	})
	s.check(err)
	waiting, err := browse.On(s.ctx, s.Browse, member, receipt.ID.String(), retention.WaitingOn)
	s.check(err)
	for _, redaction := range waiting {
		_, err = s.Retention.DecideRedaction(s.ctx, member, redaction.ID, true)
		s.check(err)
	}
}
