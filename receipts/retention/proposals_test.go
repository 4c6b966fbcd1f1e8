package retention_test

import (
	"encoding/base64"
	"net/http"
	"strings"
	"testing"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db/dbtest"
	"github.com/counterfoil-app/counterfoil/db/files"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/cases"
	"github.com/counterfoil-app/counterfoil/receipts/corrections"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
)

// proposeOn leaves a correction waiting for a second person.
func (f *fixture) proposeOn(receipt *apptest.Answer, evidence string, attached ...files.File) string {
	f.t.Helper()
	seen := corrections.Seen{Receipt: receipt.ID.String(), Version: f.agent.Read(receipt).Version}
	result, err := f.app.Corrections.Correct(f.t.Context(), f.staff, seen, &receipts.Correction{
		Reason: "It arrived", Evidence: evidence, Found: receipts.Found{Source: "The bank", Seen: receipts.SeenFinished},
	}, attached...)
	f.must(err)
	if result.State != corrections.Waiting {
		f.t.Fatalf("the correction is %s", result.State)
	}
	return string(result.Reference)
}

func (f *fixture) wantProposal(reference string, state corrections.State, evidence string) {
	f.t.Helper()
	detail, err := f.app.Corrections.Get(f.t.Context(), f.staff, reference)
	f.must(err)
	if detail.State != state || detail.Correction.Evidence != evidence {
		f.t.Errorf("the correction is %s with %q, want %s with %q", detail.State, detail.Correction.Evidence, state, evidence)
	}
}

func (f *fixture) refund(operation string, members ...string) *apptest.Answer {
	f.t.Helper()
	return f.record(operation, "refund", append(members, apptest.Events(done))...)
}

func TestAProposalGoesWithAPersonWhomItNames(t *testing.T) {
	t.Parallel()
	f := start(t, noMail)
	shared, unrelated, held := f.refund("shared", bothOfThem), f.refund("unrelated"), f.refund("held")
	erased := []string{
		f.proposeOn(shared, "Quillfeather sent a quince"), // Where she is listed, one word is enough.
		f.proposeOn(f.refund("hers", `"affected":[`+maria+`]`), "A medlar"),
		f.proposeOn(unrelated, "maria quillfeather sent a sapote", files.File{Name: "scan.png", Content: []byte("jujube")}),
		f.proposeOn(unrelated, "mariaquillfeather sent a feijoa"), // The index of mentions would miss this.
		f.proposeOn(unrelated, "A salak"),
	}
	f.must(f.app.Corrections.Decline(t.Context(), f.Principal(second), erased[4], corrections.CorrectionObjection{Reason: "Ask " + herMail}))
	his, other, evidence := f.proposeOn(shared, "Omar sent a pomelo"), f.proposeOn(unrelated, "A tamarind"), f.proposeOn(held, herMail+" sent a longan")
	hold := f.hold(held)
	gone := []string{"quince", "medlar", "sapote", "jujube", "feijoa", "salak"}
	f.Stores(gone, nil)

	f.decide(f.open(listed.Person{Email: herMail}, cases.Application{Kind: cases.Erasure}), cases.Upheld)
	f.Stores([]string{"longan"}, gone) // A hold on one receipt keeps no other's proposals.
	for _, reference := range erased {
		f.wantProposal(reference, corrections.Declined, "")
	}
	f.wantProposal(evidence, corrections.Waiting, herMail+" sent a longan")

	f.must(f.app.Retention.ReleaseHold(t.Context(), f.staff, hold))
	f.wait(0)
	f.Stores(nil, []string{"longan", "Quillfeather", herMail})
	f.wantProposal(evidence, corrections.Declined, "")
	f.wantProposal(his, corrections.Waiting, "Omar sent a pomelo")
	f.wantProposal(other, corrections.Waiting, "A tamarind")
	f.proves(shared, unrelated, held)
}

func TestARequestUpheldInPartTakesProposalsFromItsOwnReceipt(t *testing.T) {
	t.Parallel()
	f := start(t, noMail)
	own := f.refund("own", bothOfThem)
	here, elsewhere := f.proposeOn(own, herMail+" sent a quince"), f.proposeOn(f.refund("other"), herMail+" sent a pomelo")
	f.decide(f.open(listed.Person{Email: herMail}, cases.Application{Kind: cases.Erasure, Receipt: string(own.Reference)}), cases.PartlyUpheld)
	f.Stores(nil, []string{"quince"})
	f.wantProposal(here, corrections.Declined, "")
	f.wantProposal(elsewhere, corrections.Waiting, herMail+" sent a pomelo")
}

func TestProposalsGoWithTheOperationalReceipt(t *testing.T) {
	t.Parallel()
	f := start(t, noMail)
	old, held := f.refund("old"), f.refund("held")
	waiting, declined, kept := f.proposeOn(old, "A quince"), f.proposeOn(old, "A medlar"), f.proposeOn(held, "A pomelo")
	f.must(f.app.Corrections.Decline(t.Context(), f.Principal(second), declined, corrections.CorrectionObjection{Reason: "A sapote"}))
	f.hold(held)
	words := []string{"quince", "medlar", "sapote"}
	f.wait(200)
	f.Stores(words, nil)
	f.wait(20 * 365)
	f.Stores(nil, words)
	f.wantProposal(waiting, corrections.Declined, "")
	f.wantProposal(kept, corrections.Waiting, "A pomelo")
	f.proves(old, held)
}

