package recording

import (
	"reflect"

	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/rewrite"
)

// draft is an entry in the making, with its content in reach and its people not yet concealed.
type draft struct {
	Kind  receipts.Kind
	Facts receipts.Facts
	receipts.Content
	Effect, Twin receipts.Fingerprint
}

func (d *draft) closed() receipts.Entry {
	return receipts.Entry{Kind: d.Kind, Facts: d.Facts, Effect: d.Effect, Twin: d.Twin}.With(d.Content)
}

// conceal moves people out of the shared parts, and drops the parts that hold nothing.
func (d *knownAction) conceal(entry draft) receipts.Entry {
	entry.Summary, entry.Operational, entry.Appendix = unlessZero(entry.Summary), unlessZero(entry.Operational), unlessZero(entry.Appendix)
	entry.Content = rewrite.All(entry.Content, rewrite.EachString(d.people.Conceal))
	entry.Lines = d.people.TakeLines()
	if entry.Appendix != nil && entry.Appendix.Reply != nil && entry.Appendix.Reply.Cut != nil {
		cut(entry.Appendix.Reply)
	}
	return entry.closed()
}

func unlessZero[T any](part *T) *T {
	if part == nil || reflect.ValueOf(part).Elem().IsZero() {
		return nil
	}
	return part
}
