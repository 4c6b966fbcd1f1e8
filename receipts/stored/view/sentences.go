package view

import (
	"cmp"
	"strings"

	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/replies"
)

var outcomeHeadlines = map[receipts.Status]say.Phrase{
	receipts.Draft:                       "headline.not_started",
	receipts.Proposed:                    "headline.proposed",
	receipts.Authorized:                  "headline.authorized",
	receipts.Queued:                      "headline.not_started",
	receipts.AuthorizationPending:        "headline.authorization_pending",
	receipts.Requested:                   "headline.requested",
	receipts.Accepted:                    "headline.accepted",
	receipts.Executing:                   "headline.executing",
	receipts.PartiallyCompleted:          "headline.partially_completed",
	receipts.ExternalConfirmationPending: "headline.external_confirmation_pending",
	receipts.Completed:                   "headline.completed",
	receipts.IndependentlyVerified:       "headline.independently_verified",
	receipts.Failed:                      "headline.failed",
	receipts.OutcomeUnknown:              "headline.outcome_unknown",
}

func headline(verdict receipts.Verdict, language say.Language) string {
	text := language.Say(outcomeHeadlines[verdict.Outcome])
	if verdict.Basis == receipts.HappenedTwice {
		text = language.Say("headline.twice")
	}
	if verdict.Basis == receipts.LookedUp {
		text = language.Say("headline.looked_up")
	}
	// These two stand in the headline, whatever the outcome.
	if verdict.Flags.Has(receipts.AfterStop) {
		text = language.Say("headline.after_stop") + " " + text
	}
	if verdict.Flags.Has(receipts.ExceededAuthority) {
		text = language.Say("headline.exceeded_authority") + " " + text
	}
	return text
}

var readingSentences = map[replies.Reading]say.Phrase{
	replies.Completed:            "replied.completed",
	replies.Accepted:             "replied.accepted",
	replies.AuthorizationPending: "replied.authorization_pending",
	replies.PartiallyCompleted:   "replied.partially_completed",
	replies.Failed:               "replied.failed",
	replies.OutcomeUnknown:       "replied.outcome_unknown",
}

var basisSentences = map[receipts.Basis]say.Phrase{
	receipts.SourcesConflict: "basis.sources_conflict",
	receipts.ReplyDenied:     "basis.reply_denied",
	receipts.CheckedAlone:    "basis.checked_alone",
	receipts.WordTaken:       "basis.word_taken",
	receipts.HandedOver:      "basis.handed_over",
}

var statusSentences = map[receipts.Status]say.Phrase{
	receipts.Disputed:                  "since.disputed",
	receipts.CompensationRequired:      "since.compensation_required",
	receipts.CancelRequested:           "since.cancel_requested",
	receipts.Cancelled:                 "since.cancelled",
	receipts.RolledBack:                "since.rolled_back",
	receipts.IrreversibleEffectRemains: "since.irreversible_effect_remains",
	receipts.Closed:                    "since.closed",
}

var flagSentences = map[receipts.Flag]say.Phrase{
	receipts.Overclaim:            "flagged.overclaim",
	receipts.PossibleDuplicate:    "flagged.possible_duplicate",
	receipts.UnforeseenSideEffect: "flagged.unforeseen_side_effect",
}

var findingSentences = map[receipts.Finding]say.Phrase{
	receipts.Confirms:     "checked.confirms",
	receipts.Pending:      "checked.pending",
	receipts.Differs:      "checked.differs",
	receipts.Deviates:     "checked.deviates",
	receipts.Partial:      "checked.partial",
	receipts.NoEffect:     "checked.no_effect",
	receipts.Duplicate:    "checked.duplicate",
	receipts.Inconclusive: "checked.inconclusive",
	receipts.Borrowed:     "checked.borrowed",
}

// explain gives the sentences after the headline: the steps, the reply, the check, and then what else matters.
func (s *subject) explain(summary *Summary) []string {
	if s.verdict.Basis == receipts.LookedUp {
		return s.explainLookup()
	}
	sentences := []string{s.explainSteps(), s.Say(readingSentences[s.verdict.Reading])}
	if reply := summary.Replied; reply != nil && reply.NotDone > 0 && s.verdict.Reading == replies.PartiallyCompleted {
		sentences = append(sentences, s.Say("summary.counts", say.Number("Done", reply.Done), say.Number("NotDone", reply.NotDone)))
	}
	switch {
	case summary.Checked != nil:
		sentences = append(sentences, s.explainCheck(summary.Checked)...)
	case s.verdict.Outcome == receipts.Completed && (summary.Checklist == nil || summary.Checklist.Independence == receipts.Own):
		sentences = append(sentences, s.Say("checked.nobody"))
	}
	if summary.Checklist != nil && summary.Checklist.Failed > 0 {
		sentences = append(sentences, s.Say("summary.failed_checklist"))
	}
	sentences = append(sentences, s.Say(basisSentences[s.verdict.Basis]), s.explainCopies())
	for _, flag := range s.verdict.Flags.List() {
		sentences = append(sentences, s.Say(flagSentences[flag]))
	}
	return append(sentences, s.Say(statusSentences[s.verdict.Status]))
}

func (s *subject) explainLookup() (sentences []string) {
	if s.verdict.Reading == replies.Failed {
		sentences = append(sentences, s.Say("summary.lookup_failed"))
	}
	for _, flag := range s.verdict.Flags.List() {
		sentences = append(sentences, s.Say(flagSentences[flag]))
	}
	return append(sentences, s.Say(statusSentences[s.verdict.Status]))
}

func (s *subject) explainCopies() string {
	if len(s.UnconfirmedCopies()) == 0 {
		return ""
	}
	return s.Say("summary.copies_unconfirmed")
}

func (s *subject) explainSteps() string {
	if s.verdict.Basis == receipts.StepsDone {
		return s.Say("summary.steps_done")
	}
	var open []string
	for _, step := range s.steps() {
		if step.Requirement == receipts.Required && !step.Done {
			open = append(open, step.Name)
		}
	}
	if open == nil {
		return ""
	}
	return s.Say("summary.steps_open", say.With("Steps", s.List(open)))
}

// explainCheck says what was checked, and no more: that an amount was refunded is not that it was owed.
func (s *subject) explainCheck(check *Evidence) []string {
	source := cmp.Or(check.Source, s.Say("hidden.erased"))
	var matched, differed, short []string
	for _, field := range check.Compared {
		if field.Matches {
			matched = append(matched, strings.ToLower(field.Field))
		} else {
			differed = append(differed, strings.ToLower(field.Field))
		}
	}
	for _, class := range check.Counts {
		if class.Done < class.Of {
			short = append(short, class.Label)
		}
	}
	found := s.Say(findingSentences[check.Finding], say.With("Source", source))
	switch {
	case check.Finding == receipts.Confirms && matched != nil:
		return []string{s.Say("summary.confirms_fields", say.With("Source", source), say.With("Fields", s.List(matched)))}
	case short != nil:
		return []string{found, s.Say("summary.missing", say.With("What", s.List(short)))}
	case differed != nil && (check.Finding == receipts.Differs || check.Finding == receipts.Deviates):
		return []string{found, s.Say("summary.differs", say.With("Fields", s.List(differed)))}
	default:
		return []string{found}
	}
}
