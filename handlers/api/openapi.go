package api

import (
	"cmp"
	"path"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"

	"github.com/counterfoil-app/counterfoil/db/paging"
	"github.com/counterfoil-app/counterfoil/handlers/respond"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/cases"
	"github.com/counterfoil-app/counterfoil/receipts/commitments"
	"github.com/counterfoil-app/counterfoil/receipts/corrections"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/gate"
	"github.com/counterfoil-app/counterfoil/receipts/input"
	"github.com/counterfoil-app/counterfoil/receipts/replies"
	"github.com/counterfoil-app/counterfoil/receipts/retention"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// Document is the OpenAPI description of the API.
type Document = huma.OpenAPI

// operation is one route, with all that the document says of it.
type operation struct {
	id, tag, method, path string
	summary, description  string
	keys                  string      // The roles of the keys that may call it. Empty if it is public.
	parameters            []parameter // In the path if the path names them, and otherwise in the query.

	use     adapter
	admit   func(handler) echo.HandlerFunc // How its key is checked. By default, door.keyed.
	answers []answer                       // Besides those of use.

	// In place of use, where no key is needed or the types that the document names are not those of the handler.
	handle echo.HandlerFunc
	body   reflect.Type
}

type parameter struct{ name, description string }

type answer struct {
	status      int
	description string
	body        reflect.Type
}

var pageCursor = parameter{"cursor", "The next_cursor of the page before."}

// answersWith lists the one answer of an operation that has no other but a refusal.
func answersWith[Body any](status int, description string) []answer {
	return []answer{{status, description, reflect.TypeFor[Body]()}}
}

var (
	problem   = reflect.TypeFor[respond.Problem]()
	plainText = reflect.TypeFor[string]()
	otlp      = reflect.TypeFor[otlpEncoding]() // Stands for a message that the OpenTelemetry protocol defines.
)

func describe(operations []operation, publicURL string) *Document {
	schemas := newRegistry()
	document := &Document{
		OpenAPI: "3.1.0",
		Info: &huma.Info{Title: "Counterfoil", Version: "1", Description: "Keeps a receipt for each thing that an AI agent does. " +
			"The key alone says which organisation is meant. Errors are RFC 9457 problems that name the field. " +
			"The limits are 10 MB a request, 1,000 actions a batch, 10,000 affected people a request, and nesting 64 deep."},
		Servers: []*huma.Server{{URL: publicURL}},
		Components: &huma.Components{
			Schemas: schemas, SecuritySchemes: map[string]*huma.SecurityScheme{"key": {Type: "http", Scheme: "bearer"}},
		},
	}
	for _, op := range operations {
		document.AddOperation(op.describe(schemas))
	}
	for name, schema := range schemas.Map() {
		describeRules(schema, input.RulesOf(schemas.TypeFromRef(schemaPrefix+name)))
	}
	return document
}

// describeRules adds what a struct's tags say in words that huma does not know. A limit in bytes also bounds the characters.
func describeRules(object *huma.Schema, rules []input.Rule) {
	for _, rule := range rules {
		property := object.Properties[rule.Name]
		text := cmp.Or(property.Items, property)
		if longest := cmp.Or(rule.Longest, rule.MostBytes); text.Type == huma.TypeString && longest != 0 {
			text.MaxLength = &longest
		}
		if property.Type == huma.TypeArray && rule.Most != 0 {
			property.MaxItems = &rule.Most
		}
		if rule.For != nil {
			property.Description = strings.TrimSpace("Only for " + strings.Join(rule.For, ", ") + ". " + property.Description)
		}
		if rule.Needed != nil {
			property.Description += " Required for " + strings.Join(rule.Needed, ", ") + "."
		}
	}
}

func (op operation) describe(schemas huma.Registry) *huma.Operation {
	described := &huma.Operation{
		OperationID: op.id, Tags: []string{op.tag}, Method: op.method, Path: op.path, Summary: op.summary, Description: op.description,
		Responses: map[string]*huma.Response{"default": {Description: "A refusal or an error.", Content: content(schemas, problem)}},
	}
	if op.keys != "" {
		described.Description += " Key: " + op.keys + "."
		described.Security = []map[string][]string{{"key": {}}}
	}
	for _, p := range op.parameters {
		param := &huma.Param{Name: p.name, In: "query", Description: p.description, Schema: &huma.Schema{Type: huma.TypeString}}
		if strings.Contains(op.path, "{"+p.name+"}") {
			param.In, param.Required = "path", true
		}
		described.Parameters = append(described.Parameters, param)
	}
	if body := cmp.Or(op.use.body, op.body); body != nil {
		described.RequestBody = &huma.RequestBody{Required: true, Content: content(schemas, body)}
	}
	for _, a := range slices.Concat(op.use.answers, op.answers) {
		described.Responses[strconv.Itoa(a.status)] = &huma.Response{Description: a.description, Content: content(schemas, a.body)}
	}
	return described
}

func content(schemas huma.Registry, body reflect.Type) map[string]*huma.MediaType {
	mediaType := echo.MIMEApplicationJSON
	switch body {
	case nil:
		return nil
	case problem:
		mediaType = "application/problem+json"
	case plainText:
		mediaType = echo.MIMETextPlain
	case otlp:
		return map[string]*huma.MediaType{
			otlpJSON.mediaType:     {Schema: &huma.Schema{Type: huma.TypeObject}},
			otlpProtobuf.mediaType: {Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}},
		}
	}
	return map[string]*huma.MediaType{mediaType: {Schema: schemas.Schema(body, true, "")}}
}

