package receipts

import (
	"slices"
	"time"

	"github.com/counterfoil-app/counterfoil/receipts/replies"
)

// Cause is why something about an action is still open.
type Cause string

// The causes that are not flags. Each flag that needs a person is also a cause, under its own name.
const (
	CauseNoReply       Cause = "no_reply"
	CauseUnconfirmed   Cause = "unconfirmed"
	CauseNotUnderstood Cause = "not_understood"
	CauseAwaitsPerson  Cause = "awaits_person"
	CauseUnknown       Cause = "unknown"
	CausePartial       Cause = "partial"
	CauseStep          Cause = "step"
	CauseRemedy        Cause = "remedy"
	CauseDispute       Cause = "dispute"
	CauseQuestion      Cause = "question"
	CauseJob           Cause = "job"
	CauseJobOutlived   Cause = "job_outlived"
	CauseBounced       Cause = "bounced"
	CauseOutOfOrder    Cause = "out_of_order"
	// CauseUnclassified is a doubt about the catalogue and not about the action, so only the inbox raises it.
	CauseUnclassified Cause = "unclassified"
)

// KindJobOutlived marks a job that still runs after its task has ended or its owner has left.
const KindJobOutlived Kind = "job_outlived"

// Uncertainty is one thing that is still open.
type Uncertainty struct {
	Cause   Cause
	Version *Version // For a question or a remedy: the event that tells of it.
	Step    int      // For a step: its place in the manifest,
	Awaits  StepSet  // and the earlier ones that hold it back.

	Owner Owner
	// WaitsUntil is when one that time alone may settle is put to a person. It is zero for one that needs a person now.
	WaitsUntil time.Time

	isSettledByTime bool // For a step: waiting may be enough.
}

// Uncertainties lists what is still open, with the outcome first.
func (r *Record) Uncertainties() (open []Uncertainty) {
	verdict := r.State.Verdict()
	if cause := r.outcomeCause(verdict); cause != "" {
		open = append(open, Uncertainty{Cause: cause})
	}
	open = append(open, r.stepUncertainties(verdict)...)
	if len(r.State.Disputes) > 0 {
		open = append(open, Uncertainty{Cause: CauseDispute})
	}
	for _, remedy := range r.State.Remedies {
		if remedy.IsOpen() {
			latest := r.Last(func(v *Version) bool { return v.Facts.Remedy != nil && *v.Facts.Remedy == remedy })
			open = append(open, Uncertainty{Cause: CauseRemedy, Version: latest})
		}
	}
	for _, version := range r.State.Questions {
		open = append(open, Uncertainty{Cause: CauseQuestion, Version: &r.Versions[version-1]})
	}
	for _, flag := range verdict.Flags.List() {
		settled := verdict.Status == Closed || flag == NoAuthority || (flag == Overclaim && verdict.MayClaimDone)
		if !settled {
			open = append(open, Uncertainty{Cause: Cause(flag)})
		}
	}
	return r.withOwners(open...)
}

// Uncertainty is what would be open for one cause.
func (r *Record) Uncertainty(cause Cause) Uncertainty {
	return r.withOwners(Uncertainty{Cause: cause})[0]
}

func (r *Record) withOwners(open ...Uncertainty) []Uncertainty {
	if open != nil {
		known := r.particulars()
		for i := range open {
			open[i].Owner, open[i].WaitsUntil = r.ownerOf(&open[i], &known), r.waitsUntil(&open[i], &known)
		}
	}
	return open
}

func (r *Record) outcomeCause(verdict Verdict) Cause {
	switch outcome := verdict.Outcome; {
	case slices.Contains([]Basis{LookedUp, StepsOpen, HandedOver, WordTaken}, verdict.Basis) || verdict.Status == Closed:
		return ""
	case outcome == OutcomeUnknown:
		return CauseUnknown
	case outcome == PartiallyCompleted:
		return CausePartial
	case outcome == AuthorizationPending:
		return CauseAwaitsPerson
	case outcome == Failed && len(r.State.Remedies) == 0 && r.wasReliedOn(verdict):
		return CauseBounced
	case r.IsRunningJob(verdict) && r.Last(func(v *Version) bool { return v.Kind == KindJobOutlived }) != nil && !r.hasNewOwner():
		return CauseJobOutlived
	case r.IsRunningJob(verdict):
		return CauseJob
	case outcome == Accepted && !r.State.Attempts.understood():
		return CauseNotUnderstood
	case outcome == Accepted || outcome == ExternalConfirmationPending:
		return CauseUnconfirmed
	case outcome == Requested || outcome == Executing:
		return CauseNoReply
	default:
		return ""
	}
}

// wasReliedOn reports whether the agent was told that the action had been taken on, or a check once confirmed it.
// A reply that said done is left out, since the flag for a mismatch tells of that.
func (r *Record) wasReliedOn(verdict Verdict) bool {
	confirmed := func(v *Version) bool {
		return v.Facts.Evidence != nil && v.Facts.Evidence.Finding == Confirms && v.Status.isDone() && !r.State.IsStruck(v.Number)
	}
	return verdict.Reading == replies.Accepted || verdict.Basis == FoundIncomplete && !verdict.Flags.Has(Mismatch) && r.Last(confirmed) != nil
}

// IsRunningJob reports whether the action is a job that nothing has yet called finished.
func (r *Record) IsRunningJob(verdict Verdict) bool {
	running := verdict.Outcome == Accepted || verdict.Outcome == Requested || verdict.Outcome == Executing
	return running && r.particulars().Job != (Job{})
}

func (r *Record) waitsUntil(u *Uncertainty, known *Particulars) time.Time {
	usual := r.Versions[0].RecordedAt.Add(time.Duration(r.State.Opening.WaitMinutes) * time.Minute)
	switch u.Cause {
	case CauseJob, CauseUnconfirmed, CauseNoReply:
		if r.State.Witnesses.find(Deviates, Borrowed) || (r.State.Opening.Rests && r.State.Witnesses.find(Differs)) {
			return time.Time{}
		}
		if u.Cause == CauseJob && !known.Job.ExpectedBy.IsZero() {
			return known.Job.ExpectedBy.Time
		}
		return usual
	case CauseStep, CauseOutOfOrder:
		if !u.isSettledByTime {
			return time.Time{}
		}
		return usual
	default:
		return time.Time{}
	}
}
