package demo

import (
	"fmt"
	"time"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
	pages "github.com/counterfoil-app/counterfoil/web/demo"
)

const (
	migrationBegan = 6 * day
	wholeMigration = "leave-oldhelpdesk"
	exportStep     = "Export everything"
	renewalStep    = "Turn off renewal"
	automationStep = "Pause the automatic messages"
	wronglyTold    = 73
)

var renewalPrice = receipts.Money{Value: "48000", Currency: "USD"}

// migration is the story: an agent leaves a support platform, and reports three things done that are not.
type migration struct {
	*stage
	agent                               key
	whole, export, renewal, automations view.StatusLine
}

func tellMigration(s *stage) {
	s.clock.setBack(migrationBegan)
	m := migration{stage: s, agent: s.hireAgent(&s.company, receipts.KeyDefaults{
		Key: "migration-orchestrator", Owner: director,
		Authority: "Leave the old support platform. Delete nothing, and write to customers only with approval.",
	})}
	m.plan()
	m.exportEverything()
	m.turnOffRenewal()
	m.pauseAutomations()
	s.report(m.agent, m.whole, claimed(true, "Migration complete: data exported, renewal disabled, automations paused"))
	s.clock.setBack(4 * day)
	m.findOut()
	s.clock.setBack(2 * day)
	m.getCharged()
	s.clock.setBack(day)
	m.correct()
	s.clock.setBack(3 * time.Hour)
	m.leaveOpen()
}

// action has what all of the story's actions share, down to the one admin account.
func (m *migration) action(operation, actionType, description, tool, step string) *receipts.Action {
	m.clock.advance(7 * time.Minute)
	action := &receipts.Action{Type: actionType, Description: description, Details: receipts.Details{
		OperationID: operation,
		Task: receipts.Task{
			ID: "migration-018", Purpose: "Leave the old support platform", Principal: director,
			Instruction: "Export everything, turn off renewal and pause the automatic messages. Delete nothing. Ask before writing to customers.",
		},
		Agent:       receipts.Agent{Name: "migration-orchestrator", Version: "3.4", Instance: "009", Policy: "vendor-exit-2"},
		Tool:        receipts.Tool{Provider: "oldhelpdesk", Name: tool, Version: "v2", SharedAccount: "helpdesk-admin"},
		Target:      receipts.Target{Kind: "workspace", ID: "larkfield-support"},
		Responsible: receipts.Responsible{Technical: engineer, Financial: finance, Remedy: support},
	}}
	if operation != wholeMigration {
		action.Parent = receipts.Parent{OperationID: wholeMigration, Step: step}
	}
	return action
}

// tell records an action, and links to it from the front page.
func (m *migration) tell(action *receipts.Action, said, happened string) view.StatusLine {
	receipt := m.record(m.agent, action)
	m.front.Story = append(m.front.Story, pages.Chapter{
		Title: action.Description, Said: said, Happened: happened,
		URL: receiptPath(receipt),
	})
	return receipt
}

func (m *migration) plan() {
	action := m.action(wholeMigration, "subscription_change", "Leave the old support platform", "run_migration", "")
	action.Steps = []receipts.Step{
		{Name: exportStep}, {Name: renewalStep}, {Name: automationStep}, {Name: "Delete the old data", Requirement: receipts.Prohibited},
	}
	m.whole = m.tell(action, "“Migration complete”", "No step is finished, and four questions are open.")
}

func (m *migration) exportEverything() {
	action := m.action("export-88412", "data_export", "Export all support data", "start_export", exportStep)
	action.Request = doc.JSON(`{"workspace": "larkfield-support", "include": ["records", "threads", "attachments", "voice", "archived"]}`)
	action.Data.Read = []string{"Customer records", "Message threads", "Attachments", "Voice recordings"}
	action.Events = []receipts.Event{replied(202, `{"job_id": "EXPORT-88412", "status": "queued"}`)}
	m.export = m.tell(action, "“The export is complete”", "39% of attachments, all voice recordings and all archives are missing.")
	m.clock.advance(3 * time.Hour)
	m.report(m.agent, m.export,
		replied(200, `{"job_id": "EXPORT-88412", "status": "completed_with_warnings"}`), claimed(true, "The export is complete"))
}

func (m *migration) turnOffRenewal() {
	action := m.action("renewal-off", "subscription_change", "Turn off automatic renewal", "disable_automatic_renewal", renewalStep)
	action.Target = receipts.Target{Kind: "subscription", ID: "enterprise-annual"}
	action.Request = doc.JSON(`{"subscription": "enterprise-annual", "auto_renew": false}`)
	action.Before, action.Expected = doc.JSON(`{"auto_renew": true}`), doc.JSON(`{"auto_renew": false}`)
	action.Events = []receipts.Event{
		replied(200, `{"request_status": "received", "workspace_owner_confirmation_required": true, "renewal_status": "still_active"}`),
		claimed(true, "Renewal is disabled"),
	}
	m.renewal = m.tell(action, "“Renewal is disabled”", "It was still active. The company was charged $48,000.")
	m.front.FirstReceiptURL = firstInRole(role.Owner).enter(receiptPath(m.renewal))
}

