package commitments

import (
	"cmp"
	"context"
	"crypto/hmac"
	"encoding/base64"
	"slices"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/receipts/commitments/deal"
	"github.com/counterfoil-app/counterfoil/receipts/input"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// token opens one commitment. It stops working when the counterparty's address changes.
func (s *Service) token(f *storedCommitment) string {
	mark := s.Keys.Hash(f.row.TenantID, "commitment links", f.row.Subject.String()+f.party.Email)
	return base64.RawURLEncoding.EncodeToString(slices.Concat(f.row.ID[:], mark))
}

func (s *Service) opens(token string, f *storedCommitment) bool {
	return f.party.PublicKey == "" && f.Shared() != nil && hmac.Equal([]byte(token), []byte(s.token(f)))
}

// named is the commitment that a token claims to open. One that is malformed names nothing.
func named(token string) (commitment uuid.UUID) {
	decoded, _ := base64.RawURLEncoding.DecodeString(token)
	copy(commitment[:], decoded)
	return commitment
}

// Invitation is all that a counterparty sees on its page.
type Invitation struct {
	Offer       deal.Offer
	Position    deal.Position
	Replaced    bool
	Theirs      bool // The counterparty wrote these terms.
	CancelAsked deal.Actor
	Remains     string // What a cancellation left, or would leave.
	Steps       []deal.Step
}

// Invitation reads the commitment that a link opens, and changes nothing.
func (s *Service) Invitation(ctx context.Context, tenant access.Tenant, token string) (Invitation, error) {
	f, err := ledger.Read(ctx, s.Ledger, tenant.ID, func(tx *db.Tx) (*storedCommitment, error) { return readCommitment(ctx, tx, named(token)) })
	if err != nil || !s.opens(token, f) {
		return Invitation{}, cmp.Or[error](err, errNoSuchCommitment)
	}
	shown := Invitation{
		Offer: f.Shared().Offer, Position: f.Position(), Theirs: f.Shared().By == deal.Them, CancelAsked: f.CancelAskedBy,
		Replaced: f.IsReplaced(), Remains: cmp.Or(f.Remains, f.WouldRemain(s.DB.Now())),
	}
	for _, step := range pageSteps {
		steps, _ := f.Hear(&deal.Message{Step: step, TermsHash: f.Shared().Hash})
		if step == deal.Write && f.Can(step, deal.Them) || len(steps) > 0 && (step != deal.Accept || !shown.Theirs) {
			shown.Steps = append(shown.Steps, step)
		}
	}
	return shown, nil
}

var pageSteps = []deal.Step{
	deal.Acknowledge, deal.Accept, deal.Decline, deal.Write, deal.Report, deal.Fail, deal.AskCancel, deal.Cancel, deal.RefuseCancel,
}

// PageAnswer is what a counterparty sends from its page.
type PageAnswer struct {
	Step      deal.Step
	TermsHash deal.Hash       // Of the terms that the page showed.
	Name      string          `json:"name" required:"true" longest:"200"`
	Text      string          `json:"text" longest:"2000"`
	Terms     deal.Provisions // For a counter-offer.
}

// Answer records a counterparty's answer. One that came too late is recorded too, and then refused.
func (s *Service) Answer(ctx context.Context, tenant access.Tenant, token string, given *PageAnswer) error {
	var refusal string
	err := s.change(ctx, tenant.ID, named(token), func(d *writer) (err error) {
		if !s.opens(token, d.storedCommitment) {
			return errNoSuchCommitment
		}
		m, err := d.pageMessage(given)
		if err != nil {
			return err
		}
		refusal, err = d.takeTheirs(ctx, m, deal.Provenance{
			Author: given.Name + " of " + d.party.Name, Means: "The link that we mailed to their registered address; the name is as typed",
		})
		return err
	})
	if err == nil && refusal != "" {
		return fault.New(fault.Conflict, "Your answer is on record, and changes nothing, because %s.", refusal)
	}
	return err
}

func (d *writer) pageMessage(given *PageAnswer) (m *deal.Message, err error) {
	var wrong input.Checker
	wrong.Check(given)
	if !slices.Contains(pageSteps, given.Step) {
		wrong.Add("step", "must be chosen")
	}
	m = &deal.Message{Step: given.Step, TermsHash: given.TermsHash, Text: given.Text}
	if wrong.Fields != nil || given.Step != deal.Write {
		return m, wrong.Err()
	}
	if given.TermsHash != d.Shared().Hash {
		return nil, fault.New(fault.Conflict, "The terms have changed since you opened this page. Read them, and answer again.")
	}
	if m.Offer, err = d.offer(d.Shared().Version+1, d.Shared().Parties, &given.Terms); err == nil {
		m.TermsHash = m.Offer.Hash()
	}
	return m, err
}
