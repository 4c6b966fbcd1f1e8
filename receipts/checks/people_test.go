package checks_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db/files"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/checks"
)

func TestPersonAttestsAndCopiesStayListed(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	colleague := s.tenant.Member("colleague@shop.example", role.Staff)
	s.agent = s.API(s.tenant.KeyBy(s.admin, "eraser", role.Agent))
	receipt := s.agent.Record(apptest.Action("1", "data_deletion", `"expected":{"rows":0},"copies":[{"where":"Nightly dumps"},{"where":" "}]`,
		`"job":{"id":"J-1","expected_by":"2030-01-02","how_to_cancel":"Ring the vendor"}`, replied(`{"deleted":true}`))).Want(http.StatusCreated)
	s.must(s.Checks.Attest(t.Context(), s.admin, receipt.ID, checks.Attestation{
		Found: checks.AsExpected, Note: "I saw it", Files: []files.File{{Name: "query.txt", Content: []byte("0 rows")}},
	}))
	s.agent.Read(receipt).Is(receipts.ExternalConfirmationPending)
	if err := s.Checks.ConfirmCopyGone(t.Context(), s.admin, receipt.ID, 0); !fault.Is(err, fault.Forbidden) {
		t.Errorf("the maker of the key confirmed its work: %v", err)
	}

	page := colleague.Get(s.tenant.Path("/receipts/"+string(receipt.Reference))).Want(http.StatusOK, "Ring the vendor", "2 Jan 2030")
	page.Follow("query.txt").Want(http.StatusOK, "0 rows")
	form := page.Follow("Add evidence").Submit("Add it to the receipt", url.Values{"note": {"The table is empty"}})
	form.Want(http.StatusUnprocessableEntity, "Choose what you found", "The table is empty")
	page = form.Submit("Add it to the receipt", url.Values{"found": {"as_expected"}}).Want(http.StatusOK, "Nightly dumps", "own backups")
	form.Submit("Add it to the receipt", url.Values{"found": {"as_expected"}}).Want(http.StatusOK, "sent already")
	form.Submit("Add it to the receipt", url.Values{"found": {"as_expected"}, "note": {"Still empty"}}).Want(http.StatusConflict, "has changed")
	s.agent.Read(receipt).Is(verified)

	page.Submit("I confirm it is gone: Nightly dumps", nil)
	if left := s.standing(receipt).Copies; len(left) != 1 || left[0].Place != 1 {
		t.Errorf("the unconfirmed copies are %+v", left)
	}
}

func (s *shop) sweep(after time.Duration, kind checks.AlertKind, want int) []checks.Alert {
	s.t.Helper()
	s.Database.Clock.Advance(after)
	s.must(s.Checks.Sweep(s.t.Context()))
	s.AwaitJobs(checks.RefundsJob{})
	page, err := s.Checks.Alerts(s.t.Context(), s.admin, kind, checks.AlertID{})
	if s.must(err); page.Total != want || len(page.Items) != want {
		s.t.Fatalf("the alerts are %+v, want %d", page, want)
	}
	return page.Items
}

func TestAlertsAreRaisedAndCloseByThemselves(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.connect(checks.Settings{Kind: checks.Stripe})
	s.call("checked", "stripe:create_refund", `{}`, replied(s.put("refund", "re_checked", "succeeded")))
	s.call("unchecked", "billing:refund", `{}`, `"external_id":"re_unchecked"`)
	s.put("refund", "re_unchecked", "succeeded")
	s.put("refund", "re_failed", "failed")
	s.put("refund", "re_by_hand", "succeeded", `"amount":1250`)
	late := s.put("refund", "re_late", "succeeded")
	s.sweep(time.Minute, checks.NoReceipt, 0)
	s.sweep(time.Hour, checks.NoReceipt, 2)
	s.call("late", "stripe:create_refund", `{}`, replied(late))
	alert := s.sweep(0, checks.NoReceipt, 1)[0]
	if alert.ExternalID != "re_by_hand" || alert.Amount.String() != "€12.50" {
		t.Errorf("the alert is %+v", alert)
	}
	if err := s.Checks.DismissAlert(t.Context(), s.admin, alert.ID, " "); !fault.Is(err, fault.Invalid) {
		t.Errorf("dismissed with no reason: %v", err)
	}
	s.must(s.Checks.DismissAlert(t.Context(), s.admin, alert.ID, "Made by hand"))
	s.sweep(time.Hour, checks.NoReceipt, 0)

	s.sweep(2*day, checks.SilentKey, 0) // Three receipts are no habit.
	for i := range 10 {
		s.agent.Record(apptest.Action(fmt.Sprint(i), "file_write"))
	}
	s.sweep(3*day, checks.SilentKey, 0) // It has paused for two days before.
	s.sweep(2*day, checks.SilentKey, 1)
	s.agent.Record(apptest.Action("back", "file_write"))
	s.sweep(0, checks.SilentKey, 0)
	s.must(s.tenant.CheckLog())
}

func TestASweepGoesOnFromWhereItWasCutShort(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.connect(checks.Settings{Kind: checks.Stripe})
	s.put("refund", "re_oldest", "succeeded", `"amount":500`, `"currency":"isk"`)
	for i := range 400 {
		s.put("refund", fmt.Sprint("re_", i), "failed")
	}
	s.provider.Fail(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Query().Has("starting_after") {
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		_, _ = fmt.Fprintf(w, `{"has_more":true,"data":[%s]}`, s.object("refund", "re_399", "failed"))
	})
	s.sweep(time.Hour, checks.NoReceipt, 0)
	s.provider.Fail(nil)
	before := len(s.provider.Calls())
	if found := s.sweep(time.Hour, checks.NoReceipt, 1)[0]; found.Amount != (receipts.Money{Value: "5", Currency: "ISK"}) {
		t.Errorf("the alert is %+v", found)
	}
	if resumed := s.provider.Calls()[before]; !strings.HasSuffix(resumed, "starting_after=re_399") {
		t.Errorf("the second sweep began with %s", resumed)
	}
}
