package ledger_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/jackc/pgx/v5"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/handlers/app"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/browse"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// history is a tenant to which a seeded agent reports.
type history struct {
	*apptest.Tenant
	t            *testing.T
	app          *apptest.App
	agent, owner access.Principal
	random       *rand.Rand
	recorded     []string
}

func newHistory(t *testing.T, server *apptest.App, slug string) *history {
	t.Helper()
	h := &history{Tenant: server.Tenant(slug), t: t, app: server, random: rand.New(rand.NewPCG(1, 2))} //nolint:gosec // Seeded test data.
	for principal, as := range map[*access.Principal]role.Role{&h.agent: role.Agent, &h.owner: role.Owner} {
		var err error
		if *principal, err = server.Access.AuthenticateKey(t.Context(), h.Key(string(as), as)); err != nil {
			t.Fatal(err)
		}
	}
	return h
}

var someEvents = []string{
	apptest.Reply(`{"status":"queued"}`), apptest.Reply(`{"ok":true,"id":"ext_1"}`), apptest.Reply(`{"ok":false}`),
	`{"kind":"reply","attempt":2,"reply":{"error":"timeout"}}`, `{"kind":"claim","done":true,"text":"All finished"}`,
}

func parsed[T any](t *testing.T, text string) *T {
	t.Helper()
	var value T
	if err := json.Unmarshal([]byte(text), &value, receipts.Lenient); err != nil {
		t.Fatal(err)
	}
	return &value
}

// step records an action through a server, or adds an event to an earlier one.
func (h *history) step(through *app.Services) {
	event, n := someEvents[h.random.IntN(len(someEvents))], len(h.recorded)
	if n > 0 && h.random.IntN(2) == 0 {
		if _, err := through.Ledger.Report(h.t.Context(), h.agent, h.recorded[h.random.IntN(n)], parsed[receipts.Event](h.t, event)); err != nil {
			h.t.Fatal(err)
		}
		return
	}
	person := fmt.Sprintf(`"affected":[{"ref":"c-%d","email":"customer%d@example.com"}]`, n%7, n%14)
	action := apptest.Action(fmt.Sprint("op-", n), []string{"refund", "file_write", "tool_call"}[n%3], person, apptest.Events(event))
	results, err := through.Ledger.Record(h.t.Context(), h.agent, parsed[receipts.Action](h.t, action))
	if err != nil || results[0].Err != nil {
		h.t.Fatal(results, err)
	}
	h.recorded = append(h.recorded, results[0].Record.ID.String())
}

// found lists the places in the history of the receipts that match a filter.
func (h *history) found(filter browse.Filter) (places []int) {
	filter.Limit = browse.LargestPage
	page, err := h.app.Browse.List(h.t.Context(), h.owner, filter)
	if err != nil {
		h.t.Fatal(err)
	}
	for _, item := range page.Items {
		places = append(places, slices.Index(h.recorded, item.ID.String()))
	}
	return places
}

// kept is what the follower keeps, without what differs between tenants: ids, keyed hashes and times.
func (h *history) kept() (lines []string) {
	filters := []browse.Filter{{Text: "ext_1"}, {Text: "finished"}, {Text: "customer3@example.com"}, {Type: "refund"}}
	for _, status := range receipts.Statuses {
		filters = append(filters, browse.Filter{Statuses: []receipts.Status{status}})
	}
	for _, flag := range receipts.Flags {
		filters = append(filters, browse.Filter{Flags: []receipts.Flag{flag}})
	}
	for _, filter := range filters {
		lines = append(lines, fmt.Sprint(filter.Text, filter.Type, filter.Statuses, filter.Flags, h.found(filter)))
	}
	conn, err := pgx.Connect(h.t.Context(), h.app.Database.SuperuserURL)
	if err != nil {
		h.t.Fatal(err)
	}
	defer conn.Close(h.t.Context())
	rows, _ := conn.Query(h.t.Context(), `
		SELECT concat_ws(' ', 'item', number, cause, state, harm) FROM items WHERE tenant_id = $1
		UNION ALL SELECT concat_ws(' ', 'pile', cause, state, harm, size) FROM piles WHERE tenant_id = $1
		UNION ALL SELECT concat_ws(' ', 'tally', status, receipts, overclaims) FROM tallies WHERE tenant_id = $1 AND receipts <> 0
		UNION ALL SELECT concat_ws(' ', 'tool', calls, lookups, unknowns, latest) FROM seen_tools WHERE tenant_id = $1
		UNION ALL SELECT concat_ws(' ', 'person', trust) FROM people WHERE tenant_id = $1 ORDER BY 1`, h.ID)
	tables, err := pgx.CollectRows(rows, pgx.RowTo[string])
	if err != nil || len(tables) < 20 {
		h.t.Fatal(tables, err)
	}
	return append(lines, tables...)
}

