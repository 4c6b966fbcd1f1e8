package receipts

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts/replies"
)

// The kinds of event that the gate writes.
const (
	KindPermit    Kind = "permit"
	KindRefusal   Kind = "permit_refused"
	KindLapse     Kind = "permit_lapsed"
	KindApproval  Kind = "approval"
	KindDraft     Kind = "draft"
	KindReview    Kind = "review"
	KindChecklist Kind = "checklist"
	KindResume    Kind = "task_resumed"
	KindStopped   Kind = "stopped"
)

// AuthorityPrefix opens the reference of an authority.
const AuthorityPrefix = 'A'

// NamesAuthority reports whether text is an authority's id or reference, and not a description of one.
func NamesAuthority(text string) bool {
	_, isReference := id.ParseReference(AuthorityPrefix, text)
	return uuid.Validate(text) == nil || isReference && strings.HasPrefix(Lower(text), "a-")
}

// GrantFacts name the authority that an action cites, once the ledger has found it to be its agent's.
type GrantFacts struct {
	ID        uuid.UUID    `json:"id"`
	Reference id.Reference `json:"reference"`
	ByPerson  bool         `json:"by_person,omitzero"`
}

func (g *GrantFacts) String() string {
	if g.ByPerson {
		return fmt.Sprintf("Authority %s, granted by a person", g.Reference)
	}
	return fmt.Sprintf("Authority %s, granted through an API key", g.Reference)
}

// Obstacle is a reason for which there is no permit. The gate lists them.
type Obstacle string

// ApprovalState is how far an approval has got.
type ApprovalState string

// The states of an approval.
const (
	ApprovalWaiting  ApprovalState = "waiting"
	ApprovalGiven    ApprovalState = "given"
	ApprovalDeclined ApprovalState = "declined"
	ApprovalExpired  ApprovalState = "expired"
	ApprovalVoid     ApprovalState = "void"     // A term changed.
	ApprovalStruck   ApprovalState = "struck"   // By a correction.
	ApprovalBypassed ApprovalState = "bypassed" // The action was sent before anyone decided.
)

// GateFacts are one step through the gate. One member is set.
type GateFacts struct {
	Permit   *PermitFacts   `json:"permit,omitzero"`
	Refused  []Obstacle     `json:"refused,omitzero"`
	Lapsed   int            `json:"lapsed,omitzero"` // The attempt whose permit ran out with no report.
	Approval *ApprovalFacts `json:"approval,omitzero"`
	Draft    *DraftFacts    `json:"draft,omitzero"`
	Review   *OpinionFacts  `json:"review,omitzero"`
	Checked  *OpinionFacts  `json:"checked,omitzero"` // The checklist, afterwards.
	Resumes  bool           `json:"resumes,omitzero"` // An owner lets the task go on in spite of this receipt's mismatch.
}

// Rigour is how much had to be proved before a permit.
type Rigour string

// The degrees of rigour.
const (
	NoProof      Rigour = ""
	CompareOnly  Rigour = "compared" // The granter waived the checklist and the review.
	ProveAndShow Rigour = "reviewed"
)

// PermitFacts allow one attempt.
type PermitFacts struct {
	ID      uuid.UUID `json:"id"`
	Key     uuid.UUID `json:"key,omitzero"` // The idempotency key. A permit of format 1 has none, and used the action's id.
	Attempt int       `json:"attempt"`
	Expires time.Time `json:"expires"`
	Rigour  Rigour    `json:"rigour,omitzero"`
	Resend  bool      `json:"resend,omitzero"` // Of a call with an unknown outcome, under the same idempotency key.
	// Endorsed is set when a person granted an authority for exactly this content, which is their approval of it.
	Endorsed Independence `json:"endorsed,omitzero"`
}

// ApprovalFacts move an approval on.
type ApprovalFacts struct {
	ID    uuid.UUID     `json:"id"`
	State ApprovalState `json:"state"`
	Alone bool          `json:"alone,omitzero"`
}

// DraftFacts are the comparison of a draft with what is expected.
type DraftFacts struct {
	Compared  int       `json:"compared"`
	Differing int       `json:"differing"`
	Checklist int       `json:"checklist"`
	Review    uuid.UUID `json:"review,omitzero"` // Set if it is put to a reviewer.
}

// Passes reports whether something was compared, and nothing differs.
func (f *DraftFacts) Passes() bool { return f.Compared > 0 && f.Differing == 0 }

