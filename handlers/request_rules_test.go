package handlers_test

import (
	"cmp"
	"crypto/ed25519"
	"crypto/rand"
	"encoding/base64"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts/cases"
	"github.com/counterfoil-app/counterfoil/receipts/commitments"
	"github.com/counterfoil-app/counterfoil/receipts/commitments/httpsig"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
)

// The records that the requests are about come from the walk of all routes.
func TestTheServerKeepsEachRuleOfTheOpenAPIDocument(t *testing.T) {
	t.Parallel()
	w := newWalk(t)
	document := gjson.Parse(w.clients["nobody"].Get("/api/v1/openapi.json").Want(http.StatusOK).Body)
	starts := w.startingBodies()
	var rules []*rule
	for path, item := range document.Get("paths").Map() {
		for method, operation := range item.Map() {
			if schema := operation.Get("requestBody.content.application/json.schema"); schema.Get("$ref").Exists() {
				r := &request{walk: w, document: document, name: operation.Get("operationId").Str, send: w.sender(strings.ToUpper(method), path)}
				r.walkObject("", r.resolve(schema), cmp.Or(starts[r.name], "{}"))
				rules = append(rules, r.rules...)
			}
		}
	}
	if len(rules) < 400 {
		t.Fatalf("only %d rules were found", len(rules))
	}
	for _, limit := range []string{
		"publishStatement: claim has the maxLength 300", "publishStatement: receipts has the maxItems 500", "placeHold: reason has the maxLength 1000",
		"placeHold: receipts has the maxItems 200", "declineCorrection: reason has the maxLength 20000", "openCase: kind is required",
	} {
		if !slices.ContainsFunc(rules, func(r *rule) bool { return r.String() == limit }) {
			t.Errorf("the document does not say that %s", limit)
		}
	}
	// What is refused changes nothing, so those come first.
	slices.SortFunc(rules, func(a, b *rule) int { return cmp.Compare(a.String(), b.String()) })
	for _, r := range rules {
		page := r.send(r.broken)
		if r.refusal = r.problemIn(page); r.refusal == "" {
			t.Errorf("%s, and breaking that is answered with %d: %.300s", r, page.Status, page.Body)
		}
	}
	for _, r := range rules {
		for _, body := range r.kept {
			if page := r.send(body); page.Status >= http.StatusInternalServerError || r.refusal != "" && r.problemIn(page) == r.refusal {
				t.Errorf("%s, and keeping to that is answered with %d: %.300s", r, page.Status, page.Body)
			}
		}
	}
}

// startingBodies lead to the parts of a request that are checked only once the rest makes sense.
func (w *walk) startingBodies() map[string]string {
	contested := w.api("agent key").Record(apptest.Action("contested", "refund", `"affected":[{"email":"`+personAddress+`"}]`)).Want(http.StatusCreated)
	contest, err := w.app.Cases.Open(w.t.Context(), w.home.Visitor(listed.Person{Email: personAddress}),
		cases.Application{Kind: cases.Contest, Receipt: string(contested.Reference), Ground: cases.DidNotHappen})
	w.must(err)
	read := func(route, path, field string) string {
		return gjson.Get(w.clients["staff key"].Get(path+w.routes[route].id).Want(http.StatusOK).Body, field).Raw
	}
	version := read("POST /api/v1/actions/:id/corrections", "/api/v1/actions/", "version")
	return map[string]string{
		"correctAction": `{"version":` + version + `}`,
		"linkCase":      fmt.Sprintf(`{"receipt":%q}`, contested.Reference),
		"moveRemedy":    `{"version":` + version + `}`,
		"decideCases": fmt.Sprintf(`{"cases":[%q],"version":%d,"correction":{"reason":"r","evidence":"e","side_effect":"s"}}`,
			contest.Reference, w.api("staff key").Read(contested).Version),
		"moveCommitment":     `{"step":"amend","terms_hash":` + read("GET /api/v1/commitments/:id", "/api/v1/commitments/", "terms_hash") + `}`,
		"receivePeerMessage": `{"step":"write","offer":{"parties":[{"name":"a","role":"b"},{"name":"c","role":"d"}]}}`,
	}
}