func TestItMakesNoDifferenceWhenOrWhereTheLogIsFollowed(t *testing.T) {
	t.Parallel()
	const steps = 180 // Enough receipts that a block of the search index closes.
	server := apptest.New(t)
	other := server.SecondServer()
	follow := func(h *history, through *app.Services) {
		if err := through.Ledger.CatchUp(t.Context(), h.ID); err != nil {
			t.Fatal(err)
		}
	}
	prompt := newHistory(t, server, "prompt")
	for range steps {
		prompt.step(other)
		follow(prompt, other)
	}
	want := prompt.kept()

	for slug, after := range map[string]func(*history, int){
		"from-memory": func(h *history, step int) {
			h.step(other)
			if step == steps-1 {
				follow(h, other)
			}
		},
		"from-database": func(h *history, _ int) { h.step(other) },
		"by-turns": func(h *history, step int) {
			h.step([]*app.Services{other, server.Services}[step/7%2])
			if step%31 == 0 {
				follow(h, other)
			}
		},
	} {
		h := newHistory(t, server, slug)
		for step := range steps {
			after(h, step)
		}
		if got := h.kept(); !slices.Equal(got, want) {
			t.Errorf("%s keeps\n%q, want\n%q", slug, got, want)
		}
	}
}

func TestAReaderFindsWhatWasRecordedJustBeforeOnAnyServer(t *testing.T) {
	t.Parallel()
	server := apptest.New(t)
	h, other := newHistory(t, server, "acme"), server.SecondServer()
	var agents sync.WaitGroup
	for agent := range 8 {
		agents.Go(func() {
			writes, reads := []*app.Services{other, server.Services}[agent%2], []*app.Services{other, server.Services}[agent/2%2]
			for n := range 15 {
				operation := fmt.Sprintf("op-%d-%d", agent, n)
				results, err := writes.Ledger.Record(t.Context(), h.agent, parsed[receipts.Action](t, apptest.Action(operation, "refund")))
				page, listing := reads.Browse.List(t.Context(), h.owner, browse.Filter{Text: string(results[0].Record.State.Opening.Reference)})
				if err != nil || listing != nil || len(page.Items) != 1 {
					t.Errorf("%s is found %d times (%v, %v)", operation, len(page.Items), err, listing)
				}
			}
		})
	}
	agents.Wait()
}

func TestAProjectionThatFailsStopsNoRecordingAndMissesNothing(t *testing.T) {
	t.Parallel()
	server := apptest.New(t)
	h, other := newHistory(t, server, "acme"), server.SecondServer()
	var isBroken atomic.Bool
	hooks := other.Hooks()
	hooks.Projections = append(hooks.Projections, ledger.Projection{Name: "last", Follow: func(context.Context, *ledger.Following, []ledger.Change) error {
		if isBroken.Load() {
			return errors.New("broken")
		}
		return nil
	}})
	other.Ledger.Connect(hooks)
	sound := newHistory(t, server, "sound")
	isBroken.Store(true)
	for step := range 60 {
		sound.step(server.Services)
		if h.step(other); step%10 == 9 {
			_ = other.Ledger.CatchUp(t.Context(), h.ID) // It fails, unless the first server's job got there before it.
		}
	}
	isBroken.Store(false)
	if err := other.Ledger.CatchUp(t.Context(), h.ID); err != nil {
		t.Fatal(err)
	}
	if got, want := h.kept(), sound.kept(); !slices.Equal(got, want) {
		t.Errorf("it keeps\n%q, want\n%q", got, want)
	}
}
