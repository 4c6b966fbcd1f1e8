package gate

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/store/gatedb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/input"
	"github.com/counterfoil-app/counterfoil/receipts/rewrite"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/recording"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// rigour is how much must be proved. Nothing need be where a person, an authority or a commitment names the exact content,
// or the authority has a threshold, which says when a person is to look.
func (h *assessment) rigour() receipts.Rigour {
	switch {
	case !h.isHigh() || h.fit.isExact() || h.isApproved() || h.committed || !h.fit.detail.AskAbove.IsZero():
		return receipts.NoProof
	case h.authority != nil && h.authority.WaiveReview:
		return receipts.CompareOnly
	default:
		return receipts.ProveAndShow
	}
}

// checkProof names the first of steps 1 to 5 that is missing. A draft that failed counts even where none was needed.
func (h *assessment) checkProof() {
	gate, rigour := &h.record.State.Gate, h.rigour()
	switch {
	case !hasExpected(h.record) && (rigour != receipts.NoProof || h.tool().MustCheck):
		h.reasons.add(NoExpected)
	case h.isApproved():
	case gate.Draft != nil && (gate.Draft.Differing > 0 || rigour != receipts.NoProof && !gate.Draft.Passes()):
		h.reasons.add(DraftDiffers)
	case gate.Review != nil && !gate.Review.Passed:
		h.reasons.add(ReviewRejected)
	case gate.Draft == nil && !h.fit.detail.AskAbove.IsZero(): // The request serves as the draft.
		compared := recording.CompareDraft(particularsOf(h.record).Expected, h.terms.Request, nil)
		h.reasons.addIf(DraftDiffers, slices.ContainsFunc(compared, func(c receipts.Comparison) bool { return !c.Lacking && !c.Matches }))
	case rigour == receipts.NoProof:
	case gate.Draft == nil:
		h.reasons.add(NoDraft)
	case rigour == receipts.CompareOnly:
	case gate.Draft.Checklist == 0:
		h.reasons.add(NoChecklist)
	case gate.Review == nil:
		h.reasons.add(ReviewPending)
	}
}

// Draft is steps 2 and 4.
type Draft struct {
	Request   doc.JSON `json:"request" required:"true" is:"exact" doc:"Exactly what will be sent. It replaces the action's request."`
	DryRun    doc.JSON `json:"dry_run,omitzero" is:"exact" doc:"What the provider's dry run returned."`
	Checklist []string `json:"checklist,omitzero" longest:"500" most:"items" doc:"What to check afterwards."`
}

// SubmitDraft compares a draft with what is expected, and puts one that passes to a reviewer.
// A changed draft starts again, and the same one changes nothing.
func (s *Service) SubmitDraft(ctx context.Context, p access.Principal, receipt string, draft Draft) (Decisions, error) {
	err := s.onReceipt(ctx, p, role.RecordActions, receipt, func(tx *ledger.Tx, record *receipts.Record) error {
		if err := input.Check(&draft); err != nil {
			return err
		}
		draft = rewrite.All(draft, tx.Recorder().Scrubber)
		if draft.isOn(record) {
			return nil
		}
		if record.State.Effects() > 0 || record.Type() == "" {
			return fault.New(fault.Conflict, "This action has a permit, was sent or was erased, so its draft cannot change.")
		}
		h, err := s.assess(ctx, tx, record, draft.Request)
		if err != nil {
			return err
		}
		return h.run(ctx, h.retireApproval, func(ctx context.Context) error { return h.enterDraft(ctx, &draft, tx.Author(p)) })
	})
	if err != nil {
		return Decisions{}, err
	}
	return s.Decisions(ctx, p, receipt)
}

// isOn reports whether it is the same as the draft that now counts.
func (d *Draft) isOn(record *receipts.Record) bool {
	version := draftVersion(record)
	return version != nil && stored.Ask(record.RealLayers(&version.Entry), func(was *receipts.Content) bool {
		return was.Appendix != nil && sameJSON(d.Request, was.Appendix.Request) && sameJSON(d.DryRun, was.Appendix.Observed) &&
			slices.Equal(d.Checklist, was.GateNote().Checklist)
	})
}

// draftVersion is the version that holds the draft which now counts, or nil.
func draftVersion(record *receipts.Record) *receipts.Version {
	if record.State.Gate.Draft == nil {
		return nil
	}
	return record.Last(func(v *receipts.Version) bool { return v.Kind == receipts.KindDraft })
}

func hasExpected(record *receipts.Record) bool {
	return stored.Ask(record.Particulars(), func(known receipts.Particulars) bool { return known.Expected != nil })
}

