package gate

import (
	"context"
	"encoding/binary"
	"strings"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts"
)

// referenceOf spells the random end of an id.
func referenceOf(prefix byte, subject uuid.UUID) id.Reference {
	return id.NewReference(prefix, binary.BigEndian.Uint64(subject[8:]))
}

// fetch looks a row up by an id as it was typed. What is no id is as missing as an id that names nothing.
func fetch[Row any](
	ctx context.Context, tx *db.Tx, name string, missing error, get func(context.Context, id.Tenant, uuid.UUID) (Row, error),
) (row Row, err error) {
	wanted, err := uuid.Parse(strings.TrimSpace(name))
	if err != nil {
		return row, missing
	}
	if row, err = get(ctx, tx.Tenant, wanted); db.IsMissing(err) {
		return row, missing
	}
	return row, err
}

const pageSize = 50

func only[Item any](items []Item, err error) (none Item, _ error) {
	if err != nil {
		return none, err
	}
	return items[0], nil
}

func hashOf(stored []byte) (hash receipts.Fingerprint) {
	copy(hash[:], stored)
	return hash
}
