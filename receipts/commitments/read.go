package commitments

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/paging"
	"github.com/counterfoil-app/counterfoil/db/store/commitmentsdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/browse"
	"github.com/counterfoil-app/counterfoil/receipts/commitments/deal"
	"github.com/counterfoil-app/counterfoil/receipts/gate"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

const pageSize = 50

// CommitmentLine is a commitment in a list.
type CommitmentLine struct {
	ID           uuid.UUID          `json:"id"`
	State        deal.State         `json:"state"`
	Offering     bool               `json:"we_offer" doc:"False when the current terms are theirs, so that sending accepts them."`
	Counterparty Counterparty       `json:"counterparty"`
	Parties      []deal.Signatory   `json:"parties"`
	Version      int                `json:"version"`
	Terms        deal.Provisions    `json:"terms"`
	TermsHash    deal.Hash          `json:"terms_hash"`
	Holds        []deal.Reservation `json:"reservations"`
	Sending      bool               `json:"sending,omitzero"`
	Failed       bool               `json:"failed,omitzero" doc:"A side has reported a failure to fulfil."`
	CancelAsked  deal.Actor         `json:"cancellation_requested_by,omitzero"`
	Remains      string             `json:"obligation_remains,omitzero" doc:"What the cancellation could not undo."`
	Amends       uuid.UUID          `json:"amends,omitzero" doc:"The commitment that this one replaces, if it is accepted."`
	Replaced     bool               `json:"replaced,omitzero" doc:"It is cancelled because its amendment was accepted."`
	Agreement    Agreement          `json:"agreement"`
	Receipt      id.Action          `json:"receipt"`
	Damaged      bool               `json:"damaged,omitzero" doc:"Its history cannot be read, so it has only its last state. The alarm has been raised."`
}

// Agreement says whether both sides agree on the state.
type Agreement struct {
	ComparedAt  time.Time `json:"compared_at,omitzero" doc:"Missing if the records have not been compared since the last change."`
	Differences []string  `json:"differences"`
}

// Commitment is one commitment in full.
type Commitment struct {
	CommitmentLine
	Written   deal.Provenance        `json:"written" doc:"Who wrote the current terms. It says nothing of who could bind anybody."`
	Mandate   deal.Mandate           `json:"authority"`
	Approval  receipts.ApprovalState `json:"approval_state,omitzero" doc:"Of the approval that was asked for these terms. After a refusal, amend them."`
	Awaits    []deal.Confirmation    `json:"confirmations_required"`
	Offer     *deal.Offer            `json:"offer" doc:"What the hash covers. An authority for these exact terms names it as its request."`
	Next      []NextStep             `json:"next_steps"`
	Obstacle  string                 `json:"cannot_send,omitzero" doc:"Why no message can reach the counterparty. send is then no next step."`
	History   []deal.Transition      `json:"history"`
	Amendment uuid.UUID              `json:"amendment,omitzero" doc:"The commitment that has replaced this one, or still may."`
	Versions  []deal.Version         `json:"-"` // With the one that it amends.
}

// NextStep is something that the reader can do now.
type NextStep struct {
	Verb         Verb   `json:"step"`
	Irreversible string `json:"irreversible,omitzero" doc:"What could not be undone afterwards."`
	Leads        bool   `json:"-"` // It is the way forward.
}

func mayRead(p access.Principal) error {
	if view.RightsOf(p).Layers == view.Nowhere {
		return p.Require(role.BrowseReceipts)
	}
	return nil
}

// isSeenBy follows the commitment's receipt: an agent sees those that it handles.
func (f *storedCommitment) isSeenBy(p access.Principal) bool {
	reach := view.RightsOf(p).Layers
	return reach == view.Everywhere || reach == view.Recorded && f.row.Agent == agentName(p)
}

func (f *storedCommitment) allows(step deal.Step) bool {
	if step == deal.Compare {
		return f.canCompare()
	}
	return f.Can(step, deal.Us)
}

// irreversible is what could not be undone after one of our steps.
func (f *storedCommitment) irreversible(step deal.Step, now time.Time) string {
	switch step {
	case deal.Queue:
		return f.Current().Terms.Cancellation.Irreversible
	case deal.AskCancel, deal.Cancel:
		return f.WouldRemain(now)
	default:
		return ""
	}
}

// leads picks the step that takes a commitment forward. Terms with no agent have no authority, so only an approval can allow them.
func (f *storedCommitment) leads(step deal.Step, approval receipts.ApprovalState) bool {
	restsOnApproval := f.row.Agent == "" || approval != ""
	switch step {
	case deal.Authorize:
		return !restsOnApproval || approval == receipts.ApprovalGiven
	case deal.AskApproval:
		return restsOnApproval && (approval == "" || approval == receipts.ApprovalExpired)
	default:
		return step == deal.Propose || step == deal.Queue
	}
}

