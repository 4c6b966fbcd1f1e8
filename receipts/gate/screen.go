package gate

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store/gatedb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// ReadInForce reads what Screen needs for every event. The ledger remembers it until the settings change.
func ReadInForce(ctx context.Context, tx *db.Tx) (ledger.InForce, error) {
	inForce := ledger.InForce{Stops: map[receipts.Fingerprint]uuid.UUID{}}
	stops, err := gatedb.New(tx).ListStopsInForce(ctx, tx.Tenant)
	if err != nil {
		return inForce, fmt.Errorf("list the stops in force: %w", err)
	}
	for _, stop := range stops {
		inForce.Stops[receipts.Fingerprint(stop.Target)] = stop.ID
	}
	inForce.Withdrawn, err = gatedb.New(tx).ListTypesWithWithdrawals(ctx, tx.Tenant)
	return inForce, db.Doing("list the types with withdrawn consents", err)
}

// Screen flags what is reported beyond an authority or after a stop, and keeps each authority's allowance in step.
func (s *Service) Screen(ctx context.Context, tx *ledger.Tx, record *receipts.Record, entry *receipts.Entry) error {
	if entry.Facts.Opening != nil && entry.Facts.By.Channel == receipts.ByCounterfoil {
		if exemption := stored.Ask(entry.Content(), s.exemptionOf); exemption != NotExempt {
			entry.Facts.Opening = new(*entry.Facts.Opening)
			entry.Facts.Opening.HasAuthority = exemption == NeedsNoAuthority
			return nil
		}
	}
	if entry.Facts.Opening != nil {
		return cite(ctx, tx, entry)
	}
	before := &record.State
	governed := before.Opening.Grant != nil || before.Gate.Permit != nil || before.Gate.Approval.State != "" || before.Gate.Draft != nil
	if !governed && len(tx.InForce().Stops)+len(tx.InForce().Withdrawn) == 0 {
		return nil
	}
	next := record.Append(*entry, tx.Now)
	// A new sending, or the first sign of one. What we write ourselves is neither.
	sends := entry.Facts.Gate == nil && (len(next.State.Attempts) > len(before.Attempts) ||
		before.Exposure() == receipts.Unsent && next.State.Exposure() != receipts.Unsent)
	if sends && !record.IsImported() { // History was made before any stop that is in force now.
		_, stopped := actorOf(&next).stoppedBy(tx.Recorder().Hasher, tx.InForce().Stops)
		raise(entry, receipts.AfterStop, stopped)
	}
	if before.Opening.IsLookup() && before.Gate.Permit == nil { // To look uses up no authority.
		return nil
	}
	if !governed {
		return s.flagWithdrawal(ctx, tx, &next, entry, sends && !record.IsImported())
	}
	demanded := before.Gate.Approval.State == receipts.ApprovalGiven && before.Opening.HasAuthority && before.Effects() > 0
	raise(entry, receipts.ExceededAuthority, demanded && entry.Facts.Correction.StrikesApproval())
	return s.account(ctx, tx, before, &next, entry, sends)
}

func (s *Service) exemptionOf(opening *receipts.Content) Exemption {
	return s.commitments.Exempt(opening.Operational.Details)
}

func amends(content *receipts.Content) bool {
	return content.Operational != nil && content.Operational.Amendment != nil
}

// flagWithdrawal holds an action to a withdrawn consent, though the gate was never asked about it.
func (s *Service) flagWithdrawal(ctx context.Context, tx *ledger.Tx, next *receipts.Record, entry *receipts.Entry, sendsNow bool) error {
	if !sendsNow || len(tx.InForce().Withdrawn) == 0 {
		return nil
	}
	h, err := s.assess(ctx, tx, next, requestOf(next))
	if err != nil || !slices.Contains(tx.InForce().Withdrawn, h.terms.Type) {
		return err
	}
	err = h.checkConsent(ctx)
	raise(entry, receipts.AfterStop, h.reasons.has(ConsentWithdrawn))
	return err
}

