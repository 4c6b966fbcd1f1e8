package imports

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/google/uuid"
	"github.com/tidwall/gjson"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// Topic marks the events of imports in a tenant's log.
const Topic journal.Topic = "import"

// A group of records is small enough to keep the tenant's lock short for the agents that are recording meanwhile, and to take little memory.
const (
	linesAtOnce = 250
	bytesAtOnce = 256 << 10
)

// Totals count what became of a file's records.
type Totals struct {
	Added    int `json:"added"`
	Repeated int `json:"repeated"` // They were there already.
	Refused  int `json:"refused"`
	Doubted  int `json:"doubted"` // Kept, with a broken chain or a conflict.
}

func (t Totals) String() string {
	return fmt.Sprintf("%d added, %d already there, %d refused, %d kept with a warning", t.Added, t.Repeated, t.Refused, t.Doubted)
}

// Problem is what is wrong with one record.
type Problem struct{ Place, Message string }

// Progress is where an import stands.
type Progress struct {
	Totals
	BytesRead int64
	Problems  []Problem // Those found since the last progress.
}

// Source is a file to import.
type Source struct {
	File io.Reader
	Key  ed25519.PublicKey // The one that signed its Agent Receipts, if it has any.
}

// Import records a file's reports and Agent Receipts, and tells of its progress. A bad record stops nothing.
func (s *Service) Import(ctx context.Context, p access.Principal, source Source, tell func(Progress)) (Totals, error) {
	job := &importer{Service: s, chains: chains{key: source.Key, byID: map[string]*chain{}}, tell: tell}
	return job.importAs(ctx, p, func(yield func(line) bool) {
		for record := range entries(io.TeeReader(source.File, job)) {
			if !yield(job.read(record)) {
				return
			}
		}
	})
}

func (i *importer) importAs(ctx context.Context, p access.Principal, lines iter.Seq[line]) (Totals, error) {
	if err := p.Require(role.ManageSettings); err != nil {
		return Totals{}, err
	}
	i.as = reporterFor(p)
	err := i.run(ctx, lines)
	if i.Added > 0 {
		err = errors.Join(err, i.logImport(context.WithoutCancel(ctx), p, i.Totals))
	}
	if err == nil && i.Totals == (Totals{}) {
		err = fault.New(fault.Invalid, "The file holds no records.")
	}
	return i.Totals, err
}

// reporterFor has no key, which makes its reports receipts.Imported. They count as the importer's own word.
func reporterFor(p access.Principal) access.Principal {
	operator := id.Party(uuid.NewSHA1(p.Tenant.ID.UUID(), []byte("\x00"+Topic)))
	return access.Principal{Tenant: p.Tenant, Roles: role.Set{role.Agent}, Party: cmp.Or(p.Party, operator)}
}

func (s *Service) logImport(ctx context.Context, p access.Principal, totals Totals) error {
	facts := struct {
		By id.Member `json:"by,omitzero"`
		Totals
	}{p.Member, totals}
	return journal.Write(ctx, s.DB, p.Tenant.ID, func(log *journal.Log) error {
		return journal.AppendFacts(ctx, log, Topic, id.New[uuid.UUID](), "imported", facts)
	})
}

type importer struct {
	*Service
	Progress
	as     access.Principal
	chains chains
	tell   func(Progress)

	group         []line
	bytes, people int // In the group.
}

// line is a record that waits for the rest of its group.
type line struct {
	place  string
	action *receipts.Action
	size   int // In the file.
	doubt  string
	err    error
}

// Write counts the file's bytes as they pass.
func (i *importer) Write(read []byte) (int, error) {
	i.BytesRead += int64(len(read))
	return len(read), nil
}

func (i *importer) run(ctx context.Context, lines iter.Seq[line]) error {
	for next := range lines {
		people, size := 0, next.size
		if next.err == nil {
			people, size = next.action.People(), size+next.action.Compared()
		} else if _, refused := errors.AsType[*fault.Error](next.err); !refused {
			return errors.Join(next.err, i.flush(ctx))
		}
		if people > receipts.MostAffected {
			next.err = fault.InvalidField("affected", "lists %d people, and the limit is %d", people, receipts.MostAffected)
		}
		if len(i.group) == linesAtOnce || i.bytes > bytesAtOnce || i.people+people > receipts.MostAffected {
			if err := i.flush(ctx); err != nil {
				return err
			}
		}
		i.group, i.bytes, i.people = append(i.group, next), i.bytes+size, i.people+people
	}
	return i.flush(ctx)
}

func (i *importer) read(record entry) line {
	next := line{place: record.place, size: len(record.text), err: record.err}
	switch {
	case record.err != nil:
	case gjson.GetBytes(record.text, "credentialSubject").Exists():
		next.action, next.doubt, next.err = i.chains.read(record.text)
	default:
		next.action, next.err = Decode[receipts.Action](record.text)
	}
	return next
}

// aboutALine rewords what Decode says of a request.
var aboutALine = strings.NewReplacer("The body is", "It is", "JSON: line 1, ", "JSON: ", "body: ", "It ")

func (i *importer) flush(ctx context.Context) error {
	var actions []*receipts.Action
	for _, waiting := range i.group {
		if waiting.err == nil {
			actions = append(actions, waiting.action)
		}
	}
	results, err := i.Ledger.Record(ctx, i.as, actions...)
	if err = cmp.Or(err, ctx.Err()); results == nil {
		return err
	}
	for _, waiting := range i.group {
		result := &ledger.Result{Err: waiting.err}
		if waiting.err == nil {
			result, results = &results[0], results[1:]
		}
		err = cmp.Or(i.count(waiting, result), err)
	}
	i.tell(i.Progress)
	i.group, i.Problems, i.bytes, i.people = i.group[:0], nil, 0, 0
	return err
}

func (i *importer) count(of line, result *ledger.Result) error {
	switch refusal, refused := errors.AsType[*fault.Error](result.Err); {
	case refused:
		i.Refused, i.Problems = i.Refused+1, append(i.Problems, Problem{of.place, aboutALine.Replace(refusal.Message)})
		return nil
	case result.Err != nil:
		return result.Err
	case result.Effect == ledger.Appended:
		i.Added++
	case result.Effect == ledger.Repeated:
		i.Repeated++
	default:
		of.doubt = fmt.Sprintf("Receipt %s has this operation id with other content. This record is kept there, and flagged. %s",
			result.Record.State.Opening.Reference, of.doubt)
	}
	if of.doubt != "" {
		i.Doubted, i.Problems = i.Doubted+1, append(i.Problems, Problem{of.place, strings.TrimSpace(of.doubt)})
	}
	return nil
}
