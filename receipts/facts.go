package receipts

import (
	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts/replies"
)

// Facts are what an event means for the status. They are read once, at entry,
// and kept for ever in the envelope, so they hold only codes, counts and ids.
type Facts struct {
	Rules  int      `json:"rules"` // The RulesVersion that gave this event's status.
	By     Reporter `json:"by"`
	Raises []Flag   `json:"raises,omitzero"` // What only the ledger can know, such as an earlier twin.
	Clears []Flag   `json:"clears,omitzero"` // Raised flags whose cause has gone, as when an orphan gets an owner.
	// OtherContent says that what was sent is not what was approved or permitted.
	OtherContent bool `json:"other_content,omitzero"`

	Class   *Class   `json:"class,omitzero"` // It replaces the opening's, and comes with each later profile.
	Rereads []Reread `json:"rereads,omitzero"`

	Opening  *OpeningFacts  `json:"opening,omitzero"`
	Progress *ProgressFacts `json:"progress,omitzero"`
	Reply    *ReplyFacts    `json:"reply,omitzero"`
	Claim    *ClaimFacts    `json:"claim,omitzero"`
	Evidence *EvidenceFacts `json:"evidence,omitzero"`
	Step     *StepFacts     `json:"step,omitzero"`
	Question *QuestionFacts `json:"question,omitzero"`
	Dispute  *DisputeFacts  `json:"dispute,omitzero"`
	Remedy   *RemedyFacts   `json:"remedy,omitzero"`
	SignOff  *SignOffFacts  `json:"sign_off,omitzero"`

	Gate       *GateFacts       `json:"gate,omitzero"`       // It may come with Progress.
	Correction *CorrectionFacts `json:"correction,omitzero"` // It may come with Evidence.
	Serves     id.Action        `json:"serves,omitzero"`     // This action carries out a remedy for that one.
	SetsTerms  bool             `json:"sets_terms,omitzero"` // The event gave expected fields.
}

// Channel is the way by which an event reached us.
type Channel string

// The channels.
const (
	ByAgent       Channel = "agent"
	ByVerifier    Channel = "verifier"
	ByPerson      Channel = "person" // A member, in the console or through a key with a member's role.
	ByProbe       Channel = "probe"
	ByWebhook     Channel = "webhook"
	ByPortal      Channel = "portal" // Someone who is on the receipt.
	ByCounterfoil Channel = "counterfoil"
)

// Reporter is who reported an event.
type Reporter struct {
	Channel Channel   `json:"channel"`
	ID      uuid.UUID `json:"id,omitzero"` // The key or the member.
}

// Tag stands for a name that facts may not hold. Equal names give equal tags within one action.
type Tag [9]byte

// OpeningFacts describe the action itself.
type OpeningFacts struct {
	Reference id.Reference `json:"reference"`
	Actor     id.Party     `json:"actor"`
	Class
	Untyped      bool          `json:"untyped,omitzero"`   // Its agent gave no type.
	SaidHigh     bool          `json:"said_high,omitzero"` // Its agent raised the impact.
	Draft        bool          `json:"draft,omitzero"`
	HasAuthority bool          `json:"has_authority,omitzero"` // On our record, not on the agent's word.
	Grant        *GrantFacts   `json:"grant,omitzero"`
	HasTerms     bool          `json:"has_terms,omitzero"` // It has steps, and an amount or expected fields that they do not check.
	Steps        []Requirement `json:"steps,omitzero"`
}

// ProgressFacts say how far an action has got before any reply.
type ProgressFacts struct {
	Stage   Status `json:"stage"`
	Attempt int    `json:"attempt,omitzero"` // Set once something has been sent.
}

// ReplyFacts are the reading of one reply.
type ReplyFacts struct {
	Attempt    int             `json:"attempt"`
	Reading    replies.Reading `json:"reading"`
	Understood bool            `json:"understood,omitzero"`
	Done       int             `json:"done,omitzero"`
	NotDone    int             `json:"not_done,omitzero"`
	Effect     Tag             `json:"effect,omitzero"` // The provider's id for what it did.
}

