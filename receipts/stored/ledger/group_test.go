package ledger_test

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"testing"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

func TestWhatAServerRemembersChangesNoAnswer(t *testing.T) {
	t.Parallel()
	app := apptest.New(t)
	acme := app.Tenant("acme")
	key, token, err := app.Access.CreateKey(t.Context(), access.Operator(acme.Tenant), "agent", role.Agent)
	if err != nil {
		t.Fatal(err)
	}
	agent, recorded := app.API(token), 0
	payment := func(operation, target int) string {
		return apptest.Action(fmt.Sprint("op-", operation), "payment",
			fmt.Sprintf(`"target":{"id":"account-%d"},"amount":{"value":"5","currency":"EUR"}`, target), apptest.Events(apptest.Reply("{}")))
	}
	stream := func() (last *apptest.Answer) {
		for range 12 {
			recorded++
			last = agent.Record(payment(recorded, recorded))
			last.Page.Want(http.StatusCreated)
		}
		return last
	}

	last := stream()
	if repeat := agent.Record(payment(recorded, recorded)); repeat.Page.Status != http.StatusOK || repeat.ID != last.ID {
		t.Errorf("a repeat got %d and receipt %s, want 200 and %s", repeat.Page.Status, repeat.ID, last.ID)
	}

	stream()
	if twin := agent.Record(payment(-1, recorded)); !slices.Contains(twin.Flags, receipts.PossibleDuplicate) {
		t.Errorf("a twin has the flags %v", twin.Flags)
	}

	stream()
	caller, err := app.Access.AuthenticateKey(t.Context(), token)
	if err != nil {
		t.Fatal(err)
	}
	elsewhere := &receipts.Action{Type: "file_write", Description: "From another server", Details: receipts.Details{
		OperationID: "elsewhere", Agent: receipts.Agent{Name: "agent"}, Tool: receipts.Tool{Name: "write"},
	}}
	if results, err := app.SecondServer().Ledger.Record(t.Context(), caller, elsewhere); err != nil || results[0].Err != nil {
		t.Fatal(results, err)
	}
	stream()
	if found := agent.List("q=another+server").Items; len(found) != 1 {
		t.Errorf("search finds %d receipts from the other server, want 1", len(found))
	}

	if err := app.Access.RevokeKey(t.Context(), access.Operator(acme.Tenant), key.ID); err != nil {
		t.Fatal(err)
	}
	agent.Record(payment(-2, -2)).Page.Want(http.StatusUnauthorized)
	if err := acme.CheckLog(); err != nil {
		t.Error(err)
	}
}

func newAgent(t *testing.T, app *apptest.App, tenant access.Tenant) (caller access.Principal, token string) {
	t.Helper()
	_, token, err := app.Access.CreateKey(t.Context(), access.Operator(tenant), "agent", role.Agent)
	if err != nil {
		t.Fatal(err)
	}
	if caller, err = app.Access.AuthenticateKey(t.Context(), token); err != nil {
		t.Fatal(err)
	}
	return caller, token
}

func TestABatchOfSeveralGroupsKeepsItsOrder(t *testing.T) {
	t.Parallel()
	app := apptest.New(t)
	acme := app.Tenant("acme")
	caller, token := newAgent(t, app, acme.Tenant)
	record := func(operations ...int) []ledger.Result {
		var actions []*receipts.Action
		for _, operation := range operations {
			actions = append(actions, &receipts.Action{Type: "file_write", Details: receipts.Details{
				OperationID: fmt.Sprint("op-", operation), Agent: receipts.Agent{Name: "agent"}, Tool: receipts.Tool{Name: "write"},
			}})
		}
		results, err := app.Ledger.Record(t.Context(), caller, actions...)
		if err != nil {
			t.Fatal(err)
		}
		return results
	}
	const earlier, repeated = 12, 300
	operations := make([]int, receipts.MostActions)
	for i := range operations {
		if operations[i] = earlier + i; i < earlier {
			record(i)
		}
	}
	operations[repeated] = 0
	position := int64(0)
	for i, result := range record(operations...) {
		switch {
		case result.Err != nil || (result.Effect == ledger.Repeated) != (i == repeated):
			t.Fatalf("action %d had the effect %d, and the error %v", i, result.Effect, result.Err)
		case i != repeated && result.Record.Latest().Position <= position:
			t.Fatalf("action %d lies at %d, after one at %d", i, result.Record.Latest().Position, position)
		case i != repeated:
			position = result.Record.Latest().Position
		}
	}
	if found := app.API(token).List("q=op-700").Items; len(found) != 1 {
		t.Errorf("search finds %d receipts of a later group, want 1", len(found))
	}
	if err := acme.CheckLog(); err != nil {
		t.Error(err)
	}
}

func TestAWriteIsNotMadeAgainWhenItsOwnGroupChangesTheSettings(t *testing.T) {
	t.Parallel()
	app := apptest.New(t)
	acme, other := app.Tenant("acme"), app.SecondServer()
	hooks := other.Hooks()
	hooks.Watchers = append(hooks.Watchers, ledger.Watcher{
		Concerns: func(*ledger.Tx, *ledger.Change) bool { return true },
		Act: func(_ context.Context, tx *ledger.Tx, _ []ledger.Change) error {
			tx.TouchSettings()
			return nil
		},
	})
	other.Ledger.Connect(hooks)
	caller, _ := newAgent(t, app, acme.Tenant)
	results, err := other.Ledger.Record(t.Context(), caller, &receipts.Action{Type: "file_write", Details: receipts.Details{
		OperationID: "op", Agent: receipts.Agent{Name: "agent"}, Tool: receipts.Tool{Name: "write"},
	}})
	if err != nil || results[0].Err != nil {
		t.Fatal(err, results)
	}
	if results[0].Effect != ledger.Appended {
		t.Errorf("a new action has the effect %d, so it was sent twice", results[0].Effect)
	}
}
