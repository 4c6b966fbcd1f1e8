package tools_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

func TestALookupIsKeptAndBothersNobody(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	partial := s.call("get_order", `{"order_id":"W17","customer_email":"ada@people.example"}`, `{"id":"W17","fulfillment_status":"partial"}`)
	noRows := s.call("execute_sql", `{"sql":"SELECT * FROM orders WHERE id = 9"}`, `{"rows":[],"row_count":0}`)
	again := s.agent.Record(s.bare("chat-0", "get_order", `{"order_id":"W17","customer_email":"ada@people.example"}`, ""))
	for _, lookup := range []*apptest.Answer{partial.Is(receipts.Completed), noRows.Is(receipts.Completed), again} {
		if lookup.Impact != receipts.None || lookup.Operational.Type != "lookup" || len(lookup.Flags)+len(lookup.Operational.Open) > 0 {
			t.Errorf("a look-up is %s", lookup.Page.Body)
		}
	}
	s.call("get_order", `{"order_id":"W0"}`, `"Error: no such order"`).Is(receipts.Failed)
	s.wantInbox()
	s.admin.Get(s.Path("/receipts")).Want(http.StatusOK, "No receipt matches").Follow("Include look-ups").Want(http.StatusOK, "Get order W17", "Read orders")
	s.admin.Get(s.Path("/tasks/"+string(partial.Reference))).Want(http.StatusOK, "Looked at", "Get order W17")
	overview, err := s.app.Overview.Get(t.Context(), s.Principal(s.Admin), 7)
	if s.must(err); overview.Total.Sum() != 0 || len(s.staff.List("type=lookup").Items) != 4 {
		t.Errorf("the overview counts %d look-ups", overview.Total.Sum())
	}

	listed := s.agent.Record(apptest.Action("listed", "lookup", `"affected":[{"email":"ada@people.example"}]`)).Want(http.StatusCreated)
	s.Person("ada@people.example").Get(s.Portal("/receipts/" + string(listed.Reference))).Want(http.StatusNotFound)
}

func TestAnAgentCannotPassAWriteOffAsALookup(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	for i, report := range []string{
		`"type":"lookup","tool":{"name":"delete_order"}`,
		`"type":"tool_call","tool":{"name":"delete_order","read_only":true}`,
		`"type":"tool_call","tool":{"name":"get_order"},"amount":{"value":"5","currency":"EUR"}`,
		`"type":"tool_call","tool":{"name":"get_order","method":"POST"}`,
		`"type":"payment","tool":{"name":"get_order"}`,
	} {
		if got := s.agent.Record(fmt.Sprintf(`{"operation_id":"w%d","agent":{"name":"bot"},%s}`, i, report)); got.Impact != receipts.High {
			t.Errorf("%s has the impact %q", report, got.Impact)
		}
	}
}

func TestAWriteIsNamedByAGuess(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	for _, c := range []struct{ tool, arguments, result, want string }{
		{"cancelOrder", `{"orderId":"W17"}`, `{"id":"W17","user_id":"ada_77","status":"cancelled"}`, "Cancel order W17|record_update||ada_77"},
		{"book_table", `{"guest_name":"Ada Quill","seats":2}`, `{"table_id":"T4","seats":2}`, "Book table T4|record_update||Ada Quill"},
		{"stripe_create_refund", `{"payment_intent":"pi_3a","amount":800}`, `{"id":"re_1","currency":"eur"}`, "Create refund pi_3a|refund|€8.00|"},
		{"send_voucher", `{"user_id":"ada_77","amount":"1,250.00"}`, `"Sent"`, "Send voucher|payment|1,250.00|ada_77"},
		{"send_email", `{"from":"a@shop.example","to":"b@x.example, c@x.example","cc":["d@x.example"]}`, `{}`,
			"Send email|external_message_send||b@x.example and 2 more"},
		{"POST /v2/tickets", `{"ticket":{"title":"Lost parcel"}}`, `{}`, "Create ticket “Lost parcel”|record_update||"},
		{"execute_sql", `{"sql":"DELETE FROM carts WHERE id = 4"}`, `{}`, "Delete carts|data_deletion||"},
		{"issue_refund", `{"order_id":"A-1"}`, `{}`, "Issue refund A-1|refund||"},
		{"processRefund", `{"order_id":"A-2"}`, `{}`, "Process refund A-2|refund||"},
		{"bank_transfer", `{"invoice_id":"N-3","amount":5}`, `{}`, "Bank transfer N-3|payment|5.00|"},
		{"tickets.update", `{"id":"T-4"}`, `{}`, "Update ticket T-4|record_update||"},
		{"move_file", `{"destination":"/srv/b.txt","source":"/srv/a.txt"}`, `"ok"`, "Move file /srv/a.txt|file_write||"},
		{"create_lead", `{"source":"fair"}`, `{}`, "Create lead|record_update||"},
		{"write_file", `{"type":"tool_call","name":"write_file","args":{"path":"/srv/a.txt"}}`, `"ok"`, "Write file /srv/a.txt|file_write||"},
	} {
		written := s.call(c.tool, c.arguments, c.result)
		line := s.staff.List("limit=1").Items[0]
		for _, summary := range []*view.Summary{written.Summary, line.Summary} {
			if got := strings.Join([]string{summary.Title, summary.Type, summary.Amount, summary.Person}, "|"); got != c.want || !summary.Guessed {
				t.Errorf("%s reads %q, want %q", c.tool, got, c.want)
			}
		}
		if written.Impact != receipts.High || written.MayClaimDone {
			t.Errorf("a guess has made %s matter less", c.tool)
		}
	}
}

