package demo

import (
	"compress/gzip"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"
	"github.com/go-json-experiment/json"
	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/cmd/counterfoil/server"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/dbtest"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/journal/proof"
	"github.com/counterfoil-app/counterfoil/db/keyring"
	"github.com/counterfoil-app/counterfoil/handlers/app"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/corrections"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
	"github.com/counterfoil-app/counterfoil/web/console/kit"
)

// releases has a folder for each release, with these files. See docs/install.md.
const (
	releases      = "testdata/releases"
	dumpFile      = "database.sql.gz"
	masterKeyFile = "master.key"
	memoryFile    = "memory.json"
)

// memory is what the release's users kept outside its database.
type memory struct {
	At      time.Time      `json:"at"`
	Tenants []tenantMemory `json:"tenants"`
}

type tenantMemory struct {
	Slug        string              `json:"slug"`
	Member      string              `json:"member"` // Holds every role.
	Agent       key                 `json:"agent_key"`
	Staff       key                 `json:"staff_key"`
	Auditor     key                 `json:"auditor_key"`
	Revoked     key                 `json:"revoked_key"`
	Report      string              `json:"report"` // The agent has sent it.
	VerifierKey string              `json:"verifier_key"`
	Checkpoint  string              `json:"checkpoint"`
	Receipts    map[string]string   `json:"receipts"` // How each read, by its reference.
	Searches    map[string][]string `json:"searches"` // The references that each query found.
}

func TestDatabasesOfEarlierReleasesStillOpen(t *testing.T) {
	if *release != "" { // Before any test that reads the scenes has begun.
		writeRelease(t, filepath.Join(releases, *release))
	}
	t.Parallel()
	folders, err := os.ReadDir(releases)
	if err != nil || len(folders) == 0 {
		t.Fatalf("there is no release's database: %v", err)
	}
	for _, folder := range folders {
		t.Run(folder.Name(), func(t *testing.T) {
			dir := filepath.Join(releases, folder.Name())
			kept := remember(t, dir)
			s := reopen(t, restore(t, dir), dir, kept.At)
			tried := 0
			for i := range kept.Tenants {
				s.wantSameReceipts(&kept.Tenants[i])
				tried += s.wantNewWordsAfterTheBackfill(&kept.Tenants[i])
				s.wantSameReceipts(&kept.Tenants[i])
				s.wantConsole(&kept.Tenants[i])
				s.wantRecordingToGoOn(&kept.Tenants[i])
				s.wantLogToContinue(&kept.Tenants[i])
			}
			if tried == 0 {
				t.Error("no receipt's target has two words")
			}
		})
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func remember(t *testing.T, dir string) (kept memory) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(dir, memoryFile))
	must(t, err)
	must(t, json.Unmarshal(text, &kept))
	return kept
}

func restore(t *testing.T, dir string) (databaseURL string) {
	t.Helper()
	file, err := os.Open(filepath.Join(dir, dumpFile))
	must(t, err)
	defer file.Close()
	unpacked, err := gzip.NewReader(file)
	must(t, err)
	dump, err := io.ReadAll(unpacked)
	must(t, err)
	databaseURL = dbtest.Empty(t, "CREATEROLE")
	dbtest.Exec(t, databaseURL, string(dump))
	return databaseURL
}

// site serves a database with its clock stopped. It works no jobs, whose addresses are those of a demo long gone.
type site struct {
	*server.Server
	t   *testing.T
	url string
}

func reopen(t *testing.T, databaseURL, dir string, at time.Time) site {
	t.Helper()
	keys, err := keyring.Load(filepath.Join(dir, masterKeyFile))
	must(t, err)
	database, err := db.Open(t.Context(), databaseURL, func() time.Time { return at })
	must(t, err)
	t.Cleanup(database.Close)
	web := httptest.NewUnstartedServer(nil)
	t.Cleanup(web.Close)
	built, err := server.New(t.Context(), app.Config{DB: database, Keys: keys, PublicURL: "http://" + web.Listener.Addr().String()})
	must(t, err)
	web.Config.Handler = built.Handler
	web.Start()
	return site{built, t, web.URL}
}

func (s site) api(token key) apptest.API {
	client := apptest.NewClient(s.t, s.url).With("Content-Type", "application/json")
	return apptest.API{Client: client.With("Authorization", "Bearer "+string(token))}
}

func (s site) search(by key, query string) (references []string) {
	for cursor, more := "", true; more; more = cursor != "" {
		page := s.api(by).List(query + "&cursor=" + url.QueryEscape(cursor))
		for i := range page.Items {
			references = append(references, string(page.Items[i].Reference))
		}
		cursor = page.NextCursor
	}
	return references
}

