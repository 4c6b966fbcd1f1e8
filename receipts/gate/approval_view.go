package gate

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/paging"
	"github.com/counterfoil-app/counterfoil/db/store/gatedb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/browse"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// Approval is an approval as one reader may see it.
type Approval struct {
	ID        uuid.UUID              `json:"id"`
	Reference id.Reference           `json:"reference"`
	State     receipts.ApprovalState `json:"state" enum:"waiting,given,declined,expired,void,struck,bypassed"`
	Question
	TermsHash   string    `json:"terms_hash,omitzero"`
	ContentHash string    `json:"content_hash,omitzero"`
	Withheld    bool      `json:"withheld,omitzero" doc:"The request, the people and the free text are only for the approver and the agent."`
	Erased      bool      `json:"erased,omitzero"`
	Approver    string    `json:"approver,omitzero" doc:"Who is asked, or who decided. Left out while any owner may."`
	Alone       bool      `json:"not_independently_reviewed,omitzero"`
	Note        string    `json:"note,omitzero" doc:"The approver's words. A list leaves them out."`
	AskedAt     time.Time `json:"asked_at"`
	ExpiresAt   time.Time `json:"expires_at"`
	DecidedAt   time.Time `json:"decided_at,omitzero"`
	MayDecide   bool      `json:"may_decide,omitzero" doc:"It waits, and this reader may decide it."`
}

func approvalID(row gatedb.Approval) uuid.UUID { return row.ID }

// Approval reads one. An agent can read those that it asked for.
func (s *Service) Approval(ctx context.Context, p access.Principal, name string) (Approval, error) {
	return read(ctx, s, p, toReadGrounds(p), func(tx *db.Tx) (Approval, error) {
		row, err := fetch(ctx, tx, name, errNoSuchApproval, gatedb.New(tx).GetApproval)
		if err != nil {
			return Approval{}, err
		}
		shown, err := only(s.showApprovals(ctx, tx, p, []gatedb.Approval{row}))
		if err == nil && p.Roles.Has(role.Agent) && shown.Withheld {
			return Approval{}, errNoSuchApproval
		}
		if err != nil || shown.Withheld || row.DecidedAt == nil {
			return shown, err
		}
		events, err := ledger.History[eventFacts, remark](ctx, tx, row.ID)
		if len(events) > 1 { // The decision follows the asking.
			note, _ := view.Exact(p, view.Requests, !shown.Withheld, events[1].Words)
			shown.Note = note.Text
		}
		return shown, err
	})
}

// Approvals lists those that wait, or all of them.
func (s *Service) Approvals(ctx context.Context, p access.Principal, onlyWaiting bool, cursor string) (paging.Page[Approval], error) {
	return read(ctx, s, p, role.BrowseReceipts, func(tx *db.Tx) (paging.Page[Approval], error) {
		list := func(before uuid.UUID, most int32) ([]gatedb.Approval, error) {
			if onlyWaiting {
				return gatedb.New(tx).ListWaitingApprovals(ctx, gatedb.ListWaitingApprovalsParams{TenantID: tx.Tenant, Before: before, Now: tx.Now, Most: most})
			}
			return gatedb.New(tx).ListApprovals(ctx, tx.Tenant, before, most)
		}
		return paging.Read(cursor, pageSize, list, approvalID, func(rows []gatedb.Approval) ([]Approval, error) { return s.showApprovals(ctx, tx, p, rows) })
	})
}

// Waiting counts what a member could decide now, up to a hundred of each.
type Waiting struct{ Approvals, Reviews int }

const mostCounted = 100

// CountWaiting is for the console's navigation.
func (s *Service) CountWaiting(ctx context.Context, p access.Principal) (Waiting, error) {
	return read(ctx, s, p, role.ReviewDrafts, func(tx *db.Tx) (count Waiting, _ error) {
		reviews, err := gatedb.New(tx).ListReviews(ctx, tx.Tenant, uuid.Max, mostCounted)
		if count.Reviews = len(reviews); err != nil {
			return count, err
		}
		rows, err := gatedb.New(tx).ListWaitingApprovals(ctx, gatedb.ListWaitingApprovalsParams{
			TenantID: tx.Tenant, Before: uuid.Max, Now: tx.Now, Most: mostCounted,
		})
		if len(rows) == 0 {
			return count, err
		}
		owners, err := access.MembersWith(ctx, tx, role.Owner)
		count.Approvals = len(slices.DeleteFunc(rows, func(row gatedb.Approval) bool { return !mayDecide(p, &row, owners) }))
		return count, err
	})
}

func (s *Service) showApprovals(ctx context.Context, tx *db.Tx, p access.Principal, rows []gatedb.Approval) ([]Approval, error) {
	questions, err := wordsOf[Question](ctx, tx, rows, approvalID)
	if err != nil {
		return nil, err
	}
	members, err := access.Team(ctx, tx)
	if err != nil {
		return nil, err
	}
	outlines := make([]stored.Text[Question], len(rows))
	for i := range questions {
		outlines[i] = stored.Map(questions[i], Question.outline)
	}
	masked, err := browse.Words(ctx, s.Ledger, tx, p, stored.All(outlines))
	if err != nil {
		return nil, err
	}
	owners, err := access.MembersWith(ctx, tx, role.Owner)
	if err != nil {
		return nil, err
	}
	shown := make([]Approval, len(rows))
	contentHash := func(q Question) receipts.Fingerprint {
		return s.Ledger.Terms(tx.Tenant).Hasher.Content(q.Terms.Request)
	}
	for i, row := range rows {
		a := Approval{
			ID: row.ID, Reference: referenceOf(approvalPrefix, row.ID), State: stateOf(&row, tx.Now),
			TermsHash: hashOf(row.Terms).Hex(), ContentHash: stored.Ask(questions[i], contentHash).Hex(),
			Erased: row.Terms == nil, Alone: row.Alone,
			AskedAt: row.AskedAt.UTC(), ExpiresAt: row.ExpiresAt.UTC(), DecidedAt: db.TimeOf(row.DecidedAt),
		}
		if row.DueAt == nil { // One that was used stays given.
			a.State = receipts.ApprovalState(row.State)
		}
		if at := slices.IndexFunc(members, func(m access.Member) bool { return m.ID == row.MemberID }); at >= 0 {
			a.Approver = members[at].Email
		}
		a.MayDecide = a.State == receipts.ApprovalWaiting && mayDecide(p, &row, owners)
		isApprover := a.MayDecide || p.Roles.Can(role.GrantAuthority) && memberOf(p) == row.MemberID && (!row.MemberID.IsZero() || row.DecidedAt != nil)
		isAsker := p.Roles.Has(role.Agent) && keyOf(p) == masked[i].Key
		if exact, allowed := view.Exact(p, view.Requests, isApprover || isAsker, questions[i]); allowed {
			a.Question = exact
		} else {
			a.Question, a.Withheld = masked[i], true
			a.Why = plainly(a.Why.codes())
		}
		shown[i] = a
	}
	return shown, nil
}

// outline is what anyone may learn of a question, once people are hidden: even a tool's name can hold one, as the path of a request does.
// The receipt shows each reader their part of the rest.
func (q Question) outline() Question {
	return Question{
		Key: q.Key, About: q.About, Path: q.Path, Authority: q.Authority, Why: plainly(q.Why.codes()),
		Undo:  receipts.Undo{Possible: q.Undo.Possible},
		Terms: receipts.Terms{Type: q.Terms.Type, Provider: q.Terms.Provider, Tool: q.Terms.Tool, Amount: q.Terms.Amount},
	}
}
