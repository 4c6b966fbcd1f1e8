package imports_test

import (
	"bytes"
	"crypto/ed25519"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store/inboxdb"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/imports"
)

// load imports a file, and returns its problems as lines of text.
func (s *site) load(file string, key ed25519.PublicKey, want imports.Totals) (problems string) {
	s.t.Helper()
	source := imports.Source{File: strings.NewReader(file), Key: key}
	got, err := s.Imports.Import(s.t.Context(), access.Operator(s.tenant.Tenant), source, func(progress imports.Progress) {
		for _, problem := range progress.Problems {
			problems += problem.Place + ": " + problem.Message + "\n"
		}
	})
	if err != nil || got != want {
		s.t.Fatalf("got %v (%v), want %v\n%s", got, err, want, problems)
	}
	return problems
}

func wantAll(t *testing.T, got string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in:\n%s", want, got)
		}
	}
}

func TestABadLineIsNamedAndASecondRunAddsNothing(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	first, second := apptest.Action("1", "refund"), apptest.Action("2", "refund", `"request":{"a":1}`)
	file := strings.Join([]string{
		"[oops", first, "", apptest.Action("x", "refund", `"ownr":"a"`), `{"type":"refund"}`, strings.Repeat("x", imports.MostBytes+1),
		apptest.Action("1", "payment"), second,
	}, "\n")
	wantAll(t, s.load(file, nil, imports.Totals{Added: 2, Refused: 4, Doubted: 1}),
		"Line 1: It must be an object", "Line 4: ownr: is not a field",
		"Line 5: operation_id: is required", "Line 6: It is longer than the limit of 10 MB", "Line 7: Receipt R-")

	size := s.logSize()
	s.load(file, nil, imports.Totals{Repeated: 2, Refused: 4, Doubted: 1})
	spread := jsontext.Value("[" + first + "," + second + "]")
	must(t, spread.Indent())
	for _, same := range []string{
		"\uFEFF" + first + "\r\n\r\n \t\r\n" + second + "\r\n\r\n", string(spread), "[" + first + "," + second + "]",
	} {
		s.load(same, nil, imports.Totals{Repeated: 2})
	}
	wantAll(t, s.load("["+first+", nonsense", nil, imports.Totals{Repeated: 1, Refused: 1}), "Item 2: ", "Nothing after it was read")
	if s.logSize() != size {
		t.Error("importing again added to the log")
	}
	must(t, s.tenant.CheckLog())
}

// issuer signs a chain of Agent Receipts. It writes them in canonical form by itself, sharing no code with the importer.
type issuer struct {
	key      ed25519.PrivateKey
	chain    string
	sequence int
	previous string
}

func keyFrom(seed byte) (ed25519.PrivateKey, ed25519.PublicKey) {
	private := ed25519.NewKeyFromSeed(bytes.Repeat([]byte{seed}, ed25519.SeedSize))
	return private, ed25519.PublicKey(private[ed25519.SeedSize:])
}

// sign takes what follows sequence in the chain, and what follows the chain.
func (i *issuer) sign(tool, status, inChain, afterChain string) string {
	if i.sequence++; i.previous == "" {
		i.previous = "null"
	}
	status, why, explained := strings.Cut(status, ": ")
	outcome := fmt.Sprintf(`"status":%q`, status)
	if explained {
		outcome = fmt.Sprintf(`"error":%q,%s`, why, outcome)
	}
	unsigned := fmt.Sprintf(`{"credentialSubject":{"action":{"risk_level":"low","timestamp":"2020-05-23T00:00:00Z","type":%q},`+
		`"chain":{"chain_id":%q,"previous_receipt_hash":%s,"sequence":%d%s}%s,"outcome":{%s},"principal":{"id":"did:user:test"}},`+
		`"id":"urn:receipt:%[2]s-%[4]d","issuer":{"id":"did:agent:é<"}}`, tool, i.chain, i.previous, i.sequence, inChain, afterChain, outcome)
	i.previous = fmt.Sprintf(`"sha256:%x"`, sha256.Sum256([]byte(unsigned)))
	signature := base64.RawURLEncoding.EncodeToString(ed25519.Sign(i.key, []byte(unsigned)))
	return `{ "proof": {"proofValue": "u` + signature + `"}, ` + strings.Replace(unsigned[1:], "<", `\u003c`, 1) + "\n"
}

func TestAnImportedSuccessIsDoneAndATimeoutIsNotAFailure(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	private, public := keyFrom(1)
	a := &issuer{key: private, chain: "a"}
	file := a.sign("file.write", "success", "", "") + a.sign("record.update", "failure: the request timed out", "", "")
	s.load(file, public, imports.Totals{Added: 2})
	got := s.byTool(s.staff, 2)
	got["file.write"].Is(receipts.Completed).Page.Lacks(string(receipts.Overclaim))
	got["record.update"].Is(receipts.OutcomeUnknown)
}

