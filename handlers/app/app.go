// Package app builds the use cases once, for every door to share.
package app

import (
	"cmp"
	"context"
	"log/slog"
	"net/netip"
	"strings"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/keyring"
	"github.com/counterfoil-app/counterfoil/db/queue/outbox"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/audit"
	"github.com/counterfoil-app/counterfoil/receipts/browse"
	"github.com/counterfoil-app/counterfoil/receipts/cases"
	"github.com/counterfoil-app/counterfoil/receipts/catalogue"
	"github.com/counterfoil-app/counterfoil/receipts/checks"
	"github.com/counterfoil-app/counterfoil/receipts/commitments"
	"github.com/counterfoil-app/counterfoil/receipts/corrections"
	"github.com/counterfoil-app/counterfoil/receipts/gate"
	"github.com/counterfoil-app/counterfoil/receipts/imports"
	"github.com/counterfoil-app/counterfoil/receipts/inbox"
	"github.com/counterfoil-app/counterfoil/receipts/operating"
	"github.com/counterfoil-app/counterfoil/receipts/overview"
	"github.com/counterfoil-app/counterfoil/receipts/people"
	"github.com/counterfoil-app/counterfoil/receipts/proofs"
	"github.com/counterfoil-app/counterfoil/receipts/retention"
	"github.com/counterfoil-app/counterfoil/receipts/settings"
	"github.com/counterfoil-app/counterfoil/receipts/statements"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
	"github.com/counterfoil-app/counterfoil/receipts/tasks"
	"github.com/counterfoil-app/counterfoil/receipts/tools"
	"github.com/counterfoil-app/counterfoil/receipts/webhooks"
	"github.com/counterfoil-app/counterfoil/web/mail"
)

// Config is what the operator decides. The caller owns the database, and closes it.
type Config struct {
	DB   *db.DB // It carries the clock.
	Keys *keyring.Keyring
	// PublicURL is where browsers reach the server. When it is https, they are told to use nothing else.
	PublicURL string
	Sender    *mail.Sender // Nil for a server without mail.
	// TrustedProxies are the only peers whose X-Forwarded-For is believed.
	TrustedProxies []netip.Prefix
	// AllowedNetworks are the private networks that a tenant's settings may point at.
	AllowedNetworks []netip.Prefix
	Logger          *slog.Logger // slog's default, if nil.
}

// Services are the use cases.
type Services struct {
	Config
	Outbox      *outbox.Outbox // Nil for a server without mail.
	Access      *access.Service
	Ledger      *ledger.Ledger
	Browse      *browse.Service
	Catalogue   *catalogue.Service
	Tools       *tools.Service
	Operating   *operating.Service
	People      *people.Service
	Corrections *corrections.Service
	Cases       *cases.Service
	Checks      *checks.Service
	Inbox       *inbox.Service
	Tasks       *tasks.Service
	Overview    *overview.Service
	Gate        *gate.Service
	Commitments *commitments.Service
	Retention   *retention.Service
	Audit       *audit.Service
	Statements  *statements.Service
	Imports     *imports.Service
	Webhooks    *webhooks.Service
	Proofs      *proofs.Service
	Settings    *settings.Service
}