// cite looks up the authority that a new action names. Another agent's is as good as none.
func cite(ctx context.Context, tx *ledger.Tx, entry *receipts.Entry) error {
	cited := citedBy(entry)
	if cited == "" {
		return nil
	}
	found, err := findAuthority(ctx, tx.Tx, cited)
	if found != nil && stored.Ask(entry.Content(), func(opening *receipts.Content) bool { return found.names(opening.Operational.Key) }) {
		entry.Facts.Opening = new(*entry.Facts.Opening)
		entry.Facts.Opening.Grant, entry.Facts.Opening.HasAuthority = found.facts(), true
	}
	return err
}

func raise(entry *receipts.Entry, flag receipts.Flag, applies bool) {
	if applies && !slices.Contains(entry.Facts.Raises, flag) {
		entry.Facts.Raises = append(slices.Clip(entry.Facts.Raises), flag)
	}
}

// account judges an entry on an action that has an authority, an approval or a permit.
func (s *Service) account(
	ctx context.Context, tx *ledger.Tx, before *receipts.State, next *receipts.Record, entry *receipts.Entry, sends bool,
) error {
	request, reported := requestOf(next), sentRequest(next, entry)
	exchange := entry.Facts.Gate == nil && (entry.Facts.Reply != nil || entry.Facts.Progress != nil && entry.Facts.Progress.Attempt > 0)
	tellsMore := exchange && (reported != nil || stored.Ask(entry.Content(), amends))
	if !sends && !tellsMore && before.Effects() == next.State.Effects() && attemptsOf(before) == attemptsOf(&next.State) {
		return nil
	}
	differs := exchange && reported != nil && !sameJSON(reported, request)
	if differs {
		request = reported
	}
	h, err := s.assess(ctx, tx, next, request)
	if err != nil {
		return err
	}
	if sends || tellsMore {
		if err := h.judgeReport(ctx, entry, before, sends, differs); err != nil {
			return err
		}
	}
	if h.authority == nil {
		return nil
	}
	limitsPassed, err := h.authority.spend(ctx, tx, next, h.terms.Amount)
	raise(entry, receipts.ExceededAuthority, len(limitsPassed) > 0)
	return err
}

func (h *assessment) judgeReport(ctx context.Context, entry *receipts.Entry, before *receipts.State, sends, differs bool) error {
	gate := &before.Gate
	if sends && !h.record.IsImported() {
		if err := h.checkConsent(ctx); err != nil {
			return err
		}
		raise(entry, receipts.AfterStop, h.reasons.has(ConsentWithdrawn))
	}
	if gate.Permit != nil { // All else was weighed when the permit was given.
		raise(entry, receipts.ExceededAuthority, differs || len(h.record.State.Attempts) > gate.Attempt())
		entry.Facts.OtherContent = differs
		return nil
	}
	h.checkAuthority()
	if h.checkApproval(); gate.Draft != nil { // An agent that began to prove its action must see that through.
		h.checkProof()
	}
	if tool := h.tool(); entry.Facts.Reply == nil && (tool.Amount.NeedsReply() || tool.Currency.NeedsReply()) {
		h.reasons = h.reasons.without(NoAmount) // The reply will give it, and is judged in its turn.
	}
	if !sends { // The time that counts is that of the sending.
		h.reasons = h.reasons.without(Expired, Revoked)
	}
	hadSomething := h.authority != nil || h.record.Last(isDecision) != nil || h.reasons.has(ReviewRejected) || h.reasons.has(ReviewPending)
	defied := sends && gate.Refused != nil && !h.isApproved()
	raise(entry, receipts.ExceededAuthority, hadSomething && (len(h.reasons) > 0 || defied || h.binds()))
	changed := gate.Approval.State == receipts.ApprovalVoid || h.reasons.has(OtherRequest) || h.reasons.has(RequestChanged)
	entry.Facts.OtherContent = changed && slices.Contains(entry.Facts.Raises, receipts.ExceededAuthority)
	return nil
}

// isDecision finds a person's answer. One that has since become void or expired can still be exceeded.
func isDecision(v *receipts.Version) bool {
	gate := v.Facts.Gate
	return gate != nil && gate.Approval != nil &&
		(gate.Approval.State == receipts.ApprovalGiven || gate.Approval.State == receipts.ApprovalDeclined)
}
