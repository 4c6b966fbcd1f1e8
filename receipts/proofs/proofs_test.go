package proofs_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/db/dbtest"
	"github.com/counterfoil-app/counterfoil/db/journal/proof"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

const ines = "ines@acme.example"

type fixture struct {
	*apptest.Tenant
	t       *testing.T
	app     *apptest.App
	agent   apptest.API
	auditor *apptest.Client
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func start(t *testing.T) *fixture {
	t.Helper()
	t.Parallel()
	app := apptest.New(t)
	acme := app.Tenant("acme")
	return &fixture{acme, t, app, acme.API("bot", role.Agent), acme.Member(ines, role.Auditor)}
}

func (f *fixture) keys() proof.Keys {
	return must(proof.ParseKeys(f.app.Client().Get("/log/acme/keys").Body))
}

func (f *fixture) verify(file string, saved *proof.Checkpoint) (*proof.Report, error) {
	return (&proof.Verifier{Keys: f.keys(), Saved: saved}).Verify(f.t.Context(), strings.NewReader(file))
}

func (f *fixture) asOwner(format string, args ...any) {
	dbtest.Exec(f.t, f.app.Database.SuperuserURL, fmt.Sprintf(format, args...))
}

// recordMany makes two events for each receipt.
func (f *fixture) recordMany(count int) []apptest.BatchResult {
	actions := make([]string, count)
	for i := range actions {
		actions[i] = apptest.Action(fmt.Sprint("many-", i), "refund", `"task":{"id":"bulk"},"affected":[{"name":"Maria Quill"}]`,
			apptest.Events(apptest.Reply(`{"status":"pending"}`)))
	}
	return f.agent.Batch(actions...)
}

var inBase64 = regexp.MustCompile(`[A-Za-z0-9+/]{24,}=*`)

// holds checks that a file verifies, and which of the words it gives away in any part.
func (f *fixture) holds(reader, file string, words []string, want ...string) {
	f.t.Helper()
	if _, err := f.verify(file, nil); err != nil {
		f.t.Fatalf("%s: %v\n%s", reader, err, file)
	}
	decoded := inBase64.ReplaceAllStringFunc(file, func(text string) string {
		plain, _ := base64.StdEncoding.DecodeString(text)
		return string(plain)
	})
	for _, word := range words {
		if has := strings.Contains(decoded, word); has != slices.Contains(want, word) {
			f.t.Errorf("%s is given %q: %t", reader, word, has)
		}
	}
}

func TestAPartIsDisclosedOnlyToAReaderWhoMaySeeAllOfIt(t *testing.T) {
	f := start(t)
	receipt := f.agent.Record(apptest.Action("1", "refund", `"description":"A giraffe for Maria Quill","task":{"id":"zoo"}`,
		`"affected":[{"name":"Maria Quill"},{"name":"Omar Thistle","effect":"Write to keeper@zoo.example"}],"request":{"a":"marmot"}`,
		apptest.Events(`{"kind":"claim","done":false,"text":"Ask stray@people.example"}`,
			`{"kind":"claim","done":false,"text":"Walrus of Latecomer"}`)))
	verifier := f.API("bank", role.Verifier)
	verifier.Report(receipt, `{"kind":"side_effect","text":"A notice","affected":[{"name":"Latecomer","ref":"cus-991"}]}`).
		Want(http.StatusCreated)

	words := []string{"giraffe", "Quill", "Thistle", "keeper@", "stray@", "Walrus", "Latecomer", "cus-991", "marmot", ines}
	path := receipt.Path() + "/proof"
	f.holds("the agent", f.agent.Get(path).Body, words, "giraffe", "Quill", "Thistle", "keeper@", "stray@", "Walrus", "Latecomer", "marmot")
	f.holds("staff", f.API("desk", role.Staff).Get(path).Body, words, words[:8]...)
	f.holds("a verifier", verifier.Get(path).Body, words)
	f.API("other", role.Agent).Get(path).Want(http.StatusNotFound)
	download := func() string {
		return f.auditor.Get(f.Path("/receipts/" + string(receipt.Reference))).Follow("Download proof").Body
	}
	export := func() string { return f.auditor.Get(f.Path("/proofs")).Submit("Export the whole log", nil).Body }
	f.holds("an auditor", download(), words, "giraffe")
	f.holds("an auditor's export", export(), words, "giraffe")
	for slot, want := range [][]string{{"Quill"}, nil} { // Omar's line spells out someone else's address.
		own := view.PersonReceipt{ID: receipt.ID, Provable: []int{slot}}
		download := must(f.app.Proofs.Download(t.Context(), access.Tenant{ID: f.ID}, say.English, own))
		f.holds("a person", string(must(json.Marshal(download))), words, want...)
	}

	f.auditor.Get(f.Path("/elevations/log")).Want(http.StatusOK, "Nothing has been opened")
	f.Elevate(ines, access.Scope{Task: "zoo"})
	f.holds("an elevated auditor", download(), words, words[:9]...)
	f.holds("an elevated export", export(), words, words[:9]...)
	if logged := f.auditor.Get(f.Path("/elevations/log")).Find(`tr:contains("The appendix and people's details")`).Length(); logged != 2 {
		t.Errorf("%d openings are logged", logged)
	}

	f.asOwner("UPDATE events SET summary = NULL, appendix = NULL; DELETE FROM personal_parts WHERE slot <> 1")
	f.holds("a reader after erasure", download(), words, "Thistle", "keeper@")
	f.holds("an export after erasure", export(), words, "Thistle", "keeper@")
	f.auditor.Get(f.Path("/proofs")).Submit("Check now", nil).Want(http.StatusOK, "no erasure accounts for it", "Latest exports", ines)
}

func TestHardInputsVerifyAcrossARotation(t *testing.T) {
	f := start(t)
	const nul = `"description":"a\u0000b","affected":[{"name":"N\u0000ul"}],"request":{"k\u0000":"v\u0000"}`
	f.agent.Batch(apptest.Action("1", "refund"), apptest.Action("2", "refund", nul), apptest.Action("3", "refund"))
	twenty := f.agent.Record(apptest.Action("4", "refund", apptest.Events(slices.Repeat([]string{apptest.Reply(`[1.0,1e2]`)}, 20)...)))
	oldKey, oldBundle := f.app.Client().Get("/log/acme/key").Body, f.agent.Get(twenty.Path()+"/proof").Body
	saved := must(f.keys().OpenCheckpoint(f.auditor.Get(f.Path("/proofs")).Follow("Save a checkpoint").Body))

	confirm := f.SignIn(f.Admin).Get(f.Path("/proofs")).Submit("Check now", nil).Follow("Rotate the key")
	confirm.Submit("Rotate the key", nil)
	confirm.Submit("Rotate the key", nil).Want(http.StatusOK, "Earlier key").
		Submit("Check now", nil).Want(http.StatusOK, "No difference found")
	newKey := f.app.Client().Get("/log/acme/key").Body
	if len(f.keys()) != 2 || newKey == oldKey || !strings.Contains(f.app.MailWith(ines, "new signing key").Text, strings.TrimSpace(newKey)) {
		t.Errorf("after one rotation there are %d keys", len(f.keys()))
	}
	must((&proof.Verifier{Keys: must(proof.ParseKeys(oldKey))}).Verify(t.Context(), strings.NewReader(oldBundle)))
	must(f.verify(f.agent.Get(fmt.Sprint(twenty.Path(), "/proof?since=", saved.N)).Body, &saved))
	f.agent.Get(twenty.Path()+"/proof?since=9999").Want(http.StatusUnprocessableEntity, "has been cut")

	f.Elevate(ines, access.Scope{From: f.app.DB.Now().AddDate(0, 0, -1), Before: f.app.DB.Now().AddDate(0, 0, 1)})
	export := f.auditor.Post(f.Path("/proofs/export"), nil).Body
	words := []string{`"k\u0000":"v\u0000"`, `N\u0000ul`, `[1.0,1e2]`}
	if f.holds("the export", export, words, words...); must(f.verify(export, &saved)).Receipts != 4 {
		t.Error("the export does not count four receipts")
	}
	f.asOwner("UPDATE events SET appendix = set_byte(appendix, 30, get_byte(appendix, 30) # 1) WHERE version = 9 AND subject = '%s'",
		twenty.ID)
	_, err := f.verify(f.auditor.Post(f.Path("/proofs/export"), nil).Body, nil)
	if !strings.Contains(fmt.Sprint(err), string(twenty.Reference)) {
		t.Errorf("one changed byte gives %v", err)
	}
}

// interrupted calls a function once some receipts have been written.
type interrupted struct {
	bytes.Buffer
	once func()
}

func (w *interrupted) Write(text []byte) (int, error) {
	if w.once != nil && bytes.Contains(text, []byte(`"receipt"`)) {
		w.once()
		w.once = nil
	}
	return w.Buffer.Write(text)
}

func TestAccessEndsInTheMiddleOfAnExport(t *testing.T) {
	f := start(t)
	f.recordMany(300)
	elevation, admin := f.Elevate(ines, access.Scope{Task: "bulk"}), f.Principal(f.Admin)
	key := must(f.app.Access.AuthenticateKey(t.Context(), f.Key("audit", role.Auditor)))
	for _, c := range []struct {
		reader access.Principal
		end    func() error
		why    string
	}{
		{f.Principal(ines), func() error { return f.app.Access.RevokeElevation(t.Context(), admin, elevation) }, "elevated access has ended"},
		{key, func() error { return f.app.Access.RevokeKey(t.Context(), admin, key.Key) }, "revoked"},
	} {
		file := &interrupted{once: func() { must(0, c.end()) }}
		err := f.app.Proofs.Export(t.Context(), c.reader, file)
		_, failure := f.verify(file.String(), nil)
		if !fault.Is(err, fault.Forbidden) && !fault.Is(err, fault.Unauthenticated) ||
			!strings.Contains(fmt.Sprint(failure), c.why) || !strings.Contains(fmt.Sprint(failure), "line 502") {
			t.Errorf("the export ends with %v, and verifies with %v", err, failure)
		}
	}
	first := f.auditor.Get(f.Path("/elevations")).Follow("What was opened")
	if second := first.Follow("Older openings"); second.Find("tbody tr").Length() != 50 || second.Words("tbody") == first.Words("tbody") {
		t.Error("the second page of openings is not 50 others")
	}
}
