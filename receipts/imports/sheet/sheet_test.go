package sheet_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/imports/sheet"
)

// read tells what a table comes to: its problems, or else each row.
func read(text string, answers map[sheet.Topic]string) string {
	fixed := map[sheet.Field]string{sheet.Type: "refund", sheet.Outcome: "completed"}
	table, err := sheet.Open([]byte(text), sheet.Choices{Fixed: fixed, Answers: answers, Zone: "Africa/Lagos"})
	if err == nil {
		err = table.Problems.Err()
	}
	if err != nil {
		return err.Error()
	}
	var told []string
	for row := range table.Rows(&receipts.Hasher{}) {
		if a := row.Action; row.Err != nil {
			told = append(told, fmt.Sprintf("row %d: %v", row.Number, row.Err))
		} else {
			when := a.OccurredAt.In(time.FixedZone("", 3600)).Format(time.RFC3339)
			told = append(told, fmt.Sprintf("%s %s %s %v %s %s", when, a.Amount.Value, a.Amount.Currency, a.Affected, a.Request, a.OperationID))
		}
	}
	return strings.Join(told, "\n")
}

func must(text string, err error) string {
	if err != nil {
		panic(err)
	}
	return text
}

func TestATableReadsTheSameHoweverItWasSaved(t *testing.T) {
	const clean = "date,amount,currency,name,Box\n2024-03-27,1250.5,EUR,\"Müller, Zoë\",007\n2024-04-02,8,EUR,Ann,\n"
	tabbed := "Date\tAmount\tCurrency\tName\tBox\r\n27-Mar-24\t1 250,50\teur\tMüller, Zoë\t007\r\n2-Apr-24\t8\tEUR\tAnn\t\r\n"
	want := read(clean, nil)
	if !strings.HasPrefix(want, `2024-03-27T00:00:00+01:00 1250.5 EUR [{`) || !strings.Contains(want, `{"Box":"007"} row-`) {
		t.Fatal(want)
	}
	for name, text := range map[string]string{
		"Excel's UTF-8":   "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"old Mac":         strings.ReplaceAll(clean, "\n", "\r"),
		"Unicode text":    must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(tabbed)),
		"German":          "sep=;\nDate;Amount;Customer;Box\n27.03.2024;1.250,50 €;Müller, Zoë;=\"007\"\n02.04.2024;8,00 €;Ann;\n",
		"American":        "Date, Amount (EUR), Name, Box\n3/27/24 12:00 AM, \"1,250.50\", \"Müller, Zoë\", 007\n4/2/24, 8.00, Ann\n",
		"titles and gaps": "Refunds, spring,,,\n\n,,,,\n" + strings.Replace(clean, "\n2024-04", ",,\n,,,,\n\ndate,amount,currency,name,Box\n2024-04", 1),
	} {
		if !sheet.IsTable([]byte(text)) || read(text, nil) != want {
			t.Errorf("%s reads\n%s\nwant\n%s", name, read(text, nil), want)
		}
	}
	western := must(charmap.Windows1252.NewEncoder().String(clean))
	asked, got := read(western, nil), read(western, map[sheet.Topic]string{sheet.Encoding: "windows-1252"})
	if !strings.Contains(asked, "not in UTF-8") || got != want {
		t.Errorf("Excel's plain CSV reads %s, and then %s", asked, got)
	}
}

func TestAValueIsReadAskedAboutOrRefused(t *testing.T) {
	for rows, want := range map[string]string{
		"Friday, March 1st, 2024 at 2:05 pm;€1": "2024-03-01T14:05:00+01:00 1 EUR",
		"2024-03-01T14:05:09.5Z;(£12.50)":       "2024-03-01T15:05:09+01:00 -12.5 GBP",
		"2024/3/1 14:05 -0500;CHF 1'250.00":     "2024-03-01T20:05:00+01:00 1250 CHF",
		"01/01/2024;₹1,25,000":                  "2024-01-01T00:00:00+01:00 125000 INR",
		"03/04/2024;-€0.125\n25/04/2024;€1":     "2024-04-03T00:00:00+01:00 -0.125 EUR",
		"2024-03-01;€1,250\n2024-03-01;€2,50":   " 1.25 EUR",

		"03/04/2024;€1":                        "What does row 2 mean by “03/04/2024”?",
		"15/03/24;€1":                          "What does row 2 mean by “15/03/24”?",
		"25/03/2024;€1\n03/25/2024;€1":         "Row 3 writes “03/25/2024” in another way",
		"2024-03-01;€1.250":                    "What does row 2 mean by “€1.250”?",
		"2024-03-01;€12.50\n2024-03-01;€12,50": "Row 3 writes “€12,50” in another way",
		"2024-03-01;$5":                        "Row 2 does not say which currency “$5” is in",
		"2024-02-30;€1":                        "row 2: date: “2024-02-30” is not a date",
		"2024-03-01;€1\nTotal;1":               "row 3: date: “Total” is not a date",
		"45352;€1":                             "row 2: date: “45352” is not a date",
		"\n;€14":                               "row 3: date: The row has none",
		"2024-03-01;1.25E+03":                  "row 2: amount: “1.25E+03” is not an amount",
		"2024-03-01;n/a":                       "is not an amount",
		"2024-03-01;€1;1,23457E+11":            "A spreadsheet has rounded it",
		"2024-03-01;€1;a;b":                    "It has 4 cells, and there are 3 headings",
		"2024-03-01;€1;\"a\n2024-03-02;€1;b\n": "A quote opens on line 2",
		"2024-03-01;€1\n2024-03-01;€1":         "-2",
	} {
		if got := read("Date;Amount;Order\n"+rows, nil); !strings.Contains(got, want) {
			t.Errorf("%q reads %q, want %q", rows, got, want)
		}
	}
}
