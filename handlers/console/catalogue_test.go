package console_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts"
)

// catalogueDesk is an admin who edits the catalogue, and an agent that shows what it did.
type catalogueDesk struct {
	t            *testing.T
	app          *apptest.App
	tenant       *apptest.Tenant
	admin, agent *apptest.Client
	recorded     int
}

func newCatalogueDesk(t *testing.T) *catalogueDesk {
	t.Helper()
	app := apptest.New(t)
	acme := app.Tenant("acme")
	return &catalogueDesk{t: t, app: app, tenant: acme, admin: acme.SignIn(acme.Admin), agent: app.Bearer(acme.Key("Booker", role.Agent))}
}

func (d *catalogueDesk) open(path string) *apptest.Page {
	return d.admin.Get(d.tenant.Path("/settings/catalogue/" + path))
}

// add fills in a form from a query string, in which only & and = are special.
func (d *catalogueDesk) add(list, typed string) *apptest.Page {
	d.t.Helper()
	return d.open(list+"/entry").Submit("Save", catalogueValues(typed))
}

func catalogueValues(typed string) url.Values {
	values := url.Values{}
	for pair := range strings.SplitSeq(typed, "&") {
		name, value, _ := strings.Cut(pair, "=")
		values.Set(name, value)
	}
	return values
}

// next records one more action, and checks that each path of its receipt holds a text.
func (d *catalogueDesk) next(pathsAndTexts ...string) {
	d.t.Helper()
	d.recorded++
	receipt := d.agent.Do(http.MethodPost, "/api/v1/actions", fmt.Sprintf(`{"operation_id": "op-%d", "type": "room_booking",
		"agent": {"name": "a"}, "tool": {"provider": "Rooms", "name": "Book"},
		"request": {"room": "r-%[1]d", "cents": 1250, "to": "x@example.com"},
		"events": [{"kind": "reply", "reply": {"http_status": 200, "body": {"ok": true, "slip": "b-77"}}}]}`, d.recorded)).
		Want(http.StatusCreated)
	for i := 0; i < len(pathsAndTexts); i += 2 {
		if got := gjson.Get(receipt.Body, pathsAndTexts[i]+"|@ugly").Raw; !strings.Contains(got, pathsAndTexts[i+1]) {
			d.t.Errorf("%s is %s, which lacks %s", pathsAndTexts[i], got, pathsAndTexts[i+1])
		}
	}
}

func TestCatalogueTypeDecidesTheNextAction(t *testing.T) {
	t.Parallel()
	d := newCatalogueDesk(t)
	d.next("status", "EXTERNAL_CONFIRMATION_PENDING")
	list := d.add("types", "name= Room Booking &impact=low&effect=changes_record&wait=90 Min").
		Want(http.StatusOK, "room_booking", "90 minutes")
	d.next("status", `"COMPLETED"`)
	list = list.Follow("Edit room_booking").Submit("Save", catalogueValues("impact=high&rests=yes")).Want(http.StatusOK, "90 minutes; rests")
	d.next("impact", "high", "summary.text", "anded over")
	list.Follow("Remove room_booking").Submit("Remove", nil).Want(http.StatusOK).Lacks("room_booking")
	d.next("status", "EXTERNAL_CONFIRMATION_PENDING")
}

func TestCatalogueToolFillsInTheNextAction(t *testing.T) {
	t.Parallel()
	d := newCatalogueDesk(t)
	list := d.add("tools", `provider= ROOMS&name=book &type=Payment&side_effects=`+"\r\nThe door code changes\r\n"+
		`&target=Request.room&target_kind=room&amount=request.cents&minor_units=yes&currency="eur"&email=request.to&external_id=reply.slip`+
		"&expected=\r\nheld = request.room\r\n").Want(http.StatusOK, "The door code changes")
	list = list.Follow("Edit book").Submit("Save", nil).Want(http.StatusOK, "Saved")
	d.next("summary.amount", "€12.50", "operational", "The door code changes", "operational", `"id":"r-1"`,
		"operational", "held", "operational", "x@example.com", "technical", `"external_id":"b-77"`)
	d.open("types").Follow("Remove payment").Submit("Remove", nil).Want(http.StatusConflict, "The tool book has the type payment")
	list.Follow("Remove book").Submit("Remove", nil).Want(http.StatusOK, "Nothing here yet")
}

func TestCatalogueKeyDefaultsGiveAuthority(t *testing.T) {
	t.Parallel()
	d := newCatalogueDesk(t)
	d.next("flags", `["no_authority","orphan"]`)
	list := d.add("keys", "name=BOOKER&owner=Ann <Ann@Example.com>&purpose=Book rooms&authority=Policy 7").
		Want(http.StatusOK, "ann@example.com")
	d.next("flags", "[]", "summary.purpose", "Book rooms", "operational", "Policy 7")
	list.Follow("Remove booker").Submit("Remove", nil).Want(http.StatusOK)
	d.next("flags", `["no_authority","orphan"]`)
}

