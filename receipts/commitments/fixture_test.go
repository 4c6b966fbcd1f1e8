package commitments_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/labstack/echo/v4"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/dbtest"
	"github.com/counterfoil-app/counterfoil/db/queue"
	"github.com/counterfoil-app/counterfoil/db/queue/outbox"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/commitments"
	"github.com/counterfoil-app/counterfoil/receipts/commitments/deal"
	"github.com/counterfoil-app/counterfoil/receipts/gate"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

const path = "/api/v1/commitments"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// firm is one running instance, with one organisation and its agent.
type firm struct {
	*apptest.App
	t         *testing.T
	tenant    *apptest.Tenant
	owner     access.Principal
	agent     *apptest.Client
	session   *apptest.Client
	authority string
	// fault stands between the network and the next signed message.
	fault atomic.Pointer[func(echo.Context, echo.HandlerFunc) error]
}

func newFirm(t *testing.T, slug string) *firm {
	t.Helper()
	return firmOn(t, apptest.New(t), slug)
}

func firmOn(t *testing.T, app *apptest.App, slug string) *firm {
	t.Helper()
	f := &firm{App: app, t: t}
	f.Echo.Pre(func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			if strings.Contains(c.Request().URL.Path, "/peers/") {
				if fault := f.fault.Swap(nil); fault != nil {
					return (*fault)(c, next)
				}
			}
			return next(c)
		}
	})
	f.tenant = f.Tenant(slug)
	f.owner, f.session = f.tenant.Principal(f.tenant.Admin), f.tenant.SignIn(f.tenant.Admin)
	f.agent = f.Bearer(f.tenant.Key("dealer", role.Agent))
	budget := commitments.Resource{Name: "Budget", Kind: "budget", Capacity: "10000", Unit: "eur"}
	must(t, f.Commitments.SaveResource(t.Context(), f.owner, budget))
	f.authority = f.grant(gate.Detail{MaxAmount: receipts.Money{Value: "5000", Currency: "EUR"}}, 365*24*time.Hour)
	return f
}

func (f *firm) grant(detail gate.Detail, lasts time.Duration) string {
	f.t.Helper()
	detail.Type = commitments.DefaultType
	made, err := f.Gate.Grant(f.t.Context(), f.owner, gate.Grant{
		Agent: "dealer", Standing: true, Details: []gate.Detail{detail}, ExpiresAt: receipts.Instant{Time: f.DB.Now().Add(lasts)},
	})
	must(f.t, err)
	return made.ID.String()
}

// pair is two instances that have registered each other.
func pair(t *testing.T) (buyer, seller *firm) {
	t.Helper()
	buyer, seller = newFirm(t, "buyer"), newFirm(t, "seller")
	for ours, theirs := range map[*firm]*firm{buyer: seller, seller: buyer} {
		card := apptest.Decode[commitments.CounterpartyPage](theirs.agent.Get("/api/v1/counterparties"))
		must(t, ours.Commitments.Register(t.Context(), ours.owner, commitments.Counterparty{
			Name: "Partner", URL: card.OurURL, PublicKey: card.OurPublicKey, Agent: "Dealer",
		}))
	}
	return buyer, seller
}

// byMail is an instance whose counterparty has no software.
func byMail(t *testing.T) *firm {
	t.Helper()
	f := newFirm(t, "buyer")
	must(t, f.Commitments.Register(t.Context(), f.owner, commitments.Counterparty{Name: "Partner", Email: "Sales@Partner.example"}))
	return f
}

// settle waits until no message is on its way.
func (f *firm) settle() {
	f.t.Helper()
	apptest.Until(f.t, "the jobs end", func() bool { return !f.HasJob("kind LIKE '%commitment%' AND state IN ('available', 'running')") })
}

