package ledger_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/calls"
)

// hostile is values that sit at the edge of some type that a report has.
var hostile = []string{
	`"1e100"`, `"1e-99"`, `1e100`, `-1e-99`, `"999999999999999999999999.999999999999999999999999"`, `9223372036854775807`, `-1`, `0`, `1e999999`,
	`"0000-01-01T00:00:00Z"`, `"9999-12-31T23:59:59-23:59"`, `"0001-01-01T00:00:00+14:00"`, `"2026-02-30"`,
	`""`, `" "`, `"\u0000"`, `"\ud800"`, `"⟦0.0⟧"`, `"⟦99999999.7⟧⟦"`, `"⟧"`, `"a@b"`, `"%s%d"`, `"İ"`, `"` + strings.Repeat("é", 249) + `"`,
	`null`, `true`, `[]`, `{}`, `[[]]`, `{"a":1,"a":2}`, `{"":{"":null}}`,
}

// richest uses every member of a report.
const richest = `{"operation_id":"%d","type":"payment","description":"Pay Ada","amount":{"value":"5","currency":"EUR"},"occurred_at":"2026-01-01",
	"task":{"id":"t","purpose":"p","instruction":"i","principal":"Bo"},"agent":{"name":"a","version":"1"},"external_id":"x",
	"authority":{"basis":"b","approved_by":"Cy"},"tool":{"provider":"p","name":"n"},"target":{"kind":"k","id":"i","checked_at":"2026-01-01"},
	"before":{"a":1},"expected":{"amount":5},"side_effects":["s"],"undo":{"until":"2026-01-01"},"owner":"admin@acme.example",
	"job":{"id":"j","expected_by":"2026-01-01"},"copies":[{"where":"w","until":"2026-01-01"}],"steps":[{"name":"s","requirement":"optional"}],
	"affected":[{"email":"ada@people.example","name":"Ada Quill","ref":"r-1","effect":"e"}],"request":{"amount":5},"events":[
	{"kind":"progress","stage":"requested","attempt":1},
	{"kind":"reply","occurred_at":"2026-01-01","reply":{"http_status":200,"headers":{"a":"b"},"body":{"id":"x","status":"succeeded","failed":0}}},
	{"kind":"evidence","source":"s","observed":{"amount":5},"effects":1,"counts":[{"label":"l","done":1,"of":2}]},
	{"kind":"side_effect","text":"t","amount":{"value":"1","currency":"EUR"}},{"kind":"claim","done":true,"text":"t"}]}`

// bareCall is what a model decides through a proxy or a trace: the arguments, which a guess or a profile then reads.
const bareCall = `{"operation_id":"%d","type":"tool_call","agent":{"name":"a"},"tool":{"name":%q},
	"request":{"order_id":"o1","amount":"5","currency":"EUR","to":"ada@people.example","customer_id":"c-1"},
	"events":[{"kind":"reply","reply":{"body":{"id":"x","amount":5}}}]}`

var staffCalls = map[string]string{
	"/events":      `{"kind":"remedy","remedy":"compensation","text":"t","due":"2026-01-01","amount":{"value":"1","currency":"EUR"}}`,
	"/remedies":    `{"kind":"reversal","text":"t","owner":"admin@acme.example","due":"2026-01-01","amount":{"value":"1","currency":"EUR"}}`,
	"/corrections": `{"reason":"r","evidence":"e","occurred_at":"2026-01-02","target":{"id":"other"},"add":[{"name":"Di"}]}`,
}

var leaf = regexp.MustCompile(`[:\[](?:"[^"]*"|\d+|true)`)

// spoil puts a hostile value in the place of one of a report's values.
func spoil(random *rand.Rand, report string) string {
	leaves := leaf.FindAllStringIndex(report, -1)
	at := leaves[random.IntN(len(leaves))]
	return report[:at[0]+1] + hostile[random.IntN(len(hostile))] + report[at[1]:]
}

func TestWhateverIsAcceptedCanBeReadExportedAndErased(t *testing.T) {
	t.Parallel()
	r, random := newReaders(t), rand.New(rand.NewPCG(15, 1))
	if err := r.app.Catalogue.Tools.Put(t.Context(), r.Principal(r.Admin), receipts.ToolProfile{Name: "pay", Type: "payment", Places: calls.Places{
		Target: "request.order_id", Amount: "request.amount", MinorUnits: true, Currency: "request.currency", Email: "request.to", Ref: "request.customer_id",
	}}); err != nil {
		t.Fatal(err)
	}
	var accepted []id.Action
	for i := range 240 {
		report := []string{fmt.Sprintf(richest, i), fmt.Sprintf(bareCall, i, "pay"), fmt.Sprintf(richest, i), fmt.Sprintf(bareCall, i, "refund_order")}[i%4]
		got := r.agent.Record(spoil(random, report))
		if got.Page.Status >= http.StatusInternalServerError {
			t.Fatalf("report %d is answered with %s", i, got.Page.Body)
		} else if got.Page.Status != http.StatusCreated {
			continue
		}
		accepted = append(accepted, got.ID)
		path := slices.Sorted(maps.Keys(staffCalls))[i%len(staffCalls)]
		if page := r.staff.Do(http.MethodPost, got.Path()+path, spoil(random, staffCalls[path])); page.Status >= http.StatusInternalServerError {
			t.Fatalf("%s on report %d is answered with %s", path, i, page.Body)
		}
		if read := r.agent.Read(got).Want(http.StatusOK); read.Damaged {
			t.Fatalf("report %d reads back damaged: %s", i, read.Page.Body)
		}
	}
	if len(accepted) < 90 {
		t.Fatalf("only %d reports were accepted", len(accepted))
	}
	r.readAll(accepted...)
	r.expire()
	r.readAll(accepted[:10]...)
	if err := r.CheckLog(); err != nil {
		t.Error(err)
	}
}
