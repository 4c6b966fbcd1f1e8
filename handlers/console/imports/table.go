package imports

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"io"
	"net/http"
	"strings"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/db/files"
	"github.com/counterfoil-app/counterfoil/handlers/bodies"
	"github.com/counterfoil-app/counterfoil/handlers/console/visit"
	"github.com/counterfoil-app/counterfoil/handlers/respond"
	"github.com/counterfoil-app/counterfoil/receipts/imports"
	"github.com/counterfoil-app/counterfoil/receipts/imports/sheet"
	pages "github.com/counterfoil-app/counterfoil/web/console/imports"
)

// tableAgain takes the mapping page's own form. The file travels in it, since it must not be stored before its secrets are scrubbed.
func (d *door) tableAgain(v *visit.Visit) error {
	content, err := unpack(v.FormValue("table"))
	if err != nil {
		return refuseUpload(v, err)
	}
	return d.table(v, files.File{Name: v.FormValue("name"), Content: content}, v.FormValue("table"))
}

// table shows how a table would be read. It imports it only if that is asked for, and the choices are those of the last preview.
func (d *door) table(v *visit.Visit, file files.File, packed string) error {
	if err := bodies.Of(v).Admit(bodies.Work(3*len(file.Content)) + groupWork); err != nil {
		return err
	}
	choices := readChoices(v)
	table, err := imports.OpenTable(v.Tenant, bytes.NewReader(file.Content), choices)
	if err != nil {
		return refuseUpload(v, err)
	}
	page := pages.NewMapping(v.Frame, file.Name, packed, table, choices, v.FormValues("asked"))
	if len(page.Problems) > 0 {
		return respond.Page(v, http.StatusUnprocessableEntity, pages.MappingForm(page))
	}
	if len(page.Questions) > 0 {
		return v.Show(pages.MappingForm(page))
	}
	if page.IsChanged = v.FormValue("do") == "import"; page.IsChanged && v.FormValue("previewed") == page.Digest() {
		return showImport(v, file.Name, table.Size(), func(tell func(imports.Progress)) (imports.Totals, error) {
			return d.Imports.ImportTable(v.Ctx, v.Reader, table, tell)
		})
	}
	rows, err := d.Imports.Preview(v.Reader, table)
	if err != nil {
		return err
	}
	for row := range rows {
		page.Add(row)
	}
	return v.Show(pages.MappingForm(page))
}

func readChoices(v *visit.Visit) sheet.Choices {
	choices := sheet.Choices{Columns: map[sheet.Field]string{}, Fixed: map[sheet.Field]string{}, Answers: map[sheet.Topic]string{}}
	// Headings read otherwise once the encoding is answered, so what was chosen among them is dropped then.
	hasSameHeadings := v.FormValue(string(sheet.Encoding)) == v.FormValue("shown_in")
	for _, guide := range sheet.Guides {
		if chosen := v.FormValues(guide.Field.ColumnName()); chosen != nil && hasSameHeadings {
			choices.Columns[guide.Field] = chosen[0]
		}
		if guide.CanFix {
			choices.Fixed[guide.Field] = v.FormValue(guide.Field.FixedName())
		}
	}
	for _, topic := range []sheet.Topic{sheet.Encoding, sheet.Dates, sheet.Decimals} {
		choices.Answers[topic] = v.FormValue(string(topic))
	}
	return choices
}

func pack(content []byte) string {
	var packed bytes.Buffer
	// The level is a valid one, and a buffer takes every write.
	deflating, _ := flate.NewWriter(&packed, flate.BestSpeed)
	_, _ = deflating.Write(content)
	_ = deflating.Close()
	return base64.StdEncoding.EncodeToString(packed.Bytes())
}

func unpack(packed string) ([]byte, error) {
	inflating := flate.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(packed)))
	content, err := io.ReadAll(io.LimitReader(inflating, files.MostBytes+1))
	if err != nil || len(content) > files.MostBytes {
		return nil, fault.InvalidField("file", "The table did not come back with the form. Choose the file again.")
	}
	return content, nil
}