// read leaves out the shape of the answer, to which a later release may add.
func (s site) read(by key, reference string) string {
	r := apptest.Decode[view.Receipt](s.api(by).Get(apptest.Actions + "/" + reference).Want(http.StatusOK))
	told := fmt.Sprintf("version %d %s %v: %s. %s", r.Version, r.Status, r.Flags, r.Summary.Title, r.Summary.Text)
	for _, person := range r.Operational.Affected[:min(len(r.Operational.Affected), 3)] {
		told += fmt.Sprintf(" %s <%s>", person.Name, person.Email)
	}
	return told
}

func (s site) wantSameReceipts(kept *tenantMemory) {
	for reference, then := range kept.Receipts {
		if now := s.read(kept.Staff, reference); now != then {
			s.t.Errorf("%s read\n%s\nand now reads\n%s", reference, then, now)
		}
	}
	for query, then := range kept.Searches {
		if now := s.search(kept.Staff, query); fmt.Sprint(now) != fmt.Sprint(then) {
			s.t.Errorf("%s found %v, and now finds %v", query, then, now)
		}
	}
}

// wantNewWordsAfterTheBackfill looks for receipts by a part of their target, which format 1 did not index.
func (s site) wantNewWordsAfterTheBackfill(kept *tenantMemory) (tried int) {
	tenant, err := s.Access.TenantBySlug(s.t.Context(), kept.Slug)
	must(s.t, err)
	must(s.t, s.Ledger.Follow(s.t.Context(), tenant.ID))
	for _, reference := range slices.Sorted(maps.Keys(kept.Receipts)) {
		r := apptest.Decode[view.Receipt](s.api(kept.Staff).Get(apptest.Actions + "/" + reference))
		if parts := targetInParts.FindStringSubmatch(r.Operational.Target.ID); parts != nil && len(r.Operational.Affected) == 0 {
			if found := s.search(kept.Staff, "q="+parts[2]+"+"+parts[1]); !slices.Contains(found, reference) {
				s.t.Errorf("%s is not found by the words of %s", reference, parts[0])
			}
			tried++
		}
	}
	return tried
}

var targetInParts = regexp.MustCompile(`^([a-z]+)[_-](\w+)$`)

// Format 1 kept these in tables.
func TestHoldsAndSavedRepliesOfFormat1MoveToTheLogOnce(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(releases, "v0.1.0")
	kept, databaseURL := remember(t, dir), restore(t, dir)
	tern := &kept.Tenants[slices.IndexFunc(kept.Tenants, func(m tenantMemory) bool { return m.Slug == "tern" })]
	checkpoint := func(s site) string { return s.api(tern.Auditor).Get("/log/tern/checkpoint").Want(http.StatusOK).Body }
	moved := checkpoint(reopen(t, databaseURL, dir, kept.At))
	s := reopen(t, databaseURL, dir, kept.At)
	if again := checkpoint(s); again != moved {
		t.Errorf("a second start changed the log from\n%s\nto\n%s", moved, again)
	}
	browser, root := s.signIn(tern), kit.Root(tern.Slug)
	check := func() {
		browser.Get(root+"/proofs").Submit("Check now", nil).Want(http.StatusOK, "No difference found")
	}
	const reason = "The regulator has asked about this export."
	browser.Get(root+"/cases/replies").Want(http.StatusOK, "We are checking", "We have asked the provider for its records")
	browser.Get(root+"/retention").Want(http.StatusOK, reason, "It is in dispute.")
	check()
	browser.Get(root+"/retention/holds/H-6H2M-NS3Q").Want(http.StatusOK, reason).
		Submit("Release the hold", nil).Want(http.StatusOK, "It is in dispute.").Lacks(reason)
	check()
}

