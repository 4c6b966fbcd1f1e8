package audit

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/store/auditdb"
	"github.com/counterfoil-app/counterfoil/receipts"
)

// Obstacle is one reason why an incident cannot be signed off.
type Obstacle struct {
	Receipt id.Reference // Empty if it lies in the incident itself.
	Text    string
}

// SignOff closes an incident, as the auditor saw it at a version.
func (s *Service) SignOff(ctx context.Context, p access.Principal, name string, version int, conclusion string) error {
	if err := p.Require(role.SignOff); err != nil {
		return err
	}
	return s.change(ctx, p, name, request{Kind: kindSignedOff, Conclusion: conclusion}, func(c *change) error {
		if version != len(c.events) {
			return fault.New(fault.Conflict, "This incident has changed since you opened the page. Read it again before you sign.")
		}
		for _, obstacle := range c.obstacles() {
			c.Add("", "%s", joined(string(obstacle.Receipt), obstacle.Text))
		}
		own, err := c.ownWork(ctx, c.Tx.Tx, p)
		if err != nil {
			return err
		}
		if own != "" && !c.Tx.Author(p).Alone {
			c.Add("", "Nobody signs off their own work. %s Ask another auditor.", own)
		}
		conclusion = c.Words(ctx, "conclusion", c.asked.Conclusion, c.records)
		c.event = event{Kind: kindSignedOff, Facts: facts{Alone: own != ""}, Words: words{conclusion}}
		return auditdb.New(c.Tx).CloseIncident(ctx, c.Tx.Now, c.TenantID, c.ID)
	})
}

func (f *storedIncident) obstacles() (found []Obstacle) {
	if f.isCancelled() {
		return nil
	}
	var open []string
	for _, guide := range Steps {
		if last := f.steps[guide.Step]; last == nil || last.Facts.Progress == Open {
			open = append(open, strings.ToLower(guide.Title))
		}
	}
	if open != nil {
		found = append(found, Obstacle{Text: "Repair steps are open: " + strings.Join(open, "; ") + "."})
	}
	for _, record := range f.records[:len(f.actions)] {
		for _, text := range unsettled(record) {
			found = append(found, Obstacle{record.State.Opening.Reference, text})
		}
	}
	if f.retest == nil {
		return append(found, Obstacle{Text: "No retest is linked."})
	}
	retest := f.records[len(f.actions)]
	if verdict := retest.State.Verdict(); verdict.Outcome != receipts.IndependentlyVerified || !verdict.MayClaimDone {
		found = append(found, Obstacle{retest.State.Opening.Reference, "The retest is not independently verified."})
	}
	return found
}

// isRemedied reports whether a remedy has had the last word on an action.
func isRemedied(status receipts.Status) bool {
	return status == receipts.Cancelled || status == receipts.RolledBack || status == receipts.IrreversibleEffectRemains
}

func unsettled(record *receipts.Record) (open []string) {
	state := &record.State
	verdict := state.Verdict()
	// An effect that happened twice never gets a known outcome, and the steps of a cancelled task never run.
	onlyStepsLeft := verdict.Outcome == receipts.Executing && verdict.Basis == receipts.StepsOpen
	over := isRemedied(verdict.Status) && (verdict.Basis == receipts.HappenedTwice || onlyStepsLeft)
	if isInDoubt(verdict.Outcome) && !over {
		open = append(open, "Its outcome is not known.")
	}
	for i, step := range state.StepStates() {
		ended := step.Done || step.Status == receipts.Failed || isRemedied(step.Status) || (step.Status == "" && isRemedied(verdict.Status))
		if state.Opening.Steps[i] == receipts.Required && !ended {
			open = append(open, "A required step is open.")
			break
		}
	}
	if len(state.Disputes) > 0 {
		open = append(open, "A dispute is open.")
	}
	for _, remedy := range state.Remedies {
		if remedy.State == receipts.RemedyOpen {
			open = append(open, "A "+string(remedy.Kind)+" is open.")
		}
	}
	return open
}

// ownWork says how a principal had a hand in what they would sign off, or is empty. A key counts as whoever made it.
func (f *storedIncident) ownWork(ctx context.Context, tx *db.Tx, p access.Principal) (string, error) {
	keys, err := tx.ListKeysMadeBy(ctx, tx.Tenant, p.Party.UUID())
	if err != nil {
		return "", err
	}
	hands := map[uuid.UUID]bool{p.Party.UUID(): true}
	for _, key := range keys {
		hands[key.UUID()] = true
	}
	if slices.ContainsFunc(f.events, func(e pastEvent) bool { return e.Facts.By == p.Party && (e.Kind == kindStep || e.Kind == kindUnlinked) }) {
		return "You worked on this incident’s repair.", nil
	}
	for _, record := range f.records {
		worked := func(v *receipts.Version) bool {
			return hands[v.Facts.By.ID] && (v.Facts.Evidence != nil || v.Facts.Remedy != nil || v.Facts.Correction != nil)
		}
		switch reference := record.State.Opening.Reference; {
		case record.State.Opening.Actor == p.Party, p.Addresses().Has(record.OwnerAddress()):
			return fmt.Sprintf("You answer for the action on %s.", reference), nil
		case record.Last(worked) != nil:
			return fmt.Sprintf("You checked, corrected or remedied %s.", reference), nil
		}
	}
	return "", nil
}
