package apptest

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/handlers/respond"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// Actions is the path of the actions API.
const Actions = "/api/v1/actions"

// API calls the actions API with one key. It sends JSON as it was written, and reads the answers into their types.
type API struct{ *Client }

// API is a program that holds this key.
func (a *App) API(token string) API { return API{a.Bearer(token)} }

// API is a program with a new key that stands alone.
func (t *Tenant) API(name string, keyRole role.Role) API { return t.app.API(t.Key(name, keyRole)) }

// CheckLog recomputes the tenant's whole log.
func (t *Tenant) CheckLog() error {
	ctx := t.app.t.Context()
	return t.app.DB.Snapshot(ctx, t.ID, func(tx *db.Tx) error { return journal.Check(ctx, tx) })
}

// Action writes the shortest valid report, with any further members, such as `"owner": "ops@example.com"`.
func Action(operation, actionType string, members ...string) string {
	required := fmt.Sprintf(`"operation_id":%q,"type":%q,"agent":{"name":"test-agent"},"tool":{"name":"call"}`, operation, actionType)
	return "{" + strings.Join(append([]string{required}, members...), ",") + "}"
}

// Events writes an action's events member.
func Events(events ...string) string { return `"events":[` + strings.Join(events, ",") + "]" }

// Reply writes the event of a 200 with this body.
func Reply(body string) string {
	return `{"kind":"reply","reply":{"http_status":200,"body":` + body + "}}"
}

// Evidence writes the event of one observation.
func Evidence(observed string) string {
	return `{"kind":"evidence","source":"the provider's records","observed":` + observed + "}"
}

// Answer is a receipt, or else a problem.
type Answer struct {
	view.Receipt
	Problem respond.Problem
	Page    *Page
}

// Record reports an action.
func (a API) Record(action string) *Answer {
	a.t.Helper()
	return answer(a.Do(http.MethodPost, Actions, action))
}

// Report appends an event to a receipt.
func (a API) Report(to *Answer, event string) *Answer {
	a.t.Helper()
	return answer(a.Do(http.MethodPost, to.Path()+"/events", event))
}

// Read fetches a receipt as it now stands.
func (a API) Read(receipt *Answer) *Answer {
	a.t.Helper()
	return answer(a.Get(receipt.Path()))
}

// BatchResult is the answer to one action of a batch.
type BatchResult struct {
	HTTPStatus int             `json:"http_status"`
	Receipt    view.Receipt    `json:"receipt"`
	Problem    respond.Problem `json:"problem"`
}

// Batch reports actions together, and stops the test if the batch as a whole is refused.
func (a API) Batch(actions ...string) []BatchResult {
	a.t.Helper()
	page := a.Do(http.MethodPost, Actions+"/batch", `{"actions":[`+strings.Join(actions, ",")+"]}")
	return Decode[struct {
		Results []BatchResult `json:"results"`
	}](page.Want(http.StatusOK)).Results
}

// List is one page of receipts.
type List struct {
	Items      []view.Receipt `json:"items"`
	NextCursor string         `json:"next_cursor"`
}

// List fetches the page that a query such as "status=failed" gives, and stops the test if it is refused.
func (a API) List(query string) List {
	a.t.Helper()
	return Decode[List](a.Get(Actions + "?" + query).Want(http.StatusOK))
}

// Decode reads an answer's JSON.
func Decode[T any](page *Page) (value T) {
	page.client.t.Helper()
	must(page.client.t, json.Unmarshal([]byte(page.Body), &value, receipts.Lenient))
	return value
}

func answer(page *Page) *Answer {
	page.client.t.Helper()
	if page.Status >= http.StatusBadRequest {
		return &Answer{Problem: Decode[respond.Problem](page), Page: page}
	}
	return &Answer{Receipt: Decode[view.Receipt](page), Page: page}
}

// Path is the receipt's address in the API.
func (a *Answer) Path() string { return Actions + "/" + a.ID.String() }

// Want stops the test unless the answer has this HTTP status and holds each text.
func (a *Answer) Want(status int, texts ...string) *Answer {
	a.Page.client.t.Helper()
	a.Page.Want(status, texts...)
	return a
}

// Is stops the test unless the receipt has this status and at least these flags.
func (a *Answer) Is(status receipts.Status, flags ...receipts.Flag) *Answer {
	t := a.Page.client.t
	t.Helper()
	if a.Status != status || slices.ContainsFunc(flags, func(f receipts.Flag) bool { return !slices.Contains(a.Flags, f) }) {
		t.Fatalf("the receipt is %q with %v, want %s with %v. %s", a.Status, a.Flags, status, flags, a.Problem.Detail)
	}
	return a
}
