package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/imports"
	"github.com/counterfoil-app/counterfoil/receipts/imports/sheet"
)

// tableFlags say how to read a CSV file.
type tableFlags struct {
	Column   map[sheet.Field]string `help:"For CSV: the column of a field. An empty heading means none." placeholder:"FIELD=HEADING" mapsep:"none"`
	Fixed    map[sheet.Field]string `help:"For CSV: a field's value for the rows that give none." placeholder:"FIELD=VALUE" mapsep:"none"`
	Dates    string                 `help:"For CSV: how to read 03/04/05." enum:",day-first,month-first,year-first" default:"" placeholder:"ORDER"`
	Decimals string                 `help:"For CSV: whether a point or a comma comes before the cents." enum:",point,comma" default:"" placeholder:"MARK"`
	Encoding string                 `help:"For CSV that is not in UTF-8: its encoding, such as windows-1252." placeholder:"NAME"`
	Preview  bool                   `help:"For CSV: print each row as the report that it would become, and import nothing."`
}

func (f *tableFlags) choices() (sheet.Choices, error) {
	var fields, fixable []sheet.Field
	for _, guide := range sheet.Guides {
		if fields = append(fields, guide.Field); guide.CanFix {
			fixable = append(fixable, guide.Field)
		}
	}
	for field := range f.Column {
		if !slices.Contains(fields, field) {
			return sheet.Choices{}, fmt.Errorf("--column: %q is not one of %v", field, fields)
		}
	}
	for field := range f.Fixed {
		if !slices.Contains(fixable, field) {
			return sheet.Choices{}, fmt.Errorf("--fixed: %q is not one of %v", field, fixable)
		}
	}
	answers := map[sheet.Topic]string{sheet.Dates: f.Dates, sheet.Decimals: f.Decimals, sheet.Encoding: f.Encoding}
	return sheet.Choices{Columns: f.Column, Fixed: f.Fixed, Answers: answers}, nil
}

func (c *importCommand) importTable(ctx context.Context, service *imports.Service, operator access.Principal, file io.Reader) error {
	choices, err := c.choices()
	if err != nil {
		return err
	}
	table, err := imports.OpenTable(operator.Tenant, file, choices)
	if err != nil {
		return err
	}
	for _, guide := range sheet.Guides {
		if heading, mapped := table.Columns[guide.Field]; mapped {
			fmt.Fprintf(os.Stderr, "The column %q is read as %s.\n", heading, guide.Field)
		}
	}
	switch {
	case len(table.Problems) > 0:
		fmt.Fprintln(os.Stderr, withFlags(table))
		return errors.New("nothing was imported: the table leaves the points above open")
	case c.Preview:
		return printPreview(service, operator, table)
	default:
		return sumUp(service.ImportTable(ctx, operator, table, c.showProgress()))
	}
}

// withFlags tells each of a table's problems with the flags that would settle it.
func withFlags(table *sheet.Sheet) string {
	var told strings.Builder
	for _, problem := range table.Problems {
		fmt.Fprintf(&told, "\n%s\n", strings.Map(harmless, problem.Message))
		for _, guide := range sheet.Guides {
			if problem.Name == guide.Field.FixedName() {
				fmt.Fprintf(&told, "  --fixed %s=VALUE\n", guide.Field)
			}
			if problem.Name == guide.Field.FixedName() || problem.Name == guide.Field.ColumnName() {
				fmt.Fprintf(&told, "  --column %s=HEADING\n", guide.Field)
			}
		}
		for _, question := range table.Questions {
			if problem.Name != string(question.Topic) {
				continue
			}
			for _, option := range question.Options {
				fmt.Fprintf(&told, "  --%s %-14s%s\n", question.Topic, option.Value, strings.Map(harmless, option.Example))
			}
		}
	}
	return told.String()
}

func printPreview(service *imports.Service, operator access.Principal, table *sheet.Sheet) error {
	rows, err := service.Preview(operator, table)
	if err != nil {
		return err
	}
	refused := 0
	for row := range rows {
		if row.Action == nil {
			refused++
			fmt.Fprintf(os.Stderr, "%s: %s\n", row.Place, strings.Map(harmless, row.Problem))
		} else {
			fmt.Println(receipts.Encode(row.Action, func(report []byte) string { return string(report) }))
		}
	}
	if refused > 0 {
		return fmt.Errorf("the rows that are named above would be refused (%d)", refused)
	}
	return nil
}
