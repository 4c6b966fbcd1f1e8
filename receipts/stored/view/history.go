package view

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts"
)

// clockSkew is how far ahead of ours a caller's clock may be before its times are marked.
const clockSkew = 5 * time.Minute

// Moment is one version in a receipt's history.
type Moment struct {
	Version    int              `json:"version"`
	Kind       receipts.Kind    `json:"kind"`
	Text       string           `json:"text"`
	Quote      string           `json:"quote,omitzero" doc:"The reporter's own words."`
	By         string           `json:"by"`
	Status     receipts.Status  `json:"status" doc:"The status that the receipt was given then."`
	RecordedAt time.Time        `json:"recorded_at"`
	OccurredAt receipts.Instant `json:"occurred_at,omitzero" doc:"When the reporter says that it happened."`
	Doubtful   bool             `json:"time_is_doubtful,omitzero" doc:"The stated time is later than the recording, or is not credible."`
	Struck     bool             `json:"struck_out,omitzero" doc:"A correction struck out its reply or evidence."`
	ReplacedBy id.Reference     `json:"replaced_by,omitzero" doc:"The correction that replaced this version."`
}

func (s *subject) history() []Moment {
	history := make([]Moment, len(s.Versions)-s.from)
	for i := range history {
		version := &s.Versions[s.from+i]
		history[i] = Moment{
			Version: version.Number, Kind: version.Kind, Text: s.tell(version), Quote: textOf(version),
			By: s.reporter(version), Status: version.Status, RecordedAt: version.RecordedAt, Struck: s.State.IsStruck(version.Number),
		}
		if correction := version.Facts.Correction; correction != nil && i > 0 {
			history[i-1].ReplacedBy = correction.Reference
		}
		if stated := s.StatedTime(version.Number); !stated.IsZero() {
			history[i].OccurredAt, history[i].Doubtful = stated, stated.After(version.RecordedAt.Add(clockSkew)) || stated.Year() < 2000
		}
	}
	return history
}

func (s *subject) reporter(version *receipts.Version) string {
	var key, person string
	if contentOf(version).Operational != nil {
		key, person = string(contentOf(version).Operational.Key), contentOf(version).Operational.Person
	}
	switch version.Facts.By.Channel {
	case receipts.ByAgent:
		if version.Facts.By == receipts.Imported {
			return "imported from a file"
		}
		return cmp.Or(s.known.AgentName, "the agent")
	case receipts.ByCounterfoil:
		return "Counterfoil"
	case receipts.ByPortal:
		return "someone on this receipt"
	default:
		return cmp.Or(person, key, s.Say("hidden.erased"))
	}
}

// tell is for the console, which is in English.
func (s *subject) tell(version *receipts.Version) string {
	lower := func(l Label) string { return strings.ToLower(l.Text) }
	switch facts := &version.Facts; {
	case version.Damage.Facts:
		return "This event is damaged, and cannot be read"
	case facts.Opening != nil:
		return "The action was recorded"
	case facts.Correction != nil:
		return fmt.Sprintf("Correction %s: %s", facts.Correction.Reference, AspectWords(facts.Correction.Aspects, say.English))
	case facts.Progress != nil && facts.Gate == nil:
		return "Progress: " + lower(StatusLabel(facts.Progress.Stage, say.English))
	case facts.Reply != nil && facts.Reply.Attempt > 1:
		reading := lower(ReadingLabel(facts.Reply.Reading, say.English))
		return fmt.Sprintf("The provider replied to attempt %d: %s", facts.Reply.Attempt, reading)
	case facts.Reply != nil:
		return "The provider replied: " + lower(ReadingLabel(facts.Reply.Reading, say.English))
	case facts.Claim != nil && facts.Claim.Done:
		return "The agent claimed that it was done"
	case facts.Claim != nil:
		return "The agent said that it was not done"
	case facts.Evidence != nil:
		return independenceNames[facts.Evidence.Independence] + ": " + lower(findingLabels[facts.Evidence.Finding].in(say.English))
	case facts.Step != nil:
		return "“" + s.stepName(facts.Step.Index) + "”: " + lower(StatusLabel(facts.Step.Status, say.English))
	case facts.Remedy != nil:
		return say.English.Say(remedyLabels[facts.Remedy.Kind]) + ": " + lower(remedyStateLabels[facts.Remedy.State].in(say.English))
	case facts.Dispute != nil && facts.Dispute.Open:
		return "The receipt was contested"
	case facts.Dispute != nil:
		return "A contest ended"
	case facts.SignOff != nil && facts.SignOff.Independence != receipts.Independent:
		return "Signed off, not independently reviewed"
	case contentOf(version).Operational != nil && contentOf(version).Operational.Told != "":
		return string(contentOf(version).Operational.Told)
	default:
		return cmp.Or(kindNames[version.Kind], Humane(string(version.Kind)))
	}
}

var independenceNames = map[receipts.Independence]string{
	receipts.Independent: "Independent evidence",
	receipts.Own:         "The actor’s own evidence",
	receipts.Alone:       "Evidence that was not independently reviewed",
}

var kindNames = map[receipts.Kind]string{
	receipts.KindExpectation: "The agent said what a check should find",
	receipts.KindSideEffect:  "A side effect was reported",
	receipts.KindQuestion:    "A question was raised",
	receipts.KindAnswer:      "A question was answered",
	receipts.KindSignOff:     "Signed off",
	receipts.KindConflict:    "A different report came under the same operation id",
}
