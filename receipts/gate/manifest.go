package gate

import (
	"context"
	"slices"
	"strings"

	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

func (h *assessment) checkOrder(ctx context.Context) error {
	if particularsOf(h.record).Parent.Step == "" {
		return nil
	}
	parent, err := h.tx.Parent(ctx, h.record)
	if err != nil || parent == nil {
		h.reasons.add(NotAStep)
		return err
	}
	told, _ := parent.StepEntry(h.record)
	index, manifest := told.Facts.Step.Index, particularsOf(parent).Steps
	if index < 0 || parent.State.Opening.Steps[index] == receipts.Prohibited {
		h.reasons.add(NotAStep)
		return nil
	}
	if awaited := parent.State.Awaited(receipts.OrderOf(manifest))[index].All(); len(awaited) > 0 {
		return h.explainSteps(ctx, parent, OutOfOrder, "It waits for: %s.", awaited)
	}
	return h.checkNoReturn(ctx, parent, manifest, index)
}

// explainSteps hides the people in the steps' names. A delegate or an approver, who reads the reason, may have no right to the parent.
func (h *assessment) explainSteps(ctx context.Context, parent *receipts.Record, code receipts.Obstacle, format string, steps []int) error {
	shown := *parent
	if err := ledger.Recognise(ctx, h.Ledger, h.tx.Tx, view.Mail, &shown); err != nil {
		return err
	}
	text, _ := view.TextFor(view.Mail, &shown)
	manifest, names := view.Show(text, shown.Particulars()).Steps, make([]string, len(steps))
	for i, step := range steps {
		names[i] = manifest[step].Name
	}
	h.reasons.explain(code, format, strings.Join(names, ", "))
	return nil
}

// checkNoReturn puts a person before a step that cannot be taken back. The agent wrote the
// manifest, so a deletion rests on every step above it, whichever it says that it comes after.
func (h *assessment) checkNoReturn(ctx context.Context, parent *receipts.Record, manifest []receipts.Step, index int) error {
	whole, catalogue, undo := &parent.State, &h.tx.Recorder().Catalogue, particularsOf(h.record).Undo
	deletes := catalogue.Type(h.terms.Type).Effect == receipts.DestroysData || catalogue.Type(h.statedType).Effect == receipts.DestroysData
	if !deletes && (undo.Possible == nil || *undo.Possible) {
		return nil
	}
	h.reasons.addIf(DeletionStep, deletes && (!h.fit.isExact() || !h.authority.ByPerson))

	var unverified []int
	earlier, states := receipts.OrderOf(manifest).Before(index).All(), whole.StepStates()
	for i := range min(index, len(manifest)) {
		counts := whole.Opening.Steps[i] == receipts.Required || states[i].Status != ""
		if counts && (deletes || slices.Contains(earlier, i)) && states[i].Status != receipts.IndependentlyVerified {
			unverified = append(unverified, i)
		}
	}
	if unverified == nil {
		return nil
	}
	return h.explainSteps(ctx, parent, UnverifiedSteps, "They are: %s.", unverified)
}