// A copy that stayed with the proposal would outlast a redaction of the correction.
func TestAConfirmedCorrectionsWordsAreOnlyOnItsReceipt(t *testing.T) {
	t.Parallel()
	f := start(t, noMail)
	receipt := f.refund("1")
	proposal := f.proposeOn(receipt, "A quince")
	f.must(f.app.Corrections.Confirm(t.Context(), f.Principal(second), proposal, receipt.Version))
	f.wantProposal(proposal, corrections.Made, "A quince")
	if left := f.count("events WHERE topic = 'proposal' AND operational IS NOT NULL"); left != 0 {
		t.Errorf("%d events of the proposal still have words", left)
	}
	f.proves(receipt)
}

func TestNoExportOrProofHoldsAProposal(t *testing.T) {
	t.Parallel()
	f := start(t, noMail)
	receipt := f.refund("1")
	f.proposeOn(receipt, "A quince")
	objection := corrections.CorrectionObjection{Reason: "A sapote; password=hunter22"}
	f.must(f.app.Corrections.Decline(t.Context(), f.Principal(second), f.proposeOn(receipt, "A medlar"), objection))
	f.Stores([]string{"quince", "medlar", "sapote"}, []string{"hunter22"})

	auditor := f.API("audit", role.Auditor)
	pages := []*apptest.Page{auditor.Do(http.MethodPost, "/api/v1/log/export", ""), f.SignIn(clerk).Get(f.Path("/proofs")).Submit("Export the whole log", nil)}
	for _, reader := range []apptest.API{f.agent, auditor, f.API("owner", role.Owner), f.API("desk", role.Staff)} {
		pages = append(pages, reader.Get(receipt.Path()+"/proof"))
	}
	for _, page := range pages {
		text := page.Want(http.StatusOK).Body
		for _, quoted := range strings.Split(page.Body, `"`) {
			decoded, _ := base64.StdEncoding.DecodeString(quoted) // Most of it is not base64.
			text += string(decoded)
		}
		if !strings.Contains(text, "refund") || strings.Contains(text, "quince") || strings.Contains(text, "medlar") || strings.Contains(text, "sapote") {
			t.Errorf("%s gave %s", page.URL.Path, text)
		}
	}
}

func TestAProposalWhoseWordsAreLostCannotBeConfirmed(t *testing.T) {
	t.Parallel()
	f := start(t, noMail)
	receipt := f.refund("1")
	proposal := f.proposeOn(receipt, "A quince")
	dbtest.Exec(t, f.app.Database.SuperuserURL, "UPDATE events SET operational = NULL WHERE topic = 'proposal'")
	err := f.app.Corrections.Confirm(t.Context(), f.Principal(second), proposal, receipt.Version)
	if err == nil || !strings.Contains(err.Error(), "damaged") || f.agent.Read(receipt).Version != receipt.Version {
		t.Errorf("confirming it gave %v", err)
	}
}

func TestRedactingAPersonTakesTheProposalsThatNameThem(t *testing.T) {
	t.Parallel()
	f := start(t, noMail)
	plain, held := f.refund("plain", bothOfThem), f.refund("held", bothOfThem)
	gone := f.proposeOn(plain, "Quillfeather sent a quince", files.File{Name: "a.txt", Content: []byte("jujube")})
	hidden := f.proposeOn(held, herMail+" sent a longan", files.File{Name: "b.txt", Content: []byte("salak")})
	his := f.proposeOn(plain, "Omar sent a pomelo", files.File{Name: "c.txt", Content: []byte("feijoa")})
	hold := f.hold(held)
	for _, receipt := range []*apptest.Answer{plain, held} {
		page := f.Path("/receipts/" + string(receipt.Reference))
		f.SignIn(clerk).Get(page+"/redact").Submit(propose, form("person", herMail, "extent", "all", "reason", "Listed by mistake"))
		f.SignIn(second).Get(page).Submit("Redact for good", nil).Want(http.StatusOK, "Redacted: parts of")
	}
	f.wantProposal(gone, corrections.Declined, "")
	f.wantProposal(hidden, corrections.Declined, "")
	f.wantProposal(his, corrections.Waiting, "Omar sent a pomelo")
	f.Stores([]string{"longan", "salak"}, []string{"quince", "jujube"})
	if left := f.count("files WHERE subject IN (SELECT id FROM corrections)"); left != 1 {
		t.Errorf("staff can open %d files of proposals, and should have only Omar's", left)
	}
	f.proves(plain, held)

	f.must(f.app.Retention.ReleaseHold(t.Context(), f.staff, hold))
	f.wait(0)
	f.Stores([]string{"feijoa"}, []string{"longan", "salak"})
}
