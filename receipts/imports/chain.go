package imports

import (
	"crypto/ed25519"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"errors"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
)

// ParseKey reads an Ed25519 public key in PEM. It is nil for blank text.
func ParseKey(text string) (ed25519.PublicKey, error) {
	if text = strings.TrimSpace(strings.TrimPrefix(text, "\uFEFF")); text == "" {
		return nil, nil
	}
	// A key that was copied out of a JSON file has its line ends written as \n.
	if block, _ := pem.Decode([]byte(strings.ReplaceAll(strings.Trim(text, `"`), `\n`, "\n"))); block != nil {
		parsed, _ := x509.ParsePKIXPublicKey(block.Bytes)
		if key, ok := parsed.(ed25519.PublicKey); ok {
			return key, nil
		}
	}
	return nil, fault.InvalidField("key", "Give an Ed25519 public key in PEM, which begins with -----BEGIN PUBLIC KEY-----.")
}

// chains checks Agent Receipts in the order of their file. Several chains may be interleaved.
type chains struct {
	key  ed25519.PublicKey
	byID map[string]*chain
}

// longestAgentReceipt bounds the work of sorting its members to check the signature. One holds digests in place of content, so it is short.
const longestAgentReceipt = 1 << 20

// chain is its latest receipt so far, and the key that signs its next.
type chain struct {
	place
	hash, issuer string
	key          ed25519.PublicKey
}

// read refuses a receipt that the key did not sign. One that is signed and out of place did happen, so it is kept, with a doubt.
func (c *chains) read(text doc.JSON) (action *receipts.Action, doubt string, err error) {
	if c.key == nil {
		return nil, "", fault.New(fault.Invalid, "It is an Agent Receipt. Give its issuer's public key, so that its signature can be checked.")
	}
	if len(text) > longestAgentReceipt {
		return nil, "", fault.New(fault.TooLarge, "It is longer than the limit of %d MB for an Agent Receipt.", longestAgentReceipt>>20)
	}
	var receipt agentReceipt
	signed, err := signedBytes(text)
	if err = errors.Join(err, json.Unmarshal(text, &receipt, counting(text))); err != nil {
		if pastLimit, ok := errors.AsType[*fault.Error](err); ok {
			return nil, "", pastLimit
		}
		if wrong, ok := errors.AsType[*json.SemanticError](err); ok {
			return nil, "", fault.InvalidField(fieldName(wrong.JSONPointer), "%s", explain(wrong))
		}
		return nil, "", fault.New(fault.Invalid, "It is not valid JSON, or it names a field twice.")
	}
	at := receipt.Subject.Chain
	last := c.byID[at.ID]
	if last == nil {
		last = &chain{key: c.key}
	}
	if !ed25519.Verify(last.key, signed, multibase(receipt.Proof.Value)) {
		return nil, "", fault.New(fault.Invalid, "Its signature does not match: it was changed, or another key signed it.")
	}
	next := &chain{place: at, hash: fmt.Sprintf("sha256:%x", sha256.Sum256(signed)), issuer: receipt.Issuer.ID, key: last.key}
	if rotated := receipt.Subject.Rotation.NewKey; rotated != "" {
		if next.key = multibase(rotated); len(next.key) != ed25519.PublicKeySize {
			return nil, "", fault.InvalidField("credentialSubject.keyRotation.new_public_key", "must be an Ed25519 key")
		}
	}
	if doubt = last.doubts(next); at.Sequence > last.Sequence {
		c.byID[at.ID] = next
	}
	action, err = receipt.action(text)
	return action, doubt, err
}

func (c *chain) doubts(next *chain) string {
	const broken = "It is signed, and its chain is broken: "
	switch {
	case next.hash == c.hash:
		return ""
	case c.Terminal:
		return broken + fmt.Sprintf("the chain was closed at number %d.", c.Sequence)
	case next.Sequence != c.Sequence+1:
		return broken + fmt.Sprintf("it is number %d, where number %d should come.", next.Sequence, c.Sequence+1)
	case next.Previous != c.hash:
		return broken + "it does not hold the hash of the receipt before it."
	case c.Sequence > 0 && next.issuer != c.issuer:
		return broken + "the receipt before it has another issuer."
	default:
		return ""
	}
}

// signedBytes is the RFC 8785 form of a receipt without its proof, which both the signature and the chain cover.
func signedBytes(text doc.JSON) ([]byte, error) {
	var members map[string]jsontext.Value
	if err := json.Unmarshal(text, &members); err != nil {
		return nil, err
	}
	delete(members, "proof")
	encoded, err := json.Marshal(members)
	if err != nil {
		return nil, err
	}
	canonical := jsontext.Value(encoded)
	err = canonical.Canonicalize()
	return canonical, err
}

// multibase decodes "u" and then base64url. Anything else is nil.
func multibase(text string) []byte {
	encoded, prefixed := strings.CutPrefix(text, "u")
	decoded, err := base64.RawURLEncoding.DecodeString(encoded)
	if !prefixed || err != nil {
		return nil
	}
	return decoded
}