// OpinionFacts are somebody's verdict on a draft, or on the checklist.
type OpinionFacts struct {
	Passed       bool         `json:"passed"`
	Independence Independence `json:"standing"`
	Failed       []int        `json:"failed,omitzero"` // Places in the checklist, from 1.
}

// GateNote is the words of a step through the gate. The request that it is about is in the appendix.
type GateNote struct {
	Approver    string       `json:"approver,omitzero"`
	Comparisons []Comparison `json:"comparisons,omitzero"`
	Checklist   []string     `json:"checklist,omitzero"`
	SideEffects []string     `json:"side_effects,omitzero"` // Those that the catalogue has gained since the action was opened.
}

// GateState is how far an action has got through the gate. It is zero for one that never asked.
type GateState struct {
	Permit   *PermitFacts // The latest.
	Permits  int
	Refused  []Obstacle // Since the latest permit.
	Approval ApprovalFacts
	Draft    *DraftFacts
	Review   *OpinionFacts
	Checked  *OpinionFacts
	Resumed  bool

	vouched bool // A permit or an approval stands behind it, and no correction has struck that out.
}

// Attempt is the one that the latest permit allows, or 0.
func (p *GateState) Attempt() int {
	if p.Permit == nil {
		return 0
	}
	return p.Permit.Attempt
}

// IdempotencyKey is the one that the action's permits carry. It is empty if it has had none.
func (r *Record) IdempotencyKey() string {
	if permit := r.State.Gate.Permit; permit != nil {
		return cmp.Or(permit.Key, r.ID.UUID()).String()
	}
	return ""
}

func (p *GateState) failsChecklist() bool { return p.Checked != nil && !p.Checked.Passed }

func (s *State) pass(f *GateFacts) {
	switch gate := &s.Gate; {
	case f.Permit != nil:
		gate.Permit, gate.Refused, gate.vouched = f.Permit, nil, true
		gate.Permits++
		s.Approved = s.Approved || f.Permit.Endorsed == Independent
		s.reach(Authorized)
	case f.Refused != nil:
		gate.Refused = f.Refused
	case f.Lapsed > 0:
		s.stage = Requested
		s.hear(signal{version: s.Version, attempt: f.Lapsed, reply: &ReplyFacts{Attempt: f.Lapsed, Reading: replies.OutcomeUnknown}})
	case f.Approval != nil:
		s.moveApproval(f.Approval)
	case f.Draft != nil:
		gate.Draft, gate.Review = f.Draft, nil
	case f.Review != nil:
		gate.Review = f.Review
	case f.Checked != nil && (f.Checked.Independence != Own || !f.Checked.Passed): // The actor's word can only raise a doubt.
		gate.Checked, gate.Resumed = f.Checked, gate.Resumed && f.Checked.Passed
	case f.Resumes:
		gate.Resumed = true
	}
}

func (s *State) moveApproval(f *ApprovalFacts) {
	s.Gate.Approval = *f
	given := f.State == ApprovalGiven
	if given || s.Gate.Permit == nil {
		s.Approved, s.Gate.vouched = given && !f.Alone, given
	}
	switch {
	case f.State == ApprovalWaiting:
		s.reach(AuthorizationPending)
	case given:
		s.reach(Authorized)
	case s.Gate.Permit == nil:
		s.reach(Proposed)
	}
}

// reach moves an action that has not been sent.
func (s *State) reach(stage Status) {
	if len(s.Attempts) == 0 {
		s.stage = stage
	}
}

// regate carries into the gate's state what other events mean for it.
func (s *State) regate(f *Facts) {
	if f.SetsTerms {
		s.Gate.Draft, s.Gate.Review = nil, nil // It was compared with something else.
	}
	if f.Evidence != nil && slices.Contains([]Finding{Deviates, Partial, NoEffect}, f.Evidence.Finding) {
		s.Gate.Resumed = false
	}
	if f.Correction == nil {
		return
	}
	if f.Correction.StrikesGrant {
		s.Gate.vouched = s.Gate.Approval.State == ApprovalGiven
	}
	if f.Correction.StrikesApproval() {
		s.Opening.HasAuthority = s.Opening.HasAuthority && (s.Gate.Permit == nil || s.Gate.Permit.Endorsed == "")
		if s.Gate.vouched = false; s.Gate.Approval.State == ApprovalGiven {
			s.moveApproval(&ApprovalFacts{ID: s.Gate.Approval.ID, State: ApprovalStruck})
		}
	}
}

// StrikesApproval reports whether the correction says that the named person did not approve the action.
func (c *CorrectionFacts) StrikesApproval() bool {
	return c != nil && slices.Contains(c.Aspects, TheApproval) && !c.Approves
}
