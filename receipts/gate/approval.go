package gate

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/queue/outbox"
	"github.com/counterfoil-app/counterfoil/db/store/gatedb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/recording"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

const (
	approvalLife   = 24 * time.Hour
	approvalPrefix = 'P'
)

// errNoSuchApproval is the answer for an approval that is missing, and for one that is hidden.
var errNoSuchApproval = fault.New(fault.NotFound, "There is no such approval.")

// Question is what an approver is asked. All in it is scrubbed.
type Question struct {
	Description string           `json:"description,omitzero"`
	Purpose     string           `json:"purpose,omitzero"`
	Instruction string           `json:"instruction,omitzero"`
	Order       string           `json:"order,omitzero" doc:"What the payment was for, as its provider says."`
	Agent       string           `json:"agent,omitzero"`
	Key         receipts.KeyName `json:"key,omitzero"`
	Terms       receipts.Terms   `json:"terms"`
	Undo        receipts.Undo    `json:"undo,omitzero"`
	Why         Reasons          `json:"why,omitzero" doc:"Why the authority is not enough."`
	About       id.Reference     `json:"about,omitzero" doc:"The receipt, or whatever else has the terms."`
	Path        ConsolePath      `json:"path,omitzero" doc:"Its page, under the console."`
	Authority   id.Reference     `json:"authority,omitzero"`
}

// ConsolePath is the address of one of our own pages.
type ConsolePath string

// Asking is a request for an approval.
type Asking struct {
	Question
	Subject  uuid.UUID
	By       receipts.Author // They cannot give it themselves, unless there is no other owner.
	Approver string          // The address of the owner to ask. Otherwise every owner is asked.
	Until    time.Time       // If it must expire in less than a day.

	ofAction   bool
	call       []byte
	isReserved bool // The approver was chosen by name, and not by default.
}

func latestApproval(ctx context.Context, tx *db.Tx, subject uuid.UUID) (*gatedb.Approval, error) {
	rows, err := gatedb.New(tx).ListApprovalsOfSubject(ctx, tx.Tenant, subject)
	if len(rows) == 0 {
		return nil, err
	}
	return &rows[0], nil
}

func saveApproval(ctx context.Context, tx *ledger.Tx, row *gatedb.Approval) error {
	return db.Doing("save an approval", gatedb.New(tx).SaveApproval(ctx, gatedb.SaveApprovalParams(*row)))
}

// ApprovalStateIn is that of a subject's latest approval, or empty if it has none.
func ApprovalStateIn(ctx context.Context, tx *db.Tx, subject uuid.UUID) (receipts.ApprovalState, error) {
	row, err := latestApproval(ctx, tx, subject)
	if row == nil {
		return "", err
	}
	return stateOf(row, tx.Now), nil
}

func isLive(state receipts.ApprovalState) bool {
	return state == receipts.ApprovalWaiting || state == receipts.ApprovalGiven
}

// stateOf does not wait for the sweep to notice an expiry.
func stateOf(row *gatedb.Approval, now time.Time) receipts.ApprovalState {
	if state := receipts.ApprovalState(row.State); !isLive(state) || !hasRunOut(row.ExpiresAt, approvalLife, now) {
		return state
	}
	return receipts.ApprovalExpired
}

// approvers are the owners who may decide: the one who is named, or else any. The actor is one only if there is no other.
func approvers(owners []access.Member, actor uuid.UUID, isNamed func(access.Member) bool) []access.Member {
	others := slices.DeleteFunc(slices.Clone(owners), func(m access.Member) bool { return m.ID.UUID() == actor })
	if at := slices.IndexFunc(others, isNamed); at >= 0 {
		return others[at : at+1]
	}
	if len(others) == 0 {
		return owners
	}
	return others
}

// among chooses whom to ask.
func (a *Asking) among(owners []access.Member) []access.Member {
	return approvers(owners, a.By.Party.UUID(), func(m access.Member) bool { return m.Addresses().Has(a.Approver) })
}

func approversOf(row *gatedb.Approval, owners []access.Member) []access.Member {
	return approvers(owners, row.Actor, func(m access.Member) bool { return m.ID == row.MemberID })
}

// AskApprovalIn asks a person to approve terms, and returns the approval's id. Asking again for the
// same terms returns the approval that waits, was given or was declined. Other terms make a live one void.
func (s *Service) AskApprovalIn(ctx context.Context, tx *ledger.Tx, asking *Asking) (uuid.UUID, error) {
	hash := asking.Terms.Hash(tx.Recorder().Hasher)
	earlier, err := latestApproval(ctx, tx.Tx, asking.Subject)
	if err == nil {
		err = s.retire(ctx, tx, earlier, hash)
	}
	if err != nil {
		return uuid.Nil, err
	}
	if earlier != nil && hashOf(earlier.Terms) == hash {
		if state := stateOf(earlier, tx.Now); isLive(state) || state == receipts.ApprovalDeclined {
			return earlier.ID, nil
		}
	}
	owners, err := access.MembersWith(ctx, tx.Tx, role.Owner)
	if err != nil {
		return uuid.Nil, err
	}
	row := gatedb.Approval{
		TenantID: tx.Tenant, ID: id.New[uuid.UUID](), Subject: asking.Subject, OfAction: asking.ofAction, Terms: hash[:],
		Actor: asking.By.Party.UUID(), State: string(receipts.ApprovalWaiting),
		AskedAt: tx.Now, ExpiresAt: sooner(tx.Now.Add(approvalLife), asking.Until), Call: asking.call,
		IsReserved: asking.isReserved || !asking.ofAction && asking.Approver != "",
	}
	row.DueAt = &row.ExpiresAt
	asked := asking.among(owners)
	if len(asked) == 1 {
		row.MemberID = asked[0].ID
	}
	logged := event[Question]{
		topic: TopicApproval, subject: row.ID, kind: "asked", by: asking.By, about: row.Subject, words: &asking.Question,
	}
	if err := logged.log(ctx, tx); err != nil {
		return uuid.Nil, err
	}
	if err := saveApproval(ctx, tx, &row); err != nil {
		return uuid.Nil, err
	}
	return row.ID, s.mailApprovers(ctx, tx, &row, asking, asked)
}

