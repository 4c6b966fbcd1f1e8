package search

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store/searchdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/personal"
	"github.com/counterfoil-app/counterfoil/receipts/rewrite"
	"github.com/counterfoil-app/counterfoil/receipts/stored/internal/plain"
)

// OfMentions is the terms by which an entry is found for the people whom it spells out, listed or not.
func (t Terms) OfMentions(entry *receipts.Entry) []Term { return t.appendMentions(nil, entry) }

func (t Terms) appendMentions(terms []Term, entry *receipts.Entry) []Term {
	content := plain.Of(entry.Content())
	found := personal.Mentions{Care: personal.ForRequests}
	if summary := content.Summary; summary != nil {
		found.Text(summary.Description)
		found.Text(summary.Purpose)
		found.Text(summary.Text)
	}
	for i := range content.Lines {
		line := &content.Lines[i]
		found.Text(line.Effect)
		for _, person := range line.Identities() {
			if person.Name == "" {
				continue
			}
			terms = append(terms, t.OfKeys(personal.NameKeys(person.Name))...)
			if line.IsCustomer() {
				for _, key := range personal.ListedKeys(person.Name) {
					terms = append(terms, t.Of(Name, string(key)))
				}
			}
		}
	}
	if content.Appendix != nil {
		found.JSON(content.Appendix.Request)
		found.JSON(content.Appendix.Report)
	}
	found.Care = personal.ForReplies
	rewrite.Read(content.Operational, found.Text, found.JSON)
	if content.Appendix != nil {
		found.JSON(content.Appendix.Observed)
		if reply := content.Appendix.Reply; reply != nil {
			rewrite.Read(&reply.Reply, found.Text, found.JSON)
		}
	}
	return append(terms, t.OfKeys(found.Keys)...)
}

// OfKeys is the terms of some mentions.
func (t Terms) OfKeys(keys []personal.Key) []Term {
	terms := make([]Term, len(keys))
	for i, key := range keys {
		terms[i] = t.Of(Mention, string(key))
	}
	return terms
}

// Mentioning is the receipts that may spell out any of some details.
func (t Terms) Mentioning(details ...personal.Detail) Query {
	var ways []Query
	for _, detail := range details {
		for _, term := range t.OfKeys(detail.Keys()) {
			ways = append(ways, Has(term))
		}
		if detail.Kind == personal.Name && personal.IsFullName(detail.Text) {
			ways = append(ways, t.withOuterWords(detail.Text))
		}
	}
	return Any(ways...)
}

// withOuterWords finds a name that an agent wrote in lower case, of which no mention is kept.
func (t Terms) withOuterWords(name string) Query {
	words := slices.Collect(askedWords(name))
	if len(words) == 0 {
		return Any()
	}
	return All(Has(t.Of(Word, words[0])), Has(t.Of(Word, words[len(words)-1])))
}

// Listed picks the keys that some customer's name has, in one round trip however many they are.
func (t Terms) Listed(ctx context.Context, tx *db.Tx, keys []personal.Key) (found []personal.Key, err error) {
	if tx.Followed == nil {
		return nil, db.ErrNotFollowed
	}
	terms := make([]int64, len(keys))
	for i, key := range keys {
		terms[i] = int64(t.Of(Name, string(key)))
	}
	var open *openBlock
	var filed []int64
	err = tx.Together(ctx, func() (err error) { // The open block first, since its terms move to rows.
		open, err = readOpenBlock(ctx, tx)
		return err
	}, func() (err error) {
		filed, err = searchdb.New(tx).ListTermsWithRows(ctx, terms, tx.Tenant)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("look names up: %w", err)
	}
	slices.Sort(filed)
	for i, term := range terms {
		if _, isFiled := slices.BinarySearch(filed, term); isFiled || open.cells[Term(term)] != 0 {
			found = append(found, keys[i])
		}
	}
	return found, nil
}

// Typed is the receipts that mention the address, phone number or account that somebody searched for.
func (t Terms) Typed(text string) Query {
	if found := personal.Find(text); len(found) == 1 && found[0].Text == strings.TrimSpace(text) {
		return t.Mentioning(found[0])
	}
	return Any()
}

// withoutDetails keeps addresses and numbers out of the words, which are searched by readers who may not see them.
func withoutDetails(text string) string {
	return personal.Replace(listed.WithoutPeople(text), func(personal.Detail) string { return " " })
}
