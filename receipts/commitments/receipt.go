package commitments

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"slices"

	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/commitments/deal"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/gate"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/replies"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

const (
	// DefaultType is the action type of a commitment that names none, and of each that a counterparty begins.
	DefaultType = "commitment"

	kindTransition receipts.Kind = "commitment_step"

	// The tool of all our receipts, and the kinds of their targets.
	toolName, wholeKind, noticeKind = "commitment", "commitment", "commitment step"
)

// matter is what a commitment's receipts say that it is about.
type matter struct {
	actionType, purpose string
	affected            []listed.Person
}

func (d *writer) matter(ctx context.Context) (matter, error) {
	record, err := d.tx.Record(ctx, d.row.ActionID)
	if err != nil {
		return matter{}, err
	}
	known := view.ForWork(record.RealParticulars())
	return matter{known.Type, known.Task.Purpose, view.ForWork(record.RealAffected())}, nil
}

// openReceipt opens the receipt that stands for the whole commitment.
func (d *writer) openReceipt(ctx context.Context, by receipts.Author, about matter, offer *deal.Offer) error {
	action := d.action(about.actionType, "Commitment with "+d.party.Name)
	action.Draft, action.Amount, action.Task.Purpose = true, offer.Terms.Price, cmp.Or(about.purpose, action.Task.Purpose)
	action.Target, action.Affected = receipts.Target{Kind: wholeKind, ID: d.row.ID.String()}, about.affected
	opened, err := d.open(ctx, action, d.onBehalf(by))
	d.row.ActionID = opened
	return err
}

// onBehalf opens a receipt as ours, under the key of the agent that handles the commitment, which can so read it.
func (d *writer) onBehalf(by receipts.Author) receipts.Author {
	return receipts.Author{Reporter: receipts.Counterfoil.Reporter, Party: by.Party, Key: receipts.KeyName(d.row.Agent)}
}

// notice is the action of telling the counterparty of a step, and its author. It is the agent's only if the agent took the step,
// so that a stop of the agent flags nothing that an owner does.
func (d *writer) notice(by stepAuthor, step deal.Step) (*receipts.Action, receipts.Author) {
	action, author := d.action("external_message_send", messageName(step)+", sent to "+d.party.Name), d.onBehalf(by.author)
	action.Target = receipts.Target{Kind: noticeKind, ID: fmt.Sprintf("%s/%d", d.row.ID, len(d.History))}
	action.Authority.Basis = "The commitment itself: a notice binds the organisation to nothing new"
	action.Events = []receipts.Event{requested}
	switch {
	case by.author.Channel == receipts.ByCounterfoil:
		action.Agent, author.Key = receipts.Agent{Name: "Counterfoil"}, ""
	case !by.isAgent:
		action.Agent, author.Key = receipts.Agent{Name: "An owner", Human: true}, ""
	}
	return action, author
}

// Exemption keeps a key's default authority for the sending of terms. A notice binds to nothing new, so the commitment is its authority.
func Exemption(opening *receipts.Details) gate.Exemption {
	if opening.Tool.Name != toolName {
		return gate.NotExempt
	}
	return map[string]gate.Exemption{wholeKind: gate.DrawsOnNothing, noticeKind: gate.NeedsNoAuthority}[opening.Target.Kind]
}

func (d *writer) action(actionType, description string) *receipts.Action {
	return &receipts.Action{Type: actionType, Description: description, Details: receipts.Details{
		OperationID: "commitment-" + rand.Text(), Owner: d.party.Owner, Task: receipts.Task{Purpose: "Agree terms with " + d.party.Name},
		Agent: receipts.Agent{Name: cmp.Or(d.row.Agent, "An owner"), Human: d.row.Agent == ""},
		Tool:  receipts.Tool{Provider: d.party.Name, Name: toolName},
	}}
}

func (d *writer) open(ctx context.Context, action *receipts.Action, by receipts.Author) (id.Action, error) {
	if err := action.Check(); err != nil {
		return id.Action{}, err
	}
	result, err := d.tx.Open(ctx, action, by)
	return result.Record.ID, err
}