// mailApprovers leaves the terms on the page. Mail is not private, and its link decides nothing.
func (s *Service) mailApprovers(ctx context.Context, tx *ledger.Tx, row *gatedb.Approval, asking *Asking, to []access.Member) error {
	tenant, err := access.TenantOf(ctx, tx.Tx)
	if err != nil {
		return err
	}
	what := view.Humane(asking.Terms.Type)
	if !asking.Terms.Amount.IsZero() {
		what += " of " + asking.Terms.Amount.String()
	}
	for _, member := range to {
		if member.Email == "" {
			continue
		}
		err := s.Outbox.Post(ctx, tx.Tx, outbox.Letter{
			To: member.Email, Subject: fmt.Sprintf("%s: approval %s waits for you", tenant.Name, referenceOf(approvalPrefix, row.ID)),
			Paragraphs: []string{
				fmt.Sprintf("%s asks for approval of this: %s.", cmp.Or(string(asking.By.Key), asking.By.Email), what),
				"The page shows exactly what will run, its side effects, and whether it can be undone. Nothing runs until you decide.",
				"The request expires on " + row.ExpiresAt.UTC().Format("2 January 2006 at 15:04 UTC") + ".",
			},
			Button:  outbox.Button{Label: "Read and decide", URL: s.Access.ConsoleURL(tenant) + "/approvals/" + row.ID.String()},
			Expires: row.ExpiresAt,
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// VoidApprovalIn ends a subject's live approval, as when its terms are amended or it is cancelled.
func (s *Service) VoidApprovalIn(ctx context.Context, tx *ledger.Tx, subject uuid.UUID) error {
	row, err := latestApproval(ctx, tx.Tx, subject)
	if err != nil {
		return err
	}
	return s.retire(ctx, tx, row, receipts.Fingerprint{})
}

// retire ends a live approval that has run out, or is not of these terms.
func (s *Service) retire(ctx context.Context, tx *ledger.Tx, row *gatedb.Approval, terms receipts.Fingerprint) error {
	switch {
	case row == nil || !isLive(receipts.ApprovalState(row.State)):
		return nil
	case stateOf(row, tx.Now) == receipts.ApprovalExpired:
		return s.move(ctx, tx, row, receipts.ApprovalExpired, receipts.Counterfoil, "")
	case hashOf(row.Terms) != terms:
		return s.move(ctx, tx, row, receipts.ApprovalVoid, receipts.Counterfoil, "")
	default:
		return nil
	}
}

var approvalNews = map[receipts.ApprovalState]receipts.Sentence{
	receipts.ApprovalWaiting:  "A person was asked to approve it",
	receipts.ApprovalGiven:    "Its exact terms were approved",
	receipts.ApprovalDeclined: "Approval was declined",
	receipts.ApprovalExpired:  "The approval expired",
	receipts.ApprovalVoid:     "The approval is void, since a term changed",
	receipts.ApprovalBypassed: "It was sent before anyone had decided on its approval",
}

// move changes an approval's state, and says so on the receipt if it is of an action.
func (s *Service) move(
	ctx context.Context, tx *ledger.Tx, row *gatedb.Approval, to receipts.ApprovalState, by receipts.Author, note string,
) error {
	if row.State = string(to); !isLive(to) {
		row.DueAt = nil
	} else if row.OfAction { // The sweep first looks whether it was used.
		row.DueAt = new(sooner(tx.Now.Add(UnusedAfter), row.ExpiresAt))
	}
	logged := event[remark]{topic: TopicApproval, subject: row.ID, kind: row.State, by: by, about: row.Subject, words: remarked(note)}
	if err := logged.log(ctx, tx); err != nil {
		return err
	}
	if err := saveApproval(ctx, tx, row); err != nil {
		return err
	}
	if !row.OfAction || to == receipts.ApprovalStruck { // The correction that struck it out has said so.
		return nil
	}
	step := &recording.GateStep{Kind: receipts.KindApproval, Told: approvalNews[to], Facts: receipts.GateFacts{
		Approval: &receipts.ApprovalFacts{ID: row.ID, State: to, Alone: row.Alone},
	}}
	if to == receipts.ApprovalGiven {
		if by.Key != "" {
			step.Told += " through an API key"
		}
		if step.Note.Approver = by.Email; row.Alone {
			step.Told += ", not independently reviewed"
		}
	}
	return pass(ctx, tx, &receipts.Record{ID: id.Action(row.Subject)}, step, by)
}