func TestAgentReceiptsAreCheckedAndTheirOutcomeIsAReply(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	private, public := keyFrom(1)
	nextPrivate, nextPublic := keyFrom(2)
	a := &issuer{key: private, chain: "a"}
	file := a.sign("payment", "success", "", "") +
		a.sign("rotate", "pending", "", `,"keyRotation":{"new_public_key":"u`+base64.RawURLEncoding.EncodeToString(nextPublic)+`"}`)
	a.key = nextPrivate
	file += a.sign("file.write", "failure", `,"terminal":true`, "")

	wantAll(t, s.load(file, nil, imports.Totals{Refused: 3}), "Give its issuer's public key")
	wantAll(t, s.load(file, nextPublic, imports.Totals{Added: 1, Refused: 2, Doubted: 1}), "Line 1: Its signature does not match")
	s.load(file, public, imports.Totals{Added: 2, Repeated: 1})
	s.load(`{"receipts":[`+strings.ReplaceAll(strings.TrimSpace(file), "\n", ",")+"]}", public, imports.Totals{Repeated: 3})
	got := s.byTool(s.staff, 3)
	got["payment"].Is(receipts.Accepted).Page.Lacks(string(receipts.Overclaim))
	got["rotate"].Is(receipts.Accepted)
	got["file.write"].Is(receipts.Failed)
	s.tenant.SignIn(s.tenant.Admin).Get(s.tenant.Path("/receipts/"+string(got["payment"].Reference))).Want(http.StatusOK, "did:agent:é<")
	s.tenant.API("bank", role.Verifier).Report(got["payment"], `{"kind":"evidence","source":"bank","seen":"finished"}`).
		Is(receipts.IndependentlyVerified)

	b, fork := &issuer{key: private, chain: "b"}, &issuer{key: private, chain: "b", sequence: 3, previous: `"sha256:00"`}
	file += a.sign("late", "success", "", "") + b.sign("one", "success", "", "") +
		strings.Replace(b.sign("two", "failure", "", ""), "failure", "success", 1) + b.sign("three", "success", "", "") +
		fork.sign("four", "success", "", "") + strings.Replace(fork.sign("five", "success", "", ""), `"id":"urn`, `"id":"x","id":"urn`, 1)
	wantAll(t, s.load(file, public, imports.Totals{Added: 4, Repeated: 3, Refused: 2, Doubted: 3}),
		"Line 4: It is signed, and its chain is broken: the chain was closed", "Line 6: Its signature does not match",
		"it is number 3, where number 2 should come", "Line 8: It is signed, and its chain is broken: it does not hold the hash", "Line 9: ")
}

func (s *site) wantNoMailDue() {
	s.t.Helper()
	must(s.t, s.DB.InTenant(s.t.Context(), s.tenant.ID, func(tx *db.Tx) error {
		later := tx.Now.AddDate(1, 0, 0)
		if due, err := inboxdb.New(tx).ListUntoldGroups(s.t.Context(), tx.Tenant, "", later); err != nil || len(due) > 0 {
			s.t.Errorf("a digest is due (%v)", err)
		}
		return nil
	}))
	var jobs int
	must(s.t, s.DB.Pool().QueryRow(s.t.Context(), "SELECT count(*) FROM river_job WHERE kind = 'mail_urgent_items'").Scan(&jobs))
	if jobs > 0 {
		s.t.Error("an urgent mail was queued")
	}
}

var lostPayment = apptest.Events(`{"kind":"reply","reply":{"error":"timeout"}}`)

func TestImportedHistoryMailsNobody(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.load(apptest.Action("old", "payment", lostPayment, `"occurred_at":"2020-01-01"`), nil, imports.Totals{Added: 1})
	s.load(apptest.Action("undated", "payment", lostPayment), nil, imports.Totals{Added: 1})
	s.wantNoMailDue()
}

func pemOf(t *testing.T, key ed25519.PublicKey) string {
	t.Helper()
	der, err := x509.MarshalPKIXPublicKey(key)
	must(t, err)
	return string(pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: der}))
}

func TestTheUploadPageShowsProgressAndProblems(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	admin := s.tenant.SignIn(s.tenant.Admin)
	upload := func(file, key string) *apptest.Page {
		return admin.Upload(s.tenant.Path("/settings/import"), apptest.Form("key", key), "file", "<old>.jsonl", file)
	}
	private, public := keyFrom(1)
	file := (&issuer{key: private, chain: "a"}).sign("payment", "success", "", "") + "{\n" +
		strings.Repeat(apptest.Action("1", "refund")+"\n", 300)
	page := upload(file, strings.ReplaceAll(pemOf(t, public), "\n", "\r\n")).Want(http.StatusOK, "Import of <old>.jsonl", "Line 2")
	wantAll(t, strings.ReplaceAll(page.Words("#result dl"), " ", ""), "Added2Alreadythere299Refused1")
	if page.Find("progress").Length() != 2 {
		t.Errorf("progress was shown %d times", page.Find("progress").Length())
	}
	upload(file, "not a key").Want(http.StatusUnprocessableEntity, "Give an Ed25519 public key", "not a key")
	upload("\n", "").Want(http.StatusUnprocessableEntity, "Choose one file")
}

func BenchmarkImport(b *testing.B) {
	app := apptest.New(b)
	admin := access.Operator(app.Tenant("acme").Tenant)
	var file strings.Builder
	for i := range b.N {
		done := apptest.Events(apptest.Reply(`{"ok":true}`))
		file.WriteString(apptest.Action(fmt.Sprint(i), "file_write", `"occurred_at":"2020-01-01"`, done) + "\n")
	}
	b.ResetTimer()
	_, err := app.Imports.Import(b.Context(), admin, imports.Source{File: strings.NewReader(file.String())}, func(imports.Progress) {})
	must(b, err)
}
