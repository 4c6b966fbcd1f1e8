package receipts

import (
	"slices"

	"github.com/counterfoil-app/counterfoil/receipts/replies"
)

// Witness is the latest evidence from one source.
type Witness struct {
	EvidenceFacts
	Version int
	Covers  int // How many attempts had been made when it looked.
}

// Witnesses holds each source's latest evidence, oldest first.
type Witnesses []Witness

// current sets aside what a later attempt has overtaken: "it happened once" and
// "it did not happen" say nothing of a request that was sent afterwards. An
// independent "it did not happen" still settles the attempts that it saw.
func (w Witnesses) current(attempts Attempts) (Witnesses, Attempts) {
	if len(attempts) < 2 {
		return w, attempts
	}
	var kept Witnesses
	settled := 0
	for _, witness := range w {
		final := witness.Finding == Confirms || witness.Finding == NoEffect || witness.Finding == Partial
		switch {
		case !final || !attempts.mayHaveActedAfter(witness.Covers):
			kept = append(kept, witness)
		case witness.Finding == NoEffect && witness.Independence != Own:
			settled = max(settled, witness.Covers)
		}
	}
	return kept, attempts.failedThrough(settled)
}

// against gives each witness the finding that it has once the provider's replies are known.
func (w Witnesses) against(attempts Attempts) Witnesses {
	if !slices.ContainsFunc(w, func(witness Witness) bool { return witness.Against(attempts) != witness.Finding }) {
		return w
	}
	w = slices.Clone(w)
	for i := range w {
		w[i].Finding = w[i].Against(attempts)
	}
	return w
}

// withIndependence keeps the witnesses that have one of the standings.
func (w Witnesses) withIndependence(standings ...Independence) Witnesses {
	var kept Witnesses
	for _, witness := range w {
		if slices.Contains(standings, witness.Independence) {
			kept = append(kept, witness)
		}
	}
	return kept
}

// find reports whether any witness has one of the findings.
func (w Witnesses) find(findings ...Finding) bool {
	return slices.ContainsFunc(w, func(witness Witness) bool { return slices.Contains(findings, witness.Finding) })
}

// agreeOn reports whether some witness has a final finding, and no other disagrees.
func (w Witnesses) agreeOn(finding Finding) bool { return w.find(finding) && !w.conflict() }

// conflict reports whether two sources cannot both be right.
func (w Witnesses) conflict() bool {
	var final Finding
	for _, witness := range w {
		switch witness.Finding {
		case Confirms, Deviates, Partial, NoEffect:
			if final != "" && final != witness.Finding {
				return true
			}
			final = witness.Finding
		case Pending:
			// "Under way" and then "ended" is progress. The other order is not.
			if final != "" {
				return true
			}
		default:
		}
	}
	return final == Confirms && w.find(Differs)
}

func (w Witnesses) denyDone() bool { return w.find(Pending, Differs, Deviates, Partial, NoEffect) }

func (w Witnesses) seeAnEffect() bool { return w.find(Confirms, Pending, Deviates, Partial, Duplicate) }

// countedOne reports whether an independent source looked for a second effect and found none.
func (w Witnesses) countedOne() bool {
	return slices.ContainsFunc(w, func(witness Witness) bool {
		return witness.Independence == Independent && witness.Finding == Confirms && witness.Counted
	})
}

// Against is the finding once the provider's replies are known.
func (f *EvidenceFacts) Against(attempts Attempts) Finding {
	if f.MerelyMatches && attempts.Reading() == replies.Failed {
		return Inconclusive
	}
	return f.Finding
}
