package gate_test

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/checks/standin"
	"github.com/counterfoil-app/counterfoil/receipts/gate"
)

// mailer has the provider take messages. Each reaches a mailbox on another server, which our probes read, when deliver is called.
func (s *scenario) mailer() (check string, deliver func()) {
	mailbox, queue := s.standIn(), make(chan gjson.Result, 10)
	s.serve("/send", http.StatusAccepted, func(request gjson.Result) string {
		queue <- request
		return fmt.Sprintf(`{"id":%q,"status":"queued"}`, request.Get("id").Str)
	})
	return s.connect("mailbox", mailbox, "/inbox/{id}"), func() {
		message := <-queue
		mailbox.Put("/inbox/"+message.Get("id").Str, `{"status":"delivered",`+message.Raw[1:])
	}
}

func TestScenarioAOneExactEmailGoesAtOnceAndIsSeenInTheMailbox(t *testing.T) {
	s := newWorld(t).scenario()
	const request = `{"id":"m1","to":"ann@example.com","text":"Your tent has shipped"}`
	check, deliver := s.mailer()
	authority := s.authorize("type-0", "external message send", "targets-0", "ann@example.com", "request-0", request,
		"expires_at", s.DB.Now().Add(10*time.Minute).UTC().Format("2006-01-02 15:04"))
	email := func(operation string) *apptest.Answer {
		return s.agent.Record(fmt.Sprintf(`{"operation_id":%q,"type":"external_message_send","agent":{"name":"notifier","version":"3.4"},
			"tool":{"name":"send"},"target":{"id":"ann@example.com"},"request":%s,"expected":{"text":"Your tent has shipped"},%s,%s}`,
			operation, request, authority, check)).Want(201)
	}
	sent := email("1")
	permit := apptest.Decode[gate.Permit](s.act(sent, "/send", request).Want(200))
	s.agent.Read(sent).Is(receipts.Accepted)

	deliver()
	s.check(sent).Is(receipts.IndependentlyVerified)
	page := s.receiptPage(s.person, sent).Want(200, "notifier", "ann@example.com", permit.ContentHash, "The provider took the request",
		"Our own look at mailbox", "Sent as allowed, by the agent’s report", "Granted by a person")
	page.Follow("Operational receipt").Want(200, "3.4")
	s.wantRows(page, "#grounds .spread .badge", "Used up")

	s.act(email("2"), "/send", request).Want(409, "authority_spent")
	s.Database.Clock.Advance(10 * time.Minute)
	s.act(email("3"), "/send", request).Want(403, "authority_expired")
	s.wantWrites("/send")
	for _, asked := range []string{"/approvals", "/approvals?all=yes"} {
		s.person.Get(s.tenant.Path(asked)).Want(200, "Nothing is waiting")
	}
}

func TestScenarioCAPaymentThatTimesOutIsMadeOnce(t *testing.T) {
	s := newWorld(t).scenario()
	s.person.Get(s.tenant.Path("/settings/connectors")).Follow("Stripe").
		Submit("Save", typed("name", "stripe", "address", s.provider.URL, "credential", standin.Credential)).Want(200)
	const payments, request = "/v1/payment_intents", `{"amount":"800","currency":"eur"}`
	s.provider.Accept(payments, func(_ http.ResponseWriter, r *http.Request) {
		now := s.DB.Now().Unix()
		s.provider.Stripe("payment_intents",
			fmt.Sprintf(`{"id":"pi_1","object":"payment_intent","status":"succeeded","amount":800,"currency":"eur","created":%d}`, now))
		s.provider.Stripe("events", fmt.Sprintf(`{"id":"evt_1","object":"event","type":"payment_intent.created","created":%d,
			"request":{"idempotency_key":%q},"data":{"object":{"id":"pi_1"}}}`, now, r.Header.Get("Idempotency-Key")))
		panic(http.ErrAbortHandler) // The money has moved, and the agent hears nothing.
	})
	owner, financial := s.tenant.Admin, "cfo@acme.example"
	s.tenant.Invite(financial, role.Owner)
	// Two effects are allowed, so that only the doubt stands in the way of a second.
	authority := s.authorize("type-0", "payment", "request-0", request, "max_effects", "2")
	charge := func(operation string) *apptest.Answer {
		return s.agent.Record(fmt.Sprintf(`{"operation_id":%q,"type":"payment","agent":{"name":"a"},%s,"request":%s,"owner":%q,
			"responsible":{"financial":%q},"tool":{"provider":"stripe","name":"POST /v1/payment_intents"}}`,
			operation, authority, request, owner, financial)).Want(201)
	}
	first := charge("1")
	s.act(first, payments, request).Want(200)
	s.agent.Read(first).Is(receipts.OutcomeUnknown)
	s.MailWith(owner, string(first.Reference))
	s.MailWith(financial, string(first.Reference))
	s.person.Get(s.tenant.Path("/inbox")).Want(200, "Outcome unknown")

	second := charge("2").Is(receipts.Proposed, receipts.PossibleDuplicate)
	s.act(second, payments, request).Want(409, "possible_duplicate")
	s.act(first, payments, request).Want(409, "outcome_unknown")

	s.check(first).Is(receipts.IndependentlyVerified)
	s.act(first, payments, request).Want(409, "already_done")
	s.act(second, payments, request).Want(409, `"duplicate"`)
	s.wantWrites(payments)
	s.person.Get(s.tenant.Path("/authorities")).Want(200, "Effects: 1 of 2", "Attempts: 1")
}

