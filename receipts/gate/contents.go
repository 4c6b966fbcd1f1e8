package gate

import (
	"context"
	"slices"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store/gatedb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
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
	Hash    ContentHash `json:"hash"`
	Request doc.JSON    `json:"request,omitzero"`
}

// ContentHash is the keyed hash of a request, in hex.
type ContentHash string

// showContents gives the requests to the agent and the approver, and their hashes to anyone.
func showContents(p access.Principal, record *receipts.Record, contents stored.Text[*Contents]) *Contents {
	p.Elevations = nil
	shown, allowed := view.Appendix(p, record, contents)
	if !allowed {
		shown, allowed = view.Exact(p, view.Requests, p.Key.IsZero() && isApprover(record, p.Addresses()), contents)
	}
	if !allowed {
		if shown = stored.Codes(contents); shown != nil {
			shown.Withheld = true
		}
	}
	return shown
}

// isApprover goes by the gate's own record, never by the agent's word.
func isApprover(record *receipts.Record, addresses access.Addresses) bool {
	return record.Last(func(v *receipts.Version) bool { return addresses.Has(record.AddressOf(v.Approver())) }) != nil
}

// contents is nil where nothing names the exact content, and once any of it has been erased.
func (s *Service) contents(ctx context.Context, tx *db.Tx, brief *receipts.Record) (none stored.Text[*Contents], _ error) {
	if state := &brief.State; state.Opening.Grant == nil && state.Gate.Permit == nil && state.Gate.Approval.State == "" {
		return none, nil
	}
	record, err := ledger.Load(ctx, tx, brief.ID, ledger.WithAppendix)
	if err != nil {
		return none, err
	}
	sent := requestOf(&record)
	allowed, err := s.allowedRequest(ctx, tx, &record)
	if allowed == nil || sent == nil {
		return none, err
	}
	for i := range record.Versions {
		if v := &record.Versions[i]; v.Facts.Gate == nil && (v.Facts.Reply != nil || v.Facts.Progress != nil) {
			if reported := sentRequest(&record, &v.Entry); reported != nil && (sameJSON(sent, allowed) || !sameJSON(reported, allowed)) {
				sent = reported // One that differs is never hidden by a later one that does not.
			}
		}
	}
	hasher := s.Ledger.Terms(tx.Tenant).Hasher
	c := &Contents{Allowed: Content{ContentHash(hasher.Content(allowed).Hex()), allowed}}
	if len(record.State.Attempts) > 0 {
		c.Sent, c.Differs = Content{ContentHash(hasher.Content(sent).Hex()), sent}, !sameJSON(sent, allowed)
	}
	return stored.Of(c), err
}

// allowedRequest is that of the latest permit, or else of the approval, or else the nearest that the authority names.
func (s *Service) allowedRequest(ctx context.Context, tx *db.Tx, record *receipts.Record) (doc.JSON, error) {
	if permit := record.Last(func(v *receipts.Version) bool { return v.Kind == receipts.KindPermit }); permit != nil {
		permits, err := gatedb.New(tx).ListPermits(ctx, tx.Tenant, record.ID)
		if slices.ContainsFunc(permits, func(row gatedb.Permit) bool { return row.Content == nil }) {
			return nil, err
		}
		return requestOf(new(record.At(permit.Number))), err
	}
	approvals, err := gatedb.New(tx).ListApprovalsOfSubject(ctx, tx.Tenant, record.ID.UUID())
	if err != nil {
		return nil, err
	}
	if at := slices.IndexFunc(approvals, func(row gatedb.Approval) bool {
		return row.DecidedAt != nil && row.State != string(receipts.ApprovalDeclined)
	}); at >= 0 {
		question, err := only(groundsOf[Question](ctx, tx, approvals[at:at+1], approvalID))
		return question.Terms.Request, err
	}
	under, err := authorityOf(ctx, tx, record)
	if under == nil {
		return nil, err
	}
	known := particularsOf(record)
	terms := receipts.Terms{Type: known.Type, Tool: known.Tool.Name, Target: known.Target.ID, Request: requestOf(record)}
	return under.fit(&terms, known.Type).detail.Request, err
}
