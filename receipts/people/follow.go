package people

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/queue"
	"github.com/counterfoil-app/counterfoil/db/store/peopledb"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/personal"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// DoubtJob tells staff that a receipt has given another address for a ref.
type DoubtJob struct {
	Tenant id.Tenant `json:"tenant"`
	Person uuid.UUID `json:"person"`
}

// Kind names the job in the queue.
func (DoubtJob) Kind() string { return "tell_of_doubted_address" }

// Directory follows the customers whom receipts list, with their addresses and names.
func (s *Service) Directory() ledger.Projection {
	return ledger.Projection{Name: "directory", Follow: s.notePeople}
}

func (s *Service) notePeople(ctx context.Context, tx *ledger.Following, changes []ledger.Change) error {
	seen := customersIn(changes)
	if len(seen) == 0 {
		return nil
	}
	identities := make([]uuid.UUID, len(seen))
	for i, person := range seen {
		identities[i] = s.IdentityOf(tx.Tenant, person).UUID()
	}
	rows, err := peopledb.New(tx).LockPeople(ctx, identities, tx.Tenant)
	if err != nil {
		return fmt.Errorf("lock people's records: %w", err)
	}
	known, changed := make(map[uuid.UUID]*entry, len(seen)), make(map[uuid.UUID]*entry, len(seen))
	for _, row := range rows {
		stored, err := s.unseal(row)
		if err != nil {
			return err
		}
		known[row.ID] = &stored
	}
	for i, person := range seen {
		e, isNew := known[identities[i]], known[identities[i]] == nil
		if isNew {
			e = newEntry(person)
			known[identities[i]] = e
		}
		wasDoubted := e.trust == doubted
		// Old receipts come newest first, and their addresses were heard when they were recorded.
		moved := person.Ref != "" && !tx.IsBackfill && e.hearAddress(person.Email)
		if e.addSpelling(personal.Detail{Kind: personal.Name, Text: person.Name}) || moved || isNew {
			changed[identities[i]] = e
		}
		if !wasDoubted && e.trust == doubted {
			if err := queue.Add(ctx, tx.Tx, DoubtJob{tx.Tenant, identities[i]}); err != nil {
				return err
			}
		}
	}
	if len(changed) == 0 {
		return nil
	}
	return s.save(ctx, tx.Tx, slices.Collect(maps.Values(changed))...)
}

func newEntry(person listed.Person) *entry {
	if person.Ref != "" {
		return &entry{Person: listed.Person{Ref: person.Ref}, trust: reported}
	}
	return &entry{Person: listed.Person{Email: person.Email}, trust: reported}
}

// customersIn never gives a guessed address with a ref, since a guess must not open anything to it.
func customersIn(changes []ledger.Change) (found []listed.Person) {
	for i := range changes {
		for _, version := range changes[i].Added() {
			for _, line := range view.ForWork(version.Content()).Lines {
				switch {
				case !line.IsCustomer() || line.Ref+line.Email == "":
				case line.Is(listed.Affected, listed.Instructed, listed.Approved) || line.Ref == "" || line.Email == "":
					found = append(found, line.Person)
				default:
					found = append(found, listed.Person{Ref: line.Ref, Name: line.Name}, listed.Person{Email: line.Email, Name: line.Name})
				}
			}
		}
	}
	return found
}