// verbOrder puts first the step that takes a commitment forward.
var verbOrder = []Verb{
	"propose", "send", "authorize", "confirm_cancellation", "refuse_cancellation", "report_fulfilment", "reserve", "ask_approval",
	"amend", "decline", "report_failure", "request_cancellation", "reconcile",
}

// Get reads one commitment.
func (s *Service) Get(ctx context.Context, p access.Principal, commitment uuid.UUID) (Commitment, error) {
	var amended, amendment *storedCommitment
	var approval receipts.ApprovalState
	f, err := ledger.Read(ctx, s.Ledger, p.Tenant.ID, func(tx *db.Tx) (f *storedCommitment, err error) {
		if f, err = readCommitment(ctx, tx, commitment); err == nil {
			amended, err = f.relative(ctx, tx, f.Amends())
		}
		if err == nil {
			amendment, err = f.relative(ctx, tx, f.Amendment)
		}
		if err == nil && f.Mandate.Approval != uuid.Nil {
			approval, err = gate.ApprovalStateIn(ctx, tx, f.row.ActionID.UUID())
		}
		if err != nil {
			return nil, err
		}
		return f, s.hidePeople(ctx, tx, p, f, amended)
	})
	if err != nil || !f.isSeenBy(p) {
		return Commitment{}, cmp.Or[error](err, errNoSuchCommitment)
	}
	shown := Commitment{
		CommitmentLine: f.line(p), Written: f.Current().Proof, Mandate: f.Mandate, Awaits: f.Awaits(), History: f.History, Versions: f.Versions,
		Offer: &f.Current().Offer, Approval: approval,
	}
	if amended != nil && amended.isSeenBy(p) && amended.Shared() != nil {
		shown.Versions = slices.Concat([]deal.Version{*amended.Shared()}, f.Versions)
	}
	if amendment != nil && (amendment.State.IsLive() || f.IsReplaced()) {
		shown.Amendment = amendment.row.ID
	}
	if err := s.transportFor(f).ready(f); err != nil && f.State.IsLive() {
		shown.Obstacle = err.Error()
	}
	for _, verb := range verbOrder {
		step := f.stepFor(verb)
		barred := step == deal.Amend && shown.Amendment != uuid.Nil || step == deal.Queue && shown.Obstacle != "" ||
			(step == deal.Authorize || step == deal.AskApproval) && approval == receipts.ApprovalDeclined
		if p.Roles.Can(role.HandleCommitments) && f.allows(step) && !barred {
			shown.Next = append(shown.Next, NextStep{verb, f.irreversible(step, s.DB.Now()), f.leads(step, approval)})
		}
	}
	return shown, nil
}

// hidePeople withholds the names that people typed on the counterparty's page from a reader who may not see its contact.
// It withholds people in terms and notes too, except from those who may read the exact words.
func (s *Service) hidePeople(ctx context.Context, tx *db.Tx, p access.Principal, commitments ...*storedCommitment) (err error) {
	commitments = slices.DeleteFunc(slices.Clone(commitments), func(f *storedCommitment) bool { return f == nil })
	var written []deal.Transition
	for _, f := range commitments {
		written = append(written, f.History...)
	}
	shown, isExact := view.Exact(p, view.Terms, true, stored.Of(written)) // An agent is given only those that it handles.
	if !isExact {
		if shown, err = browse.Words(ctx, s.Ledger, tx, p, stored.Of(written)); err != nil {
			return err
		}
	}
	for _, f := range commitments {
		hidesNames := showParty(p, &f.party).Email == Withheld
		for i := range f.History {
			t := &f.History[i]
			if hidesNames && t.By == deal.Them && t.Evidence.Seal == "" {
				t.Evidence.Author = "Somebody at " + f.party.Name + " (name withheld)"
			}
			t.Offer, t.Parties, t.Evidence.Text, shown = shown[0].Offer, shown[0].Parties, shown[0].Evidence.Text, shown[1:]
		}
		f.Commitment = deal.Replay(f.History)
	}
	return nil
}

