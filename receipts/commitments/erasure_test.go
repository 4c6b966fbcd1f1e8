package commitments_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/queue/outbox"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/browse"
	"github.com/counterfoil-app/counterfoil/receipts/cases"
	"github.com/counterfoil-app/counterfoil/receipts/commitments"
	"github.com/counterfoil-app/counterfoil/receipts/commitments/deal"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/retention"
)

func (f *firm) sweep(after time.Duration) {
	f.t.Helper()
	f.Database.Clock.Advance(after)
	must(f.t, f.Retention.Sweep(f.t.Context(), cases.ErasureJob{Tenant: f.tenant.ID}))
}

func (f *firm) erase(email string) {
	f.t.Helper()
	opened, err := f.Cases.OpenFor(f.t.Context(), f.tenant.Principal("clerk@buyer.example"), cases.Referral{
		Person: listed.Person{Email: email}, Application: cases.Application{Kind: cases.Erasure, Text: "Forget me"},
	})
	must(f.t, err)
	decision := cases.Decision{Cases: []string{string(opened.Reference)}, Outcome: cases.Upheld, Reasons: "So."}
	must(f.t, f.Cases.Decide(f.t.Context(), f.tenant.Principal("second@buyer.example"), decision))
	f.sweep(0)
}

func TestErasureAndTimersReachAllOfACommitmentOnceItHasEnded(t *testing.T) {
	t.Parallel()
	f := byMail(t)
	f.tenant.Invite("clerk@buyer.example", role.Staff)
	f.tenant.Invite("second@buyer.example", role.Staff)
	must(t, f.Commitments.Register(t.Context(), f.owner, commitments.Counterparty{Name: "Other", Email: "tapir@other.example"}))
	f.holdJobs() // So that every letter stays queued.
	price := 0
	accepted := func(party, scope, affected string) (side, string) {
		price++
		page := f.agent.Do(http.MethodPost, path, fmt.Sprintf(`{"counterparty":%q,"our_role":"buyer","their_role":"seller","affected":[%s],%s}`,
			party, affected, strings.Replace(f.terms(price), "Forty desks", scope, 1)))
		s := side{f, apptest.Decode[commitments.Commitment](page.Want(http.StatusCreated)).ID.String()}
		s.do("propose").approved(f.authority).do("authorize").do("send").deliver()
		letters := f.letters()
		link := letters[len(letters)-1].Button.URL
		f.Client().Get(link).Submit("Send my answer", url.Values{"step": {"accept"}, "name": {"Signer of " + party + "land"}})
		return s.is(deal.Accepted), link
	}
	fulfil := func(s side, link, note string) {
		f.Client().Get(link).Submit("Send my answer", url.Values{"step": {"report_fulfilment"}, "name": {"Ines Okapi"}, "text": {note}})
		s.do("report_fulfilment", seen).deliver().is(deal.Fulfilled)
	}
	listed, listedLink := accepted("Partner", "A desk for Maria Quillfeather", `{"name":"Maria Quillfeather","email":"mq@people.example"}`)
	named, namedLink := accepted("Partner", "Send it to MQ@people.example", "")
	noted, notedLink := accepted("Partner", "A lychee desk", "")
	contact, contactLink := accepted("Other", "A guava-jam desk", "")
	ended, endedLink := accepted("Partner", "A papaya desk", "")
	byName, byNameLink := accepted("Partner", "A medlar desk", "")
	fulfil(byName, byNameLink, "Left by the loquat with Maria Quillfeather")
	live, _ := accepted("Partner", "A mango desk", "")
	fulfil(named, namedLink, "")
	fulfil(noted, notedLink, "Left with mq@people.example by the quince")
	fulfil(contact, contactLink, "")
	fulfil(ended, endedLink, "Left by the rambutan")
	f.tenant.Stores([]string{"quillfeather", "mq@people.example", "quince", "lychee", "tapir@other", "otherland", "guava-jam", "rambutan"}, nil)
	f.tenant.Person("tapir@other.example").Get(f.tenant.Portal("/receipts")).Want(http.StatusOK).Lacks("Commitment with")

	f.erase("mq@people.example")
	f.erase("tapir@other.example")
	listed.is(deal.Accepted) // It is live, so her request waits.
	fulfil(listed, listedLink, "")
	f.sweep(25 * time.Hour)
	must(t, f.DB.InTenant(t.Context(), f.tenant.ID, func(tx *db.Tx) error { // The mail that tells them so would have left by now.
		_, err := outbox.Withdraw(t.Context(), tx, f.Keys, func(letter outbox.Letter) bool {
			return strings.Contains(letter.Subject, "a message for")
		})
		return err
	}))
	f.tenant.Stores([]string{"papaya", "mango", "sales@partner.example"},
		[]string{"quillfeather", "mq@people.example", "quince", "loquat", "tapir@other", "otherland"})
	for _, link := range []string{listedLink, namedLink, notedLink, contactLink, byNameLink} {
		f.Client().Get(link).Want(http.StatusNotFound)
	}
	f.console("/commitments/counterparties").Want(http.StatusOK, "its contact was erased")

	f.sweep(3 * 365 * 24 * time.Hour)
	f.tenant.Stores([]string{"mango", "sales@partner.example"}, []string{"papaya", "lychee", "guava-jam", "rambutan", "okapi"})
	timer, err := f.Retention.Timer(t.Context(), f.owner, live.is(deal.Accepted).read().Receipt.String())
	if err != nil || len(timer.Stops) != 1 || timer.Stops[0].Reason != retention.LiveCommitment {
		t.Errorf("the live one's timer has the stops %v, %v", timer.Stops, err)
	}
	must(t, f.tenant.CheckLog())
}

