package view

import (
	"cmp"
	"slices"

	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/replies"
	"github.com/counterfoil-app/counterfoil/receipts/stored/internal/plain"
)

func (p *personView) firstReply() string {
	for i := range p.Versions {
		if p.Versions[i].Facts.Reply != nil {
			told := p.Time(p.TimeOf(&p.Versions[i])) + ". " + p.Say(readingSentences[p.readingOf(&p.Versions[i])])
			if p.State.IsStruck(i + 1) {
				told += " " + p.Say("answer.reply_struck_out")
			}
			return told
		}
	}
	return ""
}

func (p *personView) theirWord(r *PersonReceipt) string {
	switch {
	case r.Reached == nil:
		return ""
	case *r.Reached:
		return p.Say("reached.told_yes")
	default:
		return p.Say("reached.told_no")
	}
}

func (p *personView) partial() string {
	switch outcome := p.verdict.Outcome; {
	case outcome == receipts.PartiallyCompleted:
		return p.Say("answer.partly_done")
	case outcome == receipts.IndependentlyVerified:
		return p.Say("answer.found_finished")
	case outcome == receipts.Failed:
		return p.Say(outcomeHeadlines[receipts.Failed])
	case p.verdict.Reading == replies.Completed && outcome != receipts.OutcomeUnknown:
		return p.Say("answer.said_finished")
	default:
		return p.Say("answer.not_known_yet")
	}
}

// sideEffects gives the words of one that was observed only to those whom it reached, or whose receipt this alone is.
func (p *personView) sideEffects() (lines []string) {
	for _, foreseen := range p.known.SideEffects {
		lines = append(lines, p.fact("fact.foreseen", foreseen))
	}
	for i := range p.Versions {
		switch version := &p.Versions[i]; {
		case version.Kind != receipts.KindSideEffect && plain.Of(version.Corrected()).SideEffect == "":
		case p.sight.sole:
			text := cmp.Or(plain.Of(version.Corrected()).SideEffect, textOf(version))
			if amount := amountOf(version); !amount.IsZero() {
				text += " (" + spellMoney(amount, p.Language) + ")"
			}
			lines = append(lines, p.fact("fact.reported", text))
		case p.listsThem(version):
			lines = append(lines, p.Say("answer.side_effect_reached_you"))
		default:
			lines = append(lines, p.Say("answer.side_effect_withheld"))
		}
	}
	return slices.Compact(lines)
}

func (p *personView) attempts() string {
	if len(p.State.Attempts) == 0 {
		return ""
	}
	return p.Say("answer.attempts", say.Count(len(p.State.Attempts)))
}

func (p *personView) twice() string {
	switch flags := p.verdict.Flags; {
	case flags.Has(receipts.DuplicateEffect):
		return p.Say("headline.twice")
	case flags.Has(receipts.PossibleDuplicate) || flags.Has(receipts.ConflictingReport):
		return p.Say(flagSentences[receipts.PossibleDuplicate])
	case len(p.State.Attempts) > 1 && !p.verdict.MayClaimDone && p.verdict.Outcome != receipts.Failed:
		return p.Say("answer.maybe_twice")
	default:
		return p.Say("answer.not_twice")
	}
}

func (p *personView) undoing() []string {
	undo := p.known.Undo
	var lines []string
	if undo.Possible != nil && *undo.Possible {
		lines = append(lines, p.Say("answer.yes"))
	} else if undo.Possible != nil {
		lines = append(lines, p.Say("answer.no"))
	}
	lines = append(lines, p.fact("fact.how", undo.How))
	if !undo.Until.IsZero() {
		lines = append(lines, p.Say("answer.until", say.With("Time", p.Time(undo.Until.Time))))
	}
	for _, remedy := range p.State.Remedies {
		lines = append(lines, p.labelled(p.Say(remedyLabels[remedy.Kind]), remedyStateLabels[remedy.State].in(p.Language).Text))
	}
	return lines
}

func (p *personView) irreversible() string {
	if slices.ContainsFunc(p.State.Remedies, func(r receipts.RemedyFacts) bool { return r.State == receipts.RemedyImpossible }) {
		return p.Say(statusSentences[receipts.IrreversibleEffectRemains])
	}
	return ""
}

func (p *personView) orNothingOpen(open []string) []string {
	if len(open) == 0 {
		return []string{p.Say("answer.nothing_open")}
	}
	return open
}
