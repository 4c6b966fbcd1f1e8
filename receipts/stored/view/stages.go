package view

import (
	"cmp"
	"fmt"
	"time"

	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/replies"
)

// Stage is one of the eight stages of an action.
type Stage struct {
	Name    receipts.Sentence `json:"name"`
	Reached bool              `json:"reached"`
	Tone    Tone              `json:"tone" enum:"neutral,waiting,bad,verified"`
	Note    receipts.Sentence `json:"note"`
}

func (s *subject) times() (t Times) {
	t.Proposed = s.TimeOf(&s.Versions[0])
	for i := range s.Versions {
		version := &s.Versions[i]
		first := func(when *time.Time, happened bool) {
			if happened && when.IsZero() {
				*when = s.TimeOf(version)
			}
		}
		var reading replies.Reading
		if version.Facts.Reply != nil && !s.State.IsStruck(version.Number) {
			reading = s.readingOf(version)
		}
		ran := reading == replies.Completed || reading == replies.PartiallyCompleted
		first(&t.Authorized, version.Status == receipts.Authorized)
		first(&t.Requested, reading != "" || version.Facts.Progress != nil && version.Facts.Progress.Attempt > 0 && version.Facts.Gate == nil)
		first(&t.Accepted, ran || reading == replies.Accepted || reading == replies.AuthorizationPending)
		first(&t.Executed, ran)
		first(&t.Confirmed, version.Status == receipts.IndependentlyVerified)
		first(&t.Cancelled, version.Status == receipts.Cancelled)
		first(&t.RolledBack, version.Status == receipts.RolledBack)
	}
	return t
}

func (s *subject) stages(times *Times) []Stage {
	stages := []Stage{
		reached(Neutral, "Recorded"), s.authorityStage(), s.requestStage(), s.acceptanceStage(times),
		s.executionStage(times), s.outcomeStage(), s.confirmationStage(), s.closureStage(),
	}
	names := [...]receipts.Sentence{"Intent", "Authority", "Request", "Acceptance", "Execution", "Outcome", "Confirmation", "Closure"}
	for i, name := range names {
		stages[i].Name = name
	}
	return stages
}

func reached(tone Tone, note receipts.Sentence) Stage {
	return Stage{Reached: true, Tone: tone, Note: note}
}

func notReached(note receipts.Sentence) Stage { return Stage{Tone: Neutral, Note: note} }

func counted(n int, noun string) receipts.Sentence {
	if n == 1 {
		return receipts.Sentence("1 " + noun)
	}
	return receipts.Sentence(fmt.Sprintf("%d %ss", n, noun))
}

func (s *subject) authorityStage() Stage {
	switch {
	case s.verdict.Flags.Has(receipts.ExceededAuthority):
		return reached(Bad, "Exceeded")
	case s.verdict.Flags.Has(receipts.AfterStop):
		return reached(Bad, "Stopped")
	case s.State.Gate.Approval.State == receipts.ApprovalWaiting:
		return reached(Waiting, "Awaits approval")
	case s.State.Approved && s.State.Gate.Permit != nil:
		return reached(Neutral, "Approved")
	case s.State.Opening.HasAuthority:
		return reached(Neutral, "Granted")
	case s.State.Approved:
		return reached(Neutral, "Approved")
	case s.State.Gate.Approval.State == receipts.ApprovalGiven:
		return reached(Waiting, "Approved alone")
	case s.known.Authority != receipts.Authority{}:
		return reached(Waiting, "Agent’s word only")
	default:
		return notReached("None recorded")
	}
}

func (s *subject) requestStage() Stage {
	switch {
	case len(s.State.Attempts) > 0:
		return reached(Neutral, counted(len(s.State.Attempts), "attempt"))
	case len(s.State.Steps) > 0:
		return reached(Neutral, counted(len(s.State.Steps), "step"))
	default:
		return notReached("Not reported")
	}
}

func (s *subject) acceptanceStage(times *Times) Stage {
	switch {
	case !times.Accepted.IsZero():
		return reached(Neutral, "Accepted")
	case s.verdict.Reading == replies.Failed:
		return reached(Bad, "Refused")
	case s.verdict.Reading == replies.OutcomeUnknown:
		return reached(Bad, "No clear answer")
	default:
		return notReached("No reply")
	}
}

func (s *subject) executionStage(times *Times) Stage {
	switch {
	case s.verdict.Outcome == receipts.PartiallyCompleted:
		return reached(Waiting, "In part")
	case s.verdict.Outcome == receipts.IndependentlyVerified:
		return reached(Neutral, "Finished")
	case !times.Executed.IsZero():
		return reached(Neutral, "Reported")
	case s.verdict.Reading == replies.AuthorizationPending:
		return reached(Waiting, "Held for a person")
	case s.verdict.Reading == replies.Accepted || s.verdict.Reading == replies.OutcomeUnknown:
		return reached(Waiting, "Not confirmed")
	default:
		return notReached("Not reported")
	}
}

var outcomeStages = map[receipts.Status]Stage{
	receipts.IndependentlyVerified:       reached(Neutral, "As expected"),
	receipts.Completed:                   reached(Neutral, "Reported done"),
	receipts.ExternalConfirmationPending: reached(Waiting, "Reported done"),
	receipts.PartiallyCompleted:          reached(Waiting, "Partly done"),
	receipts.Failed:                      reached(Bad, "Did not happen"),
	receipts.OutcomeUnknown:              reached(Bad, "Unknown"),
}

func (s *subject) outcomeStage() Stage {
	return cmp.Or(outcomeStages[s.verdict.Outcome], notReached("Not yet known"))
}

func (s *subject) confirmationStage() Stage {
	sources := 0
	for _, witness := range s.State.Witnesses {
		if witness.Independence == receipts.Independent {
			sources++
		}
	}
	switch {
	case s.verdict.Outcome == receipts.IndependentlyVerified && sources == 0:
		return reached(Verified, "Every step")
	case s.verdict.Outcome == receipts.IndependentlyVerified:
		return reached(Verified, counted(sources, "source"))
	case sources > 0:
		return reached(Neutral, counted(sources, "source"))
	default:
		return notReached("Not checked")
	}
}

var closureStages = map[receipts.Status]Stage{
	receipts.Closed:                    reached(Neutral, "Signed off"),
	receipts.Disputed:                  reached(Bad, "Disputed"),
	receipts.CompensationRequired:      reached(Waiting, "Remedy open"),
	receipts.CancelRequested:           reached(Waiting, "Remedy open"),
	receipts.Cancelled:                 reached(Neutral, "Cancelled"),
	receipts.RolledBack:                reached(Neutral, "Reversed"),
	receipts.IrreversibleEffectRemains: reached(Bad, "Effect remains"),
}

func (s *subject) closureStage() Stage {
	return cmp.Or(closureStages[s.verdict.Status], notReached("Not signed off"))
}
