package commitments

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/commitments/deal"
	"github.com/counterfoil-app/counterfoil/receipts/gate"
)

// proposal is the current terms as the gate weighs them. The request is the whole offer, which is what the hash covers.
func (d *writer) proposal(ctx context.Context, authority string) (*gate.Proposal, error) {
	about, err := d.matter(ctx)
	if err != nil {
		return nil, err
	}
	actionType := about.actionType
	if !d.tx.Recorder().Catalogue.Type(actionType).Binds {
		return nil, fault.New(fault.Conflict, "An admin must first mark the type %q in the catalogue as binding the organisation.", actionType)
	}
	if authority = strings.TrimSpace(authority); authority == "" && d.Mandate.Authority != uuid.Nil {
		authority = d.Mandate.Authority.String()
	}
	return &gate.Proposal{
		Subject: d.row.ActionID.UUID(), Authority: authority, Key: receipts.KeyName(d.row.Agent), Task: d.row.ID.String(),
		Terms:    receipts.Terms{Type: actionType, Target: d.party.Name, Amount: d.Current().Terms.Price, Request: d.Current().Canonical()},
		Affected: about.affected,
	}, nil
}

func (d *writer) weigh(ctx context.Context, authority string) (*gate.Proposal, gate.Ruling, error) {
	proposal, err := d.proposal(ctx, authority)
	if err != nil {
		return nil, gate.Ruling{}, err
	}
	ruling, err := d.s.gate.AllowsIn(ctx, d.tx, proposal)
	return proposal, ruling, err
}

// mandate is what allows the current terms now, or else the gate's refusal.
func (d *writer) mandate(ctx context.Context, authority string) (deal.Mandate, error) {
	proposal, ruling, err := d.weigh(ctx, authority)
	if err != nil {
		return deal.Mandate{}, err
	}
	if len(ruling.Reasons) > 0 {
		return deal.Mandate{}, &gate.Refusal{Reasons: ruling.Reasons}
	}
	var grounds, versions []string
	if ruling.Authority.ID != uuid.Nil {
		grounds = append(grounds, ruling.Authority.String())
	}
	if ruling.Approval != uuid.Nil {
		grounds = append(grounds, "An owner approved exactly these terms")
	}
	policies, err := gate.PoliciesIn(ctx, d.tx.Tx, proposal.Terms.Type)
	for _, policy := range policies {
		versions = append(versions, fmt.Sprintf("%s, version %d", policy.Name, policy.Version))
	}
	return deal.Mandate{
		Authority: ruling.Authority.ID, Approval: ruling.Approval, Basis: strings.Join(grounds, ". "),
		Policy: strings.Join(versions, "; "), TermsHash: d.Current().Hash,
	}, err
}

// askApproval has an owner asked. The mandate that it gives allows nothing until the terms are authorized.
func (d *writer) askApproval(ctx context.Context, by stepAuthor, authority string) (deal.Mandate, error) {
	proposal, ruling, err := d.weigh(ctx, authority)
	if err != nil {
		return deal.Mandate{}, err
	}
	if !ruling.Reasons.Approvable() {
		return deal.Mandate{}, &gate.Refusal{Reasons: ruling.Reasons}
	}
	terms := &d.Current().Terms
	approval, err := d.s.gate.AskApprovalIn(ctx, d.tx, &gate.Asking{
		Subject: proposal.Subject, By: by.author, Approver: d.party.Owner, Until: terms.ValidUntil.Time,
		Question: gate.Question{
			Description: d.sendingName() + ": " + terms.Scope, Agent: d.row.Agent, Key: proposal.Key, Terms: proposal.Terms, Why: ruling.Reasons,
			Undo: receipts.Undo{How: terms.Cancellation.Conditions, Until: terms.Cancellation.FreeUntil, Remains: terms.Cancellation.Irreversible},
			Path: gate.ConsolePath("/commitments/" + d.row.ID.String()), Authority: ruling.Authority.Reference,
		},
	})
	return deal.Mandate{Authority: ruling.Authority.ID, Approval: approval}, err
}

func (f *storedCommitment) sendingName() string {
	if f.Offering() {
		return "An offer to " + f.party.Name
	}
	return "An acceptance of the offer from " + f.party.Name
}

// voidApproval ends an approval whose terms are gone.
func (d *writer) voidApproval(ctx context.Context, _ stepAuthor, t *deal.Transition) error {
	if t.Step == deal.Write || t.Step != deal.Compare && !t.State.IsLive() && d.Last(deal.Send) == nil {
		return d.s.gate.VoidApprovalIn(ctx, d.tx, d.row.ActionID.UUID())
	}
	return nil
}

// recheck refuses terms that their authority no longer allows. Sending the same terms again takes no more of its allowance.
func (d *writer) recheck(ctx context.Context) error {
	_, ruling, err := d.weigh(ctx, "")
	if d.Last(deal.Send) != nil {
		ruling.Reasons = slices.DeleteFunc(ruling.Reasons, func(r gate.Reason) bool {
			return r.Code == gate.Spent || r.Code == gate.AttemptsSpent || r.Code == gate.LimitReached
		})
	}
	if err == nil && len(ruling.Reasons) > 0 {
		return &gate.Refusal{Reasons: ruling.Reasons}
	}
	return err
}

// permit checks the authority at the moment of sending, and gives the receipt of the sending, also if the gate refuses it.
func (d *writer) permit(ctx context.Context) (receipt id.Action, _ error) {
	if err := d.recheck(ctx); err != nil {
		return receipt, err
	}
	if earlier := d.Last(deal.Send); earlier != nil {
		return earlier.Receipt, nil // The other side takes the same terms once, however often they come.
	}
	proposal, err := d.proposal(ctx, "")
	if err != nil {
		return receipt, err
	}
	action, by := d.action(proposal.Terms.Type, d.sendingName()), receipts.Counterfoil
	action.Target = receipts.Target{Kind: "counterparty", ID: proposal.Terms.Target}
	action.Amount, action.Request, action.AuthorityID = proposal.Terms.Amount, proposal.Terms.Request, proposal.Authority
	action.Task.ID, action.Affected, by.Key = proposal.Task, proposal.Affected, proposal.Key
	if receipt, err = d.open(ctx, action, by); err != nil {
		return receipt, err
	}
	if err := d.mention(ctx, receipt, addressesIn(&d.Current().Offer)); err != nil {
		return receipt, err
	}
	_, refusal, err := d.s.gate.PermitIn(ctx, d.tx, receipt, by, gate.PermitRequest{})
	if err != nil || refusal != nil {
		return receipt, cmp.Or[error](err, refusal)
	}
	return receipt, d.report(ctx, receipt, by, requested)
}
