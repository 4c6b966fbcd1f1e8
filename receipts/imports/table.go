package imports

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"iter"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/imports/sheet"
	"github.com/counterfoil-app/counterfoil/receipts/replies"
)

// A table is held whole, since its last row may be what settles how the first is read.
const largestTable = 100 << 20

// IsTable reports whether a file is a table and not JSON, and leaves it unread.
func IsTable(file *bufio.Reader) bool {
	start, _ := file.Peek(file.Size()) // A failure to read comes again at the next read.
	return sheet.IsTable(start)
}

// OpenTable reads a table for a tenant, whose zone is that of the times which state none.
func OpenTable(tenant access.Tenant, file io.Reader, choices sheet.Choices) (*sheet.Sheet, error) {
	content, err := io.ReadAll(io.LimitReader(file, largestTable+1))
	if err != nil {
		return nil, fmt.Errorf("read the table: %w", err)
	}
	if len(content) > largestTable {
		return nil, fault.New(fault.TooLarge, "A table can be up to %d MB. Split it, or give JSON Lines, which can be any size.", largestTable>>20)
	}
	choices.Zone = tenant.Zone
	return sheet.Open(content, choices)
}

// ImportTable is Import for a table. It is refused whole while the table has a problem or an open question.
func (s *Service) ImportTable(ctx context.Context, p access.Principal, table *sheet.Sheet, tell func(Progress)) (Totals, error) {
	if err := table.Problems.Err(); err != nil {
		return Totals{}, err
	}
	job := &importer{Service: s, tell: tell}
	return job.importAs(ctx, p, func(yield func(line) bool) {
		for row := range table.Rows(s.Ledger.Terms(p.Tenant.ID).Hasher) {
			next := line{place: rowPlace(&row), action: row.Action, err: row.Err, size: int(row.End - job.BytesRead)}
			if job.BytesRead = row.End; !yield(next) {
				return
			}
		}
	})
}

func rowPlace(row *sheet.Row) string { return fmt.Sprintf("Row %d", row.Number) }

// Previewed is a row as it would be imported, or what is wrong with it.
type Previewed struct {
	Place   string
	Action  *receipts.Action
	Reading replies.Reading // Of its outcome, before the tenant's own rules. It is empty if the row gives none.
	Problem string
}

// Preview reads each row of a table that has no problems, and records nothing.
func (s *Service) Preview(p access.Principal, table *sheet.Sheet) (iter.Seq[Previewed], error) {
	if err := p.Require(role.ManageSettings); err != nil {
		return nil, err
	}
	if err := table.Problems.Err(); err != nil {
		return nil, err
	}
	return func(yield func(Previewed) bool) {
		for row := range table.Rows(s.Ledger.Terms(p.Tenant.ID).Hasher) {
			if !yield(preview(&row)) {
				return
			}
		}
	}, nil
}

func preview(row *sheet.Row) Previewed {
	err := row.Err
	if err == nil {
		err = row.Action.Check()
	}
	if err != nil {
		return Previewed{Place: rowPlace(row), Problem: err.Error()}
	}
	action := row.Action
	shown := Previewed{Place: rowPlace(row), Action: action}
	if reply := action.Events[len(action.Events)-1].Reply; reply != nil {
		call := replies.Call{Provider: action.Tool.Provider, Tool: action.Tool.Name, ActionType: action.Type, Request: action.Request}
		shown.Reading = replies.Read(call, *reply, nil).Reading
	}
	return shown
}
