package inbox

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/browse"
	"github.com/counterfoil-app/counterfoil/receipts/replies"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/recording"
	"github.com/counterfoil-app/counterfoil/receipts/stored/search"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

const (
	mostTried  = 50 // Recent receipts.
	mostFields = 20
)

// Sample is what an admin is shown of a reply in order to write a rule. Its values stay in the appendix.
type Sample struct {
	view.Concern
	HTTPStatus int
	Fields     []string
	Withheld   []id.Reference // Of this receipt and its tool's recent ones, those that no elevation of the reader's covers.
}

// Trial is how a rule would have read one recent reply.
type Trial struct {
	view.Concern
	Was, Would replies.Reading
	Matches    bool
}

// lastReply is the latest reply that was kept whole, with people concealed, or nil.
func lastReply(record *receipts.Record) *receipts.Version {
	last := record.Last(func(v *receipts.Version) bool { return v.Facts.Reply != nil })
	isWhole := func(content *receipts.Content) bool { return content.Reply() != nil && content.Reply().Cut == nil }
	if last == nil || !stored.Ask(last.Content(), isWhole) {
		return nil
	}
	return last
}

func asRuleWriter[T any](ctx context.Context, s *Service, p access.Principal, work func(*snapshot) (T, error)) (none T, err error) {
	if err := p.Require(role.ManageSettings); err != nil {
		return none, err
	}
	return read(ctx, s, p, role.BrowseReceipts, work)
}

// Sample reads the shape of a receipt's latest reply, if an elevation covers it.
func (s *Service) Sample(ctx context.Context, p access.Principal, name string) (sample Sample, err error) {
	records, err := asRuleWriter(ctx, s, p, func(d *snapshot) ([]receipts.Record, error) {
		row, err := s.Ledger.Find(ctx, d.Tx, name)
		if err != nil {
			return nil, err
		}
		record, err := ledger.Load(ctx, d.Tx, row.ID, ledger.WithAppendix)
		if err != nil {
			return nil, err
		}
		if lastReply(&record) == nil {
			return nil, fault.New(fault.Conflict, "This receipt has no whole reply to write a rule from.")
		}
		if err := ledger.Recognise(ctx, s.Ledger, d.Tx, p, &record); err != nil {
			return nil, err
		}
		sample.Concern, _ = view.ConcernFor(p, &record, nil)
		recent, err := s.recentReplies(ctx, d, &replies.Rule{Provider: sample.Tool.Provider, Tool: sample.Tool.Name})
		others := slices.DeleteFunc(recent, func(other receipts.Record) bool { return other.ID == record.ID })
		return append([]receipts.Record{record}, others...), err
	})
	if err != nil {
		return sample, err
	}
	for i := range records {
		if browse.ElevationOver(p, &records[i]).IsZero() {
			sample.Withheld = append(sample.Withheld, records[i].State.Opening.Reference)
		}
	}
	opened, err := s.Browse.OpenAppendices(ctx, p, records[:1])
	if len(opened) == 1 {
		if content, allowed := view.Appendix(p, &opened[0], lastReply(&opened[0]).Content()); allowed {
			sample.describe(&content.Reply().Reply)
		}
	}
	return sample, err
}

func (sample *Sample) describe(reply *replies.Reply) {
	sample.HTTPStatus = reply.HTTPStatus
	for name := range reply.Body.Parse().ForEach {
		if fieldName.MatchString(name.Str) && len(sample.Fields) < mostFields {
			sample.Fields = append(sample.Fields, "body."+name.Str)
		}
	}
}

// fieldName admits what a rule can write after a dot, and so no address or placeholder.
var fieldName = regexp.MustCompile(`^[A-Za-z_]\w{0,40}$`)

// TryRule reads a tool's recent replies, as far as an elevation covers them, as if the rule were the last of the tenant's own.
func (s *Service) TryRule(ctx context.Context, p access.Principal, rule replies.Rule) (trials []Trial, err error) {
	rule.Name = cmp.Or(strings.TrimSpace(rule.Name), "This rule")
	var rules *replies.Rules
	var known *receipts.Catalogue
	recent, err := asRuleWriter(ctx, s, p, func(d *snapshot) (recent []receipts.Record, err error) {
		if !slices.Contains(receipts.Readings, rule.Reading) {
			return nil, fault.InvalidField("reading", "Choose what such a reply means.")
		}
		if err := replies.Check(rule.When); err != nil {
			return nil, fault.InvalidField("when", "The condition cannot be used: %.400s", err)
		}
		if rules, err = replies.Compile(append(slices.Clip(d.catalogue.Rules), rule)); err != nil {
			return nil, fault.InvalidField("when", "The condition cannot be used: %.400s", cmp.Or(errors.Unwrap(err), err))
		}
		known = d.catalogue
		if recent, err = s.recentReplies(ctx, d, &rule); err != nil {
			return nil, err
		}
		return recent, ledger.Recognise(ctx, s.Ledger, d.Tx, p, ledger.Each(recent)...)
	})
	if err != nil {
		return nil, err
	}
	opened, err := s.Browse.OpenAppendices(ctx, p, recent)
	if len(opened) == 0 {
		return nil, cmp.Or[error](err, errNotElevated)
	}
	for i := range opened {
		reply := lastReply(&opened[i])
		was, _ := opened[i].ReadingOf(reply)
		would, byRule := recording.ReadWith(&opened[i], known, rules, reply)
		concern, _ := view.ConcernFor(p, &opened[i], nil)
		trials = append(trials, Trial{concern, was.Reading, would, byRule == rule.Name})
	}
	return trials, nil
}

// recentReplies loads those of a tool's latest receipts that have a whole reply.
func (s *Service) recentReplies(ctx context.Context, d *snapshot, rule *replies.Rule) (records []receipts.Record, err error) {
	recent := s.Ledger.Terms(d.Tenant).Text(rule.Tool, search.Nobody)
	numbers, err := recent.Newest(ctx, d.Tx, mostTried)
	if err != nil {
		return nil, err
	}
	rows, err := d.ListActionsByNumber(ctx, numbers, d.Tenant)
	for _, row := range rows {
		record, err := ledger.Load(ctx, d.Tx, row.ID, ledger.WithAppendix)
		if err != nil {
			return nil, err
		}
		if lastReply(&record) != nil && isFor(rule, &record) {
			records = append(records, record)
		}
	}
	return records, err
}

func isFor(rule *replies.Rule, record *receipts.Record) bool {
	return stored.Ask(record.Particulars(), func(known receipts.Particulars) bool {
		return receipts.Lower(known.Tool.Name) == receipts.Lower(rule.Tool) &&
			(rule.Provider == "" || receipts.Lower(known.Tool.Provider) == receipts.Lower(rule.Provider))
	})
}
