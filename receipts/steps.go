package receipts

import (
	"math/big"
	"slices"

	"github.com/counterfoil-app/counterfoil/db/id"
)

// Requirement says whether a step of a composite action must, may or must not run.
type Requirement string

// The requirements.
const (
	Required   Requirement = "required"
	Optional   Requirement = "optional"
	Prohibited Requirement = "prohibited"
)

func (f StepFacts) hasBegun() bool {
	return f.Status != "" && f.Status != Draft && f.Status != Proposed && f.Status != Authorized && f.Status != Queued
}

// isInTrouble reports whether waiting will not get the step done.
func (f StepFacts) isInTrouble() bool {
	underWay := []Status{Requested, Accepted, Executing, ExternalConfirmationPending}
	return f.hasBegun() && !f.Done && !slices.Contains(underWay, f.Status)
}

// Awaited gives, for each step, the earlier ones that hold it back. One that need not run holds nothing back until it has begun.
func (s *State) Awaited(order Order) []StepSet {
	states := s.StepStates()
	holding := stepsWhere(len(states), func(i int) bool {
		return !states[i].Done && (s.Opening.Steps[i] == Required || states[i].hasBegun())
	})
	awaited := make([]StepSet, len(states))
	for i := range awaited {
		awaited[i] = order.Before(i).among(holding)
	}
	return awaited
}

func (r *Record) stepUncertainties(verdict Verdict) (open []Uncertainty) {
	if len(r.State.Opening.Steps) == 0 {
		return nil
	}
	order, states := OrderOf(r.particulars().Steps), r.State.StepStates()
	awaited, reckless := r.State.Awaited(order), r.beganInSpiteOfTrouble(order)
	for i, step := range states {
		if r.State.Opening.Steps[i] == Required && !step.Done {
			open = append(open, Uncertainty{Cause: CauseStep, Step: i, Awaits: awaited[i], isSettledByTime: !step.isInTrouble()})
		}
		if step.hasBegun() && verdict.Status != Closed && (!awaited[i].IsEmpty() || reckless[i]) {
			// Unless it was reckless, the earlier step's report may only be late.
			open = append(open, Uncertainty{Cause: CauseOutOfOrder, Step: i, isSettledByTime: !reckless[i]})
		}
	}
	return open
}

// beganInSpiteOfTrouble says of each step whether it began when an earlier one was known to have gone wrong.
// Reports arrive in any order, so nothing less shows for good that the manifest's order was broken.
func (r *Record) beganInSpiteOfTrouble(order Order) []bool {
	steps := len(r.State.Opening.Steps)
	reckless, begun, words := make([]bool, steps), make([]bool, steps), make([][]StepFacts, steps)
	if !slices.ContainsFunc(order, func(before StepSet) bool { return !before.IsEmpty() }) {
		return reckless
	}
	troubled, stale := StepSet{new(big.Int)}, map[int]bool{}
	for i := range r.Versions {
		told := r.Versions[i].Facts.Step
		if told == nil {
			continue
		}
		if step := told.Index; told.hasBegun() && !begun[step] {
			if begun[step] = true; !order.Before(step).IsEmpty() {
				for other := range stale { // Only now, since a step can have thousands of children.
					words[other] = latestWords(words[other])
					troubled.bits.SetBit(troubled.bits, other, uint(count(standingOf(words[other]).isInTrouble())))
				}
				clear(stale)
				reckless[step] = !order.Before(step).among(troubled).IsEmpty()
			}
		}
		words[told.Index], stale[told.Index] = append(words[told.Index], *told), true
	}
	return reckless
}

// latestWords keeps the last word on each child, in order.
func latestWords(words []StepFacts) []StepFacts {
	last := make(map[id.Action]int, len(words))
	for i := range words {
		last[words[i].Child] = i
	}
	kept := make([]StepFacts, 0, len(last))
	for i := range words {
		if last[words[i].Child] == i {
			kept = append(kept, words[i])
		}
	}
	return kept
}

func standingOf(children []StepFacts) (standing StepFacts) {
	for _, child := range children {
		standing = standing.or(child)
	}
	return standing
}

func (f StepFacts) child() id.Action { return f.Child }

// or chooses which of two children speaks for their step. A failed try gives way to
// any other. Among the rest, one that is not done holds the step open.
func (f StepFacts) or(later StepFacts) StepFacts {
	if f.Status == "" || f.Status == Failed || (f.Done && later.Status != Failed) {
		return later
	}
	return f
}

