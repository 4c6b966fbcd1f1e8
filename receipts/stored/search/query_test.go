package search_test

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/dbtest"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts/stored/search"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // The command line can still choose another.
	m.Run()
}

const receiptCount = 9000 // Enough blocks that a term takes several fetches.

// oneIn is how rare each term is.
var oneIn = []int{1, 2, 9, 150, 700, 3000, 3000}

// termOf spreads the terms over the tree of packs, and makes most of them packable.
func termOf(index int) search.Term {
	if index%4 == 1 {
		return search.Term(index << 1)
	}
	return search.Term(index)*0x1E3779B97F4A7C15 | 1
}

type index [][receiptCount]bool

// shuffle gives terms to some of these receipts and takes them from others, here and in the changes.
func (x index) shuffle(random *rand.Rand, from, before int64) (changes search.Changes) {
	for term, rarity := range oneIn {
		for number := from; number < before; number++ {
			terms := []search.Term{termOf(term)}
			if x[term][number] && random.IntN(2) == 0 {
				changes.Remove(number, terms...)
				x[term][number] = false
			}
			if random.IntN(rarity) == 0 {
				changes.Add(number, terms...)
				x[term][number] = true
			}
		}
	}
	return changes
}

// crowd is the terms of a receipt with so many people that its block closes early.
func crowd(random *rand.Rand) (terms []search.Term) {
	for range 2100 {
		terms = append(terms, search.Term(random.Int64()))
	}
	return terms
}

// draw makes a query, and the same question asked of one receipt.
func (x index) draw(t *rapid.T, depth int) (search.Query, func(int64) bool) {
	kind := rapid.IntRange(0, min(4, 1+3*depth)).Draw(t, "kind")
	switch kind {
	case 0:
		term := rapid.IntRange(0, len(x)-1).Draw(t, "term")
		return search.Has(termOf(term)), func(n int64) bool { return x[term][n] }
	case 1:
		number := rapid.Int64Range(0, receiptCount-1).Draw(t, "number")
		return search.Numbered(number), func(n int64) bool { return n == number }
	case 4:
		query, has := x.draw(t, depth-1)
		other, excludes := x.draw(t, depth-1)
		return query.Without(other), func(n int64) bool { return has(n) && !excludes(n) }
	}
	size := rapid.IntRange(0, 3).Draw(t, "size")
	queries, scans := make([]search.Query, size), make([]func(int64) bool, size)
	for i := range size {
		queries[i], scans[i] = x.draw(t, depth-1)
	}
	some := func(n int64, is bool) bool {
		return slices.ContainsFunc(scans, func(scan func(int64) bool) bool { return scan(n) == is })
	}
	if kind == 2 {
		return search.Any(queries...), func(n int64) bool { return some(n, true) }
	}
	return search.All(queries...), func(n int64) bool { return !some(n, false) }
}

func TestQueriesAgreeWithAScan(t *testing.T) {
	t.Parallel()
	ctx, x, random := t.Context(), make(index, len(oneIn)), rand.New(rand.NewPCG(1, 2)) //nolint:gosec // Seeded test data.
	err := dbtest.New(t).InTenant(ctx, id.New[id.Tenant](), func(tx *db.Tx) error {
		tx.Followed = &db.Followed{Receipts: receiptCount}
		// The tenant grows by single receipts and by several blocks at once, while its recent receipts change.
		for size := int64(0); size < receiptCount; {
			from := max(0, size-random.Int64N(100))
			size = min(size+1+random.Int64N(1<<random.IntN(10)), receiptCount)
			changes := x.shuffle(random, from, size)
			if size%23 == 0 {
				changes.Add(size-1, crowd(random)...)
			}
			if err := changes.Flush(ctx, tx); err != nil {
				return err
			}
		}
		if err := new(x.shuffle(random, 0, receiptCount)).Flush(ctx, tx); err != nil {
			return err
		}
		// All have the first term, so its cursor is at its end while the other term is still being walked.
		rare, _ := search.Has(termOf(3)).Newest(ctx, tx, receiptCount)
		got, err := search.Any(search.Between(0, receiptCount).Without(search.Has(termOf(0))), search.Has(termOf(3))).Newest(ctx, tx, receiptCount)
		if err != nil || len(rare) == 0 || !slices.Equal(got, rare) {
			t.Errorf("an empty set and %d receipts make %d (%v)", len(rare), len(got), err)
		}
		rapid.Check(t, func(t *rapid.T) {
			query, scan := x.draw(t, 3)
			from, before := rapid.Int64Range(0, 200).Draw(t, "from"), receiptCount-rapid.Int64Range(0, receiptCount).Draw(t, "skipped")
			most := rapid.SampledFrom([]int{1, 50, receiptCount}).Draw(t, "most")
			var want []int64
			for n := before - 1; n >= from && len(want) < most; n-- {
				if scan(n) {
					want = append(want, n)
				}
			}
			if got, err := query.Find(ctx, tx, from, before, most); err != nil || !slices.Equal(got, want) {
				t.Fatalf("found %v, want %v (%v)", got, want, err)
			}
		})
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

// A tenant this large has packs at three depths. Only every fiftieth block has terms here, to keep it quick.
func TestARareTermIsFoundAndErasedWhereverItHasSunk(t *testing.T) {
	t.Parallel()
	const size, stride = 150_000, 50*64 + 1
	ctx := t.Context()
	termsOf := func(number int64) (terms []search.Term) {
		random := rand.New(rand.NewPCG(uint64(number), 0)) //nolint:gosec // Seeded test data.
		for range 8 {
			terms = append(terms, search.Term(random.Uint64())|1)
		}
		return terms
	}
	err := dbtest.New(t).InTenant(ctx, id.New[id.Tenant](), func(tx *db.Tx) error {
		tx.Followed = &db.Followed{Receipts: size}
		var changes search.Changes
		for number := int64(0); number < size; number += stride {
			changes.Add(number, termsOf(number)...)
			if err := changes.Flush(ctx, tx); err != nil {
				return err
			}
		}
		for number := int64(0); number < size; number += stride {
			changes.Remove(number, termsOf(number)[:4]...)
		}
		if err := changes.Flush(ctx, tx); err != nil {
			return err
		}
		for number := int64(0); number < size; number += stride {
			for i, term := range termsOf(number) {
				found, err := search.Has(term).Find(ctx, tx, 0, size, 2)
				if kept := i >= 4; err != nil || kept != slices.Equal(found, []int64{number}) || !kept && found != nil {
					t.Errorf("term %d of receipt %d finds %v, %v", i, number, found, err)
				}
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
