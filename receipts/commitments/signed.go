package commitments

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/store/commitmentsdb"
	"github.com/counterfoil-app/counterfoil/receipts/commitments/deal"
	"github.com/counterfoil-app/counterfoil/receipts/commitments/httpsig"
	"github.com/counterfoil-app/counterfoil/receipts/input"
)

const (
	// MostMessageBytes is the limit on a signed message, and on its answer.
	MostMessageBytes = 64 << 10

	freshFor = 5 * time.Minute
)

var (
	requestCovers  = []string{"@method", "@target-uri", "content-digest"}
	responseCovers = []string{"@status", "content-digest"}
)

// signedHTTP is the transport for a counterparty with software.
type signedHTTP struct{ *Service }

func (signedHTTP) ready(*storedCommitment) error { return nil }
func (signedHTTP) patience() time.Duration       { return time.Minute }

func (s *Service) signingKey(tenant id.Tenant) ed25519.PrivateKey {
	return ed25519.NewKeyFromSeed(s.Keys.Derive(tenant, "commitment signatures"))
}

// keyID is our public key, which is its own id.
func (s *Service) keyID(tenant id.Tenant) string {
	public, _ := s.signingKey(tenant).Public().(ed25519.PublicKey)
	return encodeKey(public)
}

func (s *Service) peerURL(tenant access.Tenant) string {
	return s.PublicURL + "/api/v1/peers/" + tenant.Slug
}

func (s *Service) sign(tenant id.Tenant, m httpsig.Message, body []byte, covers []string) error {
	m.Header.Set("Content-Type", "application/json")
	params := httpsig.Params{Components: covers, Created: s.DB.Now(), KeyID: s.keyID(tenant), Nonce: rand.Text()}
	return errors.Join(httpsig.SetDigest(m.Header, body), httpsig.Sign(m, "sig", params, s.signingKey(tenant)))
}

// verify says who wrote a message, and nothing more.
func (s *Service) verify(party *commitmentsdb.Counterparty, signature *httpsig.Signature, covers []string) (deal.Provenance, error) {
	if err := signature.Verify(decodeKey(party.PublicKey), covers...); err != nil {
		return deal.Provenance{}, err
	}
	if !signature.Fresh(s.DB.Now(), freshFor) {
		return deal.Provenance{}, errors.New("the signature has expired, or was not created within five minutes of now")
	}
	return deal.Provenance{
		Author: party.Name, Means: "A valid signature by their registered key",
		Seal: deal.Seal(signature.Base + "\n\n" + base64.StdEncoding.EncodeToString(signature.Value)),
	}, nil
}

func (s signedHTTP) carry(ctx context.Context, f *storedCommitment, m *deal.Message) (*answer, error) {
	body, err := json.Marshal(m)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, f.party.Url, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	signed := httpsig.Message{Method: request.Method, URL: request.URL, Header: request.Header}
	if err := s.sign(f.row.TenantID, signed, body, requestCovers); err != nil {
		return nil, err
	}
	response, err := s.client.Do(request)
	if err != nil {
		return nil, silence("The connection failed or timed out")
	}
	defer response.Body.Close()
	heard, err := s.readAnswer(&f.party, response)
	if err != nil || heard.InReplyTo != m.ID {
		return nil, silence(fmt.Sprintf("What came back (HTTP %d) was not their signed answer to this message", response.StatusCode))
	}
	return heard, nil
}

func (s *Service) readAnswer(party *commitmentsdb.Counterparty, response *http.Response) (*answer, error) {
	body, err := io.ReadAll(io.LimitReader(response.Body, MostMessageBytes))
	if err != nil {
		return nil, err
	}
	signature, err := httpsig.Read(httpsig.Message{Status: response.StatusCode, Header: response.Header})
	if err == nil {
		err = httpsig.CheckDigest(response.Header, body)
	}
	if err != nil {
		return nil, err
	}
	heard := &answer{}
	if heard.proof, err = s.verify(party, &signature, responseCovers); err != nil {
		return nil, err
	}
	if err := json.Unmarshal(body, &heard.Response); err != nil {
		return nil, err
	}
	var wrong input.Checker
	wrong.Check(&heard.Response)
	if theirs := heard.Position; theirs != (deal.Position{}) && (!slices.Contains(deal.States, theirs.State) || !theirs.TermsHash.IsValid()) {
		wrong.Add("position", "is malformed")
	}
	return heard, wrong.Err()
}
