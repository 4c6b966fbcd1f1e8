package recording

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/calls"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/replies"
)

// read gives the entry the facts of its kind.
func (d *knownAction) read(event *receipts.Event, by receipts.Author, entry *draft) error {
	switch facts := &entry.Facts; event.Kind {
	case receipts.KindProgress:
		facts.Progress = &receipts.ProgressFacts{Stage: stages[event.Stage]}
		if sent := facts.Progress.Stage == receipts.Requested || facts.Progress.Stage == receipts.Executing; sent {
			facts.Progress.Attempt = d.attempt(event)
		}
	case receipts.KindReply:
		d.readReply(event, entry)
	case receipts.KindClaim:
		facts.Claim = &receipts.ClaimFacts{Done: *event.Done}
	case receipts.KindExpectation:
		if d.frozen {
			return fault.InvalidField("expected", "cannot change after the first permit, reply or evidence")
		}
		entry.Operational.Amendment, facts.SetsTerms = &receipts.Amendment{Expected: event.Expected}, true
	case receipts.KindEvidence:
		d.readEvidence(event, by, entry)
	case receipts.KindSideEffect:
		d.readSideEffect(event.Text, event.Affected, entry)
	case receipts.KindQuestion:
		facts.Question = &receipts.QuestionFacts{}
	case receipts.KindAnswer:
		if !slices.Contains(d.state.Questions, event.Question) {
			return fault.InvalidField("question", "must be the version that raised a question which is still open")
		}
		facts.Question = &receipts.QuestionFacts{Answers: event.Question}
	case receipts.KindRemedy:
		return d.moveRemedy(receipts.RemedyFacts{Kind: event.Remedy, State: event.State}, entry)
	case receipts.KindSignOff:
		facts.SignOff = &receipts.SignOffFacts{Independence: by.IndependenceOf(d.opening.Actor)}
		return d.checkSignOff(facts.SignOff)
	default:
	}
	return nil
}

// attempt is the sending that an event is about.
func (d *knownAction) attempt(event *receipts.Event) int {
	return cmp.Or(event.Attempt, d.state.Gate.Attempt(), 1)
}

func (d *knownAction) readSideEffect(text string, affected []listed.Person, entry *draft) {
	for _, person := range affected {
		d.people.Enrol(person, listed.Affected)
	}
	if text != "" && !slices.ContainsFunc(d.known.SideEffects, func(foreseen string) bool { return receipts.Lower(foreseen) == receipts.Lower(text) }) {
		entry.Facts.Raises = []receipts.Flag{receipts.UnforeseenSideEffect}
	}
}

func (d *knownAction) readReply(event *receipts.Event, entry *draft) {
	tool, call := d.tool(), d.call().WithRequest(event.Request)
	facts, words, externalID := d.reading(&tool, call, event.Reply)
	if !d.answered && !d.opening.IsLookup() && (tool.Name != "" || d.opening.Untyped && facts.Reading != replies.Failed) {
		d.describe(entry, &tool, call.WithReply(event.Reply.Body))
	}
	facts.Attempt = d.attempt(event)
	entry.Facts.Reply, entry.Operational.Reply = &facts, &words
	entry.Appendix.Reply, entry.Appendix.ExternalID = keep(event.Reply), externalID
}

// reading is what a reply means, as facts and in words. The facts lack their attempt.
func (d *knownAction) reading(
	tool *receipts.ToolProfile, call *calls.Call, reply *replies.Reply,
) (facts receipts.ReplyFacts, words receipts.ReplyReading, externalID string) {
	result := d.result(tool, call, reply)
	facts = receipts.ReplyFacts{Reading: result.Reading, Understood: result.Understood, Done: result.Done, NotDone: result.NotDone}
	if externalID = cmp.Or(call.WithReply(reply.Body).Get(tool.ExternalID).String(), result.ExternalID); externalID != "" {
		facts.Effect = tag(d.Hasher, d.id, externalID)
	}
	return facts, receipts.ReplyReading{Reason: receipts.Sentence(result.Reason), Rule: receipts.Sentence(result.Rule), Fields: result.Fields}, externalID
}

func (d *knownAction) result(tool *receipts.ToolProfile, call *calls.Call, reply *replies.Reply) replies.Result {
	asked := replies.Call{
		Provider: cmp.Or(call.Provider, tool.Provider), Tool: call.Tool, ActionType: d.known.ShownType(), Request: call.Request, Lookup: d.opening.IsLookup(),
	}
	if tool.Type != receipts.LookupType {
		asked.ActionType = cmp.Or(tool.Type, asked.ActionType)
	}
	return replies.Read(asked, *reply, d.Rules)
}

