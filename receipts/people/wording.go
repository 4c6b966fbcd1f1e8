package people

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/store/peopledb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

const longestWording = 200

func storedWordings(rows []peopledb.ToolWording) (wordings []view.Wording) {
	for _, row := range rows {
		wordings = append(wordings, view.Wording{
			Provider: row.Provider, Tool: row.Tool, Language: say.Tag(row.Language),
			Done: row.Done, Pending: row.Pending, Failed: row.Failed, Unknown: row.Unknown,
		})
	}
	return wordings
}

// Wordings lists the tenant's own sentences, by tool and language.
func (s *Service) Wordings(ctx context.Context, p access.Principal) ([]view.Wording, error) {
	if err := p.Require(role.ManageSettings); err != nil {
		return nil, err
	}
	return db.Read(ctx, s.DB, p.Tenant.ID, func(tx *db.Tx) ([]view.Wording, error) { return WordingsIn(ctx, tx) })
}

// WordingsIn is Wordings within a transaction.
func WordingsIn(ctx context.Context, tx *db.Tx) ([]view.Wording, error) {
	rows, err := peopledb.New(tx).ListToolWordings(ctx, tx.Tenant)
	return storedWordings(rows), err
}

// checkWording tidies a wording. One in a language whose file was removed can still be changed, and so emptied.
func checkWording(wording *view.Wording, portal Portal, saved []view.Wording) error {
	var wrong fault.Fields
	wording.Provider, wording.Tool = receipts.ToolKey(strings.TrimSpace(wording.Provider), strings.TrimSpace(wording.Tool))
	if wording.Tool == "" || len(wording.Tool+wording.Provider) > 2*longestWording {
		wrong.Add("tool", "Enter the tool's name, as its agent reports it.")
	}
	wording.Language, _ = say.ParseTag(string(wording.Language)) // What is no tag is no language of the portal's.
	inUse := slices.ContainsFunc(saved, func(other view.Wording) bool { return other.Language == wording.Language })
	if !inUse && !slices.Contains(portal.Languages(), wording.Language) {
		wrong.Add("language", "Choose one of the portal's languages.")
	}
	tidy := func(field string, sentence *string) {
		var ok bool
		if *sentence, ok = say.TidyFields(strings.Join(strings.Fields(*sentence), " "), view.WordingFields); !ok {
			wrong.Add(field, "A sentence can hold %s.", say.DescribeFields(view.WordingFields))
		} else if utf8.RuneCountInString(*sentence) > longestWording {
			wrong.Add(field, "Use at most %d characters.", longestWording)
		}
	}
	tidy("done", &wording.Done)
	tidy("pending", &wording.Pending)
	tidy("failed", &wording.Failed)
	tidy("unknown", &wording.Unknown)
	return wrong.Err()
}

// SaveWording sets a tool's sentences in one language. With none, the tool goes back to ours.
func (s *Service) SaveWording(ctx context.Context, p access.Principal, wording view.Wording) error {
	return s.Access.WriteSettings(ctx, p, func(log *journal.Log) error { return SaveWordingIn(ctx, log, p, wording) })
}

// SaveWordingIn is SaveWording under a lock that the caller holds.
func SaveWordingIn(ctx context.Context, log *journal.Log, p access.Principal, wording view.Wording) error {
	portal, err := PortalIn(ctx, log.Tx)
	if err != nil {
		return err
	}
	saved, err := WordingsIn(ctx, log.Tx)
	if err != nil {
		return fmt.Errorf("read the wording: %w", err)
	}
	if err := checkWording(&wording, portal, saved); err != nil || slices.Contains(saved, wording) {
		return err
	}
	if language := string(wording.Language); wording.Done+wording.Pending+wording.Failed+wording.Unknown == "" {
		err = peopledb.New(log).DeleteToolWording(ctx, peopledb.DeleteToolWordingParams{
			TenantID: log.Tenant, Language: language, Provider: wording.Provider, Tool: wording.Tool,
		})
	} else {
		err = peopledb.New(log).SaveToolWording(ctx, peopledb.SaveToolWordingParams{
			TenantID: log.Tenant, Language: language, Provider: wording.Provider, Tool: wording.Tool,
			Done: wording.Done, Pending: wording.Pending, Failed: wording.Failed, Unknown: wording.Unknown,
		})
	}
	if err != nil {
		return fmt.Errorf("save the wording: %w", err)
	}
	return recordSetting(ctx, log, p, "wording_changed", &wording)
}

// Wording is what is saved for the tool and language that chosen names. It has no sentence if nothing is.
func (s *Service) Wording(ctx context.Context, p access.Principal, chosen view.Wording) (view.Wording, error) {
	saved, err := s.Wordings(ctx, p)
	if err != nil {
		return chosen, err
	}
	portal, err := s.Portal(ctx, p.Tenant)
	if err != nil {
		return chosen, err
	}
	if err := checkWording(&chosen, portal, saved); err != nil {
		return chosen, err
	}
	for _, wording := range saved {
		if wording.Provider == chosen.Provider && wording.Tool == chosen.Tool && wording.Language == chosen.Language {
			return wording, nil
		}
	}
	return chosen, nil
}

// WordingPreview is a wording as a customer would read it, once for each of its sentences.
type WordingPreview struct {
	Language say.Language
	Receipts []view.PersonReceipt
}

// PreviewWording saves nothing. Its action is made up, since an admin may read no receipt.
func (s *Service) PreviewWording(ctx context.Context, p access.Principal, wording view.Wording, of receipts.ActionType) (*WordingPreview, error) {
	saved, err := s.Wordings(ctx, p)
	if err != nil {
		return nil, err
	}
	portal, err := s.Portal(ctx, p.Tenant)
	if err != nil {
		return nil, err
	}
	if err := checkWording(&wording, portal, saved); err != nil {
		return nil, err
	}
	language, err := s.Language(ctx, p.Tenant, portal, wording.Language)
	if err != nil {
		return nil, err
	}
	example := view.Example{
		Type: of, Amount: receipts.Money{Value: "49.99", Currency: "EUR"}, Target: receipts.Target{Kind: "order", ID: "1842"}, At: s.DB.Now(),
	}
	return &WordingPreview{language, example.Preview(wording, view.Setting{Language: language, Organisation: p.Tenant.Name})}, nil
}
