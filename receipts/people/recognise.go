package people

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store/peopledb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/personal"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// What is looked up for one text. Words past their bound are taken for a customer's name.
const mostLines, mostNameKeys, mostCandidateRefs = 200, 50_000, 500

// records is the directory's entries under each identity: their own, and that of their address.
type records map[uuid.UUID][]entry

func (s *Service) recordsOf(ctx context.Context, tx *db.Tx, identities []uuid.UUID) (records, error) {
	found := records{}
	if len(identities) == 0 {
		return found, nil
	}
	slices.SortFunc(identities, func(a, b uuid.UUID) int { return bytes.Compare(a[:], b[:]) })
	rows, err := peopledb.New(tx).ListPeopleKnownAs(ctx, slices.Compact(identities), tx.Tenant, mostRefs)
	if err != nil {
		return nil, fmt.Errorf("look people up: %w", err)
	}
	for _, row := range rows {
		known, err := s.unseal(row)
		if err != nil {
			return nil, err
		}
		if found[row.ID] = append(found[row.ID], known); row.Address != nil {
			found[*row.Address] = append(found[*row.Address], known)
		}
	}
	return found, nil
}

// question is what must be looked up for one text.
type question struct {
	roster     listed.Roster
	lines      map[int][]uuid.UUID
	candidates *listed.Candidates
	identities map[personal.Detail]uuid.UUID
}

func (s *Service) ask(tx *db.Tx, text receipts.Recognisable) question {
	asked := question{
		roster: view.ForWork(text.Roster()), candidates: view.ForWork(text.Candidates()),
		lines: map[int][]uuid.UUID{}, identities: map[personal.Detail]uuid.UUID{},
	}
	for _, line := range asked.roster {
		if line.IsCustomer() && len(asked.lines) < mostLines {
			asked.lines[line.Slot] = s.IdentitiesOn(tx, []listed.Line{line})
		}
	}
	for _, candidate := range asked.candidates.Details {
		switch {
		case len(asked.identities) == mostCandidateRefs:
		case candidate.Kind == personal.Ref:
			asked.identities[candidate] = s.IdentityOf(tx.Tenant, listed.Person{Ref: candidate.Text}).UUID()
		case candidate.Kind == personal.Address:
			asked.identities[candidate] = s.addressID(tx.Tenant, candidate.Text).UUID()
		}
	}
	return asked
}

// Recognise tells each text which customers it spells out, and what else those whom it lists are called.
func (s *Service) Recognise(ctx context.Context, tx *db.Tx, texts ...receipts.Recognisable) error {
	questions := make([]question, len(texts))
	var identities []uuid.UUID
	for i, text := range texts {
		questions[i] = s.ask(tx, text)
		identities = slices.AppendSeq(identities, maps.Values(questions[i].identities))
		identities = append(identities, slices.Concat(slices.Collect(maps.Values(questions[i].lines))...)...)
	}
	known, err := s.recordsOf(ctx, tx, identities)
	if err != nil {
		return err
	}
	names, err := s.namesIn(ctx, tx, questions)
	if err != nil {
		return err
	}
	for i, text := range texts {
		text.SetRecognised(questions[i].answer(known, names[i]))
	}
	return nil
}

func (q question) answer(known records, names []personal.Detail) *listed.Recognised {
	found, onRoster := &listed.Recognised{Spellings: map[int][]personal.Detail{}}, new(personal.Traces)
	for slot, identities := range q.lines {
		for _, identity := range identities {
			for _, e := range known[identity] {
				if e.Ref == "" || q.roster[slot].Ref == "" || e.Ref == q.roster[slot].Ref { // Two refs may share an address.
					found.Spellings[slot] = slices.Concat(found.Spellings[slot], e.Spellings, e.Details())
				}
			}
		}
		onRoster.Add(append(q.roster[slot].Details(), found.Spellings[slot]...)...)
	}
	for _, candidate := range slices.Concat(names, q.candidates.Details) {
		identity, wasAsked := q.identities[candidate]
		isCustomer := wasAsked && known[identity] != nil || candidate.Kind == personal.Name
		if isCustomer && !onRoster.In(candidate.Text) {
			found.Others = append(found.Others, candidate)
		}
	}
	return found
}

// namesIn finds the customers' names in each text. An answer can raise further keys, so it reads again while any is listed.
func (s *Service) namesIn(ctx context.Context, tx *db.Tx, questions []question) ([][]personal.Detail, error) {
	names, asked, answers := make([][]personal.Detail, len(questions)), make([]int, len(questions)), map[personal.Key]bool{}
	for {
		var unknown []personal.Key
		for i := range questions {
			names[i] = questions[i].candidates.Names(func(key personal.Key) bool {
				isListed, isKnown := answers[key]
				if !isKnown && asked[i] < mostNameKeys {
					unknown, answers[key], asked[i] = append(unknown, key), false, asked[i]+1
					return false
				}
				return isListed || !isKnown
			})
		}
		if unknown == nil {
			return names, nil
		}
		found, err := s.Ledger.Terms(tx.Tenant).Listed(ctx, tx, unknown)
		if err != nil || found == nil {
			return names, err
		}
		for _, key := range found {
			answers[key] = true
		}
	}
}

// Complete gives people the address or the ref that the directory has for them, where an action gave only the other.
func (s *Service) Complete(ctx context.Context, tx *db.Tx, persons []listed.Person) ([]listed.Person, error) {
	identities := make([]uuid.UUID, len(persons))
	for i, person := range persons {
		identities[i] = s.IdentityOf(tx.Tenant, person).UUID()
	}
	known, err := s.recordsOf(ctx, tx, identities)
	if err != nil {
		return nil, err
	}
	persons = slices.Clone(persons)
	for i := range persons {
		refs := slices.DeleteFunc(slices.Clone(known[identities[i]]), func(e entry) bool { return e.Ref == "" })
		switch person := &persons[i]; {
		case len(refs) != 1: // Of two refs at one address, neither speaks for the other.
		case person.Email == "":
			person.Email = refs[0].settledAddress()
		case person.Ref == "" && refs[0].trust != doubted:
			person.Ref = refs[0].Ref
		}
	}
	return persons, nil
}
