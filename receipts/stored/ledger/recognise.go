package ledger

import (
	"context"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store"
	"github.com/counterfoil-app/counterfoil/receipts"
)

// Recognise readies records, heads or other words for a reader's view, which can then hide customers whom only other receipts name.
// It costs nothing for a reader who may see people. One with no role, such as a person in the portal, may not.
func Recognise[Text receipts.Recognisable](ctx context.Context, l *Ledger, tx *db.Tx, p access.Principal, texts ...Text) error {
	if len(texts) == 0 || !l.hooks.HidesPeople(p) {
		return nil
	}
	all := make([]receipts.Recognisable, len(texts))
	for i := range texts {
		all[i] = texts[i]
	}
	return db.Doing("recognise people", l.hooks.Recognise(ctx, tx, all...))
}

// LoadHeadsFor is LoadHeads, and then Recognise.
func (l *Ledger) LoadHeadsFor(ctx context.Context, tx *db.Tx, p access.Principal, actions []store.Action) ([]receipts.Head, error) {
	heads, err := LoadHeads(ctx, tx, actions)
	if err != nil {
		return nil, err
	}
	return heads, Recognise(ctx, l, tx, p, Each(heads)...)
}

// Each points to each of some records or heads, for Recognise to mark.
func Each[Text receipts.Record | receipts.Head](texts []Text) []*Text {
	each := make([]*Text, len(texts))
	for i := range texts {
		each[i] = &texts[i]
	}
	return each
}
