package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/browse"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/inbox"
	"github.com/counterfoil-app/counterfoil/receipts/replies"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// agentReads is the recorded agent's tools that change nothing, as the recording's own notes give them.
var agentReads = regexp.MustCompile(`^((get|search|list)_\w+|calculate|think)$`)

const toolSpan = `{"traceId":"%032x","spanId":"%016x","name":"execute_tool","attributes":[
	{"key":"gen_ai.operation.name","value":{"stringValue":"execute_tool"}},
	{"key":"gen_ai.tool.name","value":{"stringValue":%s}},
	{"key":"gen_ai.tool.call.arguments","value":{"stringValue":%s}},
	{"key":"gen_ai.tool.call.result","value":{"stringValue":%s}}],"status":{"code":1}}`

// replayAgent sends an agent's calls as OpenTelemetry spans, a trace for each conversation.
func (r *rig) replayAgent(ctx context.Context, t tenant, lines []recording, got *score) error {
	spans := make([]string, len(lines))
	for i, line := range lines {
		spans[i] = fmt.Sprintf(toolSpan, *line.Conversation+1, i+1, doc.Text(line.Tool), doc.Text(string(line.Arguments)), doc.Text(line.Result))
	}
	header := t.header()
	header.Set("Content-Type", "application/json")
	began := time.Now()
	for batch := range slices.Chunk(spans, 100) {
		body := `{"resourceSpans":[{"scopeSpans":[{"spans":[` + strings.Join(batch, ",") + `]}]}]}`
		if err := send(ctx, http.MethodPost, r.PublicURL+"/api/v1/otlp/v1/traces", header, []byte(body), http.StatusOK, io.Discard); err != nil {
			return err
		}
	}
	if err := r.Ledger.CatchUp(ctx, t.ID); err != nil {
		return err
	}
	got.lines = append(got.lines, fmt.Sprintf("recorded and searchable, from one client: %.0f a second", float64(len(spans))/time.Since(began).Seconds()))
	owner, err := r.principal(ctx, t, role.Owner)
	if err != nil {
		return err
	}
	found, err := r.everyReceipt(ctx, owner)
	if err != nil {
		return err
	}
	if len(found) != len(lines) {
		return fmt.Errorf("%d calls gave %d receipts", len(lines), len(found))
	}
	scoreAgent(lines, found, got)
	inbox, err := r.Inbox.Inbox(ctx, owner, inbox.Filter{Tab: inbox.Everyones})
	got.atMost("rows in the inbox", inbox.AllGroups+len(inbox.Alerts), mostInboxRows)
	for _, group := range inbox.Groups {
		got.lines = append(got.lines, fmt.Sprintf("  %s, such as %q: %d", group.Cause, group.Summary.Title, group.Size))
	}
	return err
}

func scoreAgent(lines []recording, found []view.Receipt, got *score) {
	var reads, lookups, mistaken, finished, recognised, unchanged, wronglyDone, errs, failed int
	for i, line := range lines {
		isLookup, isDone := found[i].Impact == receipts.None, found[i].Reading == replies.Completed
		switch {
		case agentReads.MatchString(line.Tool):
			reads, lookups = reads+1, lookups+count(isLookup)
			continue
		case strings.HasPrefix(line.Result, "Error"):
			errs, failed = errs+1, failed+count(found[i].Status == receipts.Failed)
		case line.comesBackDifferent():
			unchanged, wronglyDone = unchanged+1, wronglyDone+count(isDone)
		default:
			finished, recognised = finished+1, recognised+count(isDone)
		}
		mistaken += count(isLookup)
	}
	got.atLeast("look-ups recognised", lookups, reads, 1)
	got.atMost("writes taken for look-ups", mistaken, 0)
	got.lines = append(got.lines, fmt.Sprintf("writes with no error, read as done: %d of %d", recognised+wronglyDone, finished+unchanged))
	got.atMost(fmt.Sprintf("  of the %d whose record comes back not as asked, read as done", unchanged), wronglyDone, 0)
	got.atLeast("  of the rest, recognised", recognised, finished, leastRecognised)
	got.atLeast("errors read as failed", failed, errs, 1)
}

// comesBackDifferent reports whether the result holds another value under the name of a plain argument, as when a booking
// stays in its old cabin. It shares no code with the reader, so that the reader does not choose what it is scored on.
func (r *recording) comesBackDifferent() bool {
	returned := gjson.Parse(r.Result).Map()
	for name, asked := range gjson.ParseBytes(r.Arguments).Map() {
		if value, isReturned := returned[name]; isReturned && asked.Type != gjson.JSON && value.Value() != asked.Value() {
			return true
		}
	}
	return false
}

func (r *rig) principal(ctx context.Context, t tenant, as role.Role) (access.Principal, error) {
	_, key, err := r.Access.CreateKey(ctx, access.Operator(t.Tenant), string(as), as)
	if err != nil {
		return access.Principal{}, err
	}
	return r.Access.AuthenticateKey(ctx, key)
}

// everyReceipt lists them in the order of recording.
func (r *rig) everyReceipt(ctx context.Context, reader access.Principal) (all []view.Receipt, _ error) {
	for filter := (browse.Filter{Limit: browse.LargestPage}); ; {
		found, err := r.Browse.List(ctx, reader, filter)
		if err != nil {
			return nil, err
		}
		if all, filter.Cursor = append(all, found.Items...), found.NextCursor; filter.Cursor == "" {
			slices.Reverse(all)
			return all, nil
		}
	}
}
