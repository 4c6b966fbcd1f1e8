package view

import (
	"slices"
	"time"

	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/rewrite"
	"github.com/counterfoil-app/counterfoil/receipts/stored/internal/plain"
)

// Operational is the second layer: the eighteen questions, the eight stages and the history.
// What was not reported is left out.
type Operational struct {
	receipts.Details
	Type       string           `json:"type"`
	RealEffect string           `json:"real_effect,omitzero"`
	Key        receipts.KeyName `json:"key" doc:"The name of the key that recorded the action."`
	Granted    string           `json:"granted_authority,omitzero" doc:"On our record. The one under authority is the agent's word."`
	Amount     receipts.Money   `json:"amount,omitzero"`
	Affected   []Person         `json:"affected,omitzero"`

	Attempts    int             `json:"attempts" doc:"How often the request was sent, which is not how often it took effect."`
	Replies     []Reply         `json:"replies,omitzero"`
	Evidence    []Evidence      `json:"evidence,omitzero"`
	Progress    []Step          `json:"step_standings,omitzero"`
	Observed    []SideEffect    `json:"observed_side_effects,omitzero"`
	Remedies    []Remedy        `json:"remedies,omitzero"`
	Unconfirmed []receipts.Copy `json:"unconfirmed_copies,omitzero" doc:"For a deletion: where the data may live on."`

	Messages    receipts.Messages `json:"messages,omitzero" doc:"The latest count of the messages that a remedy was about."`
	Serves      []id.Action       `json:"remedy_for,omitzero" doc:"The actions for which this one carries out a remedy."`
	Corrections []Correction      `json:"corrections,omitzero" doc:"Newest first. Each stands above the version that it replaced."`
	Approved    bool              `json:"approval_confirmed,omitzero" doc:"The approver has confirmed the approval themselves."`

	Permits int `json:"permits,omitzero" doc:"How many the gate has given."`

	Times   Times         `json:"times"`
	Stages  []Stage       `json:"stages"`
	Open    []Uncertainty `json:"open,omitzero"`
	History []Moment      `json:"history"`
}

// Person is an affected person's line, or their pseudonym alone.
type Person struct {
	listed.Person
	Withheld bool  `json:"withheld,omitzero"`
	Guessed  bool  `json:"guessed,omitzero" doc:"They cannot read the receipt until an admin confirms the tool."`
	Reached  *bool `json:"reached,omitzero" doc:"Their own word on whether the effect reached them."`
}

// Step is where one step of a manifest stands.
type Step struct {
	Name        string               `json:"name"`
	Requirement receipts.Requirement `json:"requirement"`
	Action      id.Action            `json:"action_id,omitzero"`
	Status      receipts.Status      `json:"status,omitzero" doc:"Left out while nothing has been reported for the step."`
	Done        bool                 `json:"done"`
}

// SideEffect is something else that happened.
type SideEffect struct {
	Text     string         `json:"text"`
	Amount   receipts.Money `json:"amount,omitzero"`
	Foreseen bool           `json:"foreseen"`
	Version  int            `json:"version"`
}

// Times are when each thing was first recorded, by our clock.
type Times struct {
	Proposed   time.Time `json:"proposed"`
	Authorized time.Time `json:"authorized,omitzero"`
	Requested  time.Time `json:"requested,omitzero"`
	Accepted   time.Time `json:"accepted,omitzero"`
	Executed   time.Time `json:"executed,omitzero"`
	Confirmed  time.Time `json:"confirmed,omitzero"`
	Cancelled  time.Time `json:"cancelled,omitzero"`
	RolledBack time.Time `json:"rolled_back,omitzero"`
}

func (s *subject) operational(open []Uncertainty) *Operational {
	o := &Operational{
		Details: s.known.Details, Type: s.known.ShownType(), RealEffect: EffectLabel(s.State.Opening.Effect, s.Language),
		Key: s.known.Key, Granted: s.known.Granted, Amount: shownAmount(&s.known), Attempts: len(s.State.Attempts),
		Progress: s.steps(), Remedies: s.remedies(), Times: s.times(), Open: open, History: s.history(),
		Messages: s.State.Messages, Serves: s.State.Serves, Corrections: s.corrections(), Approved: s.State.Approved,
		Permits: s.State.Gate.Permits,
	}
	o.Target = shownTarget(&s.known)
	for i := s.from; i < len(s.Versions); i++ {
		version := &s.Versions[i]
		if version.Facts.Reply != nil {
			o.Replies = append(o.Replies, s.reply(version))
		}
		if version.Facts.Evidence != nil {
			o.Evidence = append(o.Evidence, s.evidence(version))
		}
		foreseen := !slices.Contains(version.Facts.Raises, receipts.UnforeseenSideEffect)
		if version.Kind == receipts.KindSideEffect {
			o.Observed = append(o.Observed, SideEffect{textOf(version), amountOf(version), foreseen, version.Number})
		} else if missed := plain.Of(version.Corrected()).SideEffect; missed != "" {
			o.Observed = append(o.Observed, SideEffect{Text: missed, Foreseen: foreseen, Version: version.Number})
		}
	}
	for _, place := range s.UnconfirmedCopies() {
		o.Unconfirmed = append(o.Unconfirmed, receipts.CopiesOf(&s.known.Details)[place])
	}
	o.Stages = s.stages(&o.Times)
	return o
}

// affected comes from personal parts, where only the effect holds placeholders.
func (s *subject) affected(restore rewrite.EachString) (people []Person) {
	for _, line := range plain.Of(s.Roster()) {
		guessed := !line.Is(listed.Affected)
		switch {
		case guessed && (!line.Is(listed.Likely) || !s.State.Opening.Guessed || s.State.Opening.IsLookup()):
		case s.sight.shows(&line):
			line.Effect = restore(line.Effect)
			people = append(people, Person{Person: line.Person, Guessed: guessed, Reached: line.Reached})
		default:
			hidden := listed.Person{Name: s.Say("hidden.pseudonym", say.Number("Number", line.Slot+1))}
			people = append(people, Person{Person: hidden, Withheld: true, Guessed: guessed, Reached: line.Reached})
		}
	}
	return people
}

func (s *subject) steps() (steps []Step) {
	for i, step := range s.State.StepStates() {
		steps = append(steps, Step{s.stepName(i), s.State.Opening.Steps[i], step.Child, step.Status, step.Done})
	}
	return steps
}

func (s *subject) stepName(index int) string {
	if index >= len(s.known.Steps) {
		return s.Say("hidden.erased")
	}
	return s.known.Steps[index].Name
}

func amountOf(version *receipts.Version) receipts.Money {
	if contentOf(version).Summary == nil {
		return receipts.Money{}
	}
	return contentOf(version).Summary.Amount
}
