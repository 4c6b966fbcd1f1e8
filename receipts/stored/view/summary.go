package view

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/receipts"
)

// Summary is the first layer: read in a minute, and written by us from the facts.
type Summary struct {
	Title    string              `json:"title"`
	Label    Label               `json:"label" doc:"The status in words."`
	Headline string              `json:"headline" doc:"What happened, in one sentence."`
	Text     string              `json:"text" doc:"The headline, and how we know."`
	Type     string              `json:"type,omitzero"`
	Tool     string              `json:"tool,omitzero"`
	Person   string              `json:"person,omitzero" doc:"For a call that did not describe itself: whom it concerns."`
	Guessed  bool                `json:"guessed,omitzero" doc:"The title, type, target, amount and people are our guess, until an admin confirms the tool."`
	Unread   []receipts.Sentence `json:"unread,omitzero" doc:"What the tool's paths found in the call and could not read."`
	Agent    string              `json:"agent,omitzero"`
	Provider string              `json:"provider,omitzero"`
	Purpose  string              `json:"purpose,omitzero"`
	Amount   string              `json:"amount,omitzero"`
	NextStep string              `json:"next_step,omitzero"`

	Said    *Claim    `json:"said,omitzero" doc:"The agent's own words."`
	Replied *Reply    `json:"replied,omitzero" doc:"The provider's reply that counts."`
	Checked *Evidence `json:"checked,omitzero" doc:"The latest evidence that is not the actor's own."`

	Checklist *Checklist `json:"checklist,omitzero" doc:"The latest answers to the gate's checklist that count."`
}

// Checklist is what somebody found on going through a draft's checklist afterwards.
type Checklist struct {
	Lines        int                   `json:"lines"`
	Failed       int                   `json:"failed"`
	By           string                `json:"by"`
	Independence receipts.Independence `json:"standing" enum:"independent,own,alone"`
	At           time.Time             `json:"recorded_at"`
}

// Claim is a quotation of the agent.
type Claim struct {
	Done  bool      `json:"done"`
	Quote string    `json:"quote,omitzero"`
	Early bool      `json:"too_early,omitzero" doc:"It said done when nothing allowed it to."`
	At    time.Time `json:"recorded_at"`
}

// Detail is the text that follows the headline.
func (s *Summary) Detail() string { return strings.TrimSpace(strings.TrimPrefix(s.Text, s.Headline)) }

var builtIn = receipts.DefaultCatalogue()

// title names an action with no description by its type, or by its real effect where the catalogue says that the type misleads.
func title(known *receipts.Particulars, effect receipts.RealEffect, language say.Language) string {
	if known.Description == "" && known.Profile != nil && known.Profile.Title != "" {
		return profileTitle(known)
	}
	if known.Description == "" && known.Type == receipts.ToolCall && known.Tool.Name != "" { // Recorded before calls were guessed at.
		return Humane(known.Tool.Name)
	}
	if known.Description != "" || known.Type == "" {
		return cmp.Or(known.Description, language.Say("title.erased"))
	}
	if stated := builtIn.Type(known.Type).Effect; stated != "" && effect != "" && stated != effect {
		return language.Say("title.reported_as", say.With("Effect", language.Say(effectTitles[effect])), say.With("Type", Humane(known.Type)))
	}
	return Humane(known.Type)
}

// profileTitle puts the target after the words, in quotes if it is a name and no id.
func profileTitle(known *receipts.Particulars) string {
	const longest = 100
	switch target := shownTarget(known).ID; {
	case target == "" || len(target) > longest || strings.Contains(known.Profile.Title, target):
		return known.Profile.Title
	case strings.Contains(target, " ") && !strings.Contains(target, ", "):
		return known.Profile.Title + " “" + target + "”"
	default:
		return known.Profile.Title + " " + target
	}
}

func shownTarget(known *receipts.Particulars) receipts.Target {
	if known.Target.ID == "" && known.Profile != nil {
		return cmp.Or(known.Profile.Target, known.Target)
	}
	return known.Target
}

func shownAmount(known *receipts.Particulars) receipts.Money {
	return cmp.Or(known.Amount, cmp.Or(known.Profile, &receipts.Profile{}).Amount)
}

