package checks

import (
	"cmp"
	"context"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/calls"
	"github.com/counterfoil-app/counterfoil/receipts/catalogue"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// backgroundPatience is how long an agent's request for a permit waits for the provider.
const backgroundPatience = 5 * time.Second

// Background asks the provider what a call concerns, before it is made. It is zero unless the call is a refund at Stripe,
// whose request names a payment and no currency, and for a full refund no amount. It calls the network, so hold no lock.
func (s *Service) Background(ctx context.Context, tenant id.Tenant, record *receipts.Record, request doc.JSON) (receipts.Background, error) {
	via, err := ledger.Read(ctx, s.Ledger, tenant, func(tx *db.Tx) (*Connector, error) { return s.refundConnector(ctx, tx, record) })
	if err != nil || via == nil {
		return receipts.Background{}, err
	}
	ctx, stop := context.WithTimeout(ctx, backgroundPatience)
	defer stop()
	return refundBackground(ctx, s.caller(tenant, via), &calls.Call{Request: request}), nil
}

// refundConnector is nil unless the action is a refund that a Stripe connector can be asked about.
func (s *Service) refundConnector(ctx context.Context, tx *db.Tx, record *receipts.Record) (*Connector, error) {
	known, err := catalogue.Load(ctx, tx)
	if err != nil {
		return nil, err
	}
	name := known.ConnectorOf(record)
	if name == "" || known.TypeOf(record) != "refund" {
		return nil, nil
	}
	all, err := s.loadConnectors(ctx, tx)
	if via := all.named(name); via != nil && via.Kind == Stripe && via.Asks() {
		return via, err
	}
	return nil, err
}

func refundBackground(ctx context.Context, c *caller, refund *calls.Call) receipts.Background {
	pattern, paymentID := "/v1/charges/%s", refund.Get("request.charge").Str
	if intent := refund.Get("request.payment_intent").Str; intent != "" {
		pattern, paymentID = "/v1/payment_intents/%s?"+url.Values{"expand[]": {"latest_charge"}}.Encode(), intent
	}
	if paymentID == "" {
		return receipts.Background{}
	}
	minor := refund.Get("request.amount")
	found := receipts.Background{Source: "Stripe", DecidesAmount: !calls.HasValue(minor) || !calls.HasValue(refund.Get("request.currency"))}
	payment, err := c.record(ctx, pattern, paymentID)
	if err != nil || payment.Get("id").Str != paymentID {
		return found // The gate asks a person instead.
	}
	charge := payment
	if latest := payment.Get("latest_charge"); latest.IsObject() {
		charge = latest
	}
	amount := doc.JSON(minor.Raw)
	if !calls.HasValue(minor) {
		amount = unrefunded(charge)
	}
	found.Amount = stripeMoney(fields{"amount": amount, "currency": doc.Text(payment.Get("currency").Str)}.json().Parse())
	found.Customer, found.Order = stripeCustomer(ctx, c, payment, charge), stripeOrder(payment)
	return found
}

// unrefunded is what Stripe gives back when a refund names no amount.
func unrefunded(charge gjson.Result) doc.JSON {
	paid := cmp.Or(charge.Get("amount_captured").Int(), charge.Get("amount_received").Int(), charge.Get("amount").Int())
	if paid == 0 {
		return doc.JSON("null")
	}
	return doc.JSON(strconv.FormatInt(paid-charge.Get("amount_refunded").Int(), 10))
}

func stripeCustomer(ctx context.Context, c *caller, payment, charge gjson.Result) listed.Person {
	customer := payment.Get("customer")
	if customer.Str != "" {
		customer, _ = c.record(ctx, "/v1/customers/%s", customer.Str) // The key need not be allowed to read customers.
	}
	address := cmp.Or(customer.Get("email").Str, payment.Get("receipt_email").Str, charge.Get("billing_details.email").Str)
	email, _ := access.ParseEmail(address) // Whatever is no address names nobody.
	return listed.Person{Email: email, Name: clipped(cmp.Or(customer.Get("name").Str, charge.Get("billing_details.name").Str))}
}

// stripeOrder is what the payment was for, in the shop's own words.
func stripeOrder(payment gjson.Result) string {
	description := payment.Get("description").Str
	number := cmp.Or(payment.Get("metadata.order_id").Str, payment.Get("metadata.order").Str, payment.Get("metadata.order_number").Str)
	switch {
	case strings.Contains(description, number):
		return clipped(description)
	case description == "":
		return clipped("Order " + number)
	default:
		return clipped("Order " + number + ": " + description)
	}
}

func clipped(text string) string {
	return strings.ToValidUTF8(strings.TrimSpace(text[:min(len(text), receipts.MostName)]), "")
}