// ClaimFacts are what the agent said of its own work.
type ClaimFacts struct {
	Done bool `json:"done"`
}

// Independence is how far a witness is from the actor.
type Independence string

// The kinds of independence.
const (
	Independent Independence = "independent"
	Own         Independence = "own"   // The actor's own word. It can raise a doubt, and prove nothing.
	Alone       Independence = "alone" // The actor's word, in a tenant with nobody else to ask.
)

// Finding is what one piece of evidence shows.
type Finding string

// The findings.
const (
	Confirms     Finding = "confirms"     // Finished, once, and as expected.
	Pending      Finding = "pending"      // Under way.
	Differs      Finding = "differs"      // Not as expected, though it may yet be.
	Deviates     Finding = "deviates"     // Finished, and not as expected.
	Partial      Finding = "partial"      // Ended with only a part done.
	NoEffect     Finding = "no_effect"    // Finally failed.
	Duplicate    Finding = "duplicate"    // Happened more than once.
	Inconclusive Finding = "inconclusive" // Shows too little to tell.
	Borrowed     Finding = "borrowed"     // Shows an effect that already verifies another action.
)

// EvidenceFacts are the comparison of what was observed with what was expected.
type EvidenceFacts struct {
	Source       Tag          `json:"source"`
	Independence Independence `json:"standing"`
	Finding      Finding      `json:"finding"`
	Counted      bool         `json:"counted,omitzero"` // The source counted the effects, so it would have seen a second.
	// MerelyMatches says that it shows a record which is as expected, and not what made it so.
	MerelyMatches bool `json:"merely_matches,omitzero"`
	DeniesReply   bool `json:"denies_reply,omitzero"` // It does not find what the reply showed, whether or not that said "done".
}

// StepFacts tell a parent where one of its children stands.
type StepFacts struct {
	Index  int       `json:"index"`
	Child  id.Action `json:"child"`
	Status Status    `json:"status"`
	Done   bool      `json:"done,omitzero"`
}

// QuestionFacts raise an open question, or answer the one raised in an earlier version.
type QuestionFacts struct {
	Answers int `json:"answers,omitzero"`
}

// DisputeFacts open or end one contest.
type DisputeFacts struct {
	Case uuid.UUID `json:"case"`
	Open bool      `json:"open"`
}

// RemedyKind is a way of putting an action right.
type RemedyKind string

// The kinds of remedy.
const (
	Stop         RemedyKind = "stop"
	Reversal     RemedyKind = "reversal"
	Compensation RemedyKind = "compensation"
)

// RemedyState is how far a remedy has got.
type RemedyState string

// The states of a remedy.
const (
	RemedyOpen       RemedyState = "open"
	RemedyDone       RemedyState = "done"
	RemedyImpossible RemedyState = "impossible" // Some or all of the effect cannot be undone.
	RemedyDropped    RemedyState = "dropped"
)

// RemedyFacts move one remedy on.
type RemedyFacts struct {
	Kind  RemedyKind  `json:"kind"`
	State RemedyState `json:"state"`

	Action   id.Action `json:"action,omitzero"` // What carries it out. The remedy is done only while that may be claimed done.
	Messages Messages  `json:"messages,omitzero"`
	Leaves   bool      `json:"leaves,omitzero"` // Somebody has named a part of the effect that it cannot undo.
}

// CorrectionFacts say what a correction changed. Their words are in Corrected.
type CorrectionFacts struct {
	Reference id.Reference `json:"reference"`
	Aspects   []Aspect     `json:"aspects"`
	Strikes   []int        `json:"strikes,omitzero"` // The versions whose reply or evidence no longer counts.
	Review    Review       `json:"review,omitzero"`
	Reviewer  id.Party     `json:"reviewer,omitzero"`

	StrikesGrant bool `json:"strikes_grant,omitzero"`
	Approves     bool `json:"approves,omitzero"` // With the approval aspect: it adds one, and otherwise strikes one out.
}

// SignOffFacts close a receipt on the outcome that it then has.
type SignOffFacts struct {
	Independence Independence `json:"standing"`
}