func (f *storedCommitment) line(p access.Principal) CommitmentLine {
	if f.isDamaged() {
		state := strings.Replace(f.row.State, stillOwed, string(deal.Cancelled), 1)
		return CommitmentLine{ID: f.row.ID, State: deal.State(state), Counterparty: showParty(p, &f.party), Receipt: f.row.ActionID, Damaged: true}
	}
	current := f.Current()
	line := CommitmentLine{
		ID: f.row.ID, State: f.State, Offering: f.Offering(), Counterparty: showParty(p, &f.party), Parties: current.Parties,
		Version: current.Version, Terms: current.Terms, TermsHash: current.Hash, Holds: f.Holds, Sending: f.Queued, Failed: f.Failed,
		CancelAsked: f.CancelAskedBy, Remains: f.Remains, Receipt: f.row.ActionID, Amends: f.Amends(), Replaced: f.IsReplaced(),
	}
	if compared := f.Comparison(); compared != nil {
		line.Agreement = Agreement{compared.At, deal.Differences(f.Position(), *compared.Theirs)}
	}
	return line
}

func statesOf(filter string) ([]string, error) {
	state := deal.State(receipts.Code(filter))
	if state == "owed" {
		return []string{string(deal.Accepted), string(deal.Unresolved), stillOwed}, nil
	}
	chosen := map[deal.State][]deal.State{"": deal.States, "live": deal.Live, "ended": deal.Ended}[state]
	if slices.Contains(deal.States, state) {
		chosen = []deal.State{state}
	}
	if chosen == nil {
		return nil, fault.InvalidField("state", "must be live, ended, owed, or one state, such as accepted")
	}
	names := stateNames(chosen)
	if slices.Contains(chosen, deal.Cancelled) {
		names = append(names, stillOwed)
	}
	return names, nil
}

func stateNames(states []deal.State) []string {
	names := make([]string, len(states))
	for i := range states {
		names[i] = string(states[i])
	}
	return names
}

// List reads a page of the commitments that are live, ended or in one state. An empty state gives them all.
func (s *Service) List(ctx context.Context, p access.Principal, state, cursor string) (page paging.Page[CommitmentLine], err error) {
	if err := mayRead(p); err != nil {
		return page, err
	}
	states, err := statesOf(state)
	if err != nil {
		return page, err
	}
	return ledger.Read(ctx, s.Ledger, p.Tenant.ID, func(tx *db.Tx) (paging.Page[CommitmentLine], error) {
		list := func(before uuid.UUID, most int32) ([]commitmentsdb.Commitment, error) {
			asked := commitmentsdb.ListCommitmentsOfAgentParams{TenantID: tx.Tenant, States: states, Agent: agentName(p), Before: before, Most: most}
			return listRows(ctx, tx, asked)
		}
		subjectOf := func(row commitmentsdb.Commitment) uuid.UUID { return row.Subject }
		return paging.Read(cursor, pageSize, list, subjectOf, func(rows []commitmentsdb.Commitment) (lines []CommitmentLine, _ error) {
			commitments, err := readCommitments(ctx, tx, rows...)
			if err != nil {
				return nil, err
			}
			if err := s.hidePeople(ctx, tx, p, commitments...); err != nil {
				return nil, err
			}
			for _, f := range commitments {
				lines = append(lines, f.line(p))
			}
			return lines, nil
		})
	})
}

func listRows(ctx context.Context, tx *db.Tx, asked commitmentsdb.ListCommitmentsOfAgentParams) ([]commitmentsdb.Commitment, error) {
	if asked.Agent != "" {
		return commitmentsdb.New(tx).ListCommitmentsOfAgent(ctx, asked)
	}
	return commitmentsdb.New(tx).ListCommitments(ctx, commitmentsdb.ListCommitmentsParams{
		TenantID: tx.Tenant, States: asked.States, Before: asked.Before, Most: asked.Most,
	})
}

// OnReceipt finds the commitment that an open receipt belongs to: as its own, as a notice of it, or as an action under it.
func OnReceipt(ctx context.Context, shown *browse.OpenReceipt) (commitment uuid.UUID, found bool, err error) {
	if err := shown.Reader.Require(role.BrowseReceipts); err != nil {
		return commitment, false, err
	}
	named, isNamed := NamedBy(shown.Receipt.Operational.Target)
	if !isNamed {
		if named, isNamed = parseID(shown.Receipt.Operational.Task.ID); !isNamed {
			return commitment, false, nil
		}
	}
	row, err := commitmentsdb.New(shown).GetCommitment(ctx, shown.Tenant, named)
	if db.IsMissing(err) {
		return commitment, false, nil
	}
	return row.ID, err == nil, err
}

// NamedBy is the commitment that a receipt's target stands for, whole or as one of its steps.
func NamedBy(target receipts.Target) (uuid.UUID, bool) {
	whole, _, _ := strings.Cut(target.ID, "/")
	commitment, isID := parseID(whole)
	return commitment, isID && (target.Kind == wholeKind || target.Kind == noticeKind)
}

func parseID(text string) (uuid.UUID, bool) {
	parsed, err := uuid.Parse(text)
	return parsed, err == nil
}
