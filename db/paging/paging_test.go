package paging_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/db/paging"
)

func read(rows []uuid.UUID, cursor string) (paging.Page[uuid.UUID], error) {
	list := func(before uuid.UUID, most int32) ([]uuid.UUID, error) {
		older := slices.DeleteFunc(slices.Clone(rows), func(row uuid.UUID) bool { return bytes.Compare(row[:], before[:]) >= 0 })
		return older[:min(len(older), int(most))], nil
	}
	return paging.Read(cursor, 2, list, func(row uuid.UUID) uuid.UUID { return row }, func(rows []uuid.UUID) ([]uuid.UUID, error) { return rows, nil })
}

func TestAFullLastPageHasNoCursor(t *testing.T) {
	rows := []uuid.UUID{{4}, {3}, {2}, {1}}
	first, err := read(rows, "")
	if err != nil || !slices.Equal(first.Items, rows[:2]) {
		t.Fatalf("the first page is %v: %v", first, err)
	}
	last, err := read(rows, first.NextCursor)
	if err != nil || !slices.Equal(last.Items, rows[2:]) || last.NextCursor != "" {
		t.Errorf("the last page is %v: %v", last, err)
	}
}

func TestACursorThatNoListGaveIsRefused(t *testing.T) {
	if _, err := read(nil, "page 2"); !fault.Is(err, fault.Invalid) {
		t.Errorf("the answer is %v", err)
	}
}