// stages are the steps that move the commitment's receipt on before any answer.
var stages = map[deal.Step]receipts.ProgressFacts{
	deal.Propose: {Stage: receipts.Proposed}, deal.Lapse: {Stage: receipts.Proposed}, deal.AskApproval: {Stage: receipts.AuthorizationPending},
	deal.Authorize: {Stage: receipts.Authorized}, deal.Send: {Stage: receipts.Requested, Attempt: 1},
}

// mirror writes a transition into the history of the commitment's receipt.
func (d *writer) mirror(ctx context.Context, by stepAuthor, t *deal.Transition) error {
	if t.Step == deal.Compare || t.Step == deal.Queue {
		return nil
	}
	if t.Step == deal.Send {
		if err := d.mirrorPermit(ctx, t.Receipt); err != nil {
			return err
		}
	}
	note := receipts.Note{Kind: kindTransition, Told: receipts.Sentence(Tell(t))}
	if stage, moves := stages[t.Step]; moves {
		note.Facts.Progress = &stage
	}
	if t.Step == deal.Write {
		note.Facts.Progress = &receipts.ProgressFacts{Stage: receipts.Proposed}
		note.Amendment = &receipts.Amendment{Amount: t.Offer.Terms.Price}
		if t.By == deal.Us {
			note.Facts.Progress = nil
		}
	}
	if _, err := d.tx.Note(ctx, d.row.ActionID, note, by.author); err != nil {
		return err
	}
	return d.conclude(ctx, by, t)
}

// mirrorPermit shows the permit for a sending on the commitment's own receipt, which has one attempt however many versions it takes.
func (d *writer) mirrorPermit(ctx context.Context, sending id.Action) error {
	record, err := d.tx.Record(ctx, sending)
	if err != nil {
		return err
	}
	permit := *record.State.Gate.Permit
	permit.Attempt = 1
	_, err = d.tx.Note(ctx, d.row.ActionID, receipts.Note{
		Kind: receipts.KindPermit, Facts: receipts.Facts{Gate: &receipts.GateFacts{Permit: &permit}},
		Told: receipts.Sentence("The gate allowed the sending, on receipt " + string(record.State.Opening.Reference)),
	}, receipts.Counterfoil)
	return err
}

// conclude gives the receipt the outcome that a transition shows.
func (d *writer) conclude(ctx context.Context, by stepAuthor, t *deal.Transition) error {
	switch {
	case t.Step == deal.Acknowledge && t.By == deal.Them:
		return d.witness(ctx, by, d.Last(deal.Send).Receipt, receipts.SeenFinished)
	case t.Step == deal.Accept:
		return d.report(ctx, d.row.ActionID, by.author, reply(replies.Reply{HTTPStatus: 202, Body: doc.JSON(`{"status":"accepted"}`)}))
	case t.Step == deal.Fulfil:
		return d.witness(ctx, d.them(deal.Provenance{}), d.row.ActionID, receipts.SeenFinished)
	case t.Step == deal.Fail:
		return d.owe(ctx, "The accepted terms were not fulfilled. Settle what is owed.", "")
	case t.Step == deal.Cancel && d.Remains != "":
		return d.owe(ctx, "The commitment was cancelled, and a part of it cannot be undone.", d.Remains)
	case slices.Contains(endings, t.Step):
		return d.report(ctx, d.row.ActionID, receipts.Counterfoil,
			receipts.Event{Kind: receipts.KindRemedy, Remedy: receipts.Stop, State: receipts.RemedyDone, Text: Tell(t), Owner: d.party.Owner})
	default:
		return nil
	}
}

// endings are the steps that end a commitment short of fulfilment.
var endings = []deal.Step{deal.Cancel, deal.Decline, deal.Expire, deal.Withdraw, deal.Replace, deal.Overtake}

func reply(answer replies.Reply) receipts.Event {
	return receipts.Event{Kind: receipts.KindReply, Reply: &answer}
}

// witness puts the counterparty's word on a receipt, as evidence that does not come through our agent.
func (d *writer) witness(ctx context.Context, by stepAuthor, action id.Action, seen receipts.Seen) error {
	return d.report(ctx, action, by.author,
		receipts.Event{Kind: receipts.KindEvidence, ID: "their word", Source: d.party.Name, Seen: seen, Look: receipts.Look{IsTestimony: true}})
}

