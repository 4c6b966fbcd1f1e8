package recording

import (
	"fmt"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/replies"
)

// Whatever a connector sees, and whichever of it and the reply comes first, green needs every part of the rule.
func TestACheckVerifiesOnlyWhatShowsThisActionsChange(t *testing.T) {
	t.Parallel()
	connector := receipts.Author{Reporter: receipts.Reporter{Channel: receipts.ByProbe}, Party: id.Party{9}, Key: "bank"}
	greens := 0
	rapid.Check(t, func(t *rapid.T) {
		rarely := func() bool { return pick(t, false, false, false, true) }
		kind := pick(t, "refund", "subscription_change", "data_deletion")
		action := receipts.Action{Type: kind, Details: receipts.Details{
			OperationID: "1", Target: receipts.Target{ID: "r1"}, Expected: doc.JSON(pick(t, `{"plan":"small"}`, "null")),
		}}
		if kind == "refund" {
			action.Amount = receipts.Money{Value: "50", Currency: "EUR"}
		}
		plan, money := pick(t, `"plan":"small"`, `"plan":"small"`, `"plan":"large"`, `"seats":2`), `"amount":"50.00","currency":"eur"`
		isOtherMoney := kind == "refund" && rarely()
		if isOtherMoney {
			money = pick(t, `"amount":"5000.00","currency":"EUR"`, `"amount":50,"currency":"USD"`, `"amount":5000`, `"note":"no sum"`,
				`"amount":{"value":"5","currency":"EUR"}`, `"amount":50,"amount_received":20,"status":"succeeded"`)
		}
		look := receipts.Event{
			Kind: receipts.KindEvidence, Source: "look", Observed: doc.JSON(fmt.Sprintf("{%s,%s}", plan, money)),
			Seen: pick(t, receipts.SeenRecord, receipts.SeenFinished), EffectID: pick(t, "", "r1", "new"), Look: receipts.Look{Untouched: rarely()},
		}
		if kind == "data_deletion" {
			look.Look.Gone, look.Look.AddressFinds = true, !rarely()
		}
		isRefused := rarely()
		reply := receipts.Event{Kind: receipts.KindReply, Reply: &replies.Reply{HTTPStatus: pick(t, 200, 202, 503), Body: doc.JSON(`{"status":"succeeded"}`)}}
		if isRefused {
			reply.Reply = &replies.Reply{HTTPStatus: pick(t, 402, 422), Body: doc.JSON(`{"error":"declined"}`)}
		}

		recorder := newRecorder()
		record := file(t, recorder, action)
		for _, event := range rapid.Permutation([]*receipts.Event{&reply, &look}).Draw(t, "order") {
			entry, err := recorder.Enter(&record, event, map[receipts.Kind]receipts.Author{receipts.KindReply: agent, receipts.KindEvidence: connector}[event.Kind])
			if err != nil {
				t.Fatal(err)
			}
			record = record.Append(entry, time.Time{})
		}

		expects := !action.Expected.IsZero()
		broken := expects && plan != `"plan":"small"` || isOtherMoney || look.Look.Untouched ||
			look.Look.Gone && !look.Look.AddressFinds || isRefused && look.EffectID != "new"
		showsSomething := expects || kind == "refund" || look.Seen == receipts.SeenFinished
		isGreen := record.State.Verdict().Outcome == receipts.IndependentlyVerified
		if isGreen != (!broken && showsSomething) {
			t.Fatalf("a %s that expects %s is %+v on %+v", kind, action.Expected, record.State.Verdict(), look)
		}
		if isGreen {
			greens++
		}
	})
	if greens == 0 {
		t.Error("nothing was ever verified")
	}
}
