package gate_test

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db/keyring"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/cases"
	"github.com/counterfoil-app/counterfoil/receipts/gate"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
)

func TestAnExactGrantGivesOnePermitAndItsGranterCanContestIt(t *testing.T) {
	w := newWorld(t)
	granted := must(w.Gate.Grant(t.Context(), w.tenant.Principal(w.tenant.Admin), gate.Grant{
		Agent: "bot", ExpiresAt: receipts.Instant{Time: w.DB.Now().Add(10 * time.Minute)},
		Details: []gate.Detail{{Type: "external_message_send", Request: []byte(`{"to":"ann@example.com","text":"Hello"}`)}},
	}))
	const mail = `"request":{"text":"Hello","to":"ann@example.com"},"affected":[{"email":"ann@example.com"}],"expected":{"text":"Hello"}`
	sent, again := w.open("1", "external_message_send", cite(granted), mail), w.open("2", "external_message_send", cite(granted), mail)
	w.permit(sent).Want(200, granted.ContentHashes[0])
	w.agent.Read(sent).Is(receipts.Authorized).Want(200, "granted by a person")
	w.agent.Report(sent, apptest.Reply(`{"status":"queued"}`)).Is(receipts.Accepted).Page.Lacks(`"exceeded_authority"`, `"no_authority"`)
	w.verifier.Report(sent, apptest.Evidence(`{"text":"Hello"}`))
	w.agent.Read(sent).Is(receipts.IndependentlyVerified)
	w.permit(again).Want(409, "authority_spent")

	must(w.Cases.Open(t.Context(), w.tenant.Visitor(listed.Person{Email: w.tenant.Admin}),
		cases.Application{Kind: cases.Contest, Ground: cases.NotAgreed, Receipt: string(sent.Reference)}))
	w.permit(again).Want(403, "contested")
	w.strike(sent)
	w.agent.Read(sent).Is(receipts.Disputed, receipts.NoAuthority)
	w.permit(again).Want(403, "authority_revoked")
}

func TestATimeoutIsNotNewAuthorityAndBadNewsIsFlagged(t *testing.T) {
	w := newWorld(t)
	authority := w.grant(`"max_effects":2`, paid)
	first, twin := w.open("1", "payment", authority, pay), w.open("2", "payment", authority, pay)
	w.permit(first).Want(200)
	w.Database.Clock.Advance(6 * time.Minute)
	w.permit(first).Want(409, "outcome_unknown")
	w.agent.Report(first, noEffect).Is(receipts.OutcomeUnknown)
	w.permit(twin).Want(409, "possible_duplicate")
	w.verifier.Report(first, noEffect).Want(201)
	w.permit(first).Want(200, `"attempt":2`)
	w.agent.Report(first, `{"kind":"reply","request":{"n":2},"reply":{"http_status":202}}`).Is(receipts.Accepted, receipts.ExceededAuthority)

	other := w.open("3", "payment", authority, `"request":{"account":9007199254740992,"n":1}`)
	w.permit(other).Want(403, "other_request")
	w.agent.Report(other, timeout).Is(receipts.OutcomeUnknown, receipts.ExceededAuthority)
	w.permit(twin).Want(409, "authority_spent")
	w.owner.Do(http.MethodPost, "/api/v1/stops", `{"scope":"agent","name":"Bot"}`).Want(201)
	w.open("4", "payment", `"authority_id":"none"`, apptest.Events(timeout)).
		Is(receipts.OutcomeUnknown, receipts.AfterStop, receipts.NoAuthority)
}

func TestSideEffectsNeedApprovalAndStepsKeepTheirOrder(t *testing.T) {
	w := newWorld(t)
	trial := w.open("trial", "payment", w.grant(`"max_effects":1`, paid), pay, `"side_effects":["Renews yearly"]`)
	w.permit(trial).Want(403, "Renews yearly", "approval_id")
	w.agent.Read(trial).Is(receipts.AuthorizationPending)
	admin := w.tenant.Principal(w.tenant.Admin)
	asked := must(w.Gate.Approvals(t.Context(), admin, true, "")).Items[0]
	if err := w.Gate.Decide(t.Context(), admin, asked.ID.String(), gate.Decision{Approve: true, TermsHash: asked.TermsHash}); err != nil {
		t.Fatal(err)
	}
	w.agent.Get("/api/v1/approvals/"+asked.ID.String()+"?wait=30").Want(200, `"given"`)
	w.permit(trial).Want(200)

	w.open("close", "record_update", `"steps":[{"name":"export"},{"name":"delete","after":["export"]}]`)
	w.permit(w.open("delete", "data_deletion", `"parent":{"operation_id":"close","step":"delete"}`)).Want(403, "out_of_order")
}

