package cases

import (
	"context"
	"slices"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/corrections"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// mostAtOnce is how many cases one decision can answer.
const mostAtOnce = 100

// Decision answers one case, or many with the same cause. All of it happens, or none.
type Decision struct {
	Cases   []string `json:"cases" required:"true" most:"100" doc:"The references of cases of one kind."`
	Outcome Outcome  `json:"outcome" required:"true" enum:"upheld,partly_upheld,rejected" missing:"Choose whether the case is upheld, partly upheld or rejected."`
	Reasons string   `json:"reasons" required:"true" is:"lines" longest:"10000" missing:"Give the reasons. The person will read them." doc:"Each of the people reads this, so name none of them."`

	CaseVersions []int `json:"case_versions,omitzero" doc:"The version of each case that you read, in the same order. An appeal needs it."`

	Evidence   Evidence             `json:"evidence,omitzero" is:"apart" doc:"Fresh evidence, which is recorded first."`
	Correction *receipts.Correction `json:"correction,omitzero" is:"apart" doc:"Made once, on the receipt that the cases share."`
	Remedy     *receipts.Remedy     `json:"remedy,omitzero" is:"apart" doc:"Started once, on the receipt that the cases share."`
	Version    int                  `json:"version,omitzero" doc:"With a correction: the version of the receipt that you read."`
}

// PartError is a refusal of a decision's correction or remedy, whose fields it names.
type PartError struct {
	Part Part
	error
}

// Part is a member of a decision that another use case checks.
type Part string

// The parts.
const (
	TheCorrection Part = "correction"
	TheRemedy     Part = "remedy"
)

func (e PartError) Unwrap() error { return e.error }

// Decide gives a reasoned answer, with any evidence, correction and remedy that go with it.
func (s *Service) Decide(ctx context.Context, p access.Principal, decision Decision) error {
	return s.asStaff(ctx, p, func(d *writer) error { return d.decideAsSeen(ctx, decision) })
}

// PreviewCorrection takes a decision that has a correction, and undoes it. So the preview is refused, and reads, as the decision would.
func (s *Service) PreviewCorrection(ctx context.Context, p access.Principal, decision Decision) (corrections.CorrectionDetail, error) {
	if err := p.Require(role.HandleCases); err != nil {
		return corrections.CorrectionDetail{}, err
	}
	if decision.Correction == nil {
		return corrections.CorrectionDetail{}, fault.InvalidField("correction", "This decision corrects nothing.")
	}
	return s.corrections.PreviewWithin(ctx, p, func(tx *ledger.Tx) (corrections.Result, error) {
		d, err := s.writerIn(ctx, tx, p.Tenant, tx.Author(p))
		if err != nil {
			return corrections.Result{}, err
		}
		d.staff = p
		err = d.decideAsSeen(ctx, decision)
		return d.corrected, err
	})
}

func (d *writer) decideAsSeen(ctx context.Context, decision Decision) error {
	batch, err := loadBatch(ctx, d.Tx.Tx, decision.Cases)
	if err != nil {
		return err
	}
	if err := decision.checkSeen(batch); err != nil {
		return err
	}
	return d.decide(ctx, batch, decision)
}

// loadEach reads cases by their references, once each.
func loadEach(ctx context.Context, tx *db.Tx, references []string) (batch []*storedCase, _ error) {
	if len(references) == 0 || len(references) > mostAtOnce {
		return nil, fault.InvalidField("cases", "Choose from 1 to %d cases.", mostAtOnce)
	}
	for _, reference := range references {
		f, err := load(ctx, tx, reference)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(batch, func(other *storedCase) bool { return other.ID == f.ID }) {
			batch = append(batch, f)
		}
	}
	return batch, nil
}

// loadBatch is loadEach for cases that one decision can answer.
func loadBatch(ctx context.Context, tx *db.Tx, references []string) ([]*storedCase, error) {
	batch, err := loadEach(ctx, tx, references)
	for _, f := range batch {
		if f.Kind != batch[0].Kind {
			return nil, fault.InvalidField("cases", "%s and %s are of different kinds, so one decision cannot answer both.", batch[0].Reference, f.Reference)
		}
	}
	return batch, err
}

func (d *writer) decide(ctx context.Context, batch []*storedCase, decision Decision) error {
	if err := d.checkDecision(batch, &decision); err != nil {
		return err
	}
	if decision.Correction != nil {
		if _, err := d.recordAt(ctx, batch[0].Receipt, decision.Version); err != nil {
			return err
		}
	}
	if !decision.Evidence.IsZero() {
		if err := d.addEvidence(ctx, batch, decision.Evidence); err != nil {
			return err
		}
	}
	rulings := make([]step, len(batch))
	for i, f := range batch {
		alone, err := d.review(ctx, f, &decision)
		if err != nil {
			return err
		}
		rulings[i] = step{move: Ruling, facts: facts{Outcome: decision.Outcome, Alone: alone}, words: words{Text: decision.Reasons}}
	}
	promised, err := d.putRight(ctx, batch[0], &decision)
	if err != nil {
		return err
	}
	for i, f := range batch {
		if err := d.rule(ctx, f, rulings[i], promised); err != nil {
			return err
		}
	}
	return nil
}

// rule records one case's decision, once the receipt is as the decision leaves it.
func (d *writer) rule(ctx context.Context, f *storedCase, ruling step, promised facts) error {
	ruling.Measures, ruling.Correction, ruling.Remedy = promised.Measures, promised.Correction, promised.Remedy
	panel, err := d.panel(ctx, f)
	if err != nil {
		return err
	}
	switch upheld, asked := ruling.Outcome == Upheld, remedies[Ground(f.Ground)]; {
	case upheld && Ground(f.Ground) == DidNotHappen && panel.stillSaysDone():
		return fault.InvalidField("outcome",
			"The receipt of %s would go on saying that it happened. Add evidence that it did not, correct its outcome, or start a remedy.", f.Reference)
	case upheld && asked != "" && ruling.Remedy == "": // It rests on a remedy that was started earlier.
		ruling.Remedy = asked
		ruling.Measures = slices.Concat(ruling.Measures, []Measure{remedyMeasures[panel.record.State.Remedy(asked).State]})
	case Kind(f.Kind) == Erasure:
		owed, err := d.decideErasure(ctx, f, ruling.Outcome)
		if err != nil {
			return err
		}
		ruling.Measures = slices.Concat(ruling.Measures, owed)
	}
	return d.take(ctx, f, ruling)
}

func (d *writer) checkDecision(batch []*storedCase, decision *Decision) error {
	wrong := check(d.speaks, decision)
	repairs := decision.Correction != nil || decision.Remedy != nil
	if repairs && decision.Outcome == Rejected {
		wrong.Add("outcome", "A decision that corrects or remedies something upholds at least a part of the case.")
	}
	if repairs && slices.ContainsFunc(batch, func(f *storedCase) bool { return f.ActionID.IsZero() || f.ActionID != batch[0].ActionID }) {
		wrong.Add("cases", "A correction or a remedy needs all the cases to be about one receipt.")
	}
	for _, f := range batch {
		if err := d.allow(f, Ruling); err != nil {
			return err
		}
	}
	return wrong.Err()
}

// remedies is what carries out each thing that a person can ask to have done.
var remedies = map[Ground]receipts.RemedyKind{Stop: receipts.Stop, Reverse: receipts.Reversal, Compensate: receipts.Compensation}

// review refuses a decision that the wrong person takes, or that nothing stands behind.
func (d *writer) review(ctx context.Context, f *storedCase, decision *Decision) (alone bool, err error) {
	panel, err := d.panel(ctx, f)
	if err != nil {
		return false, err
	}
	if alone, err = panel.clear(colleague(d.staff), decision.Outcome); err != nil {
		return false, err
	}
	upheld := decision.Outcome == Upheld
	switch kind, asked := Kind(f.Kind), remedies[Ground(f.Ground)]; {
	case kind == Contest && !panel.hasFreshEvidence(decision, alone) && (!upheld || decision.Correction == nil):
		return false, fault.InvalidField("source",
			"%s needs evidence that was recorded after it was opened. Look again, and say what you found.", f.Reference)
	case kind == Request && decision.Outcome != Rejected && f.ActionID.IsZero():
		return false, fault.InvalidField("outcome", "To uphold %s, find the receipt and link the person to it.", f.Reference)
	case upheld && asked != "" && decision.Remedy == nil && !isUnderWay(panel.record.State.Remedy(asked)):
		return false, fault.InvalidField("outcome", "To uphold %s, start the remedy that it asks for.", f.Reference)
	default:
		return alone, nil
	}
}

func isUnderWay(remedy receipts.RemedyFacts) bool {
	return remedy.State != "" && remedy.State != receipts.RemedyDropped
}

// putRight makes a decision's correction and starts its remedy, and gives what it can so promise.
func (d *writer) putRight(ctx context.Context, f *storedCase, decision *Decision) (promised facts, err error) {
	if decision.Correction != nil {
		if d.corrected, err = d.s.corrections.CorrectIn(ctx, d.Tx, d.staff, f.ActionID, decision.Correction); err != nil {
			return promised, PartError{TheCorrection, err}
		}
		if promised.Correction, promised.Measures = d.corrected.Reference, []Measure{Corrected}; d.corrected.State == corrections.Waiting {
			promised.Measures = []Measure{CorrectionProposed}
		}
	}
	if decision.Remedy != nil {
		record, err := d.s.corrections.RemedyIn(ctx, d.Tx, d.staff, f.ActionID, decision.Remedy)
		if err != nil {
			return promised, PartError{TheRemedy, err}
		}
		promised.Remedy = decision.Remedy.Kind
		promised.Measures = append(promised.Measures, remedyMeasures[record.State.Remedy(promised.Remedy).State])
	}
	return promised, nil
}

func (d *writer) record(ctx context.Context, name string) (receipts.Record, error) {
	row, err := d.s.Ledger.Find(ctx, d.Tx.Tx, name)
	if err != nil {
		return receipts.Record{}, err
	}
	return d.Record(ctx, row.ID)
}

// recordAt refuses a receipt that has changed since staff read it.
func (d *writer) recordAt(ctx context.Context, name string, version int) (receipts.Record, error) {
	record, err := d.record(ctx, name)
	if err != nil {
		return record, err
	}
	return record, corrections.Seen{Version: version}.Check(&record)
}
