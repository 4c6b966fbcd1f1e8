package recording

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/replies"
	"github.com/counterfoil-app/counterfoil/receipts/scrub"
	"github.com/counterfoil-app/counterfoil/receipts/stored/internal/plain"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // The command line can still choose another.
	_ = flag.Set("rapid.checks", "400")
	m.Run()
}

func pick[T any](t *rapid.T, from ...T) T { return rapid.SampledFrom(from).Draw(t, "choice") }

var agent = receipts.Author{Reporter: receipts.Reporter{Channel: receipts.ByAgent}, Party: id.Party{1}, Key: "bot"}

func newRecorder() *Recorder {
	return &Recorder{
		Catalogue: receipts.DefaultCatalogue(), Scrubber: scrub.New([]byte("key")), Hasher: &receipts.Hasher{1},
		HasLeft: func(string) bool { return false },
	}
}

func file(t *rapid.T, recorder *Recorder, action receipts.Action) (record receipts.Record) {
	action.Agent.Name, action.Tool.Name = "bot", "call"
	if err := action.Check(); err != nil {
		t.Fatal(err)
	}
	filing, err := recorder.Open(&action, agent)
	if err != nil {
		t.Fatal(err)
	}
	record.ID = filing.ID
	for _, entry := range filing.Entries {
		record = record.Append(entry, time.Time{})
	}
	return record
}

func ownEvent(t *rapid.T) receipts.Event {
	body := doc.JSON(pick(t, `{"status":"succeeded","id":"a"}`, `{"status":"succeeded"}`, `{"status":"pending"}`, `{"ok":false}`, `{}`))
	return pick(t,
		receipts.Event{Kind: receipts.KindReply, Attempt: pick(t, 1, 1, 2), Reply: &replies.Reply{HTTPStatus: pick(t, 200, 200, 202, 503), Body: body}},
		receipts.Event{
			Kind: receipts.KindEvidence, Source: pick(t, "a", "b"), Observed: body, Seen: pick[receipts.Seen](t, "", "finished", "failed"), Effects: new(1),
		},
		receipts.Event{Kind: receipts.KindClaim, Done: new(true)},
		receipts.Event{Kind: receipts.KindProgress, Stage: pick[receipts.Stage](t, "proposed", "queued", "requested", "executing")},
		receipts.Event{Kind: receipts.KindExpectation, Expected: body},
		receipts.Event{Kind: receipts.KindSideEffect, Text: "A card was stored"},
	)
}

func TestAnAgentsOwnEventsNeverVerifyItsWork(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		recorder, types := newRecorder(), make([]string, 3)
		family := make([]receipts.Record, len(types)) // Each is the parent of the next.
		for i := range family {
			types[i] = pick(t, "payment", "data_deletion", "never_heard_of", "record_update", "record_update")
			details := receipts.Details{OperationID: fmt.Sprint(i), Parent: receipts.Parent{OperationID: fmt.Sprint(i - 1), Step: "next"}}
			if i < len(family)-1 && rapid.Bool().Draw(t, "composite") {
				details.Steps = []receipts.Step{{Name: "next", Requirement: pick(t, receipts.Required, receipts.Required, receipts.Optional)}}
			}
			family[i] = file(t, recorder, receipts.Action{Type: types[i], Impact: pick(t, "", receipts.Low), Details: details})
		}
		for range rapid.IntRange(1, 16).Draw(t, "events") {
			on, event, by := pick(t, 0, 1, 2), ownEvent(t), agent
			by.Party, by.Alone = id.Party{pick[byte](t, 1, 2)}, pick(t, false, true) // Someone else may have rotated its key.
			if err := event.Check(); err != nil {
				t.Fatal(err)
			}
			entry, err := recorder.Enter(&family[on], &event, by)
			if err != nil && event.Kind != receipts.KindExpectation {
				t.Fatal(err)
			} else if err == nil {
				family[on] = family[on].Append(entry, time.Time{})
			}
			for i := range slices.Backward(family[1:]) {
				if step, isNews := family[i].StepEntry(&family[i+1]); isNews {
					family[i] = family[i].Append(step, time.Time{})
				}
			}
			for i := range family {
				if v := family[i].State.Verdict(); v.Outcome == receipts.IndependentlyVerified || (v.MayClaimDone && types[i] != "record_update") {
					t.Fatalf("on the agent's word alone, a %s is %+v", types[i], v)
				}
			}
		}
	})
}

func TestConcealingLosesNothingAndLeavesNobody(t *testing.T) {
	t.Parallel()
	people := []listed.Person{
		{Name: "Maria Quill", Email: "maria+bills@example.com", Ref: "cus-7731"}, {Name: "Ирина Соколова", Ref: "cus-77310"},
		{Name: "Zoë O'Hare", Email: "zoe@example.org"}, {Name: "山田太郎"},
	}
	pieces := []string{"paid", "⟦", "⟧", "⟦0.1⟧", "⟦⟧", `"`, `\`, "\x00", "Quill", "Соколова", "maria%2Bbills%40example.com"}
	var spellings []string
	for _, person := range people {
		for _, spelling := range slices.DeleteFunc([]string{person.Name, person.Email, person.Ref}, func(known string) bool { return known == "" }) {
			spellings, pieces = append(spellings, strings.ToLower(spelling)), append(pieces, spelling, strings.ToUpper(spelling))
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 10).Draw(t, "text"), pick(t, " ", ", ", "\n", "/", "_"))
		request := doc.JSON(fmt.Sprintf(`{%s:[%[1]s]}`, doc.Text(text)))
		record := file(t, newRecorder(), receipts.Action{
			Type: "refund", Description: text, Request: request, Affected: rapid.Permutation(people).Draw(t, "people"),
			Details: receipts.Details{OperationID: "1"}, Events: []receipts.Event{{Kind: receipts.KindClaim, Done: new(true), Text: text}},
		})
		for _, version := range record.Versions {
			said := plain.Of(version.Content())
			shared := strings.ToLower(fmt.Sprintf("%s %s %s %s", encode(said.Summary), encode(said.Operational), encode(said.Appendix), encode(&version.Facts)))
			for _, spelling := range append(spellings, "quill", "соколова") {
				if strings.Contains(shared, spelling) {
					t.Fatalf("%q is left in %s", spelling, shared)
				}
			}
		}
		restore, first, last := plain.Of(record.Roster()).RealValues(), plain.Of(record.Versions[0].Content()), plain.Of(record.Latest().Content())
		got := []string{restore(first.Summary.Description), restore(last.Summary.Text), string(restore.JSON(first.Appendix.Request))}
		if want := []string{text, text, string(request)}; !slices.Equal(got, want) {
			t.Fatalf("restored %q, want %q", got, want)
		}
	})
}