// holdJobs keeps each new job from running, until the test works it by hand.
func (f *firm) holdJobs() {
	f.t.Helper()
	dbtest.Exec(f.t, f.Database.SuperuserURL, `
		CREATE FUNCTION hold_job() RETURNS trigger LANGUAGE plpgsql AS
			$$ BEGIN NEW.state = 'scheduled'; NEW.scheduled_at = '2999-01-01'; RETURN NEW; END $$;
		CREATE TRIGGER hold_jobs BEFORE INSERT ON river_job FOR EACH ROW EXECUTE FUNCTION hold_job()`)
}

// deliver works the job for our latest step.
func (s side) deliver() side {
	s.t.Helper()
	shown := s.read()
	job := commitments.DeliverJob{Tenant: s.tenant.ID, Commitment: shown.ID}
	for i := range shown.History {
		if shown.History[i].By == deal.Us {
			job.Transition = i
		}
	}
	must(s.t, s.Commitments.Deliver(s.t.Context(), job))
	return s
}

// letters are those with terms that wait to be sent, oldest first.
func (f *firm) letters() (waiting []outbox.Letter) {
	f.t.Helper()
	must(f.t, f.DB.InTenant(f.t.Context(), f.tenant.ID, func(tx *db.Tx) error {
		_, err := outbox.Withdraw(f.t.Context(), tx, f.Keys, func(letter outbox.Letter) bool {
			if letter.Attachment.Name != "" {
				waiting = append(waiting, letter)
			}
			return false
		})
		return err
	}))
	return waiting
}

func (f *firm) pass(by time.Duration) {
	f.t.Helper()
	f.Database.Clock.Advance(by)
	must(f.t, f.Commitments.Sweep(f.t.Context()))
	f.settle()
}

// terms are open for an hour.
func (f *firm) terms(price int, more ...string) string {
	at := func(d time.Duration) string { return f.DB.Now().Add(d).Format(time.RFC3339) }
	return fmt.Sprintf(`"terms":{"scope":"Forty desks","quantity":40,"unit":"desks","price":{"value":%d,"currency":"eur"},`+
		`"starts":%q,"due":%q,"valid_until":%q%s}`, price, at(2*time.Hour), at(4*time.Hour), at(time.Hour), strings.Join(more, ""))
}

const bespoke = `,"cancellation":{"conditions":"In writing","irreversible":"The desks are cut to size"}`

// side is one firm's hold on one commitment.
type side struct {
	*firm
	id string
}

func (f *firm) draft(terms string) side {
	f.t.Helper()
	page := f.agent.Do(http.MethodPost, path, `{"counterparty":" partner","our_role":"buyer","their_role":"seller",`+terms+"}")
	return side{f, apptest.Decode[commitments.Commitment](page.Want(http.StatusCreated)).ID.String()}
}

func (s side) read() commitments.Commitment {
	s.t.Helper()
	return apptest.Decode[commitments.Commitment](s.agent.Get(path + "/" + s.id).Want(http.StatusOK))
}

func (s side) try(step string, members ...string) *apptest.Page {
	s.t.Helper()
	members = append(members, fmt.Sprintf(`"step":%q,"terms_hash":%q`, step, s.read().TermsHash))
	return s.agent.Do(http.MethodPost, path+"/"+s.id+"/steps", "{"+strings.Join(members, ",")+"}")
}

func (s side) do(step string, members ...string) side {
	s.t.Helper()
	s.try(step, members...).Want(http.StatusOK)
	s.settle()
	return s
}

func under(authority string) string { return fmt.Sprintf(`"authority_id":%q`, authority) }

const (
	ofBudget   = `"resource":"budget"`
	understood = `"irreversible_understood":true`
	seen       = `"text":"Delivery note 17"`
)

// ready reserves for proposed terms, and authorizes them.
func (s side) ready() side {
	s.t.Helper()
	return s.do("reserve", ofBudget).do("authorize", under(s.authority))
}

