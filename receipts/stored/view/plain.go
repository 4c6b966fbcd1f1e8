package view

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/stored/internal/plain"
)

// Result is an outcome as a customer thinks of it.
type Result int

// The results. NoResult is for what one sentence would misstate, such as an action that was reversed or happened twice.
const (
	NoResult Result = iota
	Done
	Pending
	Failed
	Unknown
	Partial
)

// ResultOf reads a verdict. Done needs an outcome that the agent too may call done.
func ResultOf(verdict receipts.Verdict) Result {
	if verdict.Status == receipts.Cancelled || verdict.Status == receipts.RolledBack || verdict.Basis == receipts.Damaged ||
		verdict.Basis == receipts.LookedUp || verdict.Flags.Has(receipts.DuplicateEffect) {
		return NoResult
	}
	switch verdict.Outcome {
	case receipts.Completed, receipts.IndependentlyVerified:
		return Done
	case receipts.Failed:
		return Failed
	case receipts.OutcomeUnknown:
		return Unknown
	case receipts.PartiallyCompleted:
		return Partial
	default:
		return Pending
	}
}

// IsSettled reports whether there is nothing more to wait for.
func (r Result) IsSettled() bool { return r == Done || r == Failed || r == Partial }

// Wording is a tenant's own sentences for one tool, in one language. Where one is empty, ours is used.
type Wording struct {
	Provider string  `json:"provider,omitzero"`
	Tool     string  `json:"tool"`
	Language say.Tag `json:"language"`
	Done     string  `json:"done,omitzero"`
	Pending  string  `json:"pending,omitzero"`
	Failed   string  `json:"failed,omitzero"`
	Unknown  string  `json:"unknown,omitzero"`
}

// WordingFields are those that a Wording's sentences can hold.
var WordingFields = []string{"Amount", "Target", "Date", "Organisation"}

// plainFacts is all that a plain sentence is made from. The amount and target are empty unless the reader may see them.
type plainFacts struct {
	actionType   string
	result       Result
	amount       string
	target       receipts.Target
	at           time.Time
	organisation string
}

func (f *plainFacts) sentence(language say.Language, wording Wording) string {
	return cmp.Or(f.tenantsSentence(language, wording), f.ourSentence(language))
}

// tenantsSentence is empty if it needs an amount or a target that this reader does not get.
func (f *plainFacts) tenantsSentence(language say.Language, wording Wording) string {
	text := map[Result]string{Done: wording.Done, Pending: wording.Pending, Failed: wording.Failed, Unknown: wording.Unknown}[f.result]
	if needs := say.FieldsIn(text); (f.amount == "" && slices.Contains(needs, "Amount")) || (f.target.ID == "" && slices.Contains(needs, "Target")) {
		return ""
	}
	return say.Fill(text, say.With("Amount", f.amount), say.With("Target", f.target.ID), say.With("Date", language.Date(f.at)),
		say.With("Organisation", f.organisation))
}

// longestNumber keeps what is plainly no order number out of a heading.
const longestNumber = 40

func (f *plainFacts) ourSentence(language say.Language) string {
	withAmount := amountSentences[f.actionType].in(f.result)
	if withAmount == "" || f.amount == "" {
		return language.Say(typeSentences[f.actionType].in(f.result))
	}
	purpose := ""
	if f.target.ID != "" && len(f.target.ID) <= longestNumber {
		purpose = language.Say(targetPhrases[receipts.Lower(f.target.Kind)], say.With("Number", f.target.ID))
	}
	sentence := language.Say(withAmount, say.With("Amount", f.amount), say.With("For", purpose))
	return strings.TrimSpace(strings.ReplaceAll(sentence, "  ", " ")) // {{.For}} may be empty.
}

// plainType is the built-in type whose sentences fit an action, if any. A guess gets none, and nor does a type that the catalogue overrules.
func plainType(reported string, class *receipts.Class) string {
	switch {
	case class.Guessed:
		return ""
	case builtIn.Type(reported).Effect == class.Effect:
		return reported
	default:
		return typeForEffect[class.Effect]
	}
}

