package proofs

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/store/proofsdb"
)

// The check reads other features' events as a second verifier would, by their format, so that it shares no mistake with their code.

// nouns name the topics whose current state is compared.
var nouns = map[journal.Topic]string{
	"case": "a case", "approval": "an approval", "authority": "an authority", "consent": "a consent", "stop": "a stop",
	"incident": "an incident", "statement": "a statement", "hold": "a legal hold", access.TopicElevation: "an elevation",
}

// logged is an event, with the facts that decide a current state.
type logged struct {
	Topic  journal.Topic `json:"topic"`
	Kind   string        `json:"kind"`
	Status string        `json:"status"`
	Time   time.Time     `json:"time"`
	Facts  struct {
		Receipts   []uuid.UUID `json:"receipts"`
		Everything bool        `json:"everything"`
	} `json:"facts"`

	row proofsdb.ListHistoriesRow
}

// compareOthers checks the current state of what is not a receipt, for each subject that has an event in the slice.
func compareOthers(ctx context.Context, tx *db.Tx, events []journal.Stored) error {
	openings, subjects := []journal.Stored{}, map[uuid.UUID]bool{}
	for _, event := range events {
		if isOpening(&event) {
			openings = append(openings, event)
		} else if nouns[event.Topic] != "" {
			subjects[event.Subject] = true
		}
	}
	if err := compareOpenings(ctx, tx, events, openings); err != nil || len(subjects) == 0 {
		return err
	}
	wanted := slices.Collect(maps.Keys(subjects))
	histories, err := readHistories(ctx, tx, wanted)
	if err != nil {
		return err
	}
	rows, err := proofsdb.New(tx).ListCurrentStates(ctx, tx.Tenant, wanted)
	if err != nil {
		return err
	}
	stored := make(map[uuid.UUID]proofsdb.ListCurrentStatesRow, len(rows))
	for _, row := range rows {
		stored[row.ID] = row
	}
	for subject, history := range histories {
		last := history[len(history)-1]
		state, cited := replay(history)
		agrees := stored[subject].State == state && maps.Equal(setOf(stored[subject].Receipts), setOf(cited))
		if last.Topic == access.TopicElevation {
			if agrees, err = elevationAgrees(ctx, tx, id.Elevation(subject), history); err != nil {
				return err
			}
		}
		if !agrees {
			what := "the current state of " + nouns[last.Topic] + " is not what its events give"
			return &journal.DamageError{Position: last.row.Position, What: what}
		}
	}
	return nil
}

func readHistories(ctx context.Context, tx *db.Tx, subjects []uuid.UUID) (map[uuid.UUID][]logged, error) {
	rows, err := proofsdb.New(tx).ListHistories(ctx, subjects, tx.Tenant)
	histories := make(map[uuid.UUID][]logged, len(subjects))
	for _, row := range rows {
		var event logged
		if json.Unmarshal(row.Envelope, &event) != nil {
			return nil, &journal.DamageError{Position: row.Position, What: "an envelope is unreadable"}
		}
		event.row = row
		histories[row.Subject] = append(histories[row.Subject], event)
	}
	return histories, err
}

// replay gives the state that a subject's row should have, or "" if it should have none, and the receipts that it should list.
func replay(history []logged) (state string, cited []uuid.UUID) {
	if len(history) > 1 && history[len(history)-1].Kind == "words_moved" { // An upgrade appends it, and changes no state.
		history = history[:len(history)-1]
	}
	var retest []uuid.UUID
	for _, event := range history {
		switch listed := event.Facts.Receipts; event.Kind {
		case "unlinked":
			cited = slices.DeleteFunc(cited, func(action uuid.UUID) bool { return slices.Contains(listed, action) })
		case "retest":
			retest = listed
		default:
			cited = append(cited, listed...)
		}
	}
	switch last := history[len(history)-1]; {
	case last.Topic == "case", last.Topic == "approval" && last.Status != "":
		state = last.Status
	case last.Topic == "incident" && (last.Kind == "signed_off" || last.Kind == "cancelled"):
		state = "closed"
	case last.Topic == "incident":
		state = "opened"
	case last.Kind == "hold_released":
		return "", nil
	case last.Facts.Everything:
		state = "held_everything"
	default:
		state = last.Kind
	}
	return state, append(cited, retest...)
}

func setOf(actions []uuid.UUID) map[uuid.UUID]bool {
	set := make(map[uuid.UUID]bool, len(actions))
	for _, action := range actions {
		set[action] = true
	}
	return set
}
