package checks

import (
	"context"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/paging"
	"github.com/counterfoil-app/counterfoil/db/store/checksdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

const topicAlert journal.Topic = "alert"

// AlertKind is why an alert was raised.
type AlertKind string

// The kinds of alert.
const (
	NoReceipt       AlertKind = "no_receipt"       // A provider shows a refund that no receipt accounts for.
	BrokenConnector AlertKind = "broken_connector" // A connector cannot ask its provider.
	SilentKey       AlertKind = "silent_key"       // An agent key that used to report has stopped.
)

// AlertKinds lists them all, the graver first.
var AlertKinds = []AlertKind{NoReceipt, BrokenConnector, SilentKey}

// AlertID names an alert.
type AlertID = id.Of[Alert]

// Alert is something wrong that has no receipt to be written on. It closes by itself when its cause goes.
type Alert struct {
	ID         AlertID
	Kind       AlertKind
	Source     string // The name of the connector, or of the key.
	ExternalID string // The provider's id for the effect or, for a connector, our sentence on what is wrong.
	Amount     receipts.Money
	HappenedAt time.Time // When the effect took place, or the key last reported.
}

// AlertPage is some of the open alerts of one kind, oldest first.
type AlertPage struct {
	paging.Page[Alert] // Its cursor is the id to ask after.
	Total              int
}

const alertsInPage = 50

// Alerts lists the open alerts of one kind that follow after, which is zero for the first page.
func (s *Service) Alerts(ctx context.Context, p access.Principal, kind AlertKind, after AlertID) (page AlertPage, err error) {
	if err := p.Require(role.ManageOutcomes); err != nil {
		return page, err
	}
	return ledger.Read(ctx, s.Ledger, p.Tenant.ID, func(tx *db.Tx) (AlertPage, error) { return OpenAlerts(ctx, tx, kind, after) })
}

// OpenAlerts is Alerts for work that has no principal, such as a digest.
func OpenAlerts(ctx context.Context, tx *db.Tx, kind AlertKind, after AlertID) (page AlertPage, err error) {
	rows, err := checksdb.New(tx).ListOpenAlerts(ctx, checksdb.ListOpenAlertsParams{
		TenantID: tx.Tenant, Kind: string(kind), After: after.UUID(), Most: alertsInPage + 1,
	})
	if err != nil {
		return page, err
	}
	rows, page.NextCursor = paging.Cut(rows, alertsInPage, func(last checksdb.Alert) string { return last.ID.String() })
	for _, row := range rows {
		page.Items = append(page.Items, Alert{
			ID: AlertID(row.ID), Kind: kind, Source: row.Source, ExternalID: row.ExternalID,
			Amount:     receipts.Money{Value: receipts.Decimal(row.Amount), Currency: receipts.Currency(row.Currency)},
			HappenedAt: row.HappenedAt.UTC(),
		})
	}
	total, err := checksdb.New(tx).CountOpenAlerts(ctx, tx.Tenant, string(kind))
	page.Total = int(total)
	return page, err
}

// DismissAlert closes an alert for good. The log keeps who did it, and why.
func (s *Service) DismissAlert(ctx context.Context, p access.Principal, alert AlertID, reason string) error {
	if err := p.Require(role.ManageOutcomes); err != nil {
		return err
	}
	return s.Ledger.Write(ctx, p.Tenant.ID, func(tx *ledger.Tx) error {
		row, err := checksdb.New(tx).DismissAlert(ctx, tx.Now, tx.Tenant, alert.UUID())
		if db.IsMissing(err) {
			return fault.New(fault.NotFound, "There is no such alert. It may have closed by itself.")
		}
		if err != nil {
			return err
		}
		if reason = strings.TrimSpace(reason); reason == "" || len(reason) > receipts.MostText {
			return fault.InvalidField("reason", "Say why this needs no more attention, in up to %d characters.", receipts.MostText)
		}
		return ledger.Append(ctx, tx, &journal.Event[journal.ByMember, dismissal]{
			Topic: topicAlert, Subject: row.ID, Kind: "dismissed", Facts: journal.ByMember{By: p.Member},
			Words: dismissal{Kind: row.Kind, Source: row.Source, ExternalID: row.ExternalID, Reason: reason},
		})
	})
}

type dismissal struct {
	Kind       string `json:"kind"`
	Source     string `json:"source"`
	ExternalID string `json:"external_id,omitzero"`
	Reason     string `json:"reason"`
}

// raise opens an alert, unless this subject has had one.
func raise(ctx context.Context, tx *db.Tx, subject receipts.Fingerprint, alert Alert) error {
	return checksdb.New(tx).RaiseAlert(ctx, checksdb.RaiseAlertParams{
		TenantID: tx.Tenant, ID: id.New[uuid.UUID](), Subject: subject[:], Kind: string(alert.Kind), Source: alert.Source,
		ExternalID: alert.ExternalID, Amount: string(alert.Amount.Value), Currency: string(alert.Amount.Currency),
		HappenedAt: alert.HappenedAt, RaisedAt: tx.Now,
	})
}
