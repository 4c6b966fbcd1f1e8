package view

import (
	"cmp"
	"slices"
	"strings"

	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
)

// Answer is one of the twenty questions that a person may ask of a receipt.
type Answer struct {
	Question string   `json:"question"`
	Lines    []string `json:"answer"`
	Recorded bool     `json:"recorded"` // If not, the answer says so.
}

func (p *personView) answers(r *PersonReceipt) []Answer {
	ask := func(name say.Phrase, lines ...string) Answer {
		answer := Answer{Question: p.Say(name), Lines: present(lines...)}
		if answer.Recorded = len(answer.Lines) > 0; !answer.Recorded && p.isErased() {
			answer.Lines = []string{p.Say("answer.erased")}
		} else if !answer.Recorded {
			answer.Lines = []string{p.Say("answer.not_recorded")}
		}
		return answer
	}
	known := &p.known
	return []Answer{
		ask("question.what", r.Heading(), r.Subheading(), p.statedTime(), p.fact("fact.channel", known.Channel)),
		ask("question.nature", p.nature()),
		ask("question.system", p.actor()...),
		ask("question.purpose", p.masked(known.Purpose), p.principal(), r.WiderTask),
		ask("question.authority", p.authority()...),
		ask("question.target", slices.Concat(p.concerned(r), p.target(r))...),
		ask("question.data", p.data()...),
		ask("question.tool",
			p.fact("fact.provider", known.Provider), p.fact("fact.tool", Humane(known.Tool.Name))),
		ask("question.first_reply", p.firstReply()),
		ask("question.outcome", r.Headline, p.since(), p.theirWord(r)),
		ask("question.confirmation", p.checks(), p.Say(basisSentences[p.verdict.Basis])),
		ask("question.partial", p.partial(), p.explainMessages()),
		ask("question.side_effects", p.sideEffects()...),
		ask("question.attempts", p.attempts()),
		ask("question.twice", p.twice()),
		ask("question.undo", p.undoing()...),
		ask("question.remains", p.quoted(known.Undo.Remains), p.irreversible()),
		ask("question.unknown", p.orNothingOpen(r.Unknown)...),
		ask("question.contest", p.Say("answer.contest")),
		ask("question.harm", r.Responsible),
	}
}

// isErased reports whether the parts that hold what the agent reported have gone. What is missing then may once have been there.
func (p *personView) isErased() bool {
	opening := &p.Versions[0]
	return p.erasures() != nil && (contentOf(opening).Summary == nil || contentOf(opening).Operational == nil)
}

// fact is shared text under a name, or nothing if it was not reported.
func (p *personView) fact(name say.Phrase, value string) string {
	if value == "" {
		return ""
	}
	return p.labelled(p.Say(name), p.quoted(value))
}

func (p *personView) labelled(name, value string) string {
	return p.Say("word.labelled", say.With("Name", name), say.With("Value", value))
}

func (p *personView) statedTime() string {
	if stated := p.StatedTime(1); !stated.IsZero() {
		return p.Say("answer.stated_time", say.With("Time", p.Time(stated.Time)))
	}
	return ""
}

func (p *personView) nature() string {
	switch {
	case p.verdict.Outcome == receipts.IndependentlyVerified:
		return p.Say("answer.real_result")
	case p.verdict.Outcome == receipts.PartiallyCompleted:
		return p.Say("answer.partial_result")
	case p.verdict.Outcome == receipts.Failed:
		return p.Say("answer.no_effect")
	case len(p.State.Attempts)+len(p.State.Steps)+len(p.State.Witnesses) > 0:
		return p.Say("answer.unconfirmed_request")
	default:
		return p.Say("answer.proposal")
	}
}

func (p *personView) actor() []string {
	agent := p.known.Agent
	if agent.Human { // The name is then a person's.
		return []string{p.Say("answer.by_hand")}
	}
	if p.known.AgentName == "" {
		return nil
	}
	return []string{p.fact("fact.agent", p.known.AgentName), p.fact("fact.version", agent.Version), p.fact("fact.model", agent.Model)}
}

// who says whether the one who matches is the reader, and nothing more of them.
func (p *personView) who(matches func(*listed.Line) bool, reader, another say.Phrase) (told string) {
	for i := range p.roster {
		if line := &p.roster[i]; matches(line) && p.sight.shows(line) {
			return p.Say(reader)
		} else if matches(line) {
			told = p.Say(another)
		}
	}
	return told
}

func (p *personView) principal() string {
	return p.who(func(line *listed.Line) bool { return line.Is(listed.Instructed) },
		"answer.you_asked",
		"answer.another_asked")
}

func (p *personView) authority() []string {
	claimed := p.known.Authority
	lines := present(
		p.fact("fact.granted", p.known.Granted),
		p.fact("fact.basis", claimed.Basis),
		p.fact("fact.emergency_rule", claimed.EmergencyRule),
		p.who(p.isApprover, "answer.you_approved",
			"answer.another_approved"),
	)
	consent := p.fact("fact.consent", claimed.Consent)
	noAuthority, noConsent := p.Say("answer.no_authority"), p.Say("answer.no_consent")
	if p.isErased() {
		noAuthority, noConsent = "", p.Say("answer.erased")
	}
	if len(lines) == 0 {
		lines = append(lines, noAuthority)
	}
	if p.verdict.Flags.Has(receipts.ExceededAuthority) {
		lines = append(lines, p.Say("headline.exceeded_authority"))
	}
	return append(lines, cmp.Or(consent, noConsent))
}

func (p *personView) concerned(r *PersonReceipt) []string {
	if len(r.Yours) == 0 {
		return []string{p.Say("yours.concerns_you")}
	}
	return r.Yours
}

func (p *personView) target(r *PersonReceipt) []string {
	target := p.known.Target
	switch {
	case p.sight.sole:
		return []string{p.fact("fact.target", strings.TrimSpace(Humane(target.Kind)+" "+target.ID)), p.fact("fact.amount", r.Amount)}
	case target.ID != "" || !p.known.Amount.IsZero():
		return []string{p.Say("answer.target_withheld")}
	default:
		return nil
	}
}

func (p *personView) data() []string {
	data := p.known.Data
	list := func(name say.Phrase, kinds []string) string {
		if len(kinds) == 0 {
			return ""
		}
		shown := make([]string, len(kinds))
		for i, kind := range kinds {
			shown[i] = p.quoted(kind)
		}
		return p.labelled(p.Say(name), strings.Join(slices.Compact(shown), ", "))
	}
	return []string{
		list("fact.read", data.Read), list("fact.changed", data.Changed), list("fact.sent", data.Sent),
		list("fact.deleted", data.Deleted), list("fact.remembered", data.Remembered),
	}
}