// MeantFor gives the slots of those whom the action itself affected. "We changed your subscription" is not true of
// someone whom only a side effect reached, or who only asked for the action or approved it.
func MeantFor(record *receipts.Record) map[int]bool {
	meant := map[int]bool{}
	for i := range record.Versions {
		version := &record.Versions[i]
		for _, line := range contentOf(version).Lines {
			if line.Is(listed.Affected) && version.Kind != receipts.KindSideEffect && plain.Of(version.Corrected()).SideEffect == "" {
				meant[line.Slot] = true
			}
		}
	}
	return meant
}

// sentence says what happened to the reader, if the action was meant for them.
func (p *personView) sentence(amount string) string {
	meant := MeantFor(&p.Record)
	affected := slices.ContainsFunc(p.sight.own, func(slot int) bool { return meant[slot] && p.roster[slot].Is(listed.Affected) })
	if !affected || p.Damaged() != nil {
		return ""
	}
	facts := plainFacts{
		actionType: plainType(p.known.Type, &p.State.Opening.Class), result: ResultOf(p.verdict), amount: amount,
		at: p.Versions[0].RecordedAt, organisation: p.setting.Organisation,
	}
	if p.sight.sole && !p.isAboutOthers(p.known.Target.ID) {
		facts.target = receipts.Target{Kind: p.known.Target.Kind, ID: p.masked(p.known.Target.ID)}
	}
	return facts.sentence(p.Language, wordingFor(p.setting.Wordings, p.known.Tool))
}

// wordingFor prefers the wording for the tool's own provider to one that names no provider.
func wordingFor(wordings []Wording, tool receipts.Tool) (found Wording) {
	provider, name := receipts.ToolKey(tool.Provider, tool.Name)
	for _, wording := range wordings {
		if wording.Tool == name && wording.Provider == provider {
			return wording
		} else if wording.Tool == name && (wording.Provider == "" || provider == "") {
			found = wording
		}
	}
	return found
}

// News says how an action ended, without its amount, its target or anything that was typed, so that it can go in a mail.
func News(record *receipts.Record, language say.Language) string {
	verdict := record.State.Verdict()
	facts := plainFacts{actionType: plainType(plain.Of(record.Particulars()).Type, &record.State.Opening.Class), result: ResultOf(verdict)}
	return facts.ourSentence(language)
}

// Example is a made-up action, on which a tenant tries its wording.
type Example struct {
	Type   receipts.ActionType
	Amount receipts.Money
	Target receipts.Target
	At     time.Time
}

// Preview is the top of the example's receipt as its customer would see it, once for each sentence of the wording.
func (e Example) Preview(wording Wording, setting Setting) (previews []PersonReceipt) {
	language := setting.Language
	facts := plainFacts{
		actionType: plainType(e.Type.Name, &receipts.Class{Effect: e.Type.Effect}), amount: spellMoney(e.Amount, language),
		target: e.Target, at: e.At, organisation: setting.Organisation,
	}
	for _, outcome := range []receipts.Status{receipts.IndependentlyVerified, receipts.Accepted, receipts.Failed, receipts.OutcomeUnknown} {
		verdict := receipts.Verdict{Status: outcome, Outcome: outcome}
		facts.result = ResultOf(verdict)
		previews = append(previews, PersonReceipt{
			Sentence: facts.sentence(language, wording), Title: kindTitle(e.Type.Effect, language), Headline: headline(verdict, language),
			Status: outcome, Label: verdictLabel(verdict, language), RecordedAt: e.At,
		})
	}
	return previews
}

func spellMoney(amount receipts.Money, language say.Language) string {
	if amount.IsZero() {
		return ""
	}
	return language.Money(string(amount.Value), string(amount.Currency))
}