// New builds the use cases.
func New(config Config) *Services {
	config.Logger = cmp.Or(config.Logger, slog.Default())
	config.PublicURL = strings.TrimRight(config.PublicURL, "/")
	s := &Services{Config: config}
	if config.Sender != nil {
		s.Outbox = outbox.New(s.DB, s.Keys)
	}
	s.Access = access.New(access.Config{DB: s.DB, Keys: s.Keys, Outbox: s.Outbox, PublicURL: s.PublicURL, AllowedNetworks: s.AllowedNetworks})
	s.Ledger = ledger.New(s.DB, s.Keys)
	s.Catalogue = catalogue.New(s.DB, s.Access)
	s.Browse = &browse.Service{DB: s.DB, Ledger: s.Ledger, Access: s.Access}

	s.Tools = tools.New(tools.Config{Access: s.Access, Ledger: s.Ledger, Browse: s.Browse}, s.Catalogue)
	s.Operating = operating.New(operating.Config{DB: s.DB, Access: s.Access})
	s.People = people.New(people.Config{
		DB: s.DB, Keys: s.Keys, Access: s.Access, Ledger: s.Ledger, Outbox: s.Outbox, PublicURL: s.PublicURL,
	})
	s.Corrections = corrections.New(corrections.Config{
		Access: s.Access, Ledger: s.Ledger, Browse: s.Browse, Outbox: s.Outbox, WhenDeclined: cases.TellOfDeclined,
	}, s.People)
	s.Cases = cases.New(cases.Config{DB: s.DB, Keys: s.Keys, Access: s.Access, Ledger: s.Ledger, Outbox: s.Outbox}, s.People, s.Corrections)
	s.Checks = checks.New(checks.Config{
		DB: s.DB, Keys: s.Keys, Access: s.Access, Ledger: s.Ledger, Browse: s.Browse, PublicURL: s.PublicURL, AllowedNetworks: s.AllowedNetworks,
	})
	s.Inbox = inbox.New(inbox.Config{DB: s.DB, Access: s.Access, Ledger: s.Ledger, Browse: s.Browse, Outbox: s.Outbox, RemedyIn: s.Corrections.RemedyIn}, s.Checks)
	s.Tasks, s.Overview = &tasks.Service{Ledger: s.Ledger}, &overview.Service{Ledger: s.Ledger, Browse: s.Browse}
	s.Proofs = proofs.New(proofs.Config{
		DB: s.DB, Keys: s.Keys, Access: s.Access, Ledger: s.Ledger, Outbox: s.Outbox, AllowedNetworks: s.AllowedNetworks, Logger: s.Logger,
	})
	s.Gate = gate.New(gate.Config{
		DB: s.DB, Access: s.Access, Ledger: s.Ledger, Browse: s.Browse, Outbox: s.Outbox, Background: s.Checks.Background,
	}, s.People, gate.Commitments{
		Exempt: commitments.Exemption,
		Binds: func(ctx context.Context, tx *ledger.Tx, record *receipts.Record, terms *receipts.Terms) (string, error) {
			return s.Commitments.Objection(ctx, tx, record, terms)
		},
	})
	s.Commitments = commitments.New(commitments.Config{
		DB: s.DB, Outbox: s.Outbox, Keys: s.Keys, Access: s.Access, Ledger: s.Ledger, PublicURL: s.PublicURL, AllowedNetworks: s.AllowedNetworks,
		Owe: corrections.Owe,
	}, s.Gate)
	s.Retention = retention.New(retention.Config{
		DB: s.DB, Keys: s.Keys, Access: s.Access, Ledger: s.Ledger, Browse: s.Browse,
		Subjects: s.subjects(), Erasers: []ledger.Eraser{s.Gate.Erase, s.Commitments.Erase}, DropItems: inbox.DropItems,
	}, s.People, s.Cases)
	s.Audit = audit.New(audit.Config{DB: s.DB, Access: s.Access, Ledger: s.Ledger, Browse: s.Browse, Proofs: s.Proofs})
	s.Statements = statements.New(statements.Config{Ledger: s.Ledger})
	s.Imports = imports.New(imports.Config{DB: s.DB, Access: s.Access, Ledger: s.Ledger})
	s.Webhooks = webhooks.New(webhooks.Config{
		DB: s.DB, Keys: s.Keys, Access: s.Access, Ledger: s.Ledger, Gate: s.Gate, PublicURL: s.PublicURL, AllowedNetworks: s.AllowedNetworks,
		UrgentItems: inbox.UrgentItems,
	})
	s.Settings = settings.New(settings.Config{DB: s.DB, Access: s.Access, Catalogue: s.Catalogue, Checks: s.Checks, Webhooks: s.Webhooks})
	s.Ledger.Connect(s.Hooks())
	return s
}

// subjects is what erasure must know of the log's other topics. The words of any that is not here go as soon as they name the person.
func (s *Services) subjects() []retention.Subject {
	return []retention.Subject{
		{Subject: s.Commitments.Subject()},
		{Subject: gate.Orders, WaitsFor: retention.LiveOrder},
		{Subject: audit.Incidents, WaitsFor: retention.OpenIncident},
		{Subject: retention.HoldReasons, WaitsFor: retention.LegalHold},
		{Subject: statements.Subject},
		{Subject: corrections.Proposals},
		{Subject: checks.Alerts},
		{Subject: retention.Elevations},
		{Subject: ledger.Subject{Topics: []journal.Topic{access.TopicMember, gate.TopicPolicy, gate.TopicConsent}, Spared: true}},
	}
}

// Hooks is everything that happens because a receipt is written.
func (s *Services) Hooks() ledger.Hooks {
	return ledger.Hooks{
		Sees:        view.Exists,
		HidesPeople: view.HidesPeople,
		Recognise:   s.People.Recognise,
		InForce:     gate.ReadInForce,
		Screen:      s.Gate.Screen,
		Watchers: []ledger.Watcher{
			corrections.CarrierWatcher, cases.Watcher, checks.Watcher, tasks.Watcher, s.Gate.Watcher(),
			commitments.RemedyWatcher, s.Commitments.OrderWatcher(), retention.Watcher,
		},
		Projections: []ledger.Projection{
			s.People.Directory(), s.People.Settlements(), ledger.Mentions, s.Inbox.Items(), overview.Counters, tasks.Index, audit.Findings, tools.Counts,
		},
	}
}

// HTTPS reports whether browsers reach the server over TLS.
func (c Config) HTTPS() bool { return strings.HasPrefix(strings.ToLower(c.PublicURL), "https:") }
