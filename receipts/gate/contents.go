package gate

import (
	"context"
	"slices"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store/gatedb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// Contents sets what was allowed beside what was sent.
type Contents struct {
	Allowed  Content `json:"allowed"`
	Sent     Content `json:"sent,omitzero" doc:"By the agent's report. Left out until something is sent."`
	Differs  bool    `json:"differs"`
	Withheld bool    `json:"withheld,omitzero" doc:"The requests are only for the approver and the agent."`
}

// Content is one version of a request.
type Content struct {
	Hash    string   `json:"hash"`
	Request doc.JSON `json:"request,omitzero"`
}

// isApprover goes by the gate's own record, never by the agent's word.
func isApprover(record *receipts.Record, addresses access.Addresses) bool {
	return record.Last(func(v *receipts.Version) bool { return addresses.Has(record.AddressOf(noteOf(v).Approver)) }) != nil
}

// contents is nil where nothing names the exact content, and once any of it has been erased.
func (s *Service) contents(ctx context.Context, tx *db.Tx, brief *receipts.Record, showRequests bool) (*Contents, error) {
	if state := &brief.State; state.Opening.Grant == nil && state.Gate.Permit == nil && state.Gate.Approval.State == "" {
		return nil, nil
	}
	record, err := ledger.Load(ctx, tx, brief.ID, ledger.WithAppendix)
	if err != nil {
		return nil, err
	}
	sent := record.Request()
	allowed, err := s.allowedRequest(ctx, tx, &record)
	if allowed == nil || sent == nil {
		return nil, err
	}
	for i := range record.Versions {
		if v := &record.Versions[i]; v.Facts.Gate == nil && (v.Facts.Reply != nil || v.Facts.Progress != nil) {
			if reported := sentRequest(&record, &v.Entry); reported != nil && (sameJSON(sent, allowed) || !sameJSON(reported, allowed)) {
				sent = reported // One that differs is never hidden by a later one that does not.
			}
		}
	}
	hasher := s.Ledger.Terms(tx.Tenant).Hasher
	c := &Contents{Allowed: Content{hasher.Content(allowed).Hex(), allowed}, Withheld: !showRequests}
	if len(record.State.Attempts) > 0 {
		c.Sent, c.Differs = Content{hasher.Content(sent).Hex(), sent}, !sameJSON(sent, allowed)
	}
	if c.Withheld {
		c.Allowed.Request, c.Sent.Request = nil, nil
	}
	return c, err
}

// allowedRequest is that of the latest permit, or else of the approval, or else the nearest that the authority names.
func (s *Service) allowedRequest(ctx context.Context, tx *db.Tx, record *receipts.Record) (doc.JSON, error) {
	if permit := record.Last(func(v *receipts.Version) bool { return v.Kind == receipts.KindPermit }); permit != nil {
		permits, err := gatedb.New(tx).ListPermits(ctx, tx.Tenant, record.ID)
		if slices.ContainsFunc(permits, func(row gatedb.Permit) bool { return row.Content == nil }) {
			return nil, err
		}
		return new(record.At(permit.Number)).Request(), err
	}
	approvals, err := gatedb.New(tx).ListApprovalsOfSubject(ctx, tx.Tenant, record.ID.UUID())
	if err != nil {
		return nil, err
	}
	if at := slices.IndexFunc(approvals, func(row gatedb.Approval) bool {
		return row.DecidedAt != nil && row.State != string(receipts.ApprovalDeclined)
	}); at >= 0 {
		question, err := only(wordsOf[Question](ctx, tx, approvals[at:at+1], approvalID))
		return question.Terms.Request, err
	}
	under, err := authorityOf(ctx, tx, record)
	if under == nil {
		return nil, err
	}
	known := record.ParticularsToCompare()
	terms := receipts.Terms{Type: known.Type, Tool: known.Tool.Name, Target: known.Target.ID, Request: record.Request()}
	return under.fit(&terms, known.Type).detail.Request, err
}
