package checks

import (
	"cmp"
	"crypto/ecdsa"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/calls"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
)

// sendGridRetries is how long a batch may be on its way. A replay within it changes nothing.
const sendGridRetries = 3 * day

// Opens, clicks and the like say nothing of delivery that "delivered" has not.
var sendGridStates = states{
	"processed": receipts.SeenPending, "deferred": receipts.SeenPending,
	"delivered": receipts.SeenFinished, "bounce": receipts.SeenFailed, "dropped": receipts.SeenFailed,
}

// routing is what an event adds to the X-Message-Id that the sender was given.
var routing = regexp.MustCompile(`\.(filter|recvd|stfilter).*$`)

// The path request.@sendgrid_recipients lists everyone whom a mail goes to, in any of the shapes that SendGrid's API and libraries take.
func init() {
	gjson.AddModifier("sendgrid_recipients", func(request, _ string) string {
		var quoted []string
		for _, address := range sendGridRecipients(gjson.Parse(request)) {
			quoted = append(quoted, string(doc.Text(address)))
		}
		return "[" + strings.Join(quoted, ",") + "]"
	})
}

func sendGridRecipients(request gjson.Result) (addresses []string) {
	for _, mail := range append([]gjson.Result{request}, request.Get("personalizations").Array()...) {
		for _, field := range []string{"to", "cc", "bcc"} {
			for _, recipient := range mail.Get(field).Array() {
				addresses = append(addresses, cmp.Or(recipient.Get("email").Str, recipient.Str))
			}
		}
	}
	return addresses
}

// everyRecipient adds those whom the request names to those whom the receipt lists.
func everyRecipient(q *question) []string {
	all := slices.Clone(q.recipients)
	for _, written := range sendGridRecipients(calls.Arguments(q.request).Parse()) {
		for _, one := range calls.Addresses(written) {
			if address := receipts.Lower(one.Address); !slices.Contains(all, address) {
				all = append(all, address)
			}
		}
	}
	return all
}

func sendGridKey(encoded string) *ecdsa.PublicKey {
	der, _ := base64.StdEncoding.DecodeString(encoded)
	parsed, _ := x509.ParsePKIXPublicKey(der)
	key, _ := parsed.(*ecdsa.PublicKey)
	return key
}

func readSendGridWebhook(c *Connector, header http.Header, body []byte, now time.Time) (heard []announcement, err error) {
	seconds := header.Get("X-Twilio-Email-Event-Webhook-Timestamp")
	signature, _ := base64.StdEncoding.DecodeString(header.Get("X-Twilio-Email-Event-Webhook-Signature"))
	digest := sha256.Sum256(append([]byte(seconds), body...))
	signed := ecdsa.VerifyASN1(sendGridKey(c.secrets.Signing), digest[:], signature)
	if _, err := signedAt(seconds, now, sendGridRetries); err != nil || !signed {
		return nil, errUnsigned
	}
	batch, err := parse(body)
	if err != nil || !batch.IsArray() {
		return nil, errNotAnEvent
	}
	for _, event := range batch.ForEach {
		message, word := routing.ReplaceAllString(event.Get("sg_message_id").Str, ""), event.Get("event").Str
		if seen, known := sendGridStates[word]; known && (message != "" || word == "bounce") {
			heard = append(heard, announcement{
				id: message, recipient: receipts.Lower(event.Get("email").Str),
				occurredAt: time.Unix(event.Get("timestamp").Int(), 0), seen: seen, record: doc.Text(word),
			})
		}
	}
	return heard, nil
}

// recallSendGrid counts the mail's recipients or, if none is known, all that SendGrid has named.
func recallSendGrid(_ *Connector, q *question, heard []announcement) *receipts.Event {
	tally, total := map[receipts.Seen]int64{}, int64(len(q.recipients))
	for _, one := range heard {
		if one.recipient != "" || len(q.recipients) == 0 {
			tally[sendGridStates.of(one.record.Parse().Str)]++
		}
	}
	event := &receipts.Event{EffectID: q.id}
	if total == 0 {
		total = int64(len(heard))
	} else {
		event.EffectID += " to " + q.recipients[0] // One call can send several mails, each with a receipt.
	}
	delivered, failed := tally[receipts.SeenFinished], tally[receipts.SeenFailed]
	switch {
	case len(tally) == 0:
		return nil
	case delivered == total:
		event.Seen = receipts.SeenFinished
	case failed == total:
		event.Seen = receipts.SeenFailed
	case delivered+failed == total:
		event.Seen = receipts.SeenPartial
	case tally[receipts.SeenUnclear] > 0:
		event.Seen = receipts.SeenUnclear
		return event
	default:
		event.Seen = receipts.SeenPending
	}
	event.Counts = []receipts.Count{{Label: "messages delivered", Done: delivered, Of: total}}
	return event
}