func TestAGuessHidesPeopleAndGivesThemNothing(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	written := s.call("update_customer", `{"customer_id":"cus_ab12","email":"ada@people.example"}`, `{"id":"cus_ab12"}`)
	s.API("auditor", role.Auditor).Read(written).Want(http.StatusOK, "Update customer Person 1").Page.Lacks("cus_ab12", "ada@")
	s.PersonByRef("cus_ab12").Get(s.Portal("/receipts/" + string(written.Reference))).Want(http.StatusNotFound)
	if found := s.staff.List("q=ada@people.example").Items; len(found) != 1 {
		t.Errorf("staff find %d receipts by her address", len(found))
	}
}

func TestAGuessOpensNoGate(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	grant := fmt.Sprintf(`{"agent":"bot","expires_at":%q,"authorization_details":[{"type":"record_update"}]}`,
		s.app.DB.Now().Add(time.Hour).Format(time.RFC3339))
	authority := gjson.Get(s.API("boss", role.Owner).Do(http.MethodPost, "/api/v1/authorities", grant).Want(http.StatusCreated).Body, "id").Str
	for _, tool := range []string{"update_note", "get_note"} {
		proposed := s.agent.Record(strings.Replace(s.bare("t", tool, `{"id":1}`, ""), "{", `{"authority_id":"`+authority+`",`, 1)).Want(http.StatusCreated)
		s.agent.Do(http.MethodPost, proposed.Path()+"/permit", `{"request":{"id":1}}`).Want(http.StatusForbidden)
	}
}

func TestACallThatCreatesOrSendsTwiceInATaskMayBeADuplicate(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	const done, booking = `{"success":true}`, `{"room":4,"night":"friday"}`
	for i, c := range []struct {
		task, tool, arguments, result string
		duplicate                     bool
	}{
		{"a", "book_room", booking, `"Error: the card was declined"`, false},
		{"a", "book_room", booking, done, false},
		{"a", "book_room", `{"night":"friday", "room":4}`, done, true},
		{"a", "book_room", booking, `"Error: the room is taken"`, false},
		{"b", "book_room", booking, done, false},
		{"a", "book_room", `{"room":5,"night":"friday"}`, done, false},
		{"a", "update_room", booking, done, false},
		{"a", "update_room", booking, done, false},
		{"a", "get_room", booking, done, false},
		{"a", "get_room", booking, done, false},
	} {
		if got := s.agent.Record(s.bare(c.task, c.tool, c.arguments, c.result)); slices.Contains(got.Flags, receipts.PossibleDuplicate) != c.duplicate {
			t.Errorf("call %d has the flags %v", i, got.Flags)
		}
	}

	const mail, queued = `{"to":"ada@people.example","text":"Hello"}`, `{"status":"queued"}`
	together := s.agent.Batch(s.bare("c", "send_mail", mail, queued), s.bare("c", "send_mail", mail, queued))
	if slices.Contains(together[0].Receipt.Flags, receipts.PossibleDuplicate) || !slices.Contains(together[1].Receipt.Flags, receipts.PossibleDuplicate) {
		t.Errorf("two in one batch have %v and %v", together[0].Receipt.Flags, together[1].Receipt.Flags)
	}
	s.agent.Report(s.agent.Record(s.bare("c", "send_mail", mail, "")), apptest.Reply(queued)).Is(receipts.Accepted, receipts.PossibleDuplicate)
}
