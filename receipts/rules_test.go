package receipts

import (
	"slices"
	"testing"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts/replies"
)

func opened(impact Impact, steps ...Requirement) Facts {
	return Facts{Opening: &OpeningFacts{Class: Class{Impact: impact}, HasAuthority: true, Steps: steps}}
}

func replied(attempt int, reading replies.Reading) Facts {
	return Facts{Reply: &ReplyFacts{Attempt: attempt, Reading: reading}}
}

func finishedAs(attempt int, effect byte) Facts {
	return Facts{Reply: &ReplyFacts{Attempt: attempt, Reading: replies.Completed, Effect: Tag{effect}}}
}

func saw(source byte, standing Independence, finding Finding) Facts {
	return Facts{Evidence: &EvidenceFacts{Source: Tag{source}, Independence: standing, Finding: finding}}
}

func reached(stage Status, attempt int) Facts { return Facts{Progress: &ProgressFacts{stage, attempt}} }

func remedied(kind RemedyKind, state RemedyState) Facts {
	return Facts{Remedy: &RemedyFacts{Kind: kind, State: state}}
}

func stepped(index int, child byte, status Status) Facts {
	done := status == Completed || status == IndependentlyVerified
	return Facts{Step: &StepFacts{Index: index, Child: id.Action{child}, Status: status, Done: done}}
}

func contested(open bool) Facts { return Facts{Dispute: &DisputeFacts{Case: uuid.UUID{1}, Open: open}} }

var (
	high, low, twoSteps = opened(High), opened(Low), opened(High, Required, Required)

	done, accepted   = replied(1, replies.Completed), replied(1, replies.Accepted)
	failed, timedOut = replied(1, replies.Failed), replied(1, replies.OutcomeUnknown)

	confirmed, foundFailed = saw(1, Independent, Confirms), saw(1, Independent, NoEffect)
	claimed, signedOff     = Facts{Claim: &ClaimFacts{Done: true}}, Facts{SignOff: &SignOffFacts{Independent}}
)

type ruleCase struct {
	facts    []Facts
	status   Status
	mayClaim bool
	flags    []Flag
}

func after(facts ...Facts) ruleCase { return ruleCase{facts: facts} }

func (c ruleCase) is(status Status, flags ...Flag) ruleCase {
	c.status, c.flags = status, flags
	return c
}

func (c ruleCase) andDone() ruleCase {
	c.mayClaim = true
	return c
}

