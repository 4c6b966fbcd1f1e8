// Package imports serves the console's pages for importing.
package imports

import (
	"bufio"
	"bytes"
	"net/http"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/handlers/bodies"
	"github.com/counterfoil-app/counterfoil/handlers/console/visit"
	"github.com/counterfoil-app/counterfoil/handlers/respond"
	"github.com/counterfoil-app/counterfoil/receipts/imports"
	pages "github.com/counterfoil-app/counterfoil/web/console/imports"
)

type door struct{ visit.Door }

// Mount adds the routes.
func Mount(t *echo.Group, shared visit.Door) {
	d := &door{shared}
	t.GET("/settings/import", d.Permitted(role.ManageSettings, func(v *visit.Visit) error { return v.Show(pages.ImportForm(v.Frame, "", nil)) }))
	t.POST("/settings/import", d.Permitted(role.ManageSettings, d.importRun))
	t.POST("/settings/import/table", d.Permitted(role.ManageSettings, d.tableAgain))
}

// groupWork is for one group of a file's records.
const groupWork = 16 << 20

// importWork is for two copies of the file, a group of its records, and its heaviest line. A JSON document is weighed whole.
func importWork(file []byte) bodies.Work {
	whole, heaviest := bodies.WorkOn(file), bodies.Work(0)
	for line := range bytes.Lines(file) {
		if trimmed := bytes.TrimSpace(line); len(trimmed) > 0 && (trimmed[0] != '{' || trimmed[len(trimmed)-1] != '}') {
			heaviest = whole
			break
		}
		heaviest = max(heaviest, bodies.WorkOn(line))
	}
	return bodies.Work(2*len(file)) + min(whole, heaviest+groupWork)
}

func (d *door) importRun(v *visit.Visit) error {
	key, err := imports.ParseKey(v.FormValue("key"))
	uploads, uploadErr := respond.Uploads(v, "file")
	switch {
	case uploadErr != nil:
		err = uploadErr
	case len(uploads) != 1 || len(bytes.TrimSpace(uploads[0].Content)) == 0:
		err = fault.InvalidField("file", "Choose one file, with records in it.")
	}
	if err != nil {
		return refuseUpload(v, err)
	}

	file := uploads[0]
	content := bufio.NewReader(bytes.NewReader(file.Content))
	if imports.IsTable(content) {
		return d.table(v, file, pack(file.Content))
	}
	if err := bodies.Of(v).Admit(importWork(file.Content)); err != nil {
		return err
	}
	return showImport(v, file.Name, len(file.Content), func(tell func(imports.Progress)) (imports.Totals, error) {
		return d.Imports.Import(v.Ctx, v.Reader, imports.Source{File: content, Key: key}, tell)
	})
}

func refuseUpload(v *visit.Visit, err error) error {
	return respond.Form(v, err, func(problems fault.Fields) templ.Component {
		return pages.ImportForm(v.Frame, v.FormValue("key"), problems)
	})
}

// showImport sends the page while it works. That shows progress without a script, and the file, whose secrets
// are not yet scrubbed, is never stored.
func showImport(v *visit.Visit, name string, size int, work func(tell func(imports.Progress)) (imports.Totals, error)) (err error) {
	run := &pages.ImportRun{Name: name, Size: size}
	run.Steps = func(yield func(imports.Progress) bool) {
		watched := true
		if run.Totals, err = work(func(progress imports.Progress) { watched = watched && yield(progress) }); err != nil {
			run.Failure = respond.Explain(err).Detail
		}
	}
	v.Response().Header().Set(echo.HeaderContentType, echo.MIMETextHTMLCharsetUTF8)
	v.Response().WriteHeader(http.StatusOK)
	if gone := pages.ImportProgress(v.Frame, run).Render(v.Ctx, v.Response()); gone != nil || !respond.Explain(err).Ours() {
		return gone
	}
	return err // The page has told of it, and it goes on to be logged.
}
