package receipts

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/counterfoil-app/counterfoil/db/id"
)

func TestTheRunningTallyOfStepsIsThatOfTheirStates(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		manifest := []Requirement{Required, Required, Optional, Prohibited}
		state := State{}.Apply(Facts{Opening: &OpeningFacts{Steps: manifest}})
		for range rapid.IntRange(1, 12).Draw(t, "reports") {
			child, status := rapid.IntRange(0, 7).Draw(t, "child"), pick(t, Proposed, Accepted, Failed, Completed)
			told := StepFacts{Index: child % len(manifest), Child: id.Action{byte(child)}, Status: status, Done: status == Completed}
			state = state.Apply(Facts{Step: &told})

			want := tally{required: 2}
			for _, step := range state.StepStates()[:want.required] {
				want.done, want.begun = want.done+count(step.Done), want.begun+count(step.hasBegun())
				want.failed += count(step.Status == Failed)
			}
			for _, step := range state.Steps {
				want.prohibitedBegun += count(manifest[step.Index] == Prohibited && step.hasBegun())
			}
			if state.steps != want {
				t.Fatalf("the tally is %+v, want %+v", state.steps, want)
			}
		}
	})
}

func TestAppendingToOneCopyOfARecordLeavesAnotherAlone(t *testing.T) {
	t.Parallel()
	step := func(child byte) Entry { return Entry{Facts: Facts{Step: &StepFacts{Child: id.Action{child}}}} }
	var record Record
	record.Extend(Entry{Facts: Facts{Opening: &OpeningFacts{Steps: []Requirement{Required}}}}, time.Time{})
	for child := range byte(9) { // At some of these sizes the lists have room to spare.
		preview := record.Append(step(100), time.Time{})
		want := slices.Clone(preview.State.Steps)
		record.Extend(step(child), time.Time{})
		if !slices.Equal(preview.State.Steps, want) || preview.Latest().Facts.Step.Child != (id.Action{100}) {
			t.Fatalf("after %d steps, the preview has %v", child, preview.State.Steps)
		}
	}
}