func (d *knownAction) readEvidence(event *receipts.Event, by receipts.Author, entry *draft) {
	facts, compared := judge(event, &subject{
		Class: &d.opening.Class, expected: d.known.Expected, request: calls.Arguments(d.request), amount: d.known.Amount, target: d.known.Target.ID,
		byConnector: (by.Channel == receipts.ByProbe || by.Channel == receipts.ByWebhook) && !event.Look.IsTestimony,
	})
	// The reporter is part of the source, so that an agent cannot speak over a verifier by borrowing its label.
	facts.Source = tag(d.Hasher, d.id, string(by.Channel), cmp.Or(string(by.Key), by.Email), receipts.Lower(event.Source))
	facts.Independence, facts.Finding = by.IndependenceOf(d.opening.Actor), facts.Against(d.state.Attempts)
	entry.Facts.Evidence = &facts
	entry.Operational.Evidence = &receipts.Observation{Source: event.Source, Comparisons: compared, Counts: event.Counts, Effects: event.Effects}
	if (d.checks+1)*len(d.known.Expected) > receipts.MostCompared { // Evidence may be bad news, so it is judged whole and never refused.
		entry.Operational.Evidence.Comparisons = abridge(compared)
	}
	entry.Appendix.Observed, entry.Appendix.ExternalID = event.Observed, event.EffectID

	// Being listed opens the receipt to a person, so the record must be this action's beyond doubt.
	isOthers := func(c receipts.Comparison) bool { return c.Differs() && c.Field != "status" }
	isOwnRecord := facts.Finding != receipts.Inconclusive && !slices.ContainsFunc(compared, isOthers)
	if customer := event.Look.Customer; customer.Email+customer.Ref != "" && isOwnRecord && !d.people.Roster.Has(listed.Affected) {
		d.people.Enrol(customer, listed.Affected)
	}

	// Elsewhere an id names a record, which many actions may change. For money it names the effect itself.
	effect := event.EffectID
	if d.opening.Effect == receipts.MovesMoney {
		effect = cmp.Or(effect, event.Observed.Parse().Get("id").String(), d.known.ExternalID)
	}
	if effect != "" && facts.Finding == receipts.Confirms && facts.Independence != receipts.Own {
		entry.Effect = d.Hasher.Sum("effect", receipts.Lower(d.known.Tool.Provider), d.known.Type, effect)
	}
}

func (d *knownAction) checkSignOff(signOff *receipts.SignOffFacts) error {
	switch verdict := d.state.Verdict(); {
	case signOff.Independence == receipts.Own:
		return fault.New(fault.Forbidden, "Someone other than the maker of the agent's key must sign this off.")
	case !verdict.Outcome.IsKnownOutcome():
		return fault.New(fault.Conflict, "Only a known outcome can be signed off, and this one is %s.", verdict.Outcome)
	case len(d.state.Questions) > 0 || len(d.state.Disputes) > 0 || slices.ContainsFunc(d.state.Remedies, receipts.RemedyFacts.IsOpen):
		return fault.New(fault.Conflict, "A receipt cannot be signed off while a question, a dispute or a remedy is open.")
	default:
		return nil
	}
}

func tag(h *receipts.Hasher, action id.Action, fields ...string) receipts.Tag {
	sum := h.Sum(append([]string{"tag", string(action[:])}, fields...)...)
	return receipts.Tag(sum[:])
}

func keep(reply *replies.Reply) *receipts.KeptReply {
	kept := &receipts.KeptReply{Reply: *reply}
	if len(reply.Body) > receipts.MostReply {
		digest := sha256.Sum256(reply.Body)
		kept.Cut = &receipts.Cut{Size: len(reply.Body), SHA256: receipts.Sentence(hex.EncodeToString(digest[:]))}
	}
	return kept
}

// cut comes after concealing, so that it cannot leave half of a name behind.
func cut(r *receipts.KeptReply) {
	text := string(r.Body)
	if body := r.Body.Parse(); body.Str != "" {
		text = body.Str
	}
	r.Body = doc.Text(strings.ToValidUTF8(text[:min(len(text), receipts.MostReply)], ""))
}

// stages gives the status of each.
var stages = map[receipts.Stage]receipts.Status{
	"proposed": receipts.Proposed, "queued": receipts.Queued, "requested": receipts.Requested, "executing": receipts.Executing,
}
