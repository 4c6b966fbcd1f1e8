package demo

import (
	"fmt"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/cases"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/retention"
	"github.com/counterfoil-app/counterfoil/web/console/kit"
	pages "github.com/counterfoil-app/counterfoil/web/demo"
)

// keepAndErase has a former customer erased from one receipt, while a hold keeps them on another.
func keepAndErase(s *stage) {
	leaver := listed.Person{Name: "Priya Raman", Email: "priya.raman@example.net", Ref: "c-90412", Effect: "Your account was exported."}
	agent, staff := s.newKey(&s.shop, "privacy-agent", role.Agent), s.caseworker(&s.shop, "privacy-desk")
	export := func(operation, description string) string {
		return string(s.record(agent, &receipts.Action{
			Type: "data_export", Description: description, Affected: []listed.Person{leaver},
			Details: receipts.Details{
				OperationID: operation, Task: receipts.Task{ID: "privacy-007", Purpose: "Answer requests for data"}, Owner: shopkeeper,
				Agent: receipts.Agent{Name: "privacy-agent"}, Tool: receipts.Tool{Provider: "warehouse", Name: "export_account"},
			},
			Events: []receipts.Event{replied(200, `{"status": "completed", "note": "Exported during sick leave"}`)},
		}).Reference)
	}
	export("export-1", "Send Priya Raman a copy of her account")
	held := export("export-2", "Send the regulator a copy of an account")
	if s.err != nil {
		return
	}
	_, err := s.Retention.PlaceHold(s.ctx, staff, retention.HoldOrder{Reason: "The regulator has asked about this export.", Receipts: []string{held}})
	s.check(err)
	_, err = s.Retention.ProposeRedaction(s.ctx, staff, retention.RedactionOrder{
		Receipt: held, Reason: "The provider's reply speaks of an employee's health.",
		Parts: []receipts.SharedPart{{Version: 2, Layer: receipts.AppendixLayer}},
	})
	s.check(err)
	asked, err := s.Cases.OpenFor(s.ctx, staff, cases.Referral{Application: cases.Application{Kind: cases.Erasure}, Person: leaver})
	s.check(err)
	s.check(s.Cases.Decide(s.ctx, staff, cases.Decision{
		Cases: []string{string(asked.Reference)}, Outcome: cases.Upheld, Reasons: "You have closed your account, and may ask this.",
	}))
	s.check(s.Retention.Sweep(s.ctx, cases.ErasureJob{Tenant: s.shop.ID}))
	s.awaitErasure(agent, staff)
	s.offer(pages.Link{
		Title: "Retention", URL: kit.Root(shopSlug) + string(kit.Retention),
		Text: "An erasure with its receipt, a legal hold that defers the rest, and a redaction to confirm.",
	})
}

// awaitErasure leaves a request open, so that its forecast can be seen. Only one of her receipts lists her.
func (s *stage) awaitErasure(agent key, staff access.Principal) {
	greta := listed.Person{Name: "Greta Holm", Email: "greta.holm@example.net"}
	for i, action := range []receipts.Action{
		{
			Type: "record_update", Description: "Change the phone number of Greta Holm", Affected: []listed.Person{greta},
			Request: doc.JSON(`{"phone": "+46 8 465 004 12"}`),
		},
		{Type: "record_update", Description: "Note a call back", Request: doc.JSON(`{"note": "Ms HOLM, Greta, is to be rung on 08-465 004 12"}`)},
	} {
		action.Details = receipts.Details{
			OperationID: fmt.Sprint("contact-", i), Task: receipts.Task{Purpose: "Keep the records right"}, Owner: shopkeeper,
			Agent: receipts.Agent{Name: "privacy-agent"}, Tool: receipts.Tool{Provider: "warehouse", Name: "update_contact"},
		}
		action.Events = []receipts.Event{replied(200, `{"status": "completed"}`)}
		s.record(agent, &action)
	}
	_, err := s.Cases.OpenFor(s.ctx, staff, cases.Referral{Application: cases.Application{Kind: cases.Erasure}, Person: greta})
	s.check(err)
}
