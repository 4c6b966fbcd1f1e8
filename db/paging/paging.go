// Package paging is how every long list is read: a page at a time, each with the cursor of the next.
package paging

import (
	"fmt"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access/fault"
)

// Page is one page of a list. Only the list that gave a cursor knows what it means.
type Page[Item any] struct {
	Items      []Item `json:"items"`
	NextCursor string `json:"next_cursor,omitzero" doc:"Left out on the last page."`
}

// Cut takes rows that were read with a limit of one more than size, which shows whether there is another page.
// It gives this page's rows and, if there is another, the cursor of the last of them.
func Cut[Row any](rows []Row, size int, cursorOf func(last Row) string) (_ []Row, nextCursor string) {
	if len(rows) <= size {
		return rows, ""
	}
	return rows[:size], cursorOf(rows[size-1])
}

// Read reads a page of a list that runs down its rows' ids, newest first. No cursor lies before them all.
// Only the page's own rows are given to show.
func Read[Row, Item any](
	cursor string, size int, list func(before uuid.UUID, most int32) ([]Row, error), idOf func(Row) uuid.UUID, show func([]Row) ([]Item, error),
) (page Page[Item], err error) {
	before := uuid.Max
	if cursor != "" {
		if before, err = uuid.Parse(cursor); err != nil {
			return page, fault.InvalidField("cursor", "must be the next_cursor of an earlier page")
		}
	}
	rows, err := list(before, int32(size)+1)
	if err != nil {
		return page, fmt.Errorf("list a page: %w", err)
	}
	rows, page.NextCursor = Cut(rows, size, func(last Row) string { return idOf(last).String() })
	page.Items, err = show(rows)
	return page, err
}