func TestProveThenCommit(t *testing.T) {
	w := newWorld(t)
	refund := []string{w.grant(`"standing":true`, `{"type":"refund"}`), `"expected":{"n":1}`, `"task":{"id":"t"}`}
	action := w.open("1", "refund", refund...)
	w.post(action, "draft", `{"request":{"n":2}}`).Want(200)
	w.permit(action).Want(403, "draft_differs")
	review := apptest.Decode[gate.Decisions](w.post(action, "draft", `{"request":{"n":1},"checklist":["Paid"]}`).Want(200)).Proof.Review
	w.permit(action).Want(403, "review_pending")
	w.tenant.API("eyes", role.Reviewer).Do(http.MethodPost, "/api/v1/reviews/"+review.String()+"/verdict", `{"verdict":"pass"}`).Want(204)
	w.permit(action).Want(200)
	w.agent.Report(action, apptest.Reply(`{"status":"succeeded"}`))
	w.verifier.Report(action, apptest.Evidence(`{"n":3,"status":"succeeded"}`))
	w.permit(w.open("2", "refund", refund...)).Want(403, "task_halted")
}

func TestTwoServerProcessesGiveOnePermit(t *testing.T) {
	w := newWorld(t)
	keyFile := t.TempDir() + "/key"
	must(keyring.Load(keyFile))
	token := w.tenant.Key("bot", role.Agent)
	var servers [2]*apptest.Client
	for i := range servers {
		socket := must(net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)}))
		process := exec.CommandContext(t.Context(), must(os.Executable()))
		process.Env = append(os.Environ(), "GATE_TEST_DATABASE="+w.Database.URL, "GATE_TEST_KEY="+keyFile)
		process.ExtraFiles = []*os.File{must(socket.File())}
		if err := errors.Join(process.Start(), socket.Close(), process.ExtraFiles[0].Close()); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = process.Wait() })
		servers[i] = apptest.NewClient(t, "http://"+socket.Addr().String()).With("Authorization", "Bearer "+token)
	}
	w.agent.Client = servers[0]
	authority := w.grant(`"max_effects":1`, paid)
	actions := []*apptest.Answer{
		w.open("1", "payment", authority, pay), w.open("2", "payment", authority, pay), w.open("3", "payment", authority, pay),
	}
	var byStatus [600]atomic.Int32
	var group sync.WaitGroup
	for i := range 200 {
		group.Go(func() { byStatus[servers[i%2].Do(http.MethodPost, actions[i%3].Path()+"/permit", "{}").Status].Add(1) })
	}
	if group.Wait(); byStatus[200].Load() != 1 || byStatus[409].Load() != 199 {
		t.Fatalf("%d permits and %d conflicts", byStatus[200].Load(), byStatus[409].Load())
	}
}

func TestRetriesTimeoutsAndCrashesNeverExceedTheAllowedEffects(t *testing.T) {
	w, runs := newWorld(t), 0
	rapid.Check(t, func(r *rapid.T) {
		runs++
		allowed, effects, request := rapid.IntRange(1, 2).Draw(r, "allowed"), 0, fmt.Sprintf(`"request":{"run":%d}`, runs)
		authority := w.grant(fmt.Sprintf(`"max_effects":%d`, allowed), `{"type":"payment",`+request+`}`)
		var actions []*apptest.Answer
		for i := range 3 {
			actions = append(actions, w.open(fmt.Sprint(runs, "-", i), "payment", authority, request))
		}
		for turn := range 10 {
			action := rapid.SampledFrom(actions).Draw(r, "action")
			w.Database.Clock.Advance(time.Duration(rapid.IntRange(0, 6).Draw(r, "minutes")) * time.Minute)
			if status := w.permit(action).Status; status != 200 && (turn == 0 || status != 409) {
				r.Fatalf("turn %d: status %d", turn, status)
			} else if status != 200 {
				continue
			}
			answer, seen := `{"kind":"reply","reply":{"http_status":402}}`, noEffect
			if rapid.Bool().Draw(r, "takes effect") {
				effects, answer, seen = effects+1, apptest.Reply(`{"status":"succeeded"}`), apptest.Evidence(`{"status":"succeeded"}`)
			}
			if report := rapid.SampledFrom([]string{answer, timeout, ""}).Draw(r, "report"); report != "" {
				w.agent.Report(action, report).Want(201)
			}
			if rapid.Bool().Draw(r, "checked") {
				w.verifier.Report(action, seen).Want(201)
			}
		}
		if effects > allowed {
			r.Fatalf("%d effects, and %d allowed", effects, allowed)
		}
	})
}