var ruleCases = map[string]ruleCase{
	"a draft":                     after(Facts{Opening: &OpeningFacts{Draft: true}}).is(Draft),
	"no reply yet":                after(high).is(Proposed),
	"authorized":                  after(high, reached(Authorized, 0)).is(Authorized),
	"queued":                      after(high, reached(Queued, 0)).is(Queued),
	"requested":                   after(high, reached(Requested, 1)).is(Requested),
	"executing":                   after(high, reached(Executing, 1)).is(Executing),
	"what was sent is not unsent": after(high, reached(Requested, 1), reached(Proposed, 0)).is(Requested),

	"accepted":               after(low, accepted).is(Accepted),
	"waiting for a person":   after(low, replied(1, replies.AuthorizationPending)).is(AuthorizationPending),
	"a partial reply":        after(low, replied(1, replies.PartiallyCompleted)).is(PartiallyCompleted),
	"a refusal":              after(low, failed).is(Failed),
	"a timeout":              after(low, timedOut).is(OutcomeUnknown),
	"low impact, said done":  after(low, done, claimed).is(Completed).andDone(),
	"high impact, said done": after(high, done).is(ExternalConfirmationPending),
	"a claim made too early": after(high, done, claimed, confirmed).is(IndependentlyVerified, Overclaim).andDone(),
	"without authority":      after(Facts{Opening: &OpeningFacts{Class: Class{Impact: Low}}}, done).is(Completed, NoAuthority).andDone(),

	"a late accepted":                 after(low, done, accepted).is(Completed).andDone(),
	"two final readings that clash":   after(low, done, failed, done).is(OutcomeUnknown),
	"a timeout, then a refused retry": after(high, timedOut, replied(2, replies.Failed)).is(OutcomeUnknown),
	"every attempt refused":           after(high, failed, replied(2, replies.Failed)).is(Failed),
	"an attempt never reported":       after(high, replied(2, replies.Failed)).is(OutcomeUnknown),
	"a refusal, then a good retry":    after(low, failed, replied(2, replies.Completed)).is(Completed).andDone(),
	"a timeout, then a good retry":    after(high, timedOut, finishedAs(2, 1)).is(ExternalConfirmationPending, PossibleDuplicate),
	"a retry with the same effect":    after(low, finishedAs(1, 1), finishedAs(2, 1)).is(Completed).andDone(),
	"a retry with a second effect":    after(low, finishedAs(1, 1), finishedAs(2, 2)).is(OutcomeUnknown, DuplicateEffect),
	"a retry after the check": after(high, done, confirmed, replied(2, replies.OutcomeUnknown)).
		is(ExternalConfirmationPending, PossibleDuplicate),

	"verified":                   after(high, done, confirmed).is(IndependentlyVerified).andDone(),
	"verified after a timeout":   after(high, timedOut, confirmed).is(IndependentlyVerified).andDone(),
	"checked by a person alone":  after(high, done, saw(1, Alone, Confirms)).is(Completed).andDone(),
	"evidence that lacks fields": after(high, done, saw(1, Independent, Inconclusive)).is(ExternalConfirmationPending),
	"evidence against the reply": after(low, done, saw(1, Independent, Differs)).is(OutcomeUnknown, Mismatch),
	"found failed":               after(high, timedOut, foundFailed).is(Failed),
	"found partial":              after(high, done, saw(1, Independent, Partial)).is(PartiallyCompleted, Mismatch),
	"found twice":                after(high, done, confirmed, saw(2, Independent, Duplicate)).is(OutcomeUnknown, DuplicateEffect),
	"a bounce":                   after(high, done, confirmed, foundFailed).is(Failed, Mismatch),
	"sources conflict":           after(high, accepted, confirmed, saw(2, Independent, NoEffect)).is(OutcomeUnknown),
	"own word for done":          after(high, done, saw(1, Own, Confirms)).is(ExternalConfirmationPending),
	"own word for no effect":     after(high, timedOut, saw(1, Own, NoEffect)).is(OutcomeUnknown),
	"own doubt":                  after(low, done, saw(1, Own, NoEffect)).is(OutcomeUnknown, Mismatch),
	"own word against a witness": after(high, accepted, foundFailed, saw(2, Own, Confirms)).is(Failed),

	"one step of two":         after(twoSteps, stepped(0, 1, IndependentlyVerified)).is(PartiallyCompleted),
	"an open step, confirmed": after(twoSteps, done, confirmed).is(Executing),
	"an unknown step":         after(twoSteps, stepped(0, 1, Completed), stepped(1, 2, OutcomeUnknown)).is(OutcomeUnknown),
	"every step failed":       after(twoSteps, stepped(0, 1, Failed), stepped(1, 2, Failed)).is(Failed),
	"steps only reported":     after(twoSteps, stepped(0, 1, Completed), stepped(1, 2, IndependentlyVerified)).is(ExternalConfirmationPending),
	"every step verified": after(twoSteps, stepped(0, 1, IndependentlyVerified), stepped(1, 2, IndependentlyVerified)).
		is(IndependentlyVerified).andDone(),
	"a failed step, tried again": after(opened(Low, Required, Optional), stepped(0, 1, Failed), stepped(0, 2, Completed)).
		is(Completed).andDone(),
	"a prohibited step": after(opened(High, Prohibited), stepped(0, 1, Completed)).is(Proposed, ExceededAuthority),
	"a prohibited step behind a proposal": after(opened(High, Prohibited), stepped(0, 1, Proposed), stepped(0, 2, Completed)).
		is(Proposed, ExceededAuthority),

	"signed off as done":      after(high, done, confirmed, signedOff).is(Closed).andDone(),
	"signed off as failed":    after(high, failed, signedOff).is(Closed),
	"an unknown cannot close": after(high, timedOut, signedOff).is(OutcomeUnknown),
	"a new outcome reopens":   after(high, accepted, confirmed, signedOff, foundFailed).is(Failed),
	"and it stays open":       after(high, accepted, confirmed, signedOff, foundFailed, confirmed).is(IndependentlyVerified).andDone(),
	"new harm reopens":        after(high, failed, signedOff, Facts{Raises: []Flag{UnforeseenSideEffect}}).is(Failed, UnforeseenSideEffect),
	"a stop asked for":        after(low, done, remedied(Stop, RemedyOpen)).is(CancelRequested),
	"stopped":                 after(low, accepted, remedied(Stop, RemedyDone)).is(Cancelled),
	"reversed":                after(low, done, signedOff, remedied(Reversal, RemedyDone)).is(RolledBack),
	"cannot be reversed": after(low, done, remedied(Stop, RemedyDone), remedied(Reversal, RemedyImpossible)).
		is(IrreversibleEffectRemains),
	"compensation is owed":     after(low, done, remedied(Compensation, RemedyOpen)).is(CompensationRequired),
	"a remedy that is dropped": after(low, done, remedied(Stop, RemedyOpen), remedied(Stop, RemedyDropped)).is(Completed).andDone(),
	"a dispute is above all":   after(high, confirmed, signedOff, remedied(Stop, RemedyOpen), contested(true)).is(Disputed),
	"a dispute that ended":     after(low, done, contested(true), contested(false)).is(Completed).andDone(),
}

