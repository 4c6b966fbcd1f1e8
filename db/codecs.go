package db

import (
	"context"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
)

// sendIDsAsBytes teaches a connection to send ids directly, alone and in lists.
// By default each would be written as text and parsed again.
func sendIDsAsBytes(_ context.Context, conn *pgx.Conn) error {
	types := conn.TypeMap()
	types.TryWrapEncodePlanFuncs = slices.Insert(types.TryWrapEncodePlanFuncs, 0, sendAs(nativeID), sendAs(nativeIDs))
	return nil
}

func nativeID(id uuid.UUID) pgtype.UUID { return pgtype.UUID{Bytes: id, Valid: true} }

func nativeIDs(ids []uuid.UUID) pgtype.FlatArray[pgtype.UUID] {
	list := make(pgtype.FlatArray[pgtype.UUID], len(ids))
	for i, id := range ids {
		list[i] = nativeID(id)
	}
	return list
}

func sendAs[Ours, Native any](convert func(Ours) Native) pgtype.TryWrapEncodePlanFunc {
	return func(value any) (pgtype.WrappedEncodePlanNextSetter, any, bool) {
		ours, applies := value.(Ours)
		return &conversion[Ours, Native]{convert: convert}, convert(ours), applies
	}
}

type conversion[Ours, Native any] struct {
	convert func(Ours) Native
	next    pgtype.EncodePlan
}

func (c *conversion[Ours, Native]) SetNext(next pgtype.EncodePlan) { c.next = next }

func (c *conversion[Ours, Native]) Encode(value any, buffer []byte) ([]byte, error) {
	ours, _ := value.(Ours)
	return c.next.Encode(c.convert(ours), buffer)
}
