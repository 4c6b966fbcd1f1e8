package webhooks

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store/inboxdb"
	"github.com/counterfoil-app/counterfoil/db/store/webhooksdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

type chatMessage struct {
	Text string `json:"text"`
}

// chatText is made of our own sentences, an amount and a tool's name. We do not know who reads the channel.
func (s *Service) chatText(m *Message) string {
	link := fmt.Sprintf("<%s/t/%s/receipts/%s|Open receipt %[3]s>", s.PublicURL, m.Data.Tenant, m.about())
	switch m.Type {
	case Urgent:
		return fmt.Sprintf("Urgent: %s, in %s. %s %s", view.CauseLabel(m.Data.Cause).Text, callWords(m.record), view.WhyItMatters(m.Data.Cause), link)
	case Settled:
		return fmt.Sprintf("No longer urgent: %s. It is now %s. %s", callWords(m.record), statusWords(m.Data.Receipt.Status), link)
	default:
		return "This is a test from Counterfoil. Its messages will arrive here."
	}
}

func statusWords(status receipts.Status) string {
	return strings.ReplaceAll(strings.ToLower(string(status)), "_", " ")
}

// callWords names an action's tool and its amount. The record must have been recognised for view.Mail.
func callWords(record *receipts.Record) string {
	text, _ := view.TextFor(view.Mail, record) // Mail may read every receipt, and sees nobody in it.
	known := view.Show(text, record.Particulars())
	words := cmp.Or(quoted(known.Tool.Name), "a call")
	if provider := quoted(known.Tool.Provider); provider != "" {
		words += " at " + provider
	}
	if amount := cmp.Or(known.Amount, cmp.Or(known.Profile, &receipts.Profile{}).Amount); !amount.IsZero() {
		words += " for " + amount.String()
	}
	return words
}

var notInName = regexp.MustCompile(`[^\pL\pN_/{}-]+`)

// quoted shows a name that an agent chose, without anything that could mention, link or format.
func quoted(name string) string {
	plain := []rune(strings.TrimSpace(notInName.ReplaceAllString(name, " ")))
	if len(plain) == 0 {
		return ""
	}
	return "`" + string(plain[:min(len(plain), longestName)]) + "`"
}

// findSettled follows up each receipt that a chat was told of, once it is no longer urgent.
func (f *follower) findSettled(ctx context.Context, urgent []inboxdb.Item) error {
	calm := map[string]*receipts.Record{}
	for _, record := range f.records {
		isUrgent := slices.ContainsFunc(urgent, func(item inboxdb.Item) bool { return item.ActionID == record.ID })
		if reference := record.State.Opening.Reference; reference != "" && !isUrgent {
			calm[string(reference)] = record
		}
	}
	announced, err := webhooksdb.New(f).ListAnnouncedReceipts(ctx, f.Tenant, f.ID, slices.Collect(maps.Keys(calm)))
	for _, alert := range announced {
		record := calm[alert.About]
		f.messages = append(f.messages, Message{
			Type: Settled, Timestamp: f.Now, Data: Data{Receipt: new(view.StatusLineOf(record))}, key: alert.ID.String(), record: record,
		})
	}
	return db.Doing("look for alerts to follow up", err)
}
