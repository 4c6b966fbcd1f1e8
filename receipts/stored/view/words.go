package view

import (
	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/rewrite"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/internal/plain"
)

// What stands in the place of words that have gone from something other than a receipt.
const (
	ErasedWords  = "(Erased, because it named someone who asked for erasure)"
	ExpiredWords = "(Erased when its period ended)"
)

// Words is stored text that belongs to no receipt, such as an authority's, on its way to a reader. Customers can be recognised in it.
type Words[T any] struct {
	receipts.Recognition
	Text stored.Text[T]
}

// Roster is nobody.
func (*Words[T]) Roster() (nobody stored.Text[listed.Roster]) { return nobody }

// Candidates come from every field.
func (w *Words[T]) Candidates() stored.Text[*listed.Candidates] {
	found := new(listed.Candidates)
	listed.EachText(plain.Of(w.Text), found.Field)
	return stored.Of(found)
}

// For hides everyone in the words from a reader who may not see everyone.
func (w *Words[T]) For(p access.Principal) T {
	if RightsOf(p).People == Everywhere {
		return plain.Of(w.Text)
	}
	return rewrite.All(plain.Of(w.Text), rewrite.EachString(sight{elsewhere: elsewhereOf(w)}.mask(nil, nil, say.English)))
}

// Exact opens words as they were written, if the table lets the principal have their kind. IsOwn says whether they are the reader's own.
func Exact[T any](p access.Principal, kind Kind, isOwn bool, text stored.Text[T]) (exact T, allowed bool) {
	if !RightsOf(p).of(kind).Covers(isOwn) {
		return exact, false
	}
	return plain.Of(text), true
}

// The three openings below ask the table nothing, so the linter lists the files that may use each.

// Own opens words for someone in the portal who wrote them, or to whom they were written.
func Own[T any](text stored.Text[T]) T { return plain.Of(text) }

// Published opens the organisation's own wording, which is meant for anyone: a statement, a policy, a saved reply.
func Published[T any](text stored.Text[T]) T { return plain.Of(text) }

// ForWork opens text that is to be weighed, sent to its provider or counterparty, or said again in a new event. It is for no reader.
func ForWork[T any](text stored.Text[T]) T { return plain.Of(text) }
