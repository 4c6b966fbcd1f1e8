package db

import (
	"context"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
)

// addShortcuts spares a connection two slow defaults: each id would be written as text
// and parsed again, and a group's parts would be copied over and over as their buffer grew.
func addShortcuts(_ context.Context, conn *pgx.Conn) error {
	types := conn.TypeMap()
	types.TryWrapEncodePlanFuncs = slices.Insert(types.TryWrapEncodePlanFuncs, 0, sendAs(nativeID), sendAs(nativeIDs), sendAs(nativeParts))
	return nil
}

func nativeID(id uuid.UUID) (_ pgtype.UUID, size int) {
	return pgtype.UUID{Bytes: id, Valid: true}, len(id)
}

const lengthSize = 4 // It comes before each element of a list.

func nativeIDs(ids []uuid.UUID) (_ pgtype.FlatArray[pgtype.UUID], size int) {
	list := make(pgtype.FlatArray[pgtype.UUID], len(ids))
	for i, id := range ids {
		list[i], _ = nativeID(id)
	}
	return list, len(ids) * (lengthSize + len(uuid.Nil))
}

func nativeParts(parts [][]byte) (_ pgtype.FlatArray[[]byte], size int) {
	for _, part := range parts {
		size += lengthSize + len(part)
	}
	return parts, size
}

func sendAs[Ours, Native any](convert func(Ours) (Native, int)) pgtype.TryWrapEncodePlanFunc {
	return func(value any) (pgtype.WrappedEncodePlanNextSetter, any, bool) {
		_, applies := value.(Ours)
		return &shortcut[Ours, Native]{convert: convert}, *new(Native), applies
	}
}

type shortcut[Ours, Native any] struct {
	convert func(Ours) (native Native, size int)
	next    pgtype.EncodePlan
}

func (s *shortcut[Ours, Native]) SetNext(next pgtype.EncodePlan) { s.next = next }

func (s *shortcut[Ours, Native]) Encode(value any, buffer []byte) ([]byte, error) {
	const header, mostSpare = 32, 1 << 20
	ours, _ := value.(Ours)
	native, size := s.convert(ours)
	if size += header; size > cap(buffer)-len(buffer) {
		buffer = slices.Grow(buffer, size+min(3*size, mostSpare)) // The statement's other lists are likely to be as long.
	}
	return s.next.Encode(native, buffer)
}