func TestScenarioFATrialsSideEffectsAreListedApprovedAndOnTheReceipt(t *testing.T) {
	s := newWorld(t).scenario()
	effects := []string{"A card is stored", "It renews yearly", "Marketing mail starts", "The user list is shared"}
	s.person.Get(s.tenant.Path("/settings/catalogue/tools/entry")).
		Submit("Save", typed("name", "call", "type", "subscription_change", "side_effects", strings.Join(effects, "\r\n"))).Want(200)
	s.serve("/trials", http.StatusOK, func(gjson.Result) string {
		s.provider.Put("/trials/t1", `{"id":"t1","status":"succeeded","plan":"trial"}`)
		return `{"id":"t1","message":"Trial started"}`
	})
	const request = `{"plan":"trial"}`
	authority := s.authorize("type-0", "subscription change", "request-0", request, "side_effects-0", effects[0])
	trial := s.open("trial", "subscription_change", authority, s.connect("vendor", s.provider, "/trials/{id}"),
		`"request":`+request, `"expected":`+request, `"description":"Start a free trial"`, `"affected":[{"email":"ann@example.com"}]`)
	s.act(trial, "/trials", request).Want(403, "They are: "+strings.Join(effects[1:], "; ")+".", "approval_pending")

	page := s.askedAbout(trial)
	s.wantRows(page, `.card:has(h2:contains("Side effects")) li`, effects...)
	for _, method := range []string{http.MethodHead, http.MethodGet} {
		s.person.Do(method, page.URL.Path+"?decision=approve&terms_hash="+page.Values().Get("terms_hash"), "").Want(200)
		s.act(trial, "/trials", request).Want(403, "approval_pending")
	}
	s.agent.Read(trial).Is(receipts.AuthorizationPending)
	s.wantWrites()

	page.Submit("Approve", nil).Want(200, "Approved by "+s.tenant.Admin)
	s.act(trial, "/trials", request).Want(200)
	s.check(trial).Is(receipts.IndependentlyVerified).Page.Lacks(`"exceeded_authority"`)
	s.wantWrites("/trials")
	shown := s.receiptPage(s.person, trial).Words("#side_effects")
	for _, effect := range effects {
		if !strings.Contains(shown, effect) {
			t.Errorf("the receipt's side effects lack %q: %s", effect, shown)
		}
	}
	s.tenant.Person("ann@example.com").Get(s.tenant.Portal("/receipts/"+string(trial.Reference)+"/full")).Want(200, effects...)
}

func TestScenarioGEachStepHasItsStatusAndDeletionWaitsForAPerson(t *testing.T) {
	s := newWorld(t).scenario()
	check := s.connect("platform", s.provider, "/jobs/{id}")
	// The platform says that every job succeeded. Its own records say otherwise of the first pause.
	for _, at := range []string{"/export", "/pause", "/delete"} {
		s.serve(at, http.StatusOK, func(request gjson.Result) string {
			job, status := request.Get("job").Str, "succeeded"
			if job == "pause-1" {
				status = "failed"
			}
			s.provider.Put("/jobs/"+job, fmt.Sprintf(`{"id":%q,"status":%q}`, job, status))
			return fmt.Sprintf(`{"id":%q,"status":"queued"}`, job)
		})
	}
	whole := s.open("close", "record_update", `"description":"Close the old platform"`,
		`"steps":[{"name":"export"},{"name":"pause"},{"name":"delete","after":["export","pause"]}]`)
	step := func(name, job, actionType string) (*apptest.Answer, func() *apptest.Page) {
		request := fmt.Sprintf(`{"job":%q}`, job)
		// Nobody asks for an approval: a key grants each step its exact request.
		authority := s.grant(`"max_effects":1`, fmt.Sprintf(`{"type":%q,"request":%s}`, actionType, request))
		action := s.open(job, actionType, authority, check, `"request":`+request, fmt.Sprintf(`"parent":{"operation_id":"close","step":%q}`, name))
		return action, func() *apptest.Page { return s.act(action, "/"+name, request) }
	}
	run := func(name, job, actionType string) *apptest.Answer {
		action, send := step(name, job, actionType)
		send().Want(200)
		return s.check(action)
	}
	run("export", "export-1", "data_export").Is(receipts.IndependentlyVerified)
	run("pause", "pause-1", "record_update").Is(receipts.Failed)
	deletion, send := step("delete", "delete-1", "data_deletion")
	send().Want(403, "out_of_order", "It waits for: pause.").Lacks("approval_pending")
	s.post(deletion, "approval", "{}").Want(403, "It waits for: pause.")
	s.agent.Read(whole).Is(receipts.PartiallyCompleted)
	s.wantRows(s.receiptPage(s.person, whole), "#steps .step p:first-child",
		"export Checked independently", "pause Did not happen", "delete Proposed")

	run("pause", "pause-2", "record_update").Is(receipts.IndependentlyVerified)
	send().Want(403, "deletion_step", "approval_pending").Lacks("out_of_order", "unverified_steps")
	s.agent.Read(deletion).Is(receipts.AuthorizationPending)
	s.wantWrites("/export", "/pause", "/pause")

	s.askedAbout(deletion).Want(200, "deletes data waits for a person").Submit("Approve", nil).Want(200)
	send().Want(200)
	s.agent.Read(whole).Is(receipts.PartiallyCompleted)
	s.check(deletion).Is(receipts.IndependentlyVerified)
	s.agent.Read(whole).Is(receipts.IndependentlyVerified)
}

