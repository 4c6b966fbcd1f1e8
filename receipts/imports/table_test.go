package imports_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/imports"
)

// rentTable pays on the first of each month of 2024, so that nothing in it says whether the day comes first.
func rentTable() string {
	table := "Date,Description,Target,Amount,Customer email,Status,Floor\r\n"
	for month := 1; month <= 12; month++ {
		table += fmt.Sprintf("01/%02d/2024,Monthly rent,acct-7,\"€1,200.00\",landlord@people.example,Completed,2nd\r\n", month)
	}
	return table
}

func TestASpreadsheetIsAskedAboutPreviewedAndImportedWithItsOwnDates(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	admin, staff := s.tenant.SignIn(s.tenant.Admin), s.tenant.API("desk", role.Staff)
	upload := func(file string) *apptest.Page {
		return admin.Upload(s.tenant.Path("/settings/import"), nil, "file", "rent.csv", file)
	}
	answers := apptest.Form("dates", "day-first", "fixed_type", "Payment")
	asking := upload(rentTable()).Want(http.StatusOK, "What does row 3 mean by “01/02/2024”?", "1 February 2024", "2 January 2024", "Give a type")
	asking.Lacks("There is a problem").Submit("Preview", nil).Want(http.StatusUnprocessableEntity, "There is a problem", "Give a type")
	previewed := asking.Submit("Preview", answers).Want(http.StatusOK, "12 rows can go in", "1 Mar 2024", "€1,200.00", "appendix: Floor.")
	previewed.Submit("Import 12 rows", apptest.Form("dates", "month-first")).Want(http.StatusOK, "You changed how it is read", "3 Jan 2024")
	if early := staff.List("").Items; len(early) > 0 {
		t.Fatalf("%d receipts came before their preview was accepted", len(early))
	}
	previewed.Submit("Import 12 rows", nil).Want(http.StatusOK, "The whole file is in")
	again := strings.NewReplacer(",Monthly", ";Monthly", ",acct-7,\"€1,200.00\",", ";acct-7;1.200 EUR;", ",", ";", "/", ".").Replace(rentTable())
	answers.Set("decimals", "comma")
	repeated := upload(again).Submit("Preview", answers).Submit("Import 12 rows", nil)
	wantAll(t, strings.ReplaceAll(repeated.Words("#result dl"), " ", ""), "Added0Alreadythere12Refused0")

	live := s.agent.Record(apptest.Action("live", "payment", `"target":{"id":"acct-7"},"amount":{"value":"1200","currency":"EUR"}`)).Want(http.StatusCreated)
	if flagged := staff.List("flag=possible_duplicate").Items; len(flagged) > 0 || live.Imported {
		t.Errorf("%d payments are possible duplicates", len(flagged))
	}
	march := staff.List("from=2024-03-01T00:00:00Z&before=2024-04-01T00:00:00Z").Items
	if len(march) != 1 || !march[0].Imported || march[0].OccurredAt.Format(time.DateOnly) != "2024-03-01" {
		t.Fatalf("March holds %+v", march)
	}
	if summer, all := staff.List("before=2024-07-01T00:00:00Z&q=rent").Items, staff.List("from=2024-12-02T00:00:00Z").Items; len(summer) != 6 || len(all) != 13 {
		t.Errorf("%d are before July, and %d were recorded since", len(summer), len(all))
	}
	path := "/receipts/" + string(march[0].Reference)
	page := admin.Get(s.tenant.Path(path+"/operational")).Want(http.StatusOK, "according to an imported file").Lacks("with the key")
	wantAll(t, page.Words("#fields"), "Executed 1 Mar 2024")
	s.tenant.Person("landlord@people.example").Get(s.tenant.Portal(path)).Want(http.StatusOK, "1 March 2024")

	upload("PK\x03\x04\x14\x00\x00\x00").Want(http.StatusUnprocessableEntity, "save it as “CSV UTF-8”")
	previewed.Submit("Preview", apptest.Form("table", "AAAA")).Want(http.StatusUnprocessableEntity, "Choose the file again")
	must(t, s.tenant.CheckLog())
}

func TestImportedReceiptsWithNoOwnerAreAssignedSinceNoKeyRecordedThem(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	admin := s.tenant.SignIn(s.tenant.Admin)
	admin.Upload(s.tenant.Path("/settings/import"), nil, "file", "rent.csv", rentTable()).
		Submit("Preview", apptest.Form("dates", "day-first", "fixed_type", "Payment")).Submit("Import 12 rows", nil)
	admin.Get(s.tenant.Path("/inbox?tab=unassigned&cause=orphan")).
		Want(http.StatusOK, "12 imported receipts", "Assign it to a member").Lacks("the key").Lacks("agent’s key")
}

func TestHistoryIsADuplicateOnlyWithinItsDayOrWhileItIsRecent(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	pay := func(operation, account, when string) string {
		return apptest.Action(operation, "payment", `"task":{"id":"rent"},"amount":{"value":"9","currency":"EUR"},"target":{"id":"`+account+`"}`,
			apptest.Events(`{"kind":"reply","occurred_at":"`+when+`","reply":{"error":"timeout"}}`)) + "\n"
	}
	lately := s.DB.Now().Add(-2 * time.Hour).Format(time.RFC3339)
	s.load(pay("1", "a", "2024-03-01")+pay("2", "a", "2024-04-01")+pay("3", "a", "2024-04-01T00:05:00Z")+pay("4", "b", lately), nil, imports.Totals{Added: 4})
	s.agent.Record(pay("5", "a", lately)).Want(http.StatusCreated)
	s.agent.Record(pay("6", "b", lately)).Want(http.StatusCreated)
	var flagged []bool
	for _, line := range slices.Backward(s.tenant.API("desk", role.Staff).List("").Items) {
		flagged = append(flagged, slices.Contains(line.Flags, receipts.PossibleDuplicate))
	}
	if !slices.Equal(flagged, []bool{false, false, true, false, false, true}) {
		t.Errorf("the possible duplicates are %v", flagged)
	}
}
