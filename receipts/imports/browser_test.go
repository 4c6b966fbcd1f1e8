//go:build browser

package imports_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/handlers/apptest/browser"
)

func TestBrowserImport(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	file := filepath.Join(t.TempDir(), "history.jsonl")
	must(t, os.WriteFile(file, []byte(apptest.Action("1", "refund")+"\n{\n"+apptest.Action("2", "refund", `"ownr":""`)), 0o600))
	b := browser.New(t, s.URL)
	b.SignIn(s.tenant.Link(s.tenant.Admin))
	b.Visit("import", s.tenant.Path("/settings/import"))
	b.Do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{file}))
	b.Press("main button.primary")
	b.Check("import-result")
	if shown := b.Text(".import-steps"); !strings.Contains(shown, "Line 3") || strings.Contains(shown, "Keep this page open") {
		t.Errorf("the finished page shows %q", shown)
	}

	must(t, os.WriteFile(file, []byte(rentTable()+"Total,,,14400\n"), 0o600))
	b.Open(s.tenant.Path("/settings/import"))
	b.Do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{file}))
	b.Press("main button.primary")
	b.Check("import-questions")
	b.Do(chromedp.Click(chromedp.CSS(`[value="day-first"]`)))
	b.Type("#fixed_type", "payment")
	b.Press(`[value="preview"]`)
	b.Check("import-preview")
	b.Press(`[value="import"]`)
	b.Press("#result a.primary")
	b.Check("import-receipts")
	b.Press("a.row-title")
	b.Check("import-receipt")
}
