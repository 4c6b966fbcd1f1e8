package retention

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/keyring"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/people"
	"github.com/counterfoil-app/counterfoil/receipts/personal"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/search"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

const (
	mostLearned = 100
	// A number that is on the receipts of this many other people is the organisation's own, such as that of its help line.
	commonAt, commonAmong = 3, 20

	sealsLearned keyring.Purpose = "erasure requests"
)

// learn reads their own receipts for their names, and those that tell of nobody else for their phone numbers, accounts and streets.
func (s *Service) learn(ctx context.Context, tx *db.Tx, a *applicant) error {
	var names, numbers []personal.Detail
	receiptsWith := map[personal.Key]int{}
	err := s.eachRecord(ctx, tx, a.listed(), math.MaxInt, func(record *receipts.Record) {
		sought, own := a.on(record)
		for i := range own {
			for _, person := range own[i].Identities() {
				names = withDetail(names, personal.Detail{Kind: personal.Name, Text: person.Name})
			}
		}
		if record.IsOnlyAbout(sought) && !record.MentionsAnother(sought) {
			for _, number := range numbersOn(record) {
				numbers = withDetail(numbers, number)
				receiptsWith[number.Keys()[0]]++
			}
		}
	})
	if err != nil {
		return err
	}
	for _, name := range names {
		a.learned = withDetail(a.learned, name)
	}
	for _, number := range numbers {
		others, err := s.othersWith(ctx, tx, a, number)
		if err != nil {
			return err
		}
		// Erasing it from the person to whom it really belongs could not be undone, so staff decide where it is unclear.
		if len(others) < commonAt && slices.Max(append(others, 0)) < receiptsWith[number.Keys()[0]] {
			a.learned = withDetail(a.learned, number)
		} else {
			a.uncertain = append(a.uncertain, number)
		}
	}
	return nil
}

func numbersOn(record *receipts.Record) (numbers []personal.Detail) {
	for i := range record.Versions {
		for _, detail := range listed.DetailsIn(view.ForWork(record.Versions[i].Content())) {
			if slices.Contains([]personal.Kind{personal.Phone, personal.BankAccount, personal.NationalID, personal.Street}, detail.Kind) {
				numbers = withDetail(numbers, detail)
			}
		}
	}
	return numbers
}

func withDetail(details []personal.Detail, detail personal.Detail) []personal.Detail {
	isSame := func(known personal.Detail) bool {
		return personal.Plain(known.Text) == personal.Plain(detail.Text) || known.Kind == personal.Phone && slices.Equal(known.Keys(), detail.Keys())
	}
	if detail.Text == "" || len(details) >= mostLearned || slices.ContainsFunc(details, isSame) {
		return details
	}
	return append(details, detail)
}

// othersWith counts, for each other person, their latest receipts that hold a number and do not name the applicant.
func (s *Service) othersWith(ctx context.Context, tx *db.Tx, a *applicant, number personal.Detail) ([]int, error) {
	counts := map[people.Identity]int{}
	err := s.eachRecord(ctx, tx, a.terms.Mentioning(number).Without(a.listed()), commonAmong, func(record *receipts.Record) {
		roster := view.ForWork(record.Roster())
		at := slices.IndexFunc(roster, func(line listed.Line) bool { return line.MayBeAffected() })
		if sought, _ := a.on(record); at >= 0 && new(record.Without(sought, false)).IsEmpty() { // Beside their name, it is likely theirs.
			counts[s.people.IdentityOf(tx.Tenant, roster[at].Person)]++
		}
	})
	return slices.Collect(maps.Values(counts)), err
}

// eachRecord visits at most so many of the newest records that a query finds, whole and recognised.
func (s *Service) eachRecord(ctx context.Context, tx *db.Tx, query search.Query, most int, visit func(*receipts.Record)) error {
	numbers, err := query.Newest(ctx, tx, most)
	if err != nil {
		return err
	}
	for slice := range slices.Chunk(numbers, sliceSize) {
		rows, err := tx.ListActionsByNumber(ctx, slice, tx.Tenant)
		if err != nil {
			return db.Doing("list a person's receipts", err)
		}
		records, err := ledger.LoadEach(ctx, tx, rows, ledger.WithAppendix)
		if err != nil {
			return err
		}
		texts := make([]receipts.Recognisable, len(records))
		for i := range records {
			texts[i] = &records[i]
		}
		if err := s.people.Recognise(ctx, tx, texts...); err != nil {
			return err
		}
		for i := range records {
			visit(&records[i])
		}
	}
	return nil
}

// What was learned is kept with the request, since a later pass finds those receipts gone. Each line is a kind and a text, or only a name.
func (s *Service) sealLearned(tx *db.Tx, learned []personal.Detail) []byte {
	lines := make([]string, len(learned))
	for i, detail := range learned {
		lines[i] = strings.Join(strings.Fields(detail.Text), " ") + "\t" + string(detail.Kind)
	}
	return s.Keys.Seal(tx.Tenant, sealsLearned, []byte(strings.Join(lines, "\n")))
}

func (s *Service) openLearned(tx *db.Tx, sealed []byte) (learned []personal.Detail, _ error) {
	if sealed == nil {
		return nil, nil
	}
	plain, err := s.Keys.Open(tx.Tenant, sealsLearned, sealed)
	for line := range strings.SplitSeq(string(plain), "\n") {
		text, kind, _ := strings.Cut(line, "\t")
		learned = withDetail(learned, personal.Detail{Kind: cmp.Or(personal.Kind(kind), personal.Name), Text: text})
	}
	return learned, db.Doing("open what an erasure has learned", err)
}
