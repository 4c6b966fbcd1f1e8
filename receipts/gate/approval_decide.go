package gate

import (
	"cmp"
	"context"
	"slices"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/store/gatedb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/input"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// Decision is an approver's answer.
type Decision struct {
	Approve bool   `json:"-"`
	Note    string `json:"note,omitzero" longest:"20000" doc:"The agent can read it."`
	// Of the terms that they were shown. An approval's terms never change, so it may be left out.
	TermsHash string `json:"terms_hash,omitzero" doc:"If given, it must be the approval's."`
}

// Decide gives or declines an approval. A key decides as the member who made it.
func (s *Service) Decide(ctx context.Context, p access.Principal, approval string, decision Decision) error {
	return s.write(ctx, p, role.GrantAuthority, func(tx *ledger.Tx) error {
		row, err := fetch(ctx, tx.Tx, approval, errNoSuchApproval, gatedb.New(tx).GetApproval)
		if err != nil {
			return err
		}
		owners, err := access.MembersWith(ctx, tx.Tx, role.Owner)
		if err != nil {
			return err
		}
		to := receipts.ApprovalDeclined
		if decision.Approve {
			to = receipts.ApprovalGiven
		}
		err = input.Check(&decision)
		switch state := stateOf(&row, tx.Now); {
		case err != nil:
			return err
		case state == to && row.MemberID == memberOf(p):
			return nil // Pressed twice.
		case state != receipts.ApprovalWaiting:
			return fault.New(fault.Conflict, "This approval no longer waits. %s.", cmp.Or(approvalNews[state], "It was struck out"))
		case decision.TermsHash != "" && decision.TermsHash != hashOf(row.Terms).Hex():
			return fault.InvalidField("terms_hash", "is not that of this approval's terms. Read them again")
		case !mayDecide(p, &row, owners):
			return fault.New(fault.Forbidden, "This is for another owner to decide: one is named, or you count as the actor.")
		}
		row.MemberID, row.DecidedAt, row.Alone = memberOf(p), &tx.Now, p.Party.UUID() == row.Actor
		return s.move(ctx, tx, &row, to, tx.Author(p), decision.Note)
	})
}

// memberOf is the member who answers for a principal. It is zero for a key that was made on the command line.
func memberOf(p access.Principal) id.Member {
	if !p.Key.IsZero() && p.Party == access.PartyOfKey(p.Tenant.ID, p.Name) {
		return id.Member{}
	}
	return id.Member(p.Party)
}

func mayDecide(p access.Principal, row *gatedb.Approval, owners []access.Member) bool {
	switch member := memberOf(p); {
	case !p.Roles.Can(role.GrantAuthority):
		return false
	case member.IsZero():
		return !row.IsReserved && p.Party.UUID() != row.Actor
	default:
		return slices.ContainsFunc(approversOf(row, owners), func(m access.Member) bool { return m.ID == member })
	}
}