// Earlier releases kept these sealed. The saved database has one that waits, and the test adds one that was declined and one that is damaged.
func TestProposedCorrectionsMoveToTheLog(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(releases, "v0.1.0")
	kept, databaseURL := remember(t, dir), restore(t, dir)
	keys, err := keyring.Load(filepath.Join(dir, masterKeyFile))
	must(t, err)
	tenant := uuid.MustParse("01a2d6a9-6fa1-7a67-b155-7ac243c677bd")
	sealed := keys.Seal(id.Tenant(tenant), "proposed corrections", []byte(`{"Correction":{"reason":"It came late.","evidence":"A call."},
		"Warrant":{"Reference":"X-2222-2222","Proposer":{"Email":"ann@example.com"}},"DeclinedBy":"bo@example.com","Objection":"Another alert."}`))
	dbtest.Exec(t, databaseURL, fmt.Sprintf(`SET counterfoil.tenant = '%s'; INSERT INTO corrections
		SELECT tenant_id, gen_random_uuid(), 'X-2222-2222', action_id, 'declined', aspects, 0, '\x%x', proposed_at FROM corrections`, tenant, sealed))
	dbtest.Exec(t, databaseURL, fmt.Sprintf(`SET counterfoil.tenant = '%s'; INSERT INTO corrections
		SELECT tenant_id, gen_random_uuid(), 'X-3333-3333', action_id, 'declined', aspects, 0, '\x%x', proposed_at FROM corrections LIMIT 1`, tenant, sealed[1:]))

	s := reopen(t, databaseURL, dir, kept.At)
	tern := &kept.Tenants[slices.IndexFunc(kept.Tenants, func(m tenantMemory) bool { return m.Slug == "tern" })]
	s.api(tern.Staff).Get("/api/v1/corrections/X-2222-2222").
		Want(http.StatusOK, "It came late.", "A call.", "ann@example.com", `"declined_by":"bo@example.com"`, `"declined_because":"Another alert."`)
	s.api(tern.Staff).Get("/api/v1/corrections/X-3333-3333").Want(http.StatusOK, `"state":"declined"`).Lacks("It came late.")
	const waiting = "/api/v1/corrections/X-ZFJT-YGMK"
	words := []string{"The alert did arrive.", "Three customers replied to it.", "The shop's mailbox", "corrections-desk"}
	detail := apptest.Decode[corrections.CorrectionDetail](s.api(tern.Staff).Get(waiting).Want(http.StatusOK, words...))
	s.api(tern.Staff).Do(http.MethodPost, waiting+"/confirm", fmt.Sprintf(`{"version":%d}`, detail.Receipt.Version)).
		Want(http.StatusOK, append(words, `"state":"made"`, `"review":"independent"`)...)
	s.signIn(tern).Get(kit.Root(tern.Slug)+"/proofs").Submit("Check now", nil).Want(http.StatusOK, "No difference found")
}

func (s site) signIn(kept *tenantMemory) *apptest.Client {
	tenant, err := s.Access.TenantBySlug(s.t.Context(), kept.Slug)
	must(s.t, err)
	link, err := s.Access.LoginLink(s.t.Context(), tenant, kept.Member)
	must(s.t, err)
	browser := apptest.NewClient(s.t, s.url)
	browser.Post(link, nil).Want(http.StatusOK)
	return browser
}

// wantConsole opens each section, and the first page that it links to.
func (s site) wantConsole(kept *tenantMemory) {
	browser, root := s.signIn(kept), kit.Root(kept.Slug)
	sections := browser.Get(root).Want(http.StatusOK).Find(`nav a[href^="` + root + `/"]`)
	if sections.Length() < 20 {
		s.t.Errorf("the menu has only %d sections", sections.Length())
	}
	sections.Each(func(_ int, section *goquery.Selection) {
		page := browser.Get(section.AttrOr("href", "")).Want(http.StatusOK)
		if first, found := page.Find(`main table a[href^="` + root + `/"]`).Attr("href"); found {
			browser.Get(first).Want(http.StatusOK)
		}
	})
}

func (s site) wantRecordingToGoOn(kept *tenantMemory) {
	s.api(kept.Revoked).Record(kept.Report).Want(http.StatusUnauthorized)
	agent := s.api(kept.Agent)
	earlier := agent.Record(kept.Report).Want(http.StatusOK)
	agent.Report(earlier, apptest.Reply(`{"ok":true}`)).Want(http.StatusCreated).Is(receipts.Completed)
	added := agent.Record(apptest.Action("after-the-upgrade", "file_write")).Want(http.StatusCreated)
	found := s.search(kept.Staff, "q=after-the-upgrade")
	if _, taken := kept.Receipts[string(added.Reference)]; taken || len(found) != 1 {
		s.t.Errorf("the new receipt is %s, and a search finds %v", added.Reference, found)
	}
}

func (s site) wantLogToContinue(kept *tenantMemory) {
	keys, err := proof.ParseKeys(kept.VerifierKey)
	must(s.t, err)
	saved, err := keys.OpenCheckpoint(kept.Checkpoint)
	must(s.t, err)
	export := s.api(kept.Auditor).Do(http.MethodPost, "/api/v1/log/export", "").Want(http.StatusOK).Body
	report, err := (&proof.Verifier{Keys: keys, Saved: &saved}).Verify(s.t.Context(), strings.NewReader(export))
	must(s.t, err)
	if int(report.Receipts) != len(kept.Receipts)+1 {
		s.t.Errorf("the log has %d receipts, want the %d of the release and one more", report.Receipts, len(kept.Receipts))
	}
}