// sender sends bodies as the first reader whom the route admits.
func (w *walk) sender(method, path string) func(body string) *apptest.Page {
	if path == "/api/v1/peers/{slug}" {
		return w.peer()
	}
	route := w.routes[method+" "+strings.ReplaceAll(path, "{id}", ":id")]
	return func(body string) *apptest.Page {
		return w.clients[route.admits[0]].Do(method, strings.ReplaceAll(path, "{id}", route.id), body)
	}
}

// peer registers a counterparty, and sends bodies with its signature.
func (w *walk) peer() func(body string) *apptest.Page {
	public, private, err := ed25519.GenerateKey(nil)
	w.must(err)
	key := base64.RawURLEncoding.EncodeToString(public)
	address, err := url.Parse(w.app.PublicURL + "/api/v1/peers/" + w.home.Slug)
	w.must(err)
	w.must(w.app.Commitments.Register(w.t.Context(), w.home.Principal(w.home.Admin),
		commitments.Counterparty{Name: "Peer", URL: w.app.PublicURL + "/api/v1/peers/" + w.away.Slug, PublicKey: key}))
	return func(body string) *apptest.Page {
		message := httpsig.Message{Method: http.MethodPost, URL: address, Header: http.Header{}}
		params := httpsig.Params{Components: []string{"@method", "@target-uri", "content-digest"}, Created: w.app.DB.Now(), KeyID: key, Nonce: rand.Text()}
		w.must(httpsig.SetDigest(message.Header, []byte(body)))
		w.must(httpsig.Sign(message, "sig", params, private))
		client := w.clients["nobody"]
		for name := range message.Header {
			client = client.With(name, message.Header.Get(name))
		}
		return client.Do(http.MethodPost, address.Path, body)
	}
}

// request is one operation's body, and the rules that the document gives it.
type request struct {
	*walk
	document gjson.Result
	name     string
	send     func(body string) *apptest.Page
	rules    []*rule
}

// rule is one thing that the document says of one field.
type rule struct {
	*request
	path, says string
	broken     string   // A body that breaks it.
	kept       []string // Bodies that only just keep to it. They may be refused, but not in the same words.
	refusal    string
}

func (r *rule) String() string { return r.name + ": " + r.path + " " + r.says }

// otherNames are what problems have called some fields since the first release, in place of their whole paths.
var otherNames = map[string]*strings.Replacer{
	"recordBatch": strings.NewReplacer("actions[0].", ""),
	"decideCases": strings.NewReplacer("evidence.", ""),
	"receivePeerMessage": strings.NewReplacer(
		"offer.commitment", "offer", "offer.version", "offer", "offer.parties[", "parties[", "offer.parties", "offer", "offer.", ""),
}

var listIndex = regexp.MustCompile(`\.(\d+)`)

// problemIn is what an answer says of the rule's field. A missing object may be named by a field inside it.
func (r *rule) problemIn(page *apptest.Page) (said string) {
	name := listIndex.ReplaceAllString(r.path, "[$1]")
	if other := otherNames[r.name]; other != nil {
		name = other.Replace(name)
	}
	for _, problem := range append(gjson.Get(page.Body, "errors").Array(), gjson.Get(page.Body, "results.0.problem.errors").Array()...) {
		if field := problem.Get("field").Str; field == name || r.says == "is required" && strings.HasPrefix(field, name+".") {
			said += problem.Get("detail").Str
		}
	}
	return said
}

func (r *request) resolve(schema gjson.Result) gjson.Result {
	if reference, refers := strings.CutPrefix(schema.Get("$ref").Str, "#/"); refers {
		return r.document.Get(strings.ReplaceAll(reference, "/", "."))
	}
	return schema
}

func (r *request) with(body, path, value string) string {
	body, err := sjson.SetRaw(body, path, value)
	r.must(err)
	return body
}

// filled gives a body a value at path that keeps to the schema, and leaves alone what it already has there.
func (r *request) filled(body, path string, schema gjson.Result) string {
	schema = r.resolve(schema)
	if path != "" && !gjson.Get(body, path).Exists() {
		body = r.with(body, path, sample(path, schema))
	}
	for _, name := range schema.Get("required").Array() {
		body = r.filled(body, strings.TrimPrefix(path+"."+name.Str, "."), schema.Get("properties."+name.Str))
	}
	if items := schema.Get("items"); items.Exists() {
		body = r.filled(body, path+".0", items)
	}
	return body
}

