package commitments_test

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/commitments"
	"github.com/counterfoil-app/counterfoil/receipts/commitments/deal"
	"github.com/counterfoil-app/counterfoil/receipts/corrections"
	"github.com/counterfoil-app/counterfoil/receipts/gate"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

func TestAuthorityIsCheckedAsTheMessageLeaves(t *testing.T) {
	t.Parallel()
	f := byMail(t)
	f.holdJobs()
	once := f.grant(gate.Detail{}, time.Hour)
	s := f.draft(f.terms(4000)).do("propose").do("reserve", ofBudget).do("authorize", under(once)).do("send")
	if !s.is(deal.Authorized).read().Sending {
		t.Fatal("it is not waiting to be sent")
	}
	must(t, f.Gate.Revoke(t.Context(), f.owner, once, ""))
	s.deliver().is(deal.Reserved).inbox().Want(http.StatusOK, "the authority no longer held", "revoked")
	if letters := f.letters(); len(letters) > 0 {
		t.Errorf("%d letters were posted", len(letters))
	}

	s.do("authorize", under(f.authority)).do("send").deliver().is(deal.Sent)
	letters := f.letters()
	if len(letters) != 1 || fmt.Sprintf("%x", sha256.Sum256(letters[0].Attachment.Content)) != string(s.read().TermsHash) {
		t.Errorf("the letters are %+v", letters)
	}
}

func TestStockIsHeldByQuantityAndStaysUsed(t *testing.T) {
	t.Parallel()
	f := byMail(t)
	stock := commitments.Resource{Name: "Ash desks", Kind: "stock", Capacity: "100", Unit: "desks"}
	must(t, f.Commitments.SaveResource(t.Context(), f.owner, stock))
	const desks = `"resource":"ash desks"`
	var held atomic.Int32
	var all sync.WaitGroup
	winners, start := make(chan side, 8), make(chan struct{})
	for range cap(winners) {
		s := f.draft(f.terms(100)).do("propose")
		all.Go(func() {
			if <-start; s.try("reserve", desks).Status == http.StatusOK {
				held.Add(1)
				winners <- s
			}
		})
	}
	close(start)
	if all.Wait(); held.Load() != 2 {
		t.Fatalf("%d reservations of 40 fit in 100", held.Load())
	}
	f.free("20")
	rest := f.draft(f.terms(100)).do("propose")
	rest.try("reserve", desks, `"amount":"20.5"`).Want(http.StatusConflict, "20 desks free")
	rest.do("reserve", desks, `"amount":20`).free("0")

	sold := (<-winners).do("authorize", under(f.authority)).do("send")
	them, link := f.Client(), f.link()
	them.Get(link).Submit("Send my answer", answer(deal.Accept)).Submit("Send my answer", answer(deal.Report))
	sold.do("report_fulfilment", seen).is(deal.Fulfilled).pass(time.Hour)
	if uses, err := f.Commitments.Resources(t.Context(), f.owner); err != nil || uses[0].Used != "40" || uses[0].Free != "60" {
		t.Errorf("the stock is %+v, %v", uses, err)
	}
}

func TestOnlySendingDrawsOnTheKeysAuthorityAndAClosedRemedyIsNoLongerOwed(t *testing.T) {
	t.Parallel()
	f := byMail(t)
	must(t, f.Catalogue.Keys.Save(t.Context(), f.owner, "", receipts.KeyDefaults{Key: "dealer", Authority: f.authority}))
	s := f.draft(f.terms(4000, bespoke)).do("propose").do("authorize").do("send", understood)
	them, link := f.Client(), f.link()
	them.Get(link).Submit("Send my answer", answer(deal.Accept))
	s.do("request_cancellation", understood)
	them.Get(link).Submit("Send my answer", answer(deal.Cancel))
	s.is(deal.Cancelled).clean()
	if used, err := f.Gate.Authority(t.Context(), f.owner, f.authority); err != nil || used.Used.Effects != 1 {
		t.Errorf("the authority has %+v used, %v", used.Used, err)
	}
	own := apptest.Actions + "/" + s.read().Receipt.String()
	f.agent.Get(own).Want(http.StatusOK).Lacks("sales@partner.example")

	posing := `{"operation_id":"1","type":"external_message_send","agent":{"name":"a"},"tool":{"name":"commitment"},` +
		`"target":{"kind":"commitment step","id":"1"},` + apptest.Events(apptest.Reply(`{"status":"sent"}`)) + "}"
	f.tenant.API("poser", role.Agent).Record(posing).Want(http.StatusCreated, string(receipts.NoAuthority))

	f.console("/commitments/owed").Want(http.StatusOK, "Forty desks")
	shown := corrections.Seen{Receipt: s.read().Receipt.String(), Version: apptest.Decode[view.Receipt](f.agent.Get(own)).Version}
	_, err := f.Corrections.Remedy(t.Context(), f.owner, shown, &receipts.Remedy{Kind: receipts.Compensation, State: "dropped", Text: "They waive it"})
	must(t, err)
	f.console("/commitments/owed").Want(http.StatusOK, "Nothing is owed")
	f.console("/commitments?state=ended").Want(http.StatusOK, "Forty desks")
}
