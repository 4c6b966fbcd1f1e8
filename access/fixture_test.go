package access_test

import (
	"context"
	"net/netip"
	"path"
	"slices"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/dbtest"
	"github.com/counterfoil-app/counterfoil/db/keyring"
	"github.com/counterfoil-app/counterfoil/db/queue/outbox"
	"github.com/counterfoil-app/counterfoil/db/store"
)

const (
	clientIP   = "192.0.2.1"
	firstAdmin = "ada@example.com"
)

// fixture is a tenant whose first admin has signed in.
type fixture struct {
	*access.Service
	t        *testing.T
	ctx      context.Context
	database *dbtest.Database
	config   access.Config
	tenant   access.Tenant
	admin    access.Principal
}

func newFixture(t *testing.T) *fixture {
	t.Helper()
	t.Parallel()
	database, keys := dbtest.New(t), keyring.Random()
	f := &fixture{t: t, ctx: t.Context(), database: database, config: access.Config{
		DB: database.DB, Keys: keys, Outbox: outbox.New(database.DB, keys), PublicURL: "https://counterfoil.example/",
		AllowedNetworks: []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")},
	}}
	f.Service = access.New(f.config)
	return f.withTenant("acme")
}

// withTenant is another tenant on the same server.
func (f fixture) withTenant(slug string) *fixture {
	f.t.Helper()
	var err error
	f.tenant, err = f.CreateTenant(f.ctx, access.NewTenant{Slug: slug, AdminEmail: firstAdmin})
	f.ok(err)
	f.admin = f.who(f.signIn(firstAdmin))
	return &f
}

func (f *fixture) ok(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *fixture) refused(err error, kind fault.Kind) {
	f.t.Helper()
	if !fault.Is(err, kind) {
		f.t.Fatalf("got %v, want a refusal of kind %d", err, kind)
	}
}

func (f *fixture) link(email string) (token string) {
	f.t.Helper()
	link, err := f.LoginLink(f.ctx, f.tenant, email)
	f.ok(err)
	return path.Base(link)
}

func (f *fixture) signIn(email string) access.Session {
	f.t.Helper()
	session, err := f.SignInWithLink(f.ctx, f.tenant, f.link(email), clientIP)
	f.ok(err)
	return session
}

func (f *fixture) who(session access.Session) access.Principal {
	f.t.Helper()
	p, err := f.AuthenticateSession(f.ctx, f.tenant.Slug, session.Token)
	f.ok(err)
	return p
}

func (f *fixture) hasEnded(session access.Session) {
	f.t.Helper()
	f.refused(errorOf(f.AuthenticateSession(f.ctx, f.tenant.Slug, session.Token)), fault.Unauthenticated)
}

func (f *fixture) holds(session access.Session, want ...role.Role) {
	f.t.Helper()
	if got := f.who(session).Roles; !slices.Equal(got, want) {
		f.t.Fatalf("holds %v, want %v", got, want)
	}
}

// join invites a member and signs them in.
func (f *fixture) join(email string, roles ...role.Role) (access.Principal, access.Session) {
	f.t.Helper()
	f.ok(errorOf(f.Invite(f.ctx, f.admin, access.Invitation{Email: email, Roles: roles})))
	session := f.signIn(email)
	return f.who(session), session
}

// mail works the queue, and returns the letters that would have been sent.
func (f *fixture) mail() (letters []outbox.Letter) {
	f.t.Helper()
	rows, _ := f.database.Pool().Query(f.ctx, "SELECT args FROM river_job ORDER BY id")
	jobs, err := pgx.CollectRows(rows, pgx.RowTo[outbox.Job])
	f.ok(err)
	for _, job := range jobs {
		f.ok(f.config.Outbox.Deliver(f.ctx, job, func(_ context.Context, letter outbox.Letter) error {
			letters = append(letters, letter)
			return nil
		}))
	}
	return letters
}

func (f *fixture) mailed(want ...string) []outbox.Letter {
	f.t.Helper()
	letters := f.mail()
	if !slices.EqualFunc(letters, want, func(l outbox.Letter, to string) bool { return l.To == to }) {
		f.t.Fatalf("mailed %v, want letters to %v", letters, want)
	}
	return letters
}

func (f *fixture) events() []store.ListEventSliceRow {
	f.t.Helper()
	events, err := db.Read(f.ctx, f.database.DB, f.tenant.ID, func(tx *db.Tx) ([]store.ListEventSliceRow, error) {
		return tx.ListEventSlice(f.ctx, store.ListEventSliceParams{TenantID: tx.Tenant, Stop: 1000, MostBytes: 1 << 20})
	})
	f.ok(err)
	return events
}

func (f *fixture) logged(subject uuid.UUID, want ...string) {
	f.t.Helper()
	var kinds []string
	for _, event := range f.events() {
		var envelope struct {
			Kind string `json:"kind"`
		}
		f.ok(json.Unmarshal(event.Envelope, &envelope))
		if event.Subject == subject {
			kinds = append(kinds, envelope.Kind)
		}
	}
	if !slices.Equal(kinds, want) {
		f.t.Fatalf("the log has %v, want %v", kinds, want)
	}
}

func (f *fixture) settingsVersion() int64 {
	f.t.Helper()
	head, err := db.Read(f.ctx, f.database.DB, f.tenant.ID, func(tx *db.Tx) (store.Log, error) { return tx.GetLog(f.ctx, tx.Tenant) })
	f.ok(err)
	return head.SettingsVersion
}

func errorOf[T any](_ T, err error) error { return err }
