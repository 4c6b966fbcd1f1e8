package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"time"

	"github.com/tidwall/gjson"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts/audit"
	"github.com/counterfoil-app/counterfoil/receipts/checks"
	"github.com/counterfoil-app/counterfoil/receipts/retention"
	"github.com/counterfoil-app/counterfoil/receipts/statements"
	"github.com/counterfoil-app/counterfoil/receipts/webhooks"
)

const signingSecret = "whsec_for_the_benchmark"

// archive is a filledTenant with a history. For each 20 receipts it has a hold, an elevation, an incident,
// a statement and a webhook each way, and for each 200 a member and a key.
type archive struct {
	*rig
	*filledTenant
	rows                              int
	admin, colleague                  access.Principal
	staff                             http.Header
	console, endpoint, connector      string
	holds, incidents, statements      []string
	largestIncident, largestStatement string
	elevation                         id.Elevation // In force, over every receipt.
	connected                         string       // When the refunds began.
	refunds                           [][]byte     // The reports that follow the filledTenant's, which the provider will confirm.
	delivered, redacted               atomic.Int64
}

func (r *rig) newArchive(ctx context.Context, size int) (_ *archive, err error) {
	a := &archive{rig: r, rows: max(1, size/20/batchSize) * batchSize}
	if a.filledTenant, err = r.newFilledTenant(ctx); err != nil {
		return nil, err
	}
	a.console = r.Access.ConsoleURL(a.Tenant)
	for _, build := range []job{func(ctx context.Context) error { return r.fill(ctx, a.filledTenant, int64(size)) }, a.promote, a.hire, a.connect} {
		if err := build(ctx); err != nil {
			return nil, err
		}
	}
	return a, r.signInToPortal(ctx, a.tenant, gjson.GetBytes(a.refunds[0], "affected.0.email").Str)
}

var overseers = role.Set{role.Admin, role.Staff, role.Auditor}

func (a *archive) principal(m access.Member) access.Principal {
	return access.Principal{Tenant: a.Tenant, Roles: overseers, Member: m.ID, Party: id.Party(m.ID), Email: m.Email}
}

func (a *archive) promote(ctx context.Context) error {
	founders, err := a.Access.ListMembers(ctx, access.Operator(a.Tenant))
	if err != nil {
		return err
	}
	a.admin = a.principal(founders[0])
	return a.Access.ChangeMember(ctx, access.Operator(a.Tenant), a.admin.Member, overseers, time.Time{})
}

// hire adds a member and a key.
func (a *archive) hire(ctx context.Context) (err error) {
	member, err := a.Access.Invite(ctx, a.admin, access.Invitation{Email: rand.Text() + "@example.com", Roles: overseers})
	if err != nil {
		return fmt.Errorf("invite a colleague: %w", err)
	}
	a.colleague = a.principal(member)
	a.staff, err = a.newKey(ctx, a.tenant, role.Staff)
	return err
}

// connect adds a provider that only sends webhooks, refunds that wait for it, and a paused endpoint on loopback.
func (a *archive) connect(ctx context.Context) error {
	receiver := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { a.delivered.Add(1) }))
	a.cleanups = append(a.cleanups, receiver.Close)
	a.connected = a.DB.Now().Format(time.RFC3339Nano)
	stripe := checks.Connector{Name: "stripe", Settings: checks.Settings{Kind: checks.Stripe, Address: receiver.URL}}
	connector, err := a.Checks.SaveConnector(ctx, a.admin, stripe, checks.Secrets{Signing: signingSecret})
	for len(a.refunds) < a.rows && err == nil {
		batch := each(batchSize, func(int) []byte { return newReport() })
		a.refunds = append(a.refunds, batch...)
		_, err = a.postBatch(ctx, a.tenant, batchOf(batch))
	}
	if err != nil {
		return err
	}
	settings := webhooks.Settings{Name: "Ours", Format: webhooks.Webhook, Address: receiver.URL, Types: []webhooks.Type{webhooks.StatusChanged}}
	endpoint, _, err := a.Webhooks.Add(ctx, a.admin, settings)
	if err != nil {
		return fmt.Errorf("add an endpoint: %w", err)
	}
	a.endpoint, a.connector = a.console+"/settings/webhooks/"+endpoint.String(), a.console+"/settings/connectors/"+connector.String()
	return a.Webhooks.Pause(ctx, a.admin, endpoint)
}

// file writes the history, on the refunds once they are verified.
func (a *archive) file(ctx context.Context) (err error) {
	for i := range a.rows {
		receipt := a.reference(a.size + int64(i))
		words := fmt.Sprintf("The bank asked about a %s in its letter of week %d, and wants to see how the refund was agreed", pick(goods), i)
		hold, err := a.Retention.PlaceHold(ctx, a.admin, retention.HoldOrder{Reason: words, Receipts: []string{receipt}})
		if err != nil {
			return fmt.Errorf("place a hold: %w", err)
		}
		incident, err := a.Audit.OpenIncident(ctx, a.admin, words, []string{receipt})
		if err != nil {
			return fmt.Errorf("open an incident: %w", err)
		}
		statement, err := a.Statements.Publish(ctx, a.admin, statements.Draft{Claim: words, Limits: "None", Receipts: []string{receipt}})
		if err != nil {
			return fmt.Errorf("publish a statement: %w", err)
		}
		elevation, err := a.Access.AskForElevation(ctx, a.admin, words, access.Scope{Task: "ticket"}, time.Hour)
		if err != nil {
			return fmt.Errorf("ask for elevation: %w", err)
		}
		if err := a.Access.RevokeElevation(ctx, a.admin, elevation); err != nil {
			return err
		}
		a.holds, a.incidents = append(a.holds, string(hold)), append(a.incidents, string(incident))
		a.statements = append(a.statements, string(statement))
	}
	for range a.rows / 10 {
		if err := a.hire(ctx); err != nil {
			return err
		}
	}
	var cited []string
	for i := range min(a.rows, statements.MostReceipts) {
		cited = append(cited, a.reference(a.size+int64(i)))
	}
	incident, err := a.Audit.OpenIncident(ctx, a.admin, "The largest", cited[:min(len(cited), audit.MostReceipts)])
	if err != nil {
		return fmt.Errorf("open an incident: %w", err)
	}
	statement, err := a.Statements.Publish(ctx, a.admin, statements.Draft{Claim: "The largest", Limits: "None", Receipts: cited})
	if err != nil {
		return fmt.Errorf("publish a statement: %w", err)
	}
	a.largestIncident, a.largestStatement = string(incident), string(statement)
	everything := access.Scope{From: time.Now().AddDate(-1, 0, 0), Before: time.Now().AddDate(9, 0, 0)}
	a.elevation, err = a.Access.AskForElevation(ctx, a.admin, "The yearly audit", everything, time.Hour)
	if err != nil {
		return fmt.Errorf("ask for elevation: %w", err)
	}
	return a.Access.GrantElevation(ctx, a.colleague, a.elevation)
}
