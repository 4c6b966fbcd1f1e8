package receipts

import (
	"cmp"
	"slices"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/db/id"
)

// State is the fold of an action's facts. It is a value: Apply never changes
// the state that it was called on, so earlier versions stay valid.
type State struct {
	Version   int
	Opening   OpeningFacts
	Attempts  Attempts
	Witnesses Witnesses
	Steps     []StepFacts   // The latest word on each child.
	Remedies  []RemedyFacts // The latest word on each kind.
	Questions []int         // The versions that raised a question which is still open.
	Disputes  []uuid.UUID
	Struck    []int       // The versions that a correction has struck out.
	Serves    []id.Action // The actions for which this one carries out a remedy.
	Messages  Messages    // The latest count that came with a remedy.
	Approved  bool        // By the approver's own word, and the approver is not the actor.
	Gate      GateState
	// ProfiledIn is the last version after the first that gave it a class, or 0.
	ProfiledIn int
	// Corrections counts those that were made.
	Corrections int
	// OverclaimedIn is the last version in which the agent said "done" when it could not.
	OverclaimedIn int

	stage       Status
	claimedDone bool
	signedOff   Verdict // What was signed off. Zero while the receipt is open.
	Raised      FlagSet // Flags that stay once raised.
	heard       *signal
	steps       tally
	unreviewed  bool // It is done by a correction that had no second person.
	damaged     bool // Some version could not be read whole,
	lostFacts   bool // and among that were facts, so that nothing can be said of the outcome.
}

// Apply is the state after one more event.
func (s State) Apply(f Facts) State {
	s = s.fork()
	s.apply(&f)
	return s
}

// fork gives up the spare room of the lists that grow in place.
func (s State) fork() State {
	s.Attempts, s.Steps = slices.Clip(s.Attempts), slices.Clip(s.Steps)
	return s
}

func (s *State) apply(f *Facts) {
	s.Version++
	for _, flag := range f.Raises {
		s.Raised = s.Raised.With(flag)
	}
	for _, flag := range f.Clears {
		s.Raised &^= FlagSet(0).With(flag)
	}
	if f.Correction != nil {
		s.correct(f.Correction)
	}
	if f.Class != nil {
		s.Opening.Class, s.ProfiledIn = *f.Class, s.Version
	}
	if f.Rereads != nil {
		s.weighAgain(f.Rereads)
	}
	s.regate(f)
	switch {
	case f.Gate != nil:
		s.pass(f.Gate)
	case f.Opening != nil:
		s.Opening, s.stage, s.steps = *f.Opening, Proposed, newTally(f.Opening.Steps)
		if f.Opening.Draft {
			s.stage = Draft
		}
	case f.Progress != nil:
		if f.Progress.Attempt > 0 || len(s.Attempts) == 0 { // What was sent cannot become a proposal again.
			s.stage = f.Progress.Stage
		}
		s.hear(signal{version: s.Version, attempt: f.Progress.Attempt})
	case f.Reply != nil:
		s.hear(signal{version: s.Version, attempt: f.Reply.Attempt, reply: f.Reply})
	case f.Claim != nil:
		if f.Claim.Done && !s.Verdict().MayClaimDone {
			s.OverclaimedIn = s.Version
		}
		s.claimedDone = s.claimedDone || f.Claim.Done
	case f.Evidence != nil:
		s.hear(signal{version: s.Version, evidence: f.Evidence})
		s.unreviewed = s.unreviewed && (f.Evidence.Independence != Independent || f.Evidence.Finding != Confirms)
	case f.SetsTerms:
		s.Opening.HasTerms = len(s.Opening.Steps) > 0
	case !f.Serves.IsZero():
		s.Serves = append(without(s.Serves, f.Serves), f.Serves)
	case f.Step != nil:
		s.hearOfStep(*f.Step)
	case f.Remedy != nil:
		s.Remedies = replace(s.Remedies, *f.Remedy, func(r RemedyFacts) RemedyKind { return r.Kind })
		s.Messages = cmp.Or(f.Remedy.Messages, s.Messages)
	case f.Question != nil && f.Question.Answers == 0:
		s.Questions = append(slices.Clip(s.Questions), s.Version)
	case f.Question != nil:
		s.Questions = without(s.Questions, f.Question.Answers)
	case f.Dispute != nil:
		s.Disputes = without(s.Disputes, f.Dispute.Case)
		if f.Dispute.Open {
			s.Disputes = append(s.Disputes, f.Dispute.Case)
		}
	case f.SignOff != nil:
		s.signedOff = s.Verdict()
	}
	s.reopenOnNews()
}

// reopenOnNews ends a sign-off for good once there is an outcome or a flag that its auditor did not see.
func (s *State) reopenOnNews() {
	if s.signedOff.Outcome == "" {
		return
	}
	if now := s.Verdict(); now.Outcome != s.signedOff.Outcome || now.Flags&^s.signedOff.Flags != 0 {
		s.signedOff = Verdict{}
	}
}

// hasActed reports whether anything suggests that the action was taken, and not merely proposed.
func (s *State) hasActed() bool {
	return len(s.Attempts) > 0 || s.claimedDone || s.Witnesses.seeAnEffect() || slices.ContainsFunc(s.Steps, StepFacts.hasBegun)
}

// replace returns a copy of list with item last, and without the item that had its key.
func replace[List ~[]Item, Item any, Key comparable](list List, item Item, key func(Item) Key) List {
	replaced := key(item)
	at := slices.IndexFunc(list, func(old Item) bool { return key(old) == replaced })
	if at < 0 {
		return slices.Concat(list, List{item})
	}
	return slices.Concat(list[:at], list[at+1:], List{item})
}

// without returns a copy of list that lacks item.
func without[Item comparable](list []Item, item Item) []Item {
	return slices.DeleteFunc(slices.Clone(list), func(old Item) bool { return old == item })
}
