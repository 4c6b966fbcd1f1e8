package checks

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"slices"
	"strings"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
)

const shortestSigningSecret = 16

func (c *Connector) signingKeyIsSound() bool {
	secret := c.secrets.Signing
	switch {
	case len(secret) < shortestSigningSecret || len(secret) > longestSecret:
		return false
	case c.Kind == SendGrid:
		return sendGridKey(secret) != nil
	case c.Kind == Generic:
		_, err := standardwebhooks.NewWebhook(secret)
		return err == nil
	default:
		return strings.HasPrefix(secret, "whsec_")
	}
}

// readStandardWebhook takes Standard Webhooks, whose payload holds the record under "data".
func readStandardWebhook(c *Connector, header http.Header, body []byte, now time.Time) ([]announcement, error) {
	verifier, err := standardwebhooks.NewWebhook(c.secrets.Signing)
	if err != nil || verifier.VerifyIgnoringTimestamp(body, header) != nil { // The library would go by its own clock.
		return nil, errUnsigned
	}
	at, err := signedAt(header.Get(standardwebhooks.HeaderWebhookTimestamp), now, signatureLasts)
	if err != nil {
		return nil, err
	}
	event, err := parse(body)
	if err != nil {
		return nil, errNotAnEvent
	}
	if stated, err := time.Parse(time.RFC3339, event.Get("timestamp").Str); err == nil {
		at = stated // The header's time is that of the delivery, which a retry moves.
	}
	record := event.Get("data")
	if c.Mapping.idOf(record) == "" || c.isInOtherMode(event) {
		return nil, nil
	}
	return []announcement{{id: c.Mapping.idOf(record), occurredAt: at, seen: c.Mapping.seen(record), record: doc.JSON(record.Raw)}}, nil
}

func recallGeneric(c *Connector, q *question, heard []announcement) *receipts.Event {
	record := heard[0].record.Parse()
	if c.isOfOtherMode(q, record) {
		return nil
	}
	return c.Mapping.evidence(q, record)
}

func readStripeWebhook(c *Connector, header http.Header, body []byte, now time.Time) ([]announcement, error) {
	var seconds string
	var signatures []string // There are two while a secret is being rolled.
	for pair := range strings.SplitSeq(header.Get("Stripe-Signature"), ",") {
		switch name, value, _ := strings.Cut(strings.TrimSpace(pair), "="); name {
		case "t":
			seconds = value
		case "v1":
			signatures = append(signatures, value)
		}
	}
	mac := hmac.New(sha256.New, []byte(c.secrets.Signing))
	mac.Write([]byte(seconds + "."))
	mac.Write(body)
	right := hex.AppendEncode(nil, mac.Sum(nil))
	signed := slices.ContainsFunc(signatures, func(given string) bool { return hmac.Equal([]byte(given), right) })
	if _, err := signedAt(seconds, now, signatureLasts); err != nil || !signed {
		return nil, errUnsigned
	}
	event, err := parse(body)
	if err != nil {
		return nil, errNotAnEvent
	}
	object := event.Get("data.object")
	if !slices.Contains([]string{stripeRefund.name, stripePayment.name, stripeSubscription.name}, object.Get("object").Str) || c.isInOtherMode(event) {
		return nil, nil
	}
	at := time.Unix(event.Get("created").Int(), 0)
	return []announcement{{id: object.Get("id").Str, occurredAt: at, seen: stripeSeen(object), record: doc.JSON(object.Raw)}}, nil
}

func recallStripe(_ *Connector, q *question, heard []announcement) *receipts.Event {
	object, found := stripeObjectFor(q), heard[0].record.Parse()
	if object == nil || object.name != found.Get("object").Str {
		return nil
	}
	event := stripeEvidence(q, object, found)
	event.Look.Customer.Ref = "" // It is Stripe's id, and not the tenant's.
	return event
}
