package recording

import (
	"cmp"
	"slices"

	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/replies"
)

// subject is the action that evidence is judged against, with real values.
type subject struct {
	*receipts.Class
	expected, request doc.JSON
	amount            receipts.Money
	target            string
	byConnector       bool
}

// judge says what evidence shows. It holds the rule that a check verifies only what shows this action's change:
//
//   - every expected field must be there, and match;
//   - the action's money is compared, whether or not it is among those fields;
//   - a record that the action did not touch verifies nothing, however well it matches;
//   - an absence proves a deletion only at an address that is known to find such records;
//   - a record that merely matches does not overturn a refusal. The refusal may come later, so the facts
//     say that it merely matches, and EvidenceFacts.against weighs that against the replies.
func judge(e *receipts.Event, action *subject) (facts receipts.EvidenceFacts, compared []receipts.Comparison) {
	compared = compare("", action.expected.Parse(), e.Observed.Parse())
	compared = withNew(compared, compare("", e.Look.Implied.Parse(), e.Observed.Parse()))
	money := action.compareMoney(e, compared)
	compared = withNew(withNew(compared, money), e.Look.Compared)

	facts = receipts.EvidenceFacts{Finding: action.finding(e, compared), Counted: e.Effects != nil}
	if facts.Finding == receipts.Confirms && (e.Look.Untouched || e.Look.Gone && !e.Look.AddressFinds) {
		facts.Finding = receipts.Inconclusive
	}
	facts.MerelyMatches = facts.Finding == receipts.Confirms && !action.isShownAnEffect(e)
	facts.DeniesReply = facts.Finding == receipts.Differs && e.Look.DeniesReply
	return facts, compared
}

// isShownAnEffect tells evidence of something that was done from evidence of how a record stands.
func (s *subject) isShownAnEffect(e *receipts.Event) bool {
	effect := e.EffectID
	if s.Effect == receipts.MovesMoney {
		effect = cmp.Or(effect, e.Observed.Parse().Get("id").String())
	}
	return effect != "" && effect != s.target || !s.byConnector && (e.Seen == receipts.SeenFinished || e.Effects != nil)
}

// withNew adds the comparisons that say something which those before them do not.
func withNew(compared, more []receipts.Comparison) []receipts.Comparison {
	for _, next := range more {
		if !slices.ContainsFunc(compared, func(c receipts.Comparison) bool {
			return c.Field == next.Field && (c.Matches == next.Matches || !c.Matches)
		}) {
			compared = append(compared, next)
		}
	}
	return compared
}

func (s *subject) finding(e *receipts.Event, compared []receipts.Comparison) receipts.Finding {
	differs := slices.ContainsFunc(compared, receipts.Comparison.Differs)
	lacks := slices.ContainsFunc(compared, func(c receipts.Comparison) bool { return c.Lacking })
	short := slices.ContainsFunc(e.Counts, func(c receipts.Count) bool { return c.Done < c.Of })
	otherMoney := s.Effect == receipts.MovesMoney && slices.ContainsFunc(compared, func(c receipts.Comparison) bool { return c.Differs() && isMoney(c.Field) })
	seen := s.seen(e, differs)
	switch {
	case e.Effects != nil && *e.Effects > 1:
		return receipts.Duplicate
	case seen == replies.Failed:
		return receipts.NoEffect
	case otherMoney && seen != replies.PartiallyCompleted && !short: // Waiting will not change the sum.
		return receipts.Deviates
	case seen == replies.Accepted || seen == replies.AuthorizationPending:
		return receipts.Pending
	case seen == replies.PartiallyCompleted || short || seen == replies.Completed && IsPartlyPaid(e.Observed):
		return receipts.Partial
	case e.Effects != nil && *e.Effects == 0: // Not there yet is not the same as never.
		return receipts.Differs
	case differs && seen == replies.Completed:
		return receipts.Deviates
	case differs:
		return receipts.Differs
	case lacks || seen == replies.OutcomeUnknown:
		return receipts.Inconclusive
	case len(compared) > 0 || len(e.Counts) > 0 || seen == replies.Completed:
		return receipts.Confirms
	default:
		return receipts.Inconclusive
	}
}

// seen is the state that the witness saw the action in, or empty if it did not say.
func (s *subject) seen(e *receipts.Event, differs bool) replies.Reading {
	// The record of a payment or a message is there long before the thing is done, so its status always speaks.
	hasStages := s.Effect == receipts.MovesMoney || s.Effect == receipts.Communicates
	intended, expectsStatus := replies.Observe(s.expected)
	if e.Seen != "" && (e.Seen != receipts.SeenRecord || !hasStages || expectsStatus) {
		return seenReadings[e.Seen]
	}
	seen, stated := replies.Observe(e.Observed)
	if !stated || differs || hasStages {
		return seen
	}
	// A record may be meant to end up "cancelled", or a ticket "pending".
	underWay := seen == replies.Accepted || seen == replies.AuthorizationPending
	if intended == seen && (!underWay || s.Impact == receipts.Low) {
		return replies.Completed
	}
	if seen == replies.Failed && slices.Contains([]receipts.RealEffect{receipts.ChangesContract, receipts.ChangesAccess, receipts.DestroysData}, s.Effect) {
		return replies.OutcomeUnknown
	}
	return seen
}

// seenReadings gives the reading of each.
var seenReadings = map[receipts.Seen]replies.Reading{
	receipts.SeenFinished: replies.Completed, receipts.SeenPending: replies.Accepted, receipts.SeenPartial: replies.PartiallyCompleted,
	receipts.SeenFailed: replies.Failed, receipts.SeenUnclear: replies.OutcomeUnknown,
}
