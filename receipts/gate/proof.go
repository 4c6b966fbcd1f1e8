package gate

import (
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// StepState is where one of the seven steps stands.
type StepState string

// The states of a step.
const (
	StepOpen      StepState = "open"
	StepDone      StepState = "done"
	StepFailed    StepState = "failed"
	StepWaived    StepState = "waived"
	StepNotNeeded StepState = "not_needed"
)

// Proof is how far an action has got with proving before it acts.
type Proof struct {
	Steps       []ProofStep           `json:"steps" doc:"Always seven."`
	Comparisons []receipts.Comparison `json:"comparisons,omitzero" doc:"What is expected, beside the draft."`
	Checklist   []ChecklistLine       `json:"checklist,omitzero"`
	Review      uuid.UUID             `json:"review_id,omitzero" doc:"Set while the draft waits for a reviewer."`
}

// ProofStep is one of the seven.
type ProofStep struct {
	Name  string    `json:"name"`
	State StepState `json:"state" enum:"open,done,failed,waived,not_needed"`
	Note  string    `json:"note"`
}

// ChecklistLine is one thing to check afterwards.
type ChecklistLine struct {
	Text  string    `json:"text"`
	State StepState `json:"state" enum:"open,done,failed"`
}

type outcome struct {
	state StepState
	note  string
}

// prover reads the seven steps from a record's facts.
type prover struct {
	*receipts.State
	hasExpected bool
}

func proofOf(record *receipts.Record, text view.Text) *Proof {
	gate := &record.State.Gate
	if gate.Permit == nil && gate.Refused == nil && gate.Draft == nil {
		return nil
	}
	p, note := prover{&record.State, hasExpected(record)}, receipts.GateNote{}
	if draft := draftVersion(record); draft != nil {
		note = view.Show(text, stored.Map(draft.Content(), (*receipts.Content).GateNote))
	}
	proof := &Proof{Comparisons: note.Comparisons}
	names := [...]string{"Expected result", "Draft", "Comparison", "Checklist", "Review", "Permit", "Check of the result"}
	for i, step := range []outcome{p.expected(), p.draft(), p.comparison(), p.checklist(), p.review(), p.permit(), p.result()} {
		if permit := gate.Permit; permit != nil && step.state == StepOpen && i < 5 {
			if step = (outcome{StepNotNeeded, "Its exact content was allowed, or its impact is low."}); permit.Rigour == receipts.CompareOnly {
				step = outcome{StepWaived, "Waived by whoever granted the authority."}
			}
		}
		proof.Steps = append(proof.Steps, ProofStep{names[i], step.state, step.note})
	}
	for i, toCheck := range note.Checklist {
		line := ChecklistLine{toCheck, StepOpen}
		if gate.Checked != nil && slices.Contains(gate.Checked.Failed, i+1) {
			line.State = StepFailed
		} else if gate.Checked != nil && gate.Checked.Independence != receipts.Own {
			line.State = StepDone
		}
		proof.Checklist = append(proof.Checklist, line)
	}
	if gate.Draft != nil && gate.Review == nil && gate.Permit == nil {
		proof.Review = gate.Draft.Review
	}
	return proof
}

func (p prover) expected() outcome {
	if p.hasExpected {
		return outcome{StepDone, "The agent stated what a check should find."}
	}
	return outcome{StepOpen, "Not stated."}
}

func (p prover) draft() outcome {
	if p.Gate.Draft != nil {
		return outcome{StepDone, "Submitted."}
	}
	return outcome{StepOpen, "Not submitted."}
}

func (p prover) comparison() outcome {
	switch draft := p.Gate.Draft; {
	case draft == nil:
		return outcome{StepOpen, "There is no draft to compare."}
	case draft.Compared == 0:
		return outcome{StepFailed, "The draft has none of the expected fields."}
	case draft.Differing > 0:
		return outcome{StepFailed, fmt.Sprintf("Fields that differ: %d of %d.", draft.Differing, draft.Compared)}
	default:
		return outcome{StepDone, fmt.Sprintf("Fields that match: %d of %d.", draft.Compared, draft.Compared)}
	}
}

func (p prover) checklist() outcome {
	if draft := p.Gate.Draft; draft != nil && draft.Checklist > 0 {
		return outcome{StepDone, fmt.Sprintf("Things to check afterwards: %d.", draft.Checklist)}
	}
	return outcome{StepOpen, "Not given."}
}

func (p prover) review() outcome {
	switch review := p.Gate.Review; {
	case review == nil:
		return outcome{StepOpen, "Not reviewed."}
	case !review.Passed:
		return outcome{StepFailed, "The reviewer rejected the draft."}
	case review.Independence == receipts.Alone:
		return outcome{StepDone, "Passed, not independently reviewed."}
	default:
		return outcome{StepDone, "Passed by an independent reviewer."}
	}
}

func (p prover) permit() outcome {
	switch {
	case p.Gate.Permit != nil:
		return outcome{StepDone, "Given."}
	case len(p.Attempts) > 0:
		return outcome{StepFailed, "The action ran without one."}
	case p.Gate.Refused != nil:
		return outcome{StepOpen, "Refused when last asked. " + plainly(p.Gate.Refused).String()}
	default:
		return outcome{StepOpen, "Not yet asked for."}
	}
}

func (p prover) result() outcome {
	verdict := p.Verdict()
	unticked := p.Gate.Draft != nil && p.Gate.Draft.Checklist > 0 && p.Gate.Checked == nil
	switch {
	case verdict.Flags.Has(receipts.Mismatch) || verdict.Flags.Has(receipts.DuplicateEffect):
		return outcome{StepFailed, "The real result differs from what was expected."}
	case verdict.Basis == receipts.FoundIncomplete:
		return outcome{StepFailed, "A check found that it failed, or was only partly done."}
	case verdict.Basis != receipts.FoundDone && verdict.Basis != receipts.CheckedAlone:
		return outcome{StepOpen, "Nobody independent has compared the real result."}
	case unticked:
		return outcome{StepOpen, "The real result matches. Nobody has gone through the checklist."}
	case verdict.Basis == receipts.CheckedAlone:
		return outcome{StepDone, "The real result matches, not independently reviewed."}
	default:
		return outcome{StepDone, "The real result matches."}
	}
}
