package console_test

import (
	"net/http"
	"net/url"
	"testing"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

const refusedRefund = `{"operation_id": "refund-1", "type": "refund", "description": "Refund the lamp", "agent": {"name": "clerk"},
	"tool": {"name": "refund"}, "target": {"kind": "order", "id": "1841"}, "expected": {"refund": {"amount": 8, "final": true}},
	"affected": [{"email": "ann@example.com"}, {"email": "bob@example.com"}], "authority": {"approved_by": "admin@acme.example"},
	"events": [{"kind": "reply", "reply": {"http_status": 200, "body": {"status": "failed"}}}]}`

func TestACorrectionIsPreviewedReviewedAndStandsAboveWhatItReplaced(t *testing.T) {
	t.Parallel()
	acme := openBooks(t)
	second, auditor := acme.Member("second@acme.example", role.Staff), acme.Member("audit@acme.example", role.Auditor)
	reference := acme.record(refusedRefund)
	form := acme.admin.Get(acme.page(reference, "")).Follow("Correct").Submit("Preview", url.Values{
		"correction_strike": {"2"}, "correction_found_seen": {"finished"}, "correction_found_source": {"The bank"},
		"correction_found_0": {" 8.00 "}, "correction_found_1": {"Yes"}, "correction_occurred_at": {"3 nov 2026, 14:05 utc"},
		"correction_add": {"\nCat Cole; Cat@Example.com\r\n"}, "correction_evidence": {"<b>A statement</b>"},
	}).Want(http.StatusUnprocessableEntity, "The reason is required.")
	preview := form.Submit("Preview", url.Values{"correction_reason": {"It went through"}}).
		Want(http.StatusOK, "3 November 2026 at 14:05 UTC", "Added: Cat Cole.", "<b>A statement</b>", "needs a second person", "confirms")
	preview = preview.Submit("Change it", nil).Submit("Preview", nil)

	acme.report(role.Owner, reference, `{"kind": "side_effect", "text": "A fee"}`)
	stale := preview.Submit("Ask a second person", nil).Want(http.StatusConflict, "The receipt has changed")
	stale.Submit("Preview", nil).Submit("Ask a second person", nil).Want(http.StatusOK, "You cannot confirm it")
	second.Get(acme.Path("/corrections")).Follow("Time, affected people and outcome").
		Submit("Confirm the correction", nil).Want(http.StatusOK, "The correction is made.", "second@acme.example")

	page := auditor.Get(acme.page(reference, "")).Want(http.StatusOK, "Corrected: time, affected people and outcome", "This happened.")
	if page.Lacks("Cole").Find("#corrections ~ .verdict").Length() != 1 {
		t.Error("the correction does not stand above the receipt")
	}
	page.Follow("See version 3, which it replaced").Want(http.StatusOK, "A correction has replaced it.", "This did not happen.")
	acme.admin.Get(acme.page(reference, "/operational")).Want(http.StatusOK, "Struck out by a correction").Lacks("Sign off")
	page.Submit("Sign off", nil).Want(http.StatusOK, "The receipt has been signed off.")

	acme.admin.Get(acme.page(reference, "/correct")).Submit("Preview", url.Values{
		"correction_target_id": {"1842"}, "correction_reason": {"A typo"}, "correction_evidence": {"The order"},
	}).Want(http.StatusOK, "It will take effect at once").Lacks("needed no second person").
		Submit("Make the correction", nil).Want(http.StatusOK, "Order 1842").Lacks("has been signed off")
}

func TestRemediesApprovalsAndPeoplesOwnWordsShowOnTheReceipt(t *testing.T) {
	t.Parallel()
	acme := openBooks(t)
	acme.Invite("second@acme.example", role.Staff)
	reference := acme.record(refusedRefund)
	page := acme.admin.Get(acme.page(reference, "")).Follow("Start a remedy").Submit("Record the remedy", url.Values{
		"remedy_kind": {"compensation"}, "remedy_text": {"A voucher"}, "remedy_amount_value": {"1,500"}, "remedy_amount_currency": {"eur"},
	}).Want(http.StatusUnprocessableEntity, "Do you mean 1500 or 1.50?").
		Submit("Record the remedy", url.Values{"remedy_amount_value": {"1,500.00"}}).Want(http.StatusOK, "Compensation of €1,500.00")
	page = page.Follow("Update the compensation").Submit("Record the remedy", url.Values{"remedy_by_hand": {"Posted the voucher"}}).
		Want(http.StatusOK, "A voucher", acme.Admin, "By hand, on")
	acme.admin.Get(page.Find("#remedies a").AttrOr("href", "")).Want(http.StatusOK, "Posted the voucher", "This carries out a remedy")
	page.Follow("I approved this").Submit("I approved this", url.Values{"correction_reason": {"By phone"}}).
		Want(http.StatusOK, "Approved, by the approver’s own word")

	err := acme.app.Ledger.Write(t.Context(), acme.ID, func(tx *ledger.Tx) error {
		row, err := acme.app.Ledger.Find(t.Context(), tx.Tx, reference)
		if err == nil {
			note := receipts.Note{Kind: "word", Lines: []listed.Line{{Slot: 1, Reached: new(false)}}}
			_, err = tx.Note(t.Context(), row.ID, note, receipts.Counterfoil)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	acme.admin.Get(acme.page(reference, "/operational")).
		Want(http.StatusOK, "it reached 0 and did not reach 1. Not heard from: 1.", "Says it did not reach them", "Their own word")
}
