package commitments_test

import (
	"net/http"
	"testing"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/browse"
	"github.com/counterfoil-app/counterfoil/receipts/retention"
)

func TestARedactionTakesALiveCommitmentWhenItEnds(t *testing.T) {
	t.Parallel()
	f, ctx := byMail(t), t.Context()
	f.tenant.Invite("clerk@buyer.example", role.Staff)
	f.tenant.Invite("second@buyer.example", role.Staff)
	recorder := f.tenant.Principal("clerk@buyer.example")
	redacted := func(price int, layer receipts.Layer) side {
		s := f.draft(f.terms(price))
		receipt := s.receipt().ID.String()
		_, err := f.Retention.ProposeRedaction(ctx, recorder, retention.RedactionOrder{
			Receipt: receipt, Reason: "A mistake", Parts: []receipts.SharedPart{{Version: 1, Layer: layer}},
		})
		must(t, err)
		waiting, err := browse.On(ctx, f.Browse, recorder, receipt, retention.WaitingOn)
		must(t, err)
		_, err = f.Retention.DecideRedaction(ctx, f.tenant.Principal("second@buyer.example"), waiting[0].ID, true)
		must(t, err)
		return s
	}
	free, held, untouched := redacted(1, receipts.OperationalLayer), redacted(2, receipts.OperationalLayer), redacted(3, receipts.SummaryLayer)
	hold, err := f.Retention.PlaceHold(ctx, recorder, retention.HoldOrder{Reason: "A claim", Receipts: []string{string(held.receipt().Reference)}})
	must(t, err)
	f.sweep(0)
	for s, fruit := range map[side]string{free: "papaya", held: "lychee", untouched: "guava-jam"} {
		s.do("request_cancellation", `"text":"A `+fruit+`"`) // It is still there to be ended.
	}
	f.sweep(0)
	for s, status := range map[side]int{free: http.StatusNotFound, held: http.StatusNotFound, untouched: http.StatusOK} {
		f.agent.Get(path + "/" + s.id).Want(status)
	}
	note := func(fruit string) string { return `"text":"a ` + fruit + `"}` } // As a transition spells it.
	f.tenant.Stores([]string{note("lychee"), note("guava-jam")}, []string{note("papaya")})
	must(t, f.Retention.ReleaseHold(ctx, recorder, string(hold)))
	f.sweep(0)
	f.tenant.Stores([]string{note("guava-jam")}, []string{note("lychee")})
	overview, err := f.Retention.Overview(ctx, recorder, "")
	must(t, err)
	f.tenant.SignIn("clerk@buyer.example").Get(f.tenant.Path("/retention/erasures/"+string(overview.Erasures.Items[0].Reference))).
		Want(http.StatusOK, "All of 1 commitment")
	must(t, f.tenant.CheckLog())
}
