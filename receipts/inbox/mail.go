package inbox

import (
	"context"
	"fmt"
	"net/mail"
	"slices"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/queue/outbox"
	"github.com/counterfoil-app/counterfoil/db/store/inboxdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// AlarmJob mails a tenant's urgent groups that nobody has been told of.
type AlarmJob struct {
	Tenant id.Tenant `json:"tenant"`
}

// Kind names the job in the queue.
func (AlarmJob) Kind() string { return "mail_urgent_items" }

// post is the writing of one tenant's mail.
type post struct {
	*snapshot
	service *Service
	tenant  access.Tenant
	team    []access.Principal
	members []access.Member // Those without an inbox too.
}

// withPost holds the tenant's lock, under which all groups are changed.
func (s *Service) withPost(ctx context.Context, tenant access.Tenant, work func(*post) error) error {
	return s.Ledger.Write(ctx, tenant.ID, func(tx *ledger.Tx) (err error) {
		p := &post{service: s, tenant: tenant}
		if p.snapshot, err = s.openSnapshot(ctx, tx.Tx); err != nil {
			return err
		}
		if p.team, err = teamOf(ctx, tx.Tx, tenant); err != nil {
			return err
		}
		if p.members, err = access.Team(ctx, tx.Tx); err != nil {
			return err
		}
		return work(p)
	})
}

// SendAlarms tells the owner and the financial owner of each urgent group, once however large it is.
func (s *Service) SendAlarms(ctx context.Context, job AlarmJob) error {
	tenant, err := ledger.Read(ctx, s.Ledger, job.Tenant, func(tx *db.Tx) (access.Tenant, error) { return access.TenantOf(ctx, tx) })
	if db.IsMissing(err) {
		return nil // It has been deleted since.
	}
	if err != nil {
		return err
	}
	return s.withPost(ctx, tenant, func(p *post) error {
		groups, err := inboxdb.New(p).ClaimAlarms(ctx, p.Now, p.Tenant, urgent)
		for _, group := range groups {
			if err := p.alarm(ctx, group); err != nil {
				return err
			}
		}
		return err
	})
}

func (p *post) alarm(ctx context.Context, group inboxdb.Group) error {
	record, err := sampleOf(ctx, p.Tx, group)
	if err != nil {
		return err
	}
	told, err := p.tell(ctx, &record, group)
	if err != nil {
		return err
	}
	addresses := []string{p.presentAddress(record.OwnerAddress()), p.presentAddress(record.FinancialOwnerAddress())}
	for _, member := range p.answerFor(group) {
		addresses = append(addresses, member.Email)
	}
	slices.Sort(addresses)
	cause, reference := receipts.Cause(group.Cause), record.State.Opening.Reference
	for _, address := range slices.Compact(addresses) {
		if parsed, err := mail.ParseAddress(address); err != nil || parsed.Address != address {
			continue
		}
		// An agent can name any address, so only a member's mail says what the action was.
		letter := outbox.Letter{
			To: address, Subject: fmt.Sprintf("Urgent at %s: %s (%s)", p.tenant.Name, view.CauseLabel(cause).Text, reference),
			Paragraphs: []string{fmt.Sprintf("Receipt %s names you as someone who answers for it. %s", reference, view.WhyItMatters(cause))},
			Button:     p.button("Open the receipt", "/receipts/"+string(reference)),
		}
		if slices.ContainsFunc(p.team, func(member access.Principal) bool { return member.Email == address }) {
			letter.Paragraphs = []string{told}
		}
		letter.Paragraphs = append(letter.Paragraphs, "Any more like it in the next hour join it in the inbox, without another mail.")
		if err := p.service.Outbox.Post(ctx, p.Tx, letter); err != nil {
			return err
		}
	}
	return nil
}

// presentAddress is where to write to someone whom a receipt names.
func (p *post) presentAddress(named string) string {
	if i := slices.IndexFunc(p.members, func(member access.Member) bool { return member.Addresses().Has(named) }); i >= 0 {
		return p.members[i].Email
	}
	return named
}

// answerFor is the member who owns a group, or else the whole team.
func (p *post) answerFor(group inboxdb.Group) []access.Principal {
	owns := func(member access.Principal) bool {
		return slices.Contains(ownerKeys(p.hasher, member.Addresses()), group.Owner)
	}
	if i := slices.IndexFunc(p.team, owns); i >= 0 {
		return p.team[i : i+1]
	}
	return p.team
}

func (p *post) button(label, path string) outbox.Button {
	return outbox.Button{Label: label, URL: p.service.Access.ConsoleURL(p.tenant) + path}
}

// tell is a group's paragraph. It names no customer, whoever it is for: a mailbox is outside erasure's reach.
func (p *post) tell(ctx context.Context, record *receipts.Record, group inboxdb.Group) (string, error) {
	if err := ledger.Recognise(ctx, p.service.Ledger, p.Tx, view.Mail, record); err != nil {
		return "", err
	}
	cause := receipts.Cause(group.Cause)
	concern := p.word(view.Mail, record, group.Owner, cause)
	what := concern.Summary.Title
	if concern.Summary.Amount != "" {
		what += ", " + concern.Summary.Amount
	}
	if what += " (" + string(concern.Reference) + ")"; group.Size > 1 {
		what += fmt.Sprintf(", and %d more like it", group.Size-1)
	}
	return fmt.Sprintf("%s: %s. %s %s %s", view.CauseLabel(cause).Text, what, concern.Open[0].Question, view.WhyItMatters(cause),
		concern.Open[0].NextStep), nil
}
