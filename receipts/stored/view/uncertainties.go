package view

import (
	"cmp"
	"time"

	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/internal/plain"
)

// Uncertainty is something that is still open.
type Uncertainty struct {
	Cause    receipts.Cause `json:"cause"`
	Question string         `json:"question"`
	NextStep string         `json:"next_step"`
	Owner    string         `json:"owner,omitzero"`
	Due      time.Time      `json:"due,omitzero"`
	Version  int            `json:"version,omitzero" doc:"The version that raised it, which an answer names."`
}

type wording struct{ question, nextStep say.Phrase }

var causeWordings = map[receipts.Cause]wording{
	receipts.CauseNoReply:     {"open.no_reply", "next.look_at_source"},
	receipts.CauseUnconfirmed: {"open.unconfirmed", "next.look_at_source"},
	receipts.CauseNotUnderstood: {
		"open.not_understood", "next.look_at_source",
	},
	receipts.CauseAwaitsPerson: {
		"open.awaits_person",
		"next.awaits_person",
	},
	receipts.CauseUnknown: {
		"open.unconfirmed", "next.unknown",
	},
	receipts.CausePartial: {
		"open.partial",
		"next.partial",
	},
	receipts.CauseStep: {
		"open.step", "next.step",
	},
	receipts.CauseOutOfOrder: {
		"open.out_of_order",
		"next.out_of_order",
	},
	receipts.CauseJob: {
		"open.job",
		"next.job",
	},
	receipts.CauseJobOutlived: {
		"open.job_outlived",
		"next.job_outlived",
	},
	receipts.CauseBounced: {
		"open.bounced",
		"next.bounced",
	},
	receipts.CauseUnclassified: {
		"open.unclassified",
		"next.unclassified",
	},
	receipts.CauseDispute: {
		"open.dispute",
		"next.dispute",
	},
	receipts.CauseRemedy: {
		"open.remedy",
		"next.remedy",
	},
	receipts.CauseQuestion: {"hidden.erased", "next.question"},
	receipts.Cause(receipts.Mismatch): {
		"open.mismatch",
		"next.mismatch",
	},
	receipts.Cause(receipts.Overclaim): {
		"open.overclaim",
		"next.overclaim",
	},
	receipts.Cause(receipts.ExceededAuthority): {
		"open.exceeded_authority",
		"next.exceeded_authority",
	},
	receipts.Cause(receipts.AfterStop): {
		"open.after_stop",
		"next.after_stop",
	},
	receipts.Cause(receipts.PossibleDuplicate): {
		"open.possible_duplicate",
		"next.possible_duplicate",
	},
	receipts.Cause(receipts.DuplicateEffect): {
		"open.duplicate_effect",
		"next.duplicate_effect",
	},
	receipts.Cause(receipts.ConflictingReport): {
		"open.conflicting_report",
		"next.conflicting_report",
	},
	receipts.Cause(receipts.UnforeseenSideEffect): {
		"open.side_effect",
		"next.side_effect",
	},
	receipts.Cause(receipts.Orphan): {
		"open.orphan",
		"next.orphan",
	},
}

func (s *subject) uncertainties() []Uncertainty {
	open := s.Uncertainties()
	worded := make([]Uncertainty, len(open))
	for i, item := range open {
		worded[i] = s.word(item)
	}
	return worded
}

func (s *subject) word(item receipts.Uncertainty) Uncertainty {
	words := causeWordings[item.Cause]
	u := Uncertainty{Cause: item.Cause, Question: s.Say(words.question), NextStep: s.Say(words.nextStep), Owner: plain.Of(item.Owner.Named())}
	switch {
	case item.Cause == receipts.CauseStep || item.Cause == receipts.CauseOutOfOrder:
		u.Question = s.Say(words.question, say.With("Step", s.stepName(item.Step)))
		if !item.Awaits.IsEmpty() {
			u.NextStep = s.Say("next.step_waits", say.With("Steps", s.List(s.stepNames(item.Awaits))))
		}
	case item.Cause == receipts.Cause(receipts.Orphan) && s.known.Key == "":
		u.NextStep = s.Say("next.orphan_without_key")
	case item.Version != nil:
		u.Version, u.Question, u.Due = item.Version.Number, cmp.Or(textOf(item.Version), u.Question), item.Version.Due()
	default:
		u.Due = item.WaitsUntil
	}
	return u
}

// stepNames names the first few steps, since a long chain would repeat itself for each of its links.
func (s *subject) stepNames(set receipts.StepSet) (names []string) {
	const most = 5
	steps, rest := set.First(most)
	for _, step := range steps {
		names = append(names, s.stepName(step))
	}
	if rest > 0 {
		names = append(names, s.Say("word.more", say.Count(rest)))
	}
	return names
}