func (h *assessment) enterDraft(ctx context.Context, draft *Draft, by receipts.Author) error {
	compared := recording.CompareDraft(particularsOf(h.record).Expected, draft.Request, draft.DryRun)
	facts := &receipts.DraftFacts{Checklist: len(draft.Checklist)}
	for _, field := range compared {
		if !field.Lacking {
			if facts.Compared++; !field.Matches {
				facts.Differing++
			}
		}
	}
	told := receipts.Sentence("A draft was submitted, and matches what is expected")
	if !facts.Passes() {
		told = "A draft was submitted, and differs from what is expected or has nothing to compare"
	}
	if err := gatedb.New(h.tx).DeleteReview(ctx, h.tx.Tenant, h.record.ID); err != nil {
		return fmt.Errorf("end a review: %w", err)
	}
	if h.checkAuthority(); facts.Passes() && facts.Checklist > 0 && h.rigour() == receipts.ProveAndShow {
		facts.Review = id.New[uuid.UUID]()
		err := gatedb.New(h.tx).InsertReview(ctx, gatedb.InsertReviewParams{
			TenantID: h.tx.Tenant, ID: facts.Review, ActionID: h.record.ID, Actor: h.record.State.Opening.Actor.UUID(), AskedAt: h.tx.Now,
		})
		if err != nil {
			return fmt.Errorf("ask for a review: %w", err)
		}
	}
	return pass(ctx, h.tx, h.record, &recording.GateStep{
		Kind: receipts.KindDraft, Told: told, Facts: receipts.GateFacts{Draft: facts}, Terms: &h.terms, DryRun: draft.DryRun,
		Note: receipts.GateNote{Comparisons: compared, Checklist: draft.Checklist},
	}, by)
}

// Checked is the checklist's half of step 7. The other half is evidence, which is compared with what is expected.
type Checked struct {
	Passed []bool `json:"passed" required:"true" doc:"An answer for each line of the checklist, in order."`
	Note   string `json:"note,omitzero" longest:"20000"`
}

// GoThroughChecklist records what became of each line. One that failed stops the task. The actor's own word can only do that.
func (s *Service) GoThroughChecklist(
	ctx context.Context, p access.Principal, receipt string, checked Checked,
) (now view.StatusLine, err error) {
	err = s.onReceipt(ctx, p, role.AddEvidence, receipt, func(tx *ledger.Tx, record *receipts.Record) error {
		err := input.Check(&checked)
		switch draft := record.State.Gate.Draft; {
		case err != nil:
			return err
		case draft == nil || draft.Checklist == 0 || len(record.State.Attempts) == 0:
			return fault.New(fault.Conflict, "This action has no checklist, or has not yet been sent.")
		case len(checked.Passed) != draft.Checklist:
			return fault.InvalidField("passed", "must have an answer for each of the checklist's %d lines", draft.Checklist)
		}
		by := tx.Author(p)
		facts := &receipts.OpinionFacts{Independence: by.IndependenceOf(record.State.Opening.Actor)}
		for i, passed := range checked.Passed {
			if !passed {
				facts.Failed = append(facts.Failed, i+1)
			}
		}
		facts.Passed = facts.Failed == nil
		told := fmt.Sprintf("The checklist was gone through: %d of %d lines passed", len(checked.Passed)-len(facts.Failed), len(checked.Passed))
		err = pass(ctx, tx, record, &recording.GateStep{
			Kind: receipts.KindChecklist, Told: receipts.Sentence(told), Text: tx.Recorder().Scrubber.Text(checked.Note),
			Facts: receipts.GateFacts{Checked: facts},
		}, by)
		if err == nil {
			now = view.StatusLineOf(record)
		}
		return err
	})
	return now, err
}

// Resumption is why a task may go on.
type Resumption struct {
	Reason string `json:"reason" required:"true" longest:"20000"`
}

// Resume lets a task go on in spite of one receipt's mismatch. The flag stays.
func (s *Service) Resume(ctx context.Context, p access.Principal, receipt, reason string) error {
	return s.onReceipt(ctx, p, role.ManageOutcomes, receipt, func(tx *ledger.Tx, record *receipts.Record) error {
		stated := Resumption{reason}
		if err := input.Check(&stated); err != nil || !haltsTask(&record.State) {
			return err
		}
		return pass(ctx, tx, record, &recording.GateStep{
			Kind: receipts.KindResume, Told: "The task was allowed to go on", Text: tx.Recorder().Scrubber.Text(stated.Reason),
			Facts: receipts.GateFacts{Resumes: true},
		}, tx.Author(p))
	})
}