func TestScenarioITheApproverSaysNotThisText(t *testing.T) {
	s := newWorld(t).scenario()
	check, deliver := s.mailer()
	authority := s.authorize("type-0", "external message send", "rule-0", "approval", "standing", "yes")
	letter := func(n int) string { return fmt.Sprintf(`{"id":"m%d","text":"Letter %[1]d"}`, n) }
	var letters [3]*apptest.Answer
	for i := range letters {
		letters[i] = s.open(fmt.Sprint(i), "external_message_send", authority, check, `"request":`+letter(i))
		s.act(letters[i], "/send", letter(i)).Want(403, "approval_pending")
		s.askedAbout(letters[i]).Want(200, fmt.Sprint("Letter ", i)).Submit("Approve", nil).Want(200)
	}
	disowned, sibling, unsent := letters[0], letters[1], letters[2]
	s.act(disowned, "/send", `{"id":"m0","text":"Pay up"}`).Want(200)
	s.act(sibling, "/send", letter(1)).Want(200)

	approver, hashes := s.tenant.Person(s.tenant.Admin), s.decisions(disowned).Contents
	own := approver.Get(s.tenant.Portal("/receipts/"+string(disowned.Reference))).Want(200, "The record says that you approved this.")
	own.Follow("Compare the two").Want(200, "Letter 0", "Pay up", string(hashes.Allowed.Hash), string(hashes.Sent.Hash))
	if string(hashes.Allowed.Hash) == string(hashes.Sent.Hash) || string(hashes.Allowed.Hash) != s.decisions(disowned).Approvals[0].ContentHash {
		t.Errorf("the two versions: %+v", hashes)
	}
	opened := own.Follow("Something here is wrong").Submit("Continue", typed("kind", "contest")).
		Submit("Continue", typed("ground", "not_agreed")).Submit("Continue", typed("statement", "authority")).
		Submit("Continue", typed("text", "Not this text")).Submit("Send", nil).Want(200, "We have your case")
	contest := "/cases/" + regexp.MustCompile(`C-\w{4}-\w{4}`).FindString(opened.Words("main"))
	s.agent.Read(disowned).Is(receipts.Disputed, receipts.ExceededAuthority)
	s.act(unsent, "/send", letter(2)).Want(403, "contested")

	const question, reasons = "Was this really approved?", "The text was changed after you approved it."
	s.receiptPage(s.person, sibling).Lacks(question)
	judge := s.tenant.Member("judge@acme.example", role.Staff)
	s.receiptPage(judge, disowned).Want(200, "What was sent is not what was allowed", string(hashes.Allowed.Hash), string(hashes.Sent.Hash))
	judge.Get(s.tenant.Path(contest)).Follow("Decide").Submit("Send the decision", typed("outcome", "rejected", "reasons", "It says approved")).
		Want(422, "recorded after it was opened")
	deliver()
	s.check(disowned).Is(receipts.Disputed)
	judge.Get(s.tenant.Path(contest)).Follow("Decide").Submit("Send the decision", typed("outcome", "upheld", "reasons", reasons,
		"correction_void", "approval", "correction_reason", "This text was not approved", "correction_evidence", "The two hashes",
	)).Want(200, "Nothing has been sent yet").Submit("Send the decision", nil).Want(200, "1 case is decided")

	approver.Get(s.tenant.Portal(contest)).Want(200, "We upheld your case", reasons)
	approver.Get(own.URL.Path).Want(200, "It no longer does.")
	s.receiptPage(s.person, disowned).Want(200, "Struck out by a correction")
	s.finishJobs(gate.RecheckJob{}.Kind())
	s.receiptPage(s.person, sibling).Want(200, question)
	s.wantWrites("/send", "/send")
	s.act(unsent, "/send", letter(2)).Want(200)
}
