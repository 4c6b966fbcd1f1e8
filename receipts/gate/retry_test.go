package gate_test

import (
	"testing"
	"time"

	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/gate"
)

func TestSilenceIsUnknownAndOnlyTheSameKeyMayBeSentAgain(t *testing.T) {
	w := newWorld(t)
	authority := w.grant(`"max_effects":1`, paid)
	action := w.open("1", "payment", authority, pay)
	first := apptest.Decode[gate.Permit](w.post(action, "permit", `{"ttl_seconds":60}`).Want(200))
	w.sweepAfter(59 * time.Second)
	w.agent.Read(action).Is(receipts.Authorized)
	w.sweepAfter(time.Second)
	w.agent.Read(action).Is(receipts.OutcomeUnknown)

	w.agent.Report(action, noEffect).Want(201)
	w.permit(action).Want(409, "outcome_unknown") // Nothing says yet that the provider honours the key.
	w.profile(receipts.ToolProfile{Idempotent: true})
	w.permit(w.open("2", "payment", authority, pay)).Want(409, "possible_duplicate")
	if again := apptest.Decode[gate.Permit](w.permit(action).Want(200)); again.IdempotencyKey != first.IdempotencyKey || again.Attempt != 2 {
		t.Fatalf("%+v after %+v", again, first)
	}
	w.agent.Report(action, `{"kind":"reply","attempt":2,"reply":{"error":"timeout"}}`).Want(201).Page.Lacks(`"exceeded_authority"`)
	w.permit(action).Want(409, "outcome_unknown") // The provider has not been asked since.
	w.agent.Report(action, `{"kind":"evidence","source":"the bank, again","seen":"failed"}`).Want(201)
	w.Database.Clock.Advance(24 * time.Hour)
	w.permit(action).Want(409, "outcome_unknown") // It may have forgotten the key.
}