func sample(path string, schema gjson.Result) string {
	byName := map[string]string{"currency": `"EUR"`, "value": `"1"`, "capacity": `"1"`, "id": `"` + absentID + `"`, "commitment": `"` + absentID + `"`}
	byType := map[string]string{"array": "[]", "object": "{}", "integer": "1", "boolean": "true", "date-time": `"2100-01-01"`}
	return cmp.Or(schema.Get("enum.0").Raw, byType[schema.Get("format").Str], byType[schema.Get("type.0").Str], byType[schema.Get("type").Str],
		byName[path[strings.LastIndex(path, ".")+1:]], `"x"`)
}

var onlyFor = regexp.MustCompile(`^Only for (\w+)`)

// walkObject notes the rules of an object's fields. Prefix is its path and a dot, or empty for the whole body.
func (r *request) walkObject(prefix string, schema gjson.Result, body string) {
	body = r.filled(body, strings.TrimSuffix(prefix, "."), schema)
	for _, name := range schema.Get("required").Array() {
		without, err := sjson.Delete(body, prefix+name.Str)
		r.must(err)
		r.rules = append(r.rules, &rule{request: r, path: prefix + name.Str, says: "is required", broken: r.keptThere(without, prefix, name.Str, schema)})
	}
	for name, property := range schema.Get("properties").Map() {
		fitting := body
		if kind := onlyFor.FindStringSubmatch(property.Get("description").Str); kind != nil {
			fitting = r.with(body, prefix+"kind", strconv.Quote(kind[1]))
		}
		r.walkValue(prefix+name, r.resolve(property), fitting)
	}
}

// keptThere puts another text in an object that has lost its only field, since an empty one counts as left out.
func (r *request) keptThere(body, prefix, lost string, schema gjson.Result) string {
	if gjson.Get(body, strings.TrimSuffix(prefix, ".")).Raw != "{}" {
		return body
	}
	for _, name := range schema.Get("properties.@keys").Array() {
		if property := schema.Get("properties." + name.Str); name.Str != lost && property.Get("type").Str == "string" {
			return r.filled(body, prefix+name.Str, property)
		}
	}
	return body
}

func (r *request) walkValue(path string, schema gjson.Result, body string) {
	note := func(says, broken string, kept ...string) {
		for i, value := range kept {
			kept[i] = r.with(body, path, value)
		}
		r.rules = append(r.rules, &rule{request: r, path: path, says: says, broken: r.with(body, path, broken), kept: kept})
	}
	text := func(length int64) string { return `"` + strings.Repeat("x", int(length)) + `"` }
	list := func(length int64) string {
		return "[" + strings.Join(slices.Repeat([]string{sample(path, r.resolve(schema.Get("items")))}, int(length)), ",") + "]"
	}
	for keyword, bound := range schema.Map() {
		switch says, n := "has the "+keyword+" "+bound.Raw, bound.Int(); keyword {
		case "enum":
			note(says, `"none_of_these"`, strings.Split(strings.Trim(bound.Raw, "[]"), ",")...)
		case "maxLength":
			if strings.HasSuffix(path, "email") { // No run of letters is an address.
				note(says, text(n+1))
			} else {
				note(says, text(n+1), text(n))
			}
		case "maxItems":
			note(says, list(n+1), list(n))
		case "maximum":
			note(says, fmt.Sprint(n+1), bound.Raw)
		case "minimum":
			note(says, fmt.Sprint(cmp.Or(n-1, -1)), bound.Raw) // Zero counts as left out.
		case "properties":
			r.walkObject(path+".", schema, body)
		case "items":
			r.walkValue(path+".0", r.resolve(bound), r.filled(body, path, schema))
		case "type", "format", "description", "required", "additionalProperties":
		default:
			r.t.Errorf("%s: %s %s, which this test cannot try", r.name, path, says)
		}
	}
}
