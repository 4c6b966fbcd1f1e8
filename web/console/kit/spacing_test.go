package kit_test

import (
	"strings"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"
	"github.com/a-h/templ"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/receipts/checks"
	"github.com/counterfoil-app/counterfoil/receipts/inbox"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
	auditpages "github.com/counterfoil-app/counterfoil/web/console/audit"
	inboxpages "github.com/counterfoil-app/counterfoil/web/console/inbox"
	"github.com/counterfoil-app/counterfoil/web/console/kit"
)

// Templ drops the line break between words and a component that follows them.
func TestWordsDoNotRunIntoWhatFollows(t *testing.T) {
	t.Parallel()
	frame := kit.Frame{Reader: access.Principal{Roles: role.Set{role.Auditor}}}
	alerts := inbox.Alerts{Kind: checks.SilentKey}
	alerts.Items = []checks.Alert{{Kind: checks.SilentKey, HappenedAt: time.Date(2030, time.March, 27, 14, 5, 0, 0, time.UTC)}}
	for want, page := range map[string]templ.Component{
		"Since 27 Mar 2030":   inboxpages.Alerts(frame, alerts, checks.AlertID{}, "", nil),
		"with the same: tool": auditpages.Panel(frame, &view.Receipt{}, nil, nil),
	} {
		var html strings.Builder
		if err := page.Render(t.Context(), &html); err != nil {
			t.Fatal(err)
		}
		document, err := goquery.NewDocumentFromReader(strings.NewReader(html.String()))
		if err != nil {
			t.Fatal(err)
		}
		if shown := document.Text(); !strings.Contains(shown, want) {
			t.Errorf("%q is not in %q", want, shown)
		}
	}
}
