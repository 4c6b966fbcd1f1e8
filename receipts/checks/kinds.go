package checks

import (
	"context"
	"net/http"
	"time"

	"github.com/counterfoil-app/counterfoil/receipts"
)

// Kind is the sort of provider that a connector reaches.
type Kind string

// The kinds of connector.
const (
	Stripe   Kind = "stripe"
	Twilio   Kind = "twilio"
	Zendesk  Kind = "zendesk"
	SendGrid Kind = "sendgrid"
	Site     Kind = "site"    // This URL serves this hash, or is gone.
	Generic  Kind = "generic" // One path for every action, and Standard Webhooks.
	HTTP     Kind = "http"
	MCP      Kind = "mcp"
	SQL      Kind = "sql"
)

// dialect is how one kind of provider is spoken to. A nil function is something that it cannot do.
type dialect struct {
	address string // The usual one, if all customers share it.
	// ask looks an action up at the provider.
	ask func(context.Context, *caller, *question) (*receipts.Event, error)
	// readWebhook checks a webhook's signature, and says what it announces.
	readWebhook func(c *Connector, header http.Header, body []byte, now time.Time) ([]announcement, error)
	// recall turns what was announced of an action into evidence, or nil if none of it is about this action.
	recall func(*Connector, *question, []announcement) *receipts.Event
	preset []receipts.ToolProfile
}

var dialects = map[Kind]dialect{
	Stripe:   {address: "https://api.stripe.com", ask: askStripe, readWebhook: readStripeWebhook, recall: recallStripe, preset: stripeTools},
	Twilio:   {address: "https://api.twilio.com", ask: askTwilio, preset: twilioTools},
	Zendesk:  {ask: askZendesk, preset: zendeskTools},
	SendGrid: {readWebhook: readSendGridWebhook, recall: recallSendGrid, preset: sendGridTools},
	Site:     {ask: askSite, preset: siteTools},
	Generic:  {ask: askGeneric, readWebhook: readStandardWebhook, recall: recallGeneric},
	HTTP:     {ask: readBack(wayOverHTTP)},
	MCP:      {ask: readBack(wayOverMCP)},
	SQL:      {ask: readBack(wayOverSQL)},
}

// Exists reports whether there is such a kind.
func (k Kind) Exists() bool { return k.CanAsk() || k.TakesWebhooks() }

// CanAsk reports whether such a provider can be asked.
func (k Kind) CanAsk() bool { return dialects[k].ask != nil }

// TakesWebhooks reports whether such a provider's webhooks are taken.
func (k Kind) TakesWebhooks() bool { return dialects[k].readWebhook != nil }

// ReadsBack reports whether such a connector can check any tool, by comparing what it asked for with a record.
func (k Kind) ReadsBack() bool { return k == HTTP || k == MCP || k == SQL }

// UsualAddress is where such a provider is reached, if all its customers share one address.
func (k Kind) UsualAddress() string { return dialects[k].address }
