package view

import (
	"cmp"
	"slices"
	"strings"

	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/receipts"
)

// effectTitles name an action without saying that it happened.
var effectTitles = map[receipts.RealEffect]say.Phrase{
	receipts.MovesMoney:       "title.moves_money",
	receipts.ChangesContract:  "title.changes_contract",
	receipts.Communicates:     "title.communicates",
	receipts.DisclosesData:    "title.discloses_data",
	receipts.DestroysData:     "title.destroys_data",
	receipts.Publishes:        "title.publishes",
	receipts.ChangesAccess:    "title.changes_access",
	receipts.ChangesBehaviour: "title.changes_behaviour",
	receipts.ChangesRecord:    "title.changes_record",
}

func (p *personView) title() string {
	if described := p.known.Description; described != "" && !p.isAboutOthers(described) {
		return p.masked(described)
	}
	if p.known.Description == "" && p.known.Profile != nil && p.known.Profile.Title != "" {
		if p.sight.sole && !p.State.Opening.Guessed {
			return p.masked(profileTitle(&p.known))
		}
		return p.masked(p.known.Profile.Title)
	}
	return kindTitle(p.State.Opening.Effect, p.Language)
}

func kindTitle(effect receipts.RealEffect, language say.Language) string {
	return language.Say(cmp.Or(effectTitles[effect], "title.automated_action"))
}

// detail is the sentences after the headline. They are all ours: notes, claims and sources can be about anyone.
func (p *personView) detail() string {
	sentences := []string{
		p.Say(readingSentences[p.verdict.Reading]), p.checks(), p.Say(basisSentences[p.verdict.Basis]), p.explainMessages(), p.explainCopies(),
	}
	for _, flag := range p.verdict.Flags.List() {
		sentences = append(sentences, p.Say(flagSentences[flag]))
	}
	return strings.Join(present(append(sentences, p.since())...), " ")
}

var checkers = map[receipts.Channel]say.Phrase{
	receipts.ByProbe:    "checker.probe",
	receipts.ByWebhook:  "checker.webhook",
	receipts.ByVerifier: "checker.verifier",
	receipts.ByPerson:   "checker.person",
}

func (p *personView) checks() string {
	check := p.checked()
	if check == nil {
		return p.Say("checked.nobody")
	}
	checker := cmp.Or(p.Say(checkers[p.Versions[check.Version-1].Facts.By.Channel]), p.Say("checker.us"))
	return p.Say(findingSentences[check.Finding], say.With("Source", checker+", "+p.Date(check.At)))
}

// unknown words each open point by its cause alone, since a question or a remedy may come from another person's case.
func (p *personView) unknown() (open []string) {
	for _, item := range p.Uncertainties() {
		question := p.Say(causeWordings[item.Cause].question)
		switch item.Cause {
		case receipts.CauseStep, receipts.CauseOutOfOrder:
			question = p.Say("open.remaining_steps")
		case receipts.CauseQuestion:
			question = p.Say("open.further_question")
		case receipts.Cause(receipts.Orphan), receipts.CauseUnclassified:
			continue // These are gaps in the tenant's settings, and leave nothing about the action in doubt.
		default:
		}
		if question != "" && !slices.Contains(open, question) {
			open = append(open, question)
		}
	}
	return open
}

func (p *personView) responsible() string {
	if p.known.Owner == "" {
		return p.Say("answer.responsible", say.With("Organisation", p.setting.Organisation))
	}
	return p.Say("answer.owner", say.With("Organisation", p.setting.Organisation))
}

func (p *personView) widerTask() string {
	switch task := p.setting.Task; {
	case task == nil:
		return ""
	case task.MayClaimDone:
		return p.Say("answer.task_finished")
	default:
		return p.Say("answer.task_unfinished")
	}
}

// openings tells of each day once, and names nobody.
func (p *personView) openings() (told []string) {
	for _, at := range p.setting.Openings {
		told = append(told, p.Say("receipt.opened_on", say.With("Date", p.Date(at))))
	}
	return slices.Compact(told)
}

// present drops the texts that are empty.
func present(texts ...string) []string {
	return slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return text == "" })
}