func (d *writer) report(ctx context.Context, action id.Action, by receipts.Author, event receipts.Event) error {
	if err := event.Check(); err != nil {
		return err
	}
	_, err := d.tx.Report(ctx, action, &event, by)
	return err
}

func (d *writer) owe(ctx context.Context, text, remains string) error {
	return d.s.Owe(ctx, d.tx, d.row.ActionID, &receipts.Remedy{Kind: receipts.Compensation, Text: text, Remains: remains})
}

// settles says, for a step, whose earlier questions it answers.
var settles = map[deal.Step][]deal.Step{
	deal.Compare: {deal.Compare}, deal.Acknowledge: {deal.TimeOut}, deal.Bounce: {deal.TimeOut}, deal.RefuseCancel: {deal.AskCancel},
	deal.Write: {deal.Write}, deal.Queue: {deal.Write}, deal.Authorize: {deal.Lapse},
	deal.Fulfil: {deal.Overdue, deal.AskCancel}, deal.Fail: {deal.Overdue},
	deal.Decline:  {deal.Write, deal.TimeOut, deal.Lapse},
	deal.Expire:   {deal.Write, deal.TimeOut, deal.Lapse, deal.AskCancel},
	deal.Cancel:   {deal.Write, deal.TimeOut, deal.Lapse, deal.AskCancel, deal.Overdue},
	deal.Withdraw: {deal.Write, deal.TimeOut, deal.Lapse, deal.AskCancel, deal.Overdue},
	deal.Replace:  {deal.Write, deal.TimeOut, deal.Lapse, deal.AskCancel, deal.Overdue},
	deal.Overtake: {deal.Write, deal.TimeOut, deal.Lapse, deal.AskCancel},
}

// ask keeps the open questions of the commitment's receipt, and so the owner's inbox, in step with a transition.
func (d *writer) ask(ctx context.Context, _ stepAuthor, t *deal.Transition) error {
	record, err := d.tx.Record(ctx, d.row.ActionID)
	if err != nil {
		return err
	}
	for i := range d.History {
		for _, question := range d.History[i].Questions {
			if !slices.Contains(settles[t.Step], d.History[i].Step) || !slices.Contains(record.State.Questions, question) {
				continue
			}
			answer := receipts.Event{Kind: receipts.KindAnswer, Question: question, Text: Tell(t) + "."}
			if err := d.report(ctx, d.row.ActionID, receipts.Counterfoil, answer); err != nil {
				return err
			}
		}
	}
	for _, doubt := range d.doubts(t) {
		question := &receipts.Event{Kind: receipts.KindQuestion, Text: doubt}
		if record, err = d.tx.Report(ctx, d.row.ActionID, question, receipts.Counterfoil); err != nil {
			return err
		}
		t.Questions = append(t.Questions, record.State.Questions[len(record.State.Questions)-1])
	}
	return nil
}

func (d *writer) doubts(t *deal.Transition) (doubts []string) {
	switch {
	case t.Step == deal.Compare:
		for _, difference := range deal.Differences(d.Position(), *t.Theirs) {
			doubts = append(doubts, fmt.Sprintf("Our record differs from that of %s. %s", d.party.Name, difference))
		}
	case t.Step == deal.Write && t.By == deal.Them && d.party.PublicKey == "": // A person waits, and no agent may be watching.
		doubts = []string{d.party.Name + " has made a counter-offer. Accept, decline or counter it on the commitment's page."}
	case t.Step == deal.TimeOut:
		doubts = []string{"No answer came from " + d.party.Name + ". They may have received the terms, and acted on them."}
	case t.Step == deal.AskCancel && t.By == deal.Them && !d.Can(deal.Cancel, deal.Clock):
		doubts = []string{d.party.Name + " asks to cancel. Confirm or refuse it on the commitment's page."}
	case t.Step == deal.Lapse || t.Step == deal.SetAside:
		doubts = []string{Tell(t) + ". " + t.Evidence.Text}
	case t.Step == deal.Overdue:
		doubts = []string{Tell(t) + "."}
	}
	return doubts
}
