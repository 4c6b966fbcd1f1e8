package settings

import (
	"context"
	"strings"

	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/catalogue"
	"github.com/counterfoil-app/counterfoil/receipts/checks"
	"github.com/counterfoil-app/counterfoil/receipts/input"
	"github.com/counterfoil-app/counterfoil/receipts/people"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
	"github.com/counterfoil-app/counterfoil/receipts/webhooks"
)

// sections is the whole file, with each section after those that it can refer to. An entry is its feature's own
// input, so a field that is added there is in the file too.
func (c Config) sections() []section {
	types := catalogued("types", c.Catalogue.Types)
	types.blank, types.prunesLast = new(receipts.Catalogue).Type(""), true // As a type is that nobody has listed.
	keys := catalogued("keys", c.Catalogue.Keys)
	rules := catalogued("rules", c.Catalogue.Rules)
	rules.arrange = func(ctx context.Context, r *run, ids []string) error {
		return c.Catalogue.Rules.ArrangeIn(ctx, r.log, r.by, ids)
	}
	return []section{types, c.connectors(), catalogued("tools", c.Catalogue.Tools), keys, rules, c.webhooks(), portal(), wording()}
}

func catalogued[Entry any](name string, of *catalogue.List[Entry]) *list[Entry] {
	return &list[Entry]{
		name: name,
		key:  func(entry *Entry) string { return strings.TrimPrefix(of.TidyID(*entry), "/") }, // A tool may have no provider.
		load: of.AllIn,
		save: func(ctx context.Context, r *run, edits []edit[Entry]) error {
			entries := make([]Entry, len(edits))
			for i := range edits {
				entries[i] = edits[i].wanted
			}
			return of.PutIn(ctx, r.log, r.by, entries, func(i int, err error) error { return edits[i].judge(err) })
		},
		remove: func(ctx context.Context, r *run, entries []Entry) error {
			return of.RemoveIn(ctx, r.log, r.by, entries)
		},
	}
}

func (c Config) connectors() section {
	return &list[checks.Entry]{
		name:     "connectors",
		spelling: spelling{secrets: fieldNames[checks.Secrets]()},
		key:      func(e *checks.Entry) string { return string(receipts.Code(e.Name)) },
		load:     c.Checks.EntriesIn,
		save: oneByOne(func(ctx context.Context, r *run, saved *checks.Entry, wanted checks.Entry) error {
			return c.Checks.SaveEntryIn(ctx, r.log, r.by, saved, wanted)
		}),
		remove: eachOf(func(ctx context.Context, r *run, e *checks.Entry) error {
			return c.Checks.RemoveConnectorIn(ctx, r.log, r.by, e.ID)
		}),
	}
}

func (c Config) webhooks() section {
	return &list[webhooks.Entry]{
		name:      "webhooks",
		spelling:  spelling{renamed: map[string]string{"address": "url"}, secrets: append(fieldNames[webhooks.SlackApp](), "secret"), unshown: []string{"url"}},
		blank:     webhooks.Entry{Settings: webhooks.Settings{Format: webhooks.Webhook}},
		mayRepeat: true,
		key: func(e *webhooks.Entry) string {
			return receipts.Lower(strings.Join(strings.Fields(input.Name(e.Name)), " "))
		},
		load: c.Webhooks.EntriesIn,
		save: oneByOne(func(ctx context.Context, r *run, saved *webhooks.Entry, wanted webhooks.Entry) error {
			made, err := c.Webhooks.SaveEntryIn(ctx, r.log, r.by, saved, wanted)
			if made != "" {
				r.report.Secrets = append(r.report.Secrets, Secret{wanted.Name, made})
			}
			return err
		}),
		remove: eachOf(func(ctx context.Context, r *run, e *webhooks.Entry) error {
			return c.Webhooks.RemoveIn(ctx, r.log, r.by, e.ID)
		}),
	}
}

func portal() section {
	return &list[people.PortalSettings]{
		name:     "portal",
		isSingle: true,
		key:      func(*people.PortalSettings) string { return "" },
		load: func(ctx context.Context, tx *db.Tx) ([]people.PortalSettings, error) {
			saved, err := people.PortalIn(ctx, tx)
			return []people.PortalSettings{saved.PortalSettings}, err
		},
		save: oneByOne(func(ctx context.Context, r *run, _ *people.PortalSettings, wanted people.PortalSettings) error {
			return people.SavePortalIn(ctx, r.log, r.by, people.PortalChange{PortalSettings: wanted})
		}),
	}
}

func wording() section {
	return &list[view.Wording]{
		name: "wording",
		key: func(w *view.Wording) string {
			provider, tool := receipts.ToolKey(w.Provider, w.Tool)
			language, _ := say.ParseTag(string(w.Language)) // Saving refuses what is no tag.
			return strings.TrimPrefix(provider+"/"+tool+" in "+string(language), "/")
		},
		load: people.WordingsIn,
		save: oneByOne(func(ctx context.Context, r *run, _ *view.Wording, wanted view.Wording) error {
			return people.SaveWordingIn(ctx, r.log, r.by, wanted)
		}),
		remove: eachOf(func(ctx context.Context, r *run, w *view.Wording) error {
			return people.SaveWordingIn(ctx, r.log, r.by, view.Wording{Provider: w.Provider, Tool: w.Tool, Language: w.Language})
		}),
	}
}

// oneByOne is for a feature that saves an entry at a time.
func oneByOne[Entry any](save func(ctx context.Context, r *run, saved *Entry, wanted Entry) error) func(context.Context, *run, []edit[Entry]) error {
	return func(ctx context.Context, r *run, edits []edit[Entry]) error {
		for _, e := range edits {
			if err := e.judge(save(ctx, r, e.saved, e.wanted)); err != nil {
				return err
			}
		}
		return nil
	}
}

// eachOf is for a feature that removes an entry at a time.
func eachOf[Entry any](remove func(context.Context, *run, *Entry) error) func(context.Context, *run, []Entry) error {
	return func(ctx context.Context, r *run, entries []Entry) error {
		for i := range entries {
			if err := remove(ctx, r, &entries[i]); err != nil {
				return err
			}
		}
		return nil
	}
}