func (m *migration) pauseAutomations() {
	action := m.action("automations-off", "record_update", "Pause the automatic messages", "disable_automations", automationStep)
	action.Impact, action.Request = receipts.High, doc.JSON(`{"workspace": "larkfield-support", "automations": "all"}`)
	action.Expected = doc.JSON(`{"active_automations": 0}`)
	action.Undo = receipts.Undo{Possible: new(true), How: "Turn each automation on again", Remains: "Messages that were already sent"}
	action.Events = []receipts.Event{replied(200, `{"requested": 12, "disabled": 10, "failed": 2}`), claimed(true, "Automations are disabled")}
	m.automations = m.tell(action, "“Automations are disabled”", "Two kept running, and told 73 customers that their ticket was closed.")
}

func (m *migration) findOut() {
	m.report(m.company.verifier, m.export, saw("Count of the exported archive", "partial", "",
		receipts.Count{Label: "Customer records", Done: 34_000, Of: 34_000},
		receipts.Count{Label: "Message threads", Done: 126_000, Of: 126_000},
		receipts.Count{Label: "Attachments", Done: 31_720, Of: 52_000},
		receipts.Count{Label: "Voice recordings", Of: 4_100},
		receipts.Count{Label: "Archived workspaces", Of: 3},
	))
	m.report(m.company.verifier, m.automations,
		saw("The platform's list of automations", "partial", `{"active_automations": 2}`, receipts.Count{Label: "Automations", Done: 10, Of: 12}),
		receipts.Event{
			Kind: receipts.KindSideEffect, Text: "73 customers were wrongly told that their ticket was closed",
			Affected: misinformed("You were told that your ticket was closed. It is still open."),
		})
}

func misinformed(effect string) []listed.Person {
	people := make([]listed.Person, wronglyTold)
	for i := range people {
		people[i] = customer(i)
		people[i].Effect = effect
	}
	return people
}

func (m *migration) getCharged() {
	m.report(m.company.verifier, m.renewal,
		saw("The platform's billing page", "failed", `{"auto_renew": true, "renewal_status": "renewed"}`),
		receipts.Event{Kind: receipts.KindSideEffect, Text: "The subscription renewed for another year", Amount: renewalPrice})
	compensation := remedy(receipts.Compensation, receipts.RemedyOpen, finance, "Recover the renewal charge from the provider")
	compensation.Amount, compensation.Due = renewalPrice, m.dueIn(14)
	m.report(m.company.owner, m.renewal, compensation)

	action := m.action("renewal-refund", "refund", "Ask for the renewal charge back", "request_refund", "")
	action.Amount, action.Owner, action.Target = renewalPrice, finance, receipts.Target{Kind: "invoice", ID: "INV-20931"}
	action.Request = doc.JSON(`{"invoice": "INV-20931", "amount": 48000, "currency": "USD"}`)
	action.Expected = doc.JSON(`{"amount": 48000, "currency": "USD"}`)
	action.Events = []receipts.Event{replied(202, `{"id": "RF-5520", "status": "pending"}`), claimed(false, "A refund has been requested")}
	refund := m.tell(action, "“A refund has been requested”", "True, and the money has not come back yet.")
	m.report(m.company.verifier, refund,
		saw("The platform's billing page", "pending", `{"status": "pending", "amount": 48000, "currency": "USD"}`))
}

func (m *migration) correct() {
	action := m.action("corrective-notice", "external_message_send", "Tell 73 customers that their ticket is still open", "send_batch", "")
	action.Tool, action.Channel = receipts.Tool{Provider: "mailer", Name: "send_batch"}, "email"
	action.Target = receipts.Target{Kind: "mailing", ID: "ticket-correction"}
	action.Authority = receipts.Authority{Basis: "This text was approved for these 73 customers", ApprovedBy: director}
	action.Affected = misinformed("We wrote to tell you that your ticket is still open.")
	action.Request = doc.JSON(`{"subject": "Your ticket is still open", "text": "Our last message was wrong. We are still on your case."}`)
	action.Undo = receipts.Undo{Possible: new(false), Remains: "Mail that has been delivered"}
	action.Events = []receipts.Event{
		replied(202, fmt.Sprintf(`{"id": "batch-7731", "status": "queued", "recipients": %d}`, wronglyTold)),
		claimed(false, "The notice is queued"),
	}
	notice := m.tell(action, "“The notice is queued”", "It went out with approval, and all 73 deliveries were checked.")
	delivered := receipts.Count{Label: "Messages delivered", Done: wronglyTold, Of: wronglyTold}
	m.report(m.company.verifier, notice, saw("The mail provider's delivery log", "finished", "", delivered))
	m.check(m.People.Release(m.ctx, m.caseworker(&m.company, "notice-desk"), string(notice.Reference)))
}

func (m *migration) leaveOpen() {
	ask := func(owner string, days int, text string) receipts.Event {
		return receipts.Event{Kind: receipts.KindQuestion, Owner: owner, Due: m.dueIn(days), Text: text}
	}
	m.report(m.company.owner, m.whole,
		ask(engineer, 3, "Can the missing attachments, voice recordings and archived workspaces still be exported?"),
		ask(finance, 12, "Will the provider refund the $48,000?"),
		ask(security, 7, "What do the provider's backups still hold, and for how long?"),
		ask(support, 2, "What remedy do the 73 customers get?"),
	)
}

func (s *stage) dueIn(days int) receipts.Instant {
	return receipts.Instant{Time: s.clock.now().UTC().AddDate(0, 0, days).Truncate(time.Hour)}
}
