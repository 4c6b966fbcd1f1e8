package gate

import (
	"context"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// Proposal is terms that are not an action, such as a commitment's.
type Proposal struct {
	Subject   uuid.UUID // What its approvals are filed under.
	Authority string    // An id or a reference. If empty, the key's default.
	Key       receipts.KeyName
	Task      string
	Terms     receipts.Terms  // Scrubbed.
	Affected  []listed.Person // Whose consent counts. They are apart from the terms, which an approval keeps.
}

// Ruling says whether a proposal is allowed now.
type Ruling struct {
	Reasons   Reasons // None if it is.
	Authority receipts.GrantFacts
	Approval  uuid.UUID // Set if it rests on an approval of exactly these terms.
}

// AllowsIn judges a proposal by its authority and approval, and by stops, contests and consent.
// It spends nothing: the action that carries the proposal out does, by citing the authority.
func (s *Service) AllowsIn(ctx context.Context, tx *ledger.Tx, proposal *Proposal) (ruling Ruling, err error) {
	h := &assessment{Service: s, tx: tx, key: proposal.Key, task: proposal.Task, terms: proposal.Terms, statedType: proposal.Terms.Type}
	cited := proposal.Authority
	if byDefault := tx.Recorder().Catalogue.Key(proposal.Key).Authority; cited == "" && receipts.NamesAuthority(byDefault) {
		cited = byDefault
	}
	if h.authority, err = findAuthority(ctx, tx.Tx, cited); err != nil {
		return ruling, err
	}
	if h.authority != nil && !h.authority.names(h.key) {
		return Ruling{Reasons: Reasons{because(WrongAgent)}}, nil
	}
	if h.approval, err = latestApproval(ctx, tx.Tx, proposal.Subject); err != nil {
		return ruling, err
	}
	h.checkAuthority()
	consents := func(ctx context.Context) error { return h.checkConsentOf(ctx, proposal.Affected) }
	if err := h.run(ctx, h.checkStops, h.checkContests, consents, h.checkAllowance); err != nil {
		return ruling, err
	}
	h.checkApproval()
	if ruling.Reasons = h.reasons; h.authority != nil {
		ruling.Authority = *h.authority.facts()
	}
	if h.isApproved() {
		ruling.Approval = h.approval.ID
	}
	return ruling, nil
}