// StepStates gives, for each step of the manifest, the child that speaks for
// it. A step that nothing has been reported for has no status.
func (s *State) StepStates() []StepFacts {
	states := make([]StepFacts, len(s.Opening.Steps))
	for _, child := range s.Steps {
		states[child.Index] = states[child.Index].or(child)
	}
	return states
}

// tally is how a manifest's steps stand. All but the last count are of required steps.
type tally struct {
	required, done, verified, partial, failed, unknown, begun int
	prohibitedBegun                                           int
}

func newTally(manifest []Requirement) (t tally) {
	for _, requirement := range manifest {
		t.required += count(requirement == Required)
	}
	return t
}

func (s *State) hearOfStep(told StepFacts) {
	s.countStep(told.Index, -1)
	if s.knownStep(told.Child) == nil {
		s.Steps = append(s.Steps, told)
	} else {
		s.Steps = replace(s.Steps, told, StepFacts.child)
	}
	s.countStep(told.Index, +1)
}

// stepsAhead is the words on children with which versions begin, as far as they can be heard all at once.
func (s *State) stepsAhead(versions []Version) (run []StepFacts) {
	for i := range versions {
		facts := &versions[i].Facts
		if facts.Step == nil || facts.Raises != nil || s.signedOff.Outcome != "" || !versions[i].Damage.IsZero() || !s.admits(facts) {
			break
		}
		run = append(run, *facts.Step)
	}
	return run
}

// hearOfSteps is hearOfStep for each of a run of versions, in one pass over the children.
func (s *State) hearOfSteps(run []StepFacts) {
	s.Version += len(run)
	s.Steps, s.steps = latestWords(slices.Concat(s.Steps, run)), newTally(s.Opening.Steps)
	for i, standing := range s.StepStates() {
		s.steps.add(s.Opening.Steps[i], standing, +1)
	}
	for _, child := range s.Steps {
		s.steps.prohibitedBegun += count(s.Opening.Steps[child.Index] == Prohibited && child.hasBegun())
	}
}

// knownStep is the latest word on a child, or nil.
func (s *State) knownStep(child id.Action) *StepFacts {
	for i := range s.Steps {
		if s.Steps[i].Child == child {
			return &s.Steps[i]
		}
	}
	return nil
}

// countStep adds one step to the tally, or takes it out.
func (s *State) countStep(index, sign int) {
	t, requirement := &s.steps, s.Opening.Steps[index]
	var step StepFacts
	for i := range s.Steps {
		if child := &s.Steps[i]; child.Index == index {
			step = step.or(*child)
			t.prohibitedBegun += sign * count(requirement == Prohibited && child.hasBegun())
		}
	}
	t.add(requirement, step, sign)
}

func (t *tally) add(requirement Requirement, step StepFacts, sign int) {
	if requirement == Required {
		t.done += sign * count(step.Done)
		t.verified += sign * count(step.Status == IndependentlyVerified)
		t.partial += sign * count(step.Status == PartiallyCompleted)
		t.failed += sign * count(step.Status == Failed)
		t.unknown += sign * count(step.Status == OutcomeUnknown)
		t.begun += sign * count(step.hasBegun())
	}
}

func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// StepEntry is the event that tells this record where a child stands. There is
// none if the record knows already, or if the child satisfies none of its steps:
// only the parent's own key, or the delegate that a step names, can do that.
func (r *Record) StepEntry(child *Record) (_ Entry, isNews bool) {
	parent, part := r.particulars(), child.particulars()
	name, realValue := Lower(child.roster().RealValues()(part.Parent.Step)), r.roster().RealValues()
	index := slices.IndexFunc(parent.Steps, func(step Step) bool {
		return Lower(realValue(step.Name)) == name && (part.Key == parent.Key || part.Key == KeyName(Lower(realValue(step.Delegate))))
	})
	// A step that is already known needs no names, which may since have been erased.
	known := r.State.knownStep(child.ID)
	if known != nil {
		index = known.Index
	}
	verdict := child.State.Verdict()
	step := StepFacts{Index: index, Child: child.ID, Status: verdict.Status, Done: verdict.MayClaimDone}
	if step.Status == Closed {
		step.Status = verdict.Outcome
	}
	isNews = index >= 0 && child.ID != r.ID && (known == nil || *known != step)
	return Entry{Kind: KindStep, Facts: Facts{By: Reporter{Channel: ByCounterfoil}, Step: &step}}, isNews
}
