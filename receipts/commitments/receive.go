package commitments

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"

	"github.com/go-json-experiment/json"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store/commitmentsdb"
	"github.com/counterfoil-app/counterfoil/receipts/commitments/deal"
	"github.com/counterfoil-app/counterfoil/receipts/commitments/httpsig"
	"github.com/counterfoil-app/counterfoil/receipts/rewrite"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// Receive takes a signed message, and gives the body of our answer. It signs the answer in header.
func (s *Service) Receive(ctx context.Context, slug string, request http.Header, body []byte, header http.Header) ([]byte, error) {
	tenant, err := s.Access.TenantBySlug(ctx, slug)
	if err != nil {
		return nil, err
	}
	from, err := s.authenticate(ctx, tenant, request, body)
	if err != nil {
		return nil, err
	}
	m, err := readMessage(body)
	if err != nil {
		return nil, err
	}
	response := deal.Response{InReplyTo: m.ID}
	if err := s.Ledger.Write(ctx, tenant.ID, func(tx *ledger.Tx) error { return s.receive(ctx, tx, from, m, &response) }); err != nil {
		return nil, err
	}
	if body, err = json.Marshal(&response); err != nil {
		return nil, err
	}
	return body, s.sign(tenant.ID, httpsig.Message{Status: http.StatusOK, Header: header}, body, responseCovers)
}

const longestNonce = 200

// sender is a counterparty whose signature holds.
type sender struct {
	party commitmentsdb.Counterparty
	proof deal.Provenance
	nonce string
}

func (s *Service) authenticate(ctx context.Context, tenant access.Tenant, header http.Header, body []byte) (*sender, error) {
	refuse := func(err error) error { return fault.New(fault.Unauthenticated, "The message is refused: %v.", err) }
	// The address is the one that we publish, so that a message signed for anyone else is of no use here.
	address, err := url.Parse(s.peerURL(tenant))
	if err != nil {
		return nil, err
	}
	signature, err := httpsig.Read(httpsig.Message{Method: http.MethodPost, URL: address, Header: header})
	if err == nil {
		err = httpsig.CheckDigest(header, body)
	}
	if err != nil {
		return nil, refuse(err)
	}
	if signature.Nonce == "" || len(signature.Nonce) > longestNonce {
		return nil, refuse(fmt.Errorf("the signature needs a nonce of up to %d characters", longestNonce))
	}
	party, err := ledger.Read(ctx, s.Ledger, tenant.ID, func(tx *db.Tx) (commitmentsdb.Counterparty, error) {
		return commitmentsdb.New(tx).GetCounterpartyByKey(ctx, tenant.ID, signature.KeyID)
	})
	if err != nil && !db.IsMissing(err) {
		return nil, err
	}
	proof, err := s.verify(&party, &signature, requestCovers) // An unknown key fails as a wrong one does.
	if err != nil {
		return nil, refuse(err)
	}
	return &sender{party, proof, signature.Nonce}, nil
}

func readMessage(body []byte) (*deal.Message, error) {
	m := &deal.Message{}
	// A term that we ignored would still be one that they meant.
	if json.Unmarshal(body, m, json.RejectUnknownMembers(true)) != nil {
		return nil, fault.New(fault.Invalid, "The body is not a commitment message, or has a field that we do not know.")
	}
	return m, m.Check()
}

func (s *Service) receive(ctx context.Context, tx *ledger.Tx, from *sender, m *deal.Message, response *deal.Response) error {
	if err := spendNonce(ctx, tx.Tx, from); err != nil {
		return err
	}
	if m.Offer != nil && new(rewrite.All(*m.Offer, tx.Recorder().Scrubber)).Hash() != m.TermsHash {
		return fault.InvalidField("offer", "holds what looks like a secret, which we do not store")
	}
	found, err := readCommitment(ctx, tx.Tx, m.Commitment)
	d, missing := &writer{found, s, tx}, errors.Is(err, errNoSuchCommitment)
	switch {
	case missing && m.Step == deal.Write:
		d = s.newWriter(tx, m.Commitment, from.party, from.party.Agent)
		if response.Refusal, err = d.admit(ctx, m.Offer, from.proof); response.Refusal != "" {
			return err
		}
	case missing || err == nil && (found.party.ID != from.party.ID || found.Shared() == nil):
		response.Refusal = "there is no such commitment"
		return nil
	}
	if err != nil {
		return err
	}
	err = d.run(ctx, func(d *writer) (err error) {
		response.Refusal, err = d.takeTheirs(ctx, m, from.proof)
		return err
	})
	response.Position = d.Position()
	return err
}

func spendNonce(ctx context.Context, tx *db.Tx, from *sender) error {
	if err := commitmentsdb.New(tx).DeleteOldSignatureNonces(ctx, tx.Tenant, tx.Now); err != nil {
		return err
	}
	// A signature dated as far ahead as we allow is fresh for two windows. The third allows for our servers' clocks.
	spent, err := commitmentsdb.New(tx).SpendSignatureNonce(ctx, commitmentsdb.SpendSignatureNonceParams{
		TenantID: tx.Tenant, CounterpartyID: from.party.ID, Nonce: from.nonce, ExpiresAt: tx.Now.Add(3 * freshFor),
	})
	if err == nil && spent == 0 {
		return fault.New(fault.Conflict, "This signature has been used before. Sign the message again, with a new nonce.")
	}
	return err
}