// approved has the owner approve the terms.
func (s side) approved(authority string) side {
	s.t.Helper()
	approval := s.do("ask_approval", under(authority)).read().Mandate.Approval.String()
	s.try("authorize").Want(http.StatusForbidden, "asked to approve")
	asked, err := s.Gate.Approval(s.t.Context(), s.owner, approval)
	must(s.t, err)
	must(s.t, s.Gate.Decide(s.t.Context(), s.owner, approval, gate.Decision{Approve: true, TermsHash: asked.TermsHash}))
	return s
}

func (s side) is(want deal.State) side {
	s.t.Helper()
	if got := s.read(); got.State != want {
		s.t.Fatalf("%s has it as %s, want %s; the last step was %+v", s.tenant.Slug, got.State, want, got.History[len(got.History)-1])
	}
	return s
}

// agrees compares the two records afresh.
func (s side) agrees() side {
	s.t.Helper()
	if got := s.do("reconcile").read().Agreement; got.ComparedAt.IsZero() || len(got.Differences) > 0 {
		s.t.Fatalf("%s does not agree: %+v", s.tenant.Slug, got)
	}
	return s
}

func (s side) page() *apptest.Page {
	s.t.Helper()
	return s.console("/commitments/" + s.id)
}

func (s side) receipt() view.Receipt {
	s.t.Helper()
	receipt, err := s.Browse.Get(s.t.Context(), s.owner, s.read().Receipt.String(), view.Options{})
	must(s.t, err)
	return receipt
}

// clean fails if the commitment's receipt, or that of one of its messages, is flagged.
func (s side) clean() {
	s.t.Helper()
	flags := s.receipt().Flags
	for _, step := range s.read().History {
		if !step.Receipt.IsZero() {
			flags = slices.Concat(flags, apptest.Decode[view.Receipt](s.agent.Get(apptest.Actions+"/"+step.Receipt.String()).Want(200)).Flags)
		}
	}
	if len(flags) > 0 {
		s.t.Errorf("the receipts of %s are flagged: %v", s.tenant.Slug, flags)
	}
}

// console opens a page as the owner, who signs in again if the clock has ended their session.
func (f *firm) console(under string) *apptest.Page {
	f.t.Helper()
	if page := f.session.Get(f.tenant.Path(under)); !strings.HasSuffix(page.URL.Path, "/sign-in") {
		return page
	}
	f.session = f.tenant.SignIn(f.tenant.Admin)
	return f.session.Get(f.tenant.Path(under))
}

func (f *firm) inbox() *apptest.Page { return f.console("/inbox").Want(http.StatusOK) }

func (f *firm) free(want receipts.Decimal) {
	f.t.Helper()
	uses, err := f.Commitments.Resources(f.t.Context(), f.owner)
	if must(f.t, err); uses[0].Free != want {
		f.t.Errorf("%s has %s free, want %s", f.tenant.Slug, uses[0].Free, want)
	}
}

// offered is a purchase that the seller has acknowledged, and is ready to accept.
func offered(t *testing.T, more ...string) (ours, theirs side) {
	t.Helper()
	buyer, seller := pair(t)
	ours = buyer.draft(buyer.terms(4000, more...)).is(deal.Draft).do("propose").ready().is(deal.Authorized)
	ours.do("send", understood).is(deal.Acknowledged)
	return ours, side{seller, ours.id}.is(deal.Proposed).ready()
}

// heldJobs takes the held jobs of one kind off the queue, oldest first.
func heldJobs[Job queue.Job](f *firm) (jobs []Job) {
	f.t.Helper()
	var kind Job
	must(f.t, f.DB.InTenant(f.t.Context(), f.tenant.ID, func(tx *db.Tx) error {
		within, err := tx.Pgx(f.t.Context())
		must(f.t, err)
		rows, err := within.Query(f.t.Context(),
			"WITH taken AS (DELETE FROM river_job WHERE kind = $1 RETURNING id, args) SELECT args FROM taken ORDER BY id", kind.Kind())
		must(f.t, err)
		jobs, err = pgx.CollectRows(rows, pgx.RowTo[Job])
		return err
	}))
	return jobs
}