func TestEachRuleGivesItsStatus(t *testing.T) {
	t.Parallel()
	unreached := Statuses
	for name, c := range ruleCases {
		var state State
		for _, facts := range c.facts {
			state = state.Apply(facts)
		}
		got := state.Verdict()
		if got.Status != c.status || got.MayClaimDone != c.mayClaim || !slices.Equal(got.Flags.List(), c.flags) {
			t.Errorf("%s: %s, may claim %t, %v; want %s, %t, %v",
				name, got.Status, got.MayClaimDone, got.Flags.List(), c.status, c.mayClaim, c.flags)
		}
		unreached = without(unreached, got.Status)
	}
	if len(Statuses) != 21 || len(unreached) > 0 {
		t.Errorf("of %d statuses, no case reaches %v", len(Statuses), unreached)
	}
}

func TestApplyLeavesEarlierStatesAlone(t *testing.T) {
	t.Parallel()
	for name, c := range ruleCases {
		states, verdicts := []State{{}}, []Verdict{}
		for i, facts := range c.facts {
			states = append(states, states[i].Apply(facts))
			verdicts = append(verdicts, states[i+1].Verdict())
		}
		for i, then := range verdicts {
			if now := states[i+1].Verdict(); now != then {
				t.Errorf("%s: version %d was %v, and has become %v", name, i+1, then, now)
			}
		}
	}
}

func TestAParentHearsOfAKnownStepWhoseNamesAreErased(t *testing.T) {
	t.Parallel()
	opening := func(steps ...Requirement) Version {
		return Version{Entry: Entry{Facts: Facts{Opening: &OpeningFacts{Steps: steps}}}}
	}
	failed := Version{Entry: Entry{Facts: Facts{Reply: &ReplyFacts{Attempt: 1, Reading: replies.Failed}}}}
	child := Replay(id.New[id.Action](), []Version{opening(), failed})
	heard := Version{Entry: Entry{Facts: Facts{Step: &StepFacts{Index: 1, Child: child.ID, Status: Completed, Done: true}}}}
	parent := Replay(id.New[id.Action](), []Version{opening(Optional, Required), heard})

	entry, isNews := parent.StepEntry(&child)
	if want := (StepFacts{Index: 1, Child: child.ID, Status: Failed}); !isNews || *entry.Facts.Step != want {
		t.Errorf("the parent is told %+v (news: %t), want %+v", entry.Facts.Step, isNews, want)
	}
}