func TestARedactionHidesAndKeepsACommitmentThatIsEvidence(t *testing.T) {
	t.Parallel()
	f, ctx := byMail(t), t.Context()
	f.tenant.Invite("clerk@buyer.example", role.Staff)
	f.tenant.Invite("second@buyer.example", role.Staff)
	recorder := f.tenant.Principal("clerk@buyer.example")
	ended := func(note string) side {
		return f.draft(f.terms(1)).do("request_cancellation", fmt.Sprintf(`"text":%q`, note))
	}
	held, examined, free, live := ended("A lychee"), ended("A guava-jam"), ended("A papaya"), f.draft(f.terms(1))
	hold, err := f.Retention.PlaceHold(ctx, recorder, retention.HoldOrder{Reason: "A claim", Receipts: []string{string(held.receipt().Reference)}})
	must(t, err)
	_, err = f.Audit.OpenIncident(ctx, recorder, "A slip", []string{string(examined.receipt().Reference)})
	must(t, err)
	for s, status := range map[side]int{held: http.StatusNotFound, examined: http.StatusNotFound, free: http.StatusNotFound, live: http.StatusOK} {
		receipt := s.receipt()
		order := retention.RedactionOrder{Receipt: string(receipt.Reference), Reason: "A mistake"}
		for version := range receipt.Version {
			for _, layer := range receipts.AllLayers {
				order.Parts = append(order.Parts, receipts.SharedPart{Version: version + 1, Layer: layer})
			}
		}
		_, err := f.Retention.ProposeRedaction(ctx, recorder, order)
		must(t, err)
		waiting, err := browse.On(ctx, f.Browse, recorder, receipt.ID.String(), retention.WaitingOn)
		must(t, err)
		_, err = f.Retention.DecideRedaction(ctx, f.tenant.Principal("second@buyer.example"), waiting[0].ID, true)
		must(t, err)
		f.agent.Get(path + "/" + s.id).Want(status)
	}
	note := func(fruit string) string { return `"text":"a ` + fruit + `"}` } // As a transition spells it.
	f.tenant.Stores([]string{note("lychee"), note("guava-jam"), `"commitment":"` + examined.id}, []string{"papaya"})
	must(t, f.Retention.ReleaseHold(ctx, recorder, string(hold)))
	f.sweep(0)
	f.tenant.Stores([]string{note("guava-jam")}, []string{"lychee"})
	must(t, f.tenant.CheckLog())
}