const schemaPrefix = "#/components/schemas/"

func newRegistry() huma.Registry {
	schemas := huma.NewMapRegistry(schemaPrefix, schemaName)
	alias[doc.JSON, anyValue](schemas)
	alias[receipts.Instant, time.Time](schemas)
	alias[receipts.Status, statusName](schemas)
	alias[receipts.Flag, flagName](schemas)
	alias[replies.Reading, readingName](schemas)
	return schemas
}

// firstNames are from the first release. Clients that are generated from the document name their types by them.
var firstNames = map[reflect.Type]string{
	reflect.TypeFor[paging.Page[cases.Line]]():                 "Docket",
	reflect.TypeFor[paging.Page[commitments.CommitmentLine]](): "CommitmentPage",
	reflect.TypeFor[paging.Page[corrections.CorrectionLine]](): "CorrectionPage",
	reflect.TypeFor[paging.Page[legalHold]]():                  "HoldList",
	reflect.TypeFor[paging.Page[retention.ErasureReceipt]]():   "ErasureList",
	reflect.TypeFor[view.StatusLine]():                         "ReceiptStanding",
	reflect.TypeFor[cases.Attachment]():                        "Enclosure",
	reflect.TypeFor[gate.Decisions]():                          "GatePassage",
	reflect.TypeFor[gate.StatedReason]():                       "StatedReason",
}

// schemaName tells apart the types that share a name, as what is read back often does with what was reported.
func schemaName(t reflect.Type, hint string) string {
	name := huma.DefaultSchemaNamer(t, hint)
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch {
	case firstNames[t] != "":
		return firstNames[t]
	case path.Base(t.PkgPath()) == "view" && name != "Receipt":
		return "Receipt" + name
	case path.Base(t.PkgPath()) == "settings":
		return "Settings" + name
	case strings.Contains(t.String(), "gate.") || t == reflect.TypeFor[receipts.Comparison]():
		return "Gate" + name
	default:
		return name
	}
}

func alias[Type, Described any](schemas huma.Registry) {
	schemas.RegisterTypeAlias(reflect.TypeFor[Type](), reflect.TypeFor[Described]())
}

// These stand in for types of the core, which knows nothing of OpenAPI.
type (
	anyValue    string
	statusName  string
	flagName    string
	readingName string
)

func (anyValue) Schema(huma.Registry) *huma.Schema    { return &huma.Schema{} }
func (statusName) Schema(huma.Registry) *huma.Schema  { return enum(receipts.Statuses) }
func (flagName) Schema(huma.Registry) *huma.Schema    { return enum(receipts.Flags) }
func (readingName) Schema(huma.Registry) *huma.Schema { return enum(receipts.Readings) }

func enum[Code ~string](codes []Code) *huma.Schema {
	schema := &huma.Schema{Type: huma.TypeString}
	for _, code := range codes {
		schema.Enum = append(schema.Enum, string(code))
	}
	return schema
}
