package ledger_test

import (
	"crypto/rand"
	"flag"
	"reflect"
	"testing"

	"github.com/go-json-experiment/json"
	"pgregory.net/rapid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // The command line can still choose another.
	_ = flag.Set("rapid.checks", "40")
	m.Run()
}

type report struct {
	by    role.Role
	event string
}

var reports = []report{
	{role.Agent, apptest.Reply(`{"status":"succeeded","id":"re_1"}`)},
	{role.Verifier, apptest.Evidence(`{"status":"succeeded"}`)},
	{role.Auditor, `{"kind":"sign_off"}`},
	{role.Agent, apptest.Reply(`{"ok":false}`)},
	{role.Agent, `{"kind":"reply","attempt":2,"reply":{"error":"timeout"}}`},
	{role.Agent, `{"kind":"progress","stage":"requested"}`},
	{role.Agent, `{"kind":"claim","done":true,"id":"once"}`},
	{role.Agent, apptest.Evidence(`{"status":"pending"}`)},
	{role.Verifier, apptest.Evidence(`{"status":"failed"}`)},
	{role.Verifier, `{"kind":"side_effect","text":"Wrote to Maria","affected":[{"name":"Maria Quill"}]}`},
	{role.Staff, `{"kind":"remedy","remedy":"reversal"}`},
	{role.Staff, `{"kind":"remedy","remedy":"reversal","state":"dropped"}`},
	{role.Staff, `{"kind":"question","text":"Who pays?"}`},
}

func decode[T any](t *rapid.T, text string) *T {
	value := new(T)
	if err := json.Unmarshal([]byte(text), value); err != nil {
		t.Fatal(err)
	}
	return value
}

func TestReplayingTheEventsGivesTheStoredState(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t, apptest.Options{NoMail: true})
	acme, keys := app.Tenant("acme"), map[role.Role]access.Principal{}
	for _, r := range []role.Role{role.Agent, role.Verifier, role.Staff, role.Auditor} {
		var err error
		if keys[r], err = app.Access.AuthenticateKey(t.Context(), acme.Key(string(r), r)); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		parent, kind := rand.Text(), rapid.SampledFrom([]string{"refund", "record_update"}).Draw(t, "type")
		results, err := app.Ledger.Record(t.Context(), keys[role.Agent], rapid.Permutation([]*receipts.Action{
			decode[receipts.Action](t, apptest.Action(parent, kind, `"steps":[{"name":"a"}]`)),
			decode[receipts.Action](t, apptest.Action(parent+"a", kind, `"parent":{"step":"a","operation_id":"`+parent+`"}`)),
		}).Draw(t, "order")...)
		if err != nil {
			t.Fatal(err)
		}
		for _, r := range rapid.SliceOfN(rapid.SampledFrom(reports), 3, 12).Draw(t, "events") {
			on := results[rapid.IntRange(0, 1).Draw(t, "on")].Record.ID.String()
			written, err := app.Ledger.Report(t.Context(), keys[r.by], on, decode[receipts.Event](t, r.event))
			if err != nil && (r.by != role.Auditor || !fault.Is(err, fault.Conflict)) {
				t.Fatal(err)
			} else if err == nil && !reflect.DeepEqual(replay(t, app, acme, on), written.Record.State) {
				t.Fatal("the replayed state is not the one that was written")
			}
		}
		for _, result := range results {
			replay(t, app, acme, result.Record.ID.String())
		}
	})
	if err := acme.CheckLog(); err != nil {
		t.Error(err)
	}
}

// replay folds an action's stored events, and compares each status with the stored one.
func replay(t *rapid.T, app *apptest.App, tenant *apptest.Tenant, name string) (state receipts.State) {
	err := app.DB.Snapshot(t.Context(), tenant.ID, func(tx *db.Tx) error {
		row, err := app.Ledger.Find(t.Context(), tx, name)
		if err != nil {
			return err
		}
		record, err := ledger.Load(t.Context(), tx, row.ID, ledger.WithoutAppendix)
		for _, version := range record.Versions {
			if state = state.Apply(version.Facts); state.Verdict().Status != version.Status {
				t.Errorf("version %d replays as %s, and is stored as %s", version.Number, state.Verdict().Status, version.Status)
			}
		}
		if state.Verdict() != ledger.StoredVerdict(row) || state.Version != int(row.Version) {
			t.Errorf("replayed %+v, stored %+v", state.Verdict(), row)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return state
}
