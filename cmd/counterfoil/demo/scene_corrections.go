package demo

import (
	"errors"
	"fmt"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/browse"
	"github.com/counterfoil-app/counterfoil/receipts/corrections"
	"github.com/counterfoil-app/counterfoil/web/console/kit"
	pages "github.com/counterfoil-app/counterfoil/web/demo"
)

func correctReceipts(s *stage) {
	staff := s.caseworker(&s.company, "corrections-desk")
	s.correctNewest(staff, receipts.Completed, &receipts.Correction{
		Reason: "The agent reported the wrong record.", Evidence: "The provider's change log names this one.",
		Target: receipts.Target{ID: "account-20417"},
	})
	s.correctNewest(staff, receipts.ExternalConfirmationPending, &receipts.Correction{
		Reason: "The receipt left out that the customer was notified.", Evidence: "The provider's mail log.",
		SideEffect: "The provider emailed the customer about the change",
	})
	s.offer(pages.Link{
		Title: "Corrections", URL: kit.Root(companySlug) + string(kit.Corrections),
		Text: "Each one’s before and after.", As: role.Staff,
	})
	misdirectMessages(s)
}

func (s *stage) correctNewest(staff access.Principal, status receipts.Status, correction *receipts.Correction) {
	found, err := s.Browse.List(s.ctx, staff, browse.Filter{Statuses: []receipts.Status{status}, Limit: 1})
	if len(found.Items) == 0 {
		s.check(errors.Join(err, fmt.Errorf("no receipt is %s", status)))
		return
	}
	newest := corrections.Seen{Receipt: string(found.Items[0].Reference), Version: found.Items[0].Version}
	_, err = s.Corrections.Correct(s.ctx, staff, newest, correction)
	s.check(err)
}

// misdirectMessages sends 100 messages to the wrong group, and puts right what can be.
func misdirectMessages(s *stage) {
	agent, staff := s.newKey(&s.shop, "campaign-agent", role.Agent), s.caseworker(&s.shop, "corrections-desk")
	mailing := func(operation, description string) *receipts.Action {
		return &receipts.Action{Type: "external_message_send", Description: description, Details: receipts.Details{
			OperationID: operation, Task: receipts.Task{ID: "overdue-reminders", Purpose: "Remind customers of unpaid invoices"},
			Agent: receipts.Agent{Name: "campaign-agent"}, Tool: receipts.Tool{Provider: "mailer", Name: "send_campaign"},
			Target: receipts.Target{Kind: "campaign", ID: operation}, Owner: shopkeeper,
		}, Events: []receipts.Event{replied(200, `{"status": "completed"}`)}}
	}
	wrong := s.record(agent, mailing("overdue-notice", "Send 100 overdue notices"))
	apology := s.record(agent, mailing("overdue-apology", "Tell those who got the overdue notice that they owe nothing"))
	for i, remedy := range []*receipts.Remedy{{
		Kind: receipts.Stop, Text: "The notices went to customers who had paid. No more are to be sent.", ByHand: "Paused the campaign",
	}, {
		Kind: receipts.Reversal, State: receipts.RemedyImpossible, Text: "Recall the notices", Remains: "22 customers have read the notice.",
		Messages: receipts.Messages{Queued: 40, Delivered: 60, Recalled: 31, Read: 22},
	}, {
		Kind: receipts.Compensation, Text: "Send a corrective message", Action: string(apology.Reference),
	}} {
		remedy.Owner = shopkeeper
		_, err := s.Corrections.Remedy(s.ctx, staff, corrections.Seen{Receipt: string(wrong.Reference), Version: wrong.Version + i}, remedy)
		s.check(err)
	}
	s.report(s.shop.verifier, apology, saw("A test mailbox", "finished", "{}"))

	sent := s.record(agent, mailing("stock-alert", "Tell the waiting list that the tents are back"))
	_, err := s.Corrections.Correct(s.ctx, staff, corrections.Seen{Receipt: string(sent.Reference), Version: sent.Version}, &receipts.Correction{
		Reason: "The alert did arrive.", Evidence: "Three customers replied to it.",
		Found: receipts.Found{Source: "The shop's mailbox", Seen: "finished"},
	})
	s.check(err)
	s.offer(pages.Link{
		Title: "100 messages to the wrong group", URL: kit.Root(shopSlug) + string(kit.Receipts) + "/" + string(wrong.Reference),
		Text: "Stopped, partly recalled and apologised for. A correction also waits there for you.",
	})
}
