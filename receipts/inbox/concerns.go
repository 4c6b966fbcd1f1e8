package inbox

import (
	"cmp"
	"slices"
	"time"

	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
)

// The events that decisions write. None has facts that could change an outcome.
const (
	kindAssigned  receipts.Kind = "assigned"
	kindSnoozed   receipts.Kind = "snoozed"
	kindDismissed receipts.Kind = "dismissed"
	kindResumed   receipts.Kind = "resumed"
)

// State is where an item is.
type State string

// The states. A waiting item is in nobody's inbox yet.
const (
	Open    State = "open"
	Snoozed State = "snoozed"
	Waiting State = "waiting"
)

const day = 24 * time.Hour

// Causes lists them from the least harmful to the most.
var Causes = []receipts.Cause{
	receipts.Cause(receipts.Orphan), receipts.CauseUnclassified, receipts.CauseQuestion, receipts.CauseUnconfirmed,
	receipts.CauseNoReply, receipts.Cause(receipts.Overclaim), receipts.CauseNotUnderstood, receipts.CauseStep, receipts.CauseJob,
	receipts.Cause(receipts.ConflictingReport), receipts.Cause(receipts.UnforeseenSideEffect), receipts.CauseAwaitsPerson,
	receipts.CauseJobOutlived, receipts.CauseBounced, receipts.CausePartial, receipts.CauseOutOfOrder, receipts.CauseDispute,
	receipts.CauseRemedy, receipts.CauseUnknown, receipts.Cause(receipts.Mismatch), receipts.Cause(receipts.PossibleDuplicate),
	receipts.Cause(receipts.ExceededAuthority), receipts.Cause(receipts.AfterStop), receipts.Cause(receipts.DuplicateEffect),
}

// A cause's harm is its place in Causes, raised by one of these.
const (
	highImpact int32 = 100
	urgent     int32 = 200
)

func harmOf(cause receipts.Cause, opening *receipts.OpeningFacts) int32 {
	rank := int32(slices.Index(Causes, cause))
	switch cause {
	case receipts.Cause(receipts.ExceededAuthority), receipts.Cause(receipts.AfterStop):
		return urgent + rank
	case receipts.CauseUnknown, receipts.Cause(receipts.Mismatch),
		receipts.Cause(receipts.PossibleDuplicate), receipts.Cause(receipts.DuplicateEffect):
		if opening.Effect == receipts.MovesMoney {
			return urgent + rank
		}
	case receipts.CauseUnclassified, receipts.Cause(receipts.Orphan):
		return rank
	default:
	}
	if opening.Impact == receipts.High {
		return highImpact + rank
	}
	return rank
}

// grace is how long an owner has before an item is overdue.
func grace(harm int32) time.Duration {
	switch {
	case harm >= urgent:
		return time.Hour
	case harm >= highImpact:
		return day
	default:
		return 7 * day
	}
}

// concern is an uncertainty with what the inbox makes of it.
type concern struct {
	receipts.Uncertainty
	address string
	harm    int32
	state   State
	wakes   time.Time
}

// concernsOf lists what needs or will need a person, the most pressing first. An owner's first concern is their item.
func concernsOf(record *receipts.Record, catalogue *receipts.Catalogue, now time.Time) (concerns []concern) {
	open := record.Uncertainties()
	if isUnclassified(record, catalogue) {
		open = slices.DeleteFunc(open, func(u receipts.Uncertainty) bool { return waitsForConfirmation(record, u.Cause) })
		open = append(open, record.Uncertainty(receipts.CauseUnclassified))
	}
	if open == nil {
		return nil
	}
	decided, addresses := decisionsOn(record), map[receipts.Owner]string{} // A thousand steps may have one owner, among thousands of people.
	for _, u := range open {
		c := concern{Uncertainty: u, state: Open}
		if addresses[c.Owner] == "" {
			addresses[c.Owner] = record.AddressOf(c.Owner)
		}
		c.address, c.harm = addresses[c.Owner], harmOf(u.Cause, &record.State.Opening)
		switch decision := decided.covering(&c); {
		case isMoot(record, &c), decision != nil && decision.Kind == kindDismissed:
			continue
		case decision != nil && decision.Due().After(now):
			c.state, c.wakes = Snoozed, decision.Due()
		case c.WaitsUntil.After(now):
			c.state, c.wakes = Waiting, c.WaitsUntil
		}
		concerns = append(concerns, c)
	}
	slices.SortStableFunc(concerns, func(a, b concern) int {
		order := []State{Open, Snoozed, Waiting}
		return cmp.Or(slices.Index(order, a.state)-slices.Index(order, b.state), a.wakes.Compare(b.wakes), int(b.harm-a.harm))
	})
	return concerns
}

