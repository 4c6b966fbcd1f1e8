package webhooks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/google/uuid"
	"github.com/tidwall/gjson"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/outbound"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/store/webhooksdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/gate"
	"github.com/counterfoil-app/counterfoil/receipts/slack"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

func (s *Service) slackClient(e *Endpoint) *slack.Client {
	return &slack.Client{HTTP: s.client, Address: strings.TrimRight(e.sealed.Address, "/"), Token: e.sealed.Token}
}

// sendToSlack posts a chat's message as it is. For an approval it makes one message show how things now stand, so order does not matter.
func (s *Service) sendToSlack(ctx context.Context, e *Endpoint, delivery *webhooksdb.Delivery) Attempt {
	var err error
	if body := gjson.ParseBytes(delivery.Body); Type(delivery.Type) == ApprovalChanged {
		approval, _ := uuid.Parse(body.Get("data.approval.id").Str) // We wrote it.
		err = s.showApproval(ctx, delivery.TenantID, e, approval, body.Get("data.approval.event").Str == "asked")
	} else {
		_, err = s.slackClient(e).Post(ctx, e.Channel, slack.Message{Text: body.Get("text").Str})
	}
	attempt := Attempt{At: s.DB.Now()}
	switch refusal, refused := errors.AsType[*slack.Refusal](err); {
	case err == nil:
		attempt.Status = http.StatusOK
	case !refused:
		attempt.Trouble = troubleOf(err)
	case refusal.Code != "":
		attempt.Trouble = strings.TrimSpace(refusal.Error() + ". " + slackRemedies[refusal.Code])
	default:
		attempt.Status = refusal.Status
		attempt.retryAfter, _ = outbound.RetryAfter(refusal.RetryAfter, attempt.At)
	}
	return attempt
}

var slackRemedies = map[string]string{
	"not_in_channel":    "In the channel, type /invite @Counterfoil.",
	"channel_not_found": "Check the channel’s name. In a private one, type /invite @Counterfoil.",
	"invalid_auth":      "Enter the bot token again.",
}

func (s *Service) showApproval(ctx context.Context, tenant id.Tenant, e *Endpoint, approval uuid.UUID, isNew bool) error {
	var posted webhooksdb.GetSlackMessageRow
	message, err := ledger.Read(ctx, s.Ledger, tenant, func(tx *db.Tx) (_ slack.Message, err error) {
		if posted, err = webhooksdb.New(tx).GetSlackMessage(ctx, tenant, e.ID, approval); err != nil && !db.IsMissing(err) {
			return slack.Message{}, fmt.Errorf("look for an approval's message: %w", err)
		}
		return s.approvalMessage(ctx, tx, e, approval)
	})
	if err != nil || posted.Ts == "" && !isNew { // It was asked before Slack was connected, or its first message is yet to go.
		return err
	}
	if posted.Ts != "" {
		err := s.slackClient(e).Update(ctx, slack.Place{Channel: posted.Channel, TS: posted.Ts}, message)
		if refusal, refused := errors.AsType[*slack.Refusal](err); !refused || refusal.Code != "message_not_found" {
			return err
		}
	}
	at, err := s.slackClient(e).Post(ctx, e.Channel, message)
	if err != nil {
		return err
	}
	return s.DB.InTenant(ctx, tenant, func(tx *db.Tx) error {
		return webhooksdb.New(tx).SaveSlackMessage(ctx, webhooksdb.SaveSlackMessageParams{
			TenantID: tenant, Endpoint: e.ID, Approval: approval, Channel: at.Channel, Ts: at.TS,
		})
	})
}

func (s *Service) approvalMessage(ctx context.Context, tx *db.Tx, e *Endpoint, approval uuid.UUID) (slack.Message, error) {
	notice, err := gate.ApprovalNoticeIn(ctx, tx, approval)
	if err != nil {
		return slack.Message{}, err
	}
	if notice.Action != nil {
		if err := ledger.Recognise(ctx, s.Ledger, tx, view.Mail, notice.Action); err != nil {
			return slack.Message{}, err
		}
	}
	tenant, err := access.TenantOf(ctx, tx)
	if err != nil {
		return slack.Message{}, err
	}
	links, err := webhooksdb.New(tx).ListSlackLinks(ctx, tx.Tenant, e.ID)
	if err != nil {
		return slack.Message{}, fmt.Errorf("list the links to Slack: %w", err)
	}
	decider := "an owner"
	if at := slices.IndexFunc(links, func(link webhooksdb.ListSlackLinksRow) bool { return link.MemberID == notice.DecidedBy }); at >= 0 {
		decider = "<@" + links[at].SlackUser + ">"
	}
	asks := fmt.Sprintf("%s asks for approval of %s", cmp.Or(quoted(string(notice.Key)), "A colleague"), subjectWords(&notice))
	page := fmt.Sprintf("<%s/approvals/%s|See who and what it is for (%s)>", s.Access.ConsoleURL(tenant), approval, notice.Reference)
	message := slack.Message{Text: asks, Blocks: []slack.Block{
		slack.Paragraph(fmt.Sprintf("%s.\n%s %s", asks, notice.Why, page)), slack.Paragraph(outcomeWords(&notice, decider)),
	}}
	if notice.State == receipts.ApprovalWaiting {
		message.Blocks = append(message.Blocks, slack.Choice(approval.String()))
	}
	return message, nil
}

func subjectWords(n *gate.ApprovalNotice) string {
	switch {
	case n.Action != nil:
		return callWords(n.Action)
	case n.Amount.IsZero():
		return cmp.Or(quoted(string(n.Type)), "a commitment")
	default:
		return quoted(string(n.Type)) + " for " + n.Amount.String()
	}
}

func outcomeWords(n *gate.ApprovalNotice, decider string) string {
	if n.Alone {
		decider += ", not independently reviewed"
	}
	switch n.State {
	case receipts.ApprovalWaiting:
		return fmt.Sprintf("Nothing runs until someone decides. It expires <!date^%d^{date_short_pretty} at {time}|on %s>.",
			n.ExpiresAt.Unix(), n.ExpiresAt.UTC().Format("2 January at 15:04 UTC"))
	case receipts.ApprovalGiven:
		return "*Approved* by " + decider + "." + useWords(n)
	case receipts.ApprovalDeclined:
		return "*Declined* by " + decider + "."
	case receipts.ApprovalExpired:
		return "*Expired* without being used."
	case receipts.ApprovalBypassed:
		return "*The agent went ahead* before anyone decided. Its receipt is flagged."
	case receipts.ApprovalStruck:
		return "*Struck out* by a correction."
	default:
		return "*Void*, since a term changed."
	}
}

func useWords(n *gate.ApprovalNotice) string {
	switch {
	case n.Action == nil:
		return ""
	case n.IsUnused:
		return " *It has not been done:* the agent has not come back for it."
	case len(n.Action.State.Attempts) == 0:
		return " The agent has yet to make the call."
	default:
		return " The call was made, and stands as: " + statusWords(n.Action.State.Verdict().Status) + "."
	}
}
