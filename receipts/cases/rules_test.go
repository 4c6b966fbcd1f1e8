package cases

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/say"
)

func TestAMonthEndsOnTheSameDateOrOnTheLast(t *testing.T) {
	t.Parallel()
	for start, want := range map[string]string{
		"2026-11-08T23:59:59Z": "2026-12-08", "2027-01-31T00:00:00Z": "2027-02-28", "2028-01-30T12:00:00Z": "2028-02-29",
		"2027-03-31T12:00:00Z": "2027-04-30", "2027-02-28T12:00:00Z": "2027-03-28", "2026-12-31T12:00:00Z": "2027-01-31",
		"2027-02-01T01:00:00+03:00": "2027-02-28",
	} {
		opened, _ := time.Parse(time.RFC3339, start)
		due := DeadlineAfter(opened, 1)
		if got := due.LastDay().Format(time.DateOnly); got != want {
			t.Errorf("opened %s: due %s, want %s", start, got, want)
		}
		if due.HasPassed(due.LastDay().Add(day-time.Second)) || !due.HasPassed(due.LastDay().Add(day)) {
			t.Errorf("opened %s: the last day does not end at midnight", start)
		}
	}
}

func TestACaseIsAppealedOnceAtMost(t *testing.T) {
	t.Parallel()
	reached := map[State]bool{}
	var visit func(State)
	visit = func(state State) {
		if !reached[state] {
			reached[state] = true
			for _, next := range transitions[state] {
				visit(next)
			}
		}
	}
	visit(Appealed)
	for state := range reached {
		if state.Allows(Appeal) {
			t.Errorf("an appeal can lead to %s, which allows another", state)
		}
	}
	if !reached[Final] {
		t.Error("an appeal cannot end")
	}
}

func TestEveryStepThatReachesThePersonHasALetter(t *testing.T) {
	t.Parallel()
	for move := range reachesPerson {
		if say.Tag("ru").Language().Say(personNews[move]) == "" {
			t.Errorf("%s has no letter", move)
		}
	}
}

func TestAnApplicationsProblemsAreInThePersonsLanguage(t *testing.T) {
	t.Parallel()
	german := say.Tag("de").Language()
	for _, test := range []struct {
		Application
		field, want string
	}{
		{Application{}, "kind", german.Say("case_error.choose_kind")},
		{Application{Kind: "other"}, "kind", german.Say("case_error.choose_kind")},
		{Application{Kind: " Proof", Ground: "Delivered", Receipt: " "}, "receipt", german.Say("case_error.name_receipt")},
		{Application{Kind: Proof, Ground: Stop, Receipt: "R"}, "ground", german.Say("case_error.choose_one")},
		{Application{Kind: Contest, Ground: Unsure, Receipt: "R", Statement: "other"}, "statement", german.Say("case_error.choose_one")},
		{Application{Kind: Request, Text: " "}, "text", german.Say("case_error.describe_event")},
		{Application{Kind: Erasure, Text: strings.Repeat("é", 10001)}, "text", german.Say("case_error.too_long", say.Count(10000))},
	} {
		if wrong := test.Check(german); !slices.Equal(wrong, fault.Fields{{Name: test.field, Message: test.want}}) {
			t.Errorf("it gave %v, want %s: %s", wrong, test.field, test.want)
		}
	}
}