func isUnclassified(record *receipts.Record, catalogue *receipts.Catalogue) bool {
	return record.State.Opening.Effect == "" && !record.State.Opening.IsLookup() && stored.Ask(record.Particulars(), func(known receipts.Particulars) bool {
		return known.Tool.Name != "" && len(known.Steps) == 0 &&
			catalogue.Type(known.Type).Effect == "" && catalogue.Tool(known.Tool.Provider, known.Tool.Name).Type == ""
	})
}

// waitsForConfirmation reports whether a cause is no question for anyone until the tool is confirmed, since that may settle it.
func waitsForConfirmation(record *receipts.Record, cause receipts.Cause) bool {
	switch cause {
	case receipts.CauseUnconfirmed, receipts.CauseNotUnderstood, receipts.CauseNoReply:
		return !record.Uncertainty(receipts.CauseUnconfirmed).WaitsUntil.IsZero() // Unless evidence casts doubt on it.
	case receipts.Cause(receipts.Overclaim):
		outcome := record.State.Verdict().Outcome
		return outcome == receipts.ExternalConfirmationPending || outcome == receipts.Accepted || outcome == receipts.Requested
	default:
		return false
	}
}

// isMoot reports whether later events have left nothing to decide, though the receipt still notes the doubt.
func isMoot(record *receipts.Record, c *concern) bool {
	status := record.Latest().Status
	if c.Cause == receipts.Cause(receipts.PossibleDuplicate) {
		return status == receipts.Failed || status == receipts.RolledBack
	}
	return (status == receipts.Cancelled || status == receipts.RolledBack) && (!c.WaitsUntil.IsZero() || c.Cause == receipts.CauseJobOutlived)
}

// decision is a snooze or a dismissal, with what was open when it was taken.
type decision struct {
	*receipts.Version
	open []receipts.Uncertainty
}

// decisions holds each owner's standing decision, by their address.
type decisions map[string]decision

// decisionsOn finds the decisions that no news has overtaken.
func decisionsOn(record *receipts.Record) (standing decisions) {
	for i := range slices.Backward(record.Versions) {
		version := &record.Versions[i]
		if isNews(&version.Facts) {
			break
		}
		if !slices.Contains([]receipts.Kind{kindSnoozed, kindDismissed, kindResumed, kindAssigned}, version.Kind) || !version.Entry.Holds(receipts.OperationalLayer) {
			continue
		}
		if standing == nil {
			standing = decisions{}
		}
		if address := record.AddressOf(version.Owner()); standing[address].Version == nil {
			then := record.At(version.Number)
			standing[address] = decision{version, then.Uncertainties()}
		}
	}
	return standing
}

// isNews reports whether an event could make somebody think again.
func isNews(facts *receipts.Facts) bool {
	unsettling := facts.Evidence != nil && !slices.Contains([]receipts.Finding{receipts.Confirms, receipts.Inconclusive},
		facts.Evidence.Finding)
	return unsettling || len(facts.Raises) > 0 || facts.Reply != nil || facts.Correction != nil || (facts.Step != nil && !facts.Step.Done)
}

// covering finds the decision that was taken with this concern in view.
func (d decisions) covering(c *concern) *receipts.Version {
	taken := d[c.address]
	// Handing an item on ends its owner's snooze, so that it is in view if it comes back to them.
	if taken.Version == nil || taken.Kind == kindResumed || taken.Kind == kindAssigned || c.WaitsUntil.After(taken.RecordedAt) {
		return nil
	}
	same := func(then receipts.Uncertainty) bool {
		return then.Cause == c.Cause && then.Step == c.Step && (c.Version == nil || c.Version.Number < taken.Number)
	}
	if c.Cause == receipts.CauseUnclassified || slices.ContainsFunc(taken.open, same) {
		return taken.Version
	}
	return nil
}
