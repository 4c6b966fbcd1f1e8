package receipts

import (
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/replies"
)

// Content is all of an event that can be withheld or erased, one member for
// each stored part. A nil layer was never there, was not loaded, or is erased.
// In the three shared layers, people are placeholders.
type Content struct {
	Summary     *Summary
	Operational *Operational
	Appendix    *Appendix
	Lines       []listed.Line
}

// Summary is what the summary layer is written from.
type Summary struct {
	Type        string   `json:"type,omitzero"`
	Description string   `json:"description,omitzero"`
	Purpose     string   `json:"purpose,omitzero"`
	AgentName   string   `json:"agent_name,omitzero"`
	Provider    string   `json:"provider,omitzero"`
	Amount      Money    `json:"amount,omitzero"`
	Text        string   `json:"text,omitzero"` // The claim, side effect, question or note.
	Profile     *Profile `json:"profile,omitzero"`
}

// KeyName is the name of an API key, in its one spelling.
type KeyName string

// Sentence is our own wording, which holds nothing personal.
type Sentence string

// Operational is what the operational layer is written from.
type Operational struct {
	Key         KeyName     `json:"key,omitzero"` // Left out where it is the key that opened the action.
	Person      string      `json:"person,omitzero"`
	OccurredAt  Instant     `json:"occurred_at,omitzero"`
	Told        Sentence    `json:"told,omitzero"`        // How the history words an event that no rule reads.
	Fingerprint Fingerprint `json:"fingerprint,omitzero"` // Of an event that is harmless to send twice.

	Details    *Details       `json:"details,omitzero"`
	Granted    string         `json:"granted,omitzero"`     // The authority that the catalogue gives the key.
	SelectedBy EntryName      `json:"selected_by,omitzero"` // The catalogue's entry for the call, if it selects by an argument.
	Amendment  *Amendment     `json:"amendment,omitzero"`
	Reply      *ReplyReading  `json:"reply,omitzero"`
	Rereads    []ReplyReading `json:"rereads,omitzero"` // One for each in the facts.
	Evidence   *Observation   `json:"evidence,omitzero"`
	Corrected  *Corrected     `json:"corrected,omitzero"`
	Gate       *GateNote      `json:"gate,omitzero"`
	Remedy     *RemedyNote    `json:"remedy,omitzero"`
	Owner      string         `json:"owner,omitzero"`
	Due        Instant        `json:"due,omitzero"`
}

// Amendment gives details that became known after the action was opened.
type Amendment struct {
	Target   Target   `json:"target,omitzero"`
	Amount   Money    `json:"amount,omitzero"`
	Expected doc.JSON `json:"expected,omitzero"`
	Owner    string   `json:"owner,omitzero"`
	Purpose  string   `json:"purpose,omitzero"`
}

// ReplyReading explains the reading of a reply.
type ReplyReading struct {
	Reason Sentence        `json:"reason"`
	Rule   Sentence        `json:"rule,omitzero"`
	Fields []replies.Field `json:"fields,omitzero"`
}

// Observation explains the finding of a piece of evidence.
type Observation struct {
	Source      string       `json:"source"`
	Comparisons []Comparison `json:"comparisons,omitzero"`
	Counts      []Count      `json:"counts,omitzero"`
	Effects     *int         `json:"effects,omitzero"`
}

// Comparison sets one expected field beside what was observed, which is empty if the evidence lacks it.
type Comparison struct {
	Field    string   `json:"field"`
	Expected doc.JSON `json:"expected"`
	Observed doc.JSON `json:"observed,omitzero"`
	Lacking  bool     `json:"lacking,omitzero"`
	Matches  bool     `json:"matches,omitzero"`
}

// Appendix is what was sent and received, as it came, less its secrets.
type Appendix struct {
	Request    doc.JSON   `json:"request,omitzero"`
	Reply      *KeptReply `json:"reply,omitzero"`
	Observed   doc.JSON   `json:"observed,omitzero"`
	ExternalID string     `json:"external_id,omitzero"`
	Report     doc.JSON   `json:"conflicting_report,omitzero"`
}

// KeptReply is a reply as it is stored.
type KeptReply struct {
	replies.Reply
	Cut *Cut `json:"cut,omitzero"`
}

// Cut describes the whole of a body whose first MostReply bytes were kept, as text.
type Cut struct {
	Size   int      `json:"size"`
	SHA256 Sentence `json:"sha256"` // Taken after scrubbing, so that no secret can be guessed from it.
}

// Differs reports whether the evidence has the field, with another value.
func (c Comparison) Differs() bool { return !c.Matches && !c.Lacking }

// Reply is the reply that the event kept, or nil.
func (c *Content) Reply() *KeptReply {
	if c.Appendix == nil {
		return nil
	}
	return c.Appendix.Reply
}

// Text is the event's own words, if it has any.
func (c *Content) Text() string {
	if c.Summary == nil {
		return ""
	}
	return c.Summary.Text
}

// GateNote is zero unless the event is the gate's, and has one.
func (c *Content) GateNote() GateNote {
	if c.Operational == nil || c.Operational.Gate == nil {
		return GateNote{}
	}
	return *c.Operational.Gate
}
