package receipts

import "github.com/counterfoil-app/counterfoil/receipts/replies"

// Exposure says whether an action may have had its effect. It decides what the
// action holds of its authority, and whether the same thing may be sent again.
type Exposure string

// The exposures.
const (
	Unsent     Exposure = "unsent"
	InFlight   Exposure = "in_flight" // Permitted or sent, and not yet answered.
	Unresolved Exposure = "unresolved"
	TookEffect Exposure = "took_effect" // Or was taken on by the provider, and may yet.
	Harmless   Exposure = "harmless"    // It is known to have had no effect.
)

// Exposure is stricter than the outcome: once nobody knew, only later and independent evidence makes an action harmless.
func (s *State) Exposure() Exposure {
	switch outcome := s.Verdict().Outcome; {
	case s.lostFacts:
		return Unresolved
	case s.AwaitsReport():
		return InFlight
	case s.Gate.Permit == nil && (!s.hasActed() || len(s.Opening.Steps) > 0 && len(s.Attempts) == 0): // Steps answer for themselves.
		return Unsent
	case outcome == Failed && s.isClearedOfEffect():
		return Harmless
	case outcome == Failed || outcome == OutcomeUnknown:
		return Unresolved
	case outcome == Requested || outcome == Executing:
		return InFlight
	default:
		return TookEffect
	}
}

// AwaitsReport reports whether nothing has yet said what came of the latest permit.
func (s *State) AwaitsReport() bool {
	attempt := s.Gate.Attempt()
	if attempt == 0 || len(s.Opening.Steps) > 0 || attempt <= len(s.Attempts) && s.Attempts[attempt-1].Reading != "" {
		return false
	}
	return !s.Witnesses.withIndependence(Independent, Alone).find(Confirms)
}

func (s *State) isClearedOfEffect() bool {
	refused := s.Attempts.Reading() == replies.Failed
	for t := s.heard; t != nil; t = t.earlier {
		switch {
		case s.IsStruck(t.version):
		case t.evidence != nil && t.evidence.Finding == NoEffect && t.evidence.Independence != Own:
			return true
		case t.reply != nil && (t.reply.Reading == replies.OutcomeUnknown || t.reply.Reading != replies.Failed && !refused):
			return false
		}
	}
	return refused
}

// WasUnknown reports whether a sending ever had no clear answer.
func (s *State) WasUnknown() bool {
	for t := s.heard; t != nil; t = t.earlier {
		if t.reply != nil && t.reply.Reading == replies.OutcomeUnknown {
			return true
		}
	}
	return false
}

// WasAskedInVain reports whether the provider has been asked since the last sending, and showed no sign of the effect.
func (s *State) WasAskedInVain() bool {
	return s.heard != nil && s.heard.evidence != nil && !s.Witnesses.seeAnEffect() && s.Attempts.Reading() == replies.OutcomeUnknown
}

// Effects is how many effects the action holds of its authority.
func (s *State) Effects() int {
	if exposure := s.Exposure(); exposure == Unsent || exposure == Harmless {
		return 0
	}
	_, reported := s.Attempts.effects()
	return max(1, reported, 2*count(s.Witnesses.find(Duplicate)))
}