func TestCatalogueRulesApplyInOrder(t *testing.T) {
	t.Parallel()
	d := newCatalogueDesk(t)
	d.next("reading", `"COMPLETED"`)
	d.add("rules", "name=Slips wait&when=has(body.slip)&reading=ACCEPTED").Want(http.StatusOK)
	list := d.add("rules", "name=Slip 77/x?&provider=Rooms&when=body.slip == 'b-77'&reading=FAILED").Want(http.StatusOK)
	d.next("reading", "ACCEPTED")
	list.Submit("Move up Slip 77/x?", nil).Want(http.StatusOK, "Move up Slips wait")
	list.Submit("Move up Slip 77/x?", nil).Want(http.StatusOK, "Move up Slips wait")
	d.next("reading", "FAILED")
	list.Follow("Remove Slip 77/x?").Submit("Remove", nil).Want(http.StatusOK)
	d.next("reading", "ACCEPTED")
}

func TestCatalogueRefusesBadEntriesAndKeepsWhatWasTyped(t *testing.T) {
	t.Parallel()
	d := newCatalogueDesk(t)
	for _, c := range []struct{ list, typed, field string }{
		{"types", "name=Payment&effect=moves_money", "name"},
		{"types", "name=x&effect=publishes&wait=30", "wait"},
		{"types", "name=x", "effect"},
		{"tools", "name=x&type=nothing", "type"},
		{"tools", "name=x&target=body.id", "target"},
		{"tools", "name=x&amount=request.sum", "currency"},
		{"tools", "name=x&expected=amount", "expected"},
		{"keys", "name=bookre", "name"},
		{"keys", "name=booker&owner=Ann", "owner"},
		{"rules", "name=x&reading=FAILED&when=body.code ==", "when"},
		{"rules", "name=x&reading=FAILED&when=", "when"},
		{"rules", "name=x&when=true", "reading"},
	} {
		page := d.add(c.list, c.typed).Want(http.StatusUnprocessableEntity)
		if page.Find(".field-error").Length() != 1 || page.Words("#"+c.field+"-error") == "" {
			t.Errorf("%s: want one error, at %s; got %q", c.typed, c.field, page.Words(".error-summary"))
		}
		for name, typed := range catalogueValues(c.typed) {
			if kept := page.Values().Get(name); kept != typed[0] {
				t.Errorf("%s: %s came back as %q", c.typed, name, kept)
			}
		}
	}
}

func TestCatalogueKeepsChangesMadeAtOnceByAdminsOnly(t *testing.T) {
	t.Parallel()
	d := newCatalogueDesk(t)
	d.tenant.Invite("second@acme.example", role.Admin)
	d.tenant.Invite("staff@acme.example", role.Staff)
	first, second := d.tenant.Principal(d.tenant.Admin), d.tenant.Principal("second@acme.example")
	tools := d.app.Catalogue.Tools
	var editors sync.WaitGroup
	for i := range 10 {
		editors.Go(func() { _ = tools.Save(t.Context(), first, "", receipts.ToolProfile{Name: fmt.Sprint("a", i)}) })
		editors.Go(func() { _ = tools.Save(t.Context(), second, "", receipts.ToolProfile{Name: fmt.Sprint("b", i)}) })
	}
	editors.Wait()
	if err := d.app.Access.RemoveMember(t.Context(), first, second.Member); err != nil {
		t.Fatal(err)
	}
	if err := tools.Remove(t.Context(), second, "/a0"); !fault.Is(err, fault.Forbidden) {
		t.Errorf("an admin who was just removed: %v", err)
	}
	if _, err := tools.All(t.Context(), d.tenant.Principal("staff@acme.example")); !fault.Is(err, fault.Forbidden) {
		t.Errorf("staff: %v", err)
	}
	if all, err := tools.All(t.Context(), first); err != nil || len(all) != 20 {
		t.Errorf("%d of 20 tools were kept: %v", len(all), err)
	}
}

func TestAnUndescribedActionIsNotTitledByATypeThatItsToolOverrules(t *testing.T) {
	t.Parallel()
	d := newCatalogueDesk(t)
	d.add("tools", "name=credit&type=refund").Want(http.StatusOK)
	for tool, title := range map[string]string{"credit": "A movement of money, reported as “Record update”", "edit": "Record update"} {
		receipt := d.agent.Do(http.MethodPost, "/api/v1/actions", fmt.Sprintf(
			`{"operation_id": %[1]q, "type": "record_update", "agent": {"name": "a"}, "tool": {"name": %[1]q}}`, tool)).Want(http.StatusCreated)
		if got := gjson.Get(receipt.Body, "summary.title").Str; got != title {
			t.Errorf("%s is titled %q", tool, got)
		}
	}
	d.admin.Get(d.tenant.Path("/receipts")).Want(http.StatusOK, "A movement of money")
}

func TestCatalogueReadsALongWaitBackAsItShowsIt(t *testing.T) {
	t.Parallel()
	list := newCatalogueDesk(t).add("types", "name=slow_post&effect=publishes&wait=1001 minutes")
	list.Want(http.StatusOK).Follow("Edit slow_post").Submit("Save", nil).Want(http.StatusOK, "1001 minutes")
}
