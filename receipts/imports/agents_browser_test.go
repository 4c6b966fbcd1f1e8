//go:build browser

package imports_test

import (
	"net/http"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/counterfoil-app/counterfoil/handlers/apptest/browser"
)

func TestBrowserSpansWithoutAToolCall(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	b := browser.New(t, s.URL)
	b.SignIn(s.tenant.Link(s.tenant.Admin))
	b.Open(s.tenant.Path("/receipts"))
	s.exportScopes(scope("@opentelemetry/instrumentation-http", span(1, 0, "")), scope("openinference.instrumentation.openai", span(2, 0, ""))).
		Want(http.StatusOK)
	if shown := b.Text(`#arrival a[href="#tracing"]`); shown == "" { // It appears without a reload.
		t.Error("the notice does not lead to the lines to add")
	}
	b.Do(chromedp.Click(chromedp.CSS("#tracing summary")))
	b.Check("spans-without-calls")
	b.Visit("keys-spans-without-calls", s.tenant.Path("/settings/keys"))
}