func brief(known *receipts.Particulars, class *receipts.Class, verdict receipts.Verdict, language say.Language) *Summary {
	summary := &Summary{
		Title: title(known, class.Effect, language), Label: verdictLabel(verdict, language),
		Headline: headline(verdict, language), Agent: known.AgentName, Provider: known.Provider, Purpose: known.Purpose,
		Type: known.ShownType(), Tool: known.Tool.Name, Guessed: class.Guessed,
	}
	if amount := shownAmount(known); !amount.IsZero() {
		summary.Amount = amount.String()
	}
	if profile := known.Profile; profile != nil {
		if summary.Person, summary.Unread = profile.Person, profile.Unread; profile.Others > 0 {
			summary.Person = language.Say("word.and_more", say.With("Name", profile.Person), say.Count(profile.Others))
		}
	}
	return summary
}

func (s *subject) summary(open []Uncertainty) *Summary {
	summary := brief(&s.known, &s.State.Opening.Class, s.verdict, s.Language)
	summary.Said, summary.Replied, summary.Checked, summary.Checklist = s.said(), s.replied(), s.checked(), s.checklist()
	sentences := append([]string{summary.Headline}, s.explain(summary)...)
	sentences = append(sentences, s.explainMessages(), s.explainCorrections())
	for _, unread := range summary.Unread {
		sentences = append(sentences, string(unread))
	}
	summary.Text = strings.Join(slices.DeleteFunc(sentences, func(sentence string) bool { return sentence == "" }), " ")
	if s.Damaged() != nil {
		summary.markDamaged(&s.known, s.Language)
	}
	if len(open) > 0 {
		summary.NextStep = open[0].NextStep
	}
	return summary
}

// markDamaged takes the place of the status, since a receipt that cannot be read whole must never show green.
func (s *Summary) markDamaged(known *receipts.Particulars, language say.Language) {
	s.Label, s.Text = Label{Text: language.Say("status.damaged"), Tone: Bad}, s.Text+" "+language.Say("summary.damaged")
	if known.Type == "" {
		s.Title = language.Say("title.damaged")
	}
}

// said prefers a claim that came too early, which a later, more careful one must not hide.
func (s *subject) said() *Claim {
	version := s.Last(func(v *receipts.Version) bool { return v.Kind == receipts.KindClaim })
	if version == nil {
		return nil
	}
	early := s.State.OverclaimedIn
	if early > 0 && !s.verdict.MayClaimDone {
		version = &s.Versions[early-1]
	}
	return &Claim{Done: version.Facts.Claim.Done, Quote: textOf(version), Early: version.Number == early, At: version.RecordedAt}
}

func (s *subject) replied() *Reply {
	stands := func(v *receipts.Version) bool { return v.Facts.Reply != nil && !s.State.IsStruck(v.Number) }
	version := cmp.Or(
		s.Last(func(v *receipts.Version) bool { return stands(v) && s.readingOf(v) == s.verdict.Reading }),
		s.Last(stands),
	)
	if version == nil {
		return nil
	}
	return new(s.reply(version))
}

func (s *subject) checked() *Evidence {
	var chosen *receipts.Witness
	for i, witness := range s.State.Witnesses {
		// A look that showed nothing must not hide one that showed something.
		if witness.Independence != receipts.Own && (chosen == nil || witness.Finding != receipts.Inconclusive) {
			chosen = &s.State.Witnesses[i]
		}
	}
	if chosen == nil {
		return nil
	}
	return new(s.evidence(&s.Versions[chosen.Version-1]))
}

func (s *subject) checklist() *Checklist {
	gate := &s.State.Gate
	if gate.Checked == nil || gate.Draft == nil {
		return nil
	}
	version := s.Last(func(v *receipts.Version) bool {
		step := v.Facts.Gate
		return step != nil && step.Checked != nil && step.Checked.Independence == gate.Checked.Independence && step.Checked.Passed == gate.Checked.Passed
	})
	if version == nil {
		return nil
	}
	return &Checklist{gate.Draft.Checklist, len(gate.Checked.Failed), s.reporter(version), gate.Checked.Independence, version.RecordedAt}
}

func textOf(version *receipts.Version) string {
	if contentOf(version).Summary == nil {
		return ""
	}
	return contentOf(version).Summary.Text
}
