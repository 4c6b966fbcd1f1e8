package catalogue

import (
	"context"
	"slices"
	"strings"

	"github.com/google/uuid"
	"github.com/tidwall/gjson"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/store"
	"github.com/counterfoil-app/counterfoil/db/store/checksdb"
	"github.com/counterfoil-app/counterfoil/db/store/gatedb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/calls"
	"github.com/counterfoil-app/counterfoil/receipts/input"
	"github.com/counterfoil-app/counterfoil/receipts/replies"
)

const (
	longestWaitDays = 365
	mostLines       = 50
)

// checker adds what an entry's tags cannot say, and gives each field the spelling that receipts.Catalogue looks up.
type checker struct{ input.Checker }

// check tidies an entry, and names everything that is wrong with it.
func (l *List[Entry]) check(entry *Entry) error {
	c := checker{input.Form(entry)}
	l.tidy(&c, entry)
	return c.Err()
}

// paths checks a path that may join several lists.
func (c *checker) paths(field string, path *calls.Path) {
	if c.Text(field, (*string)(path), receipts.MostName); *path == "" {
		return
	}
	tidy, ok := path.Tidy()
	if *path = tidy; !ok {
		c.Add(field, `%.60s is not a path. Write request.FIELD, reply.FIELD, or a constant such as "eur" with its quotes. Join several with or.`, *path)
	}
}

func (c *checker) path(field string, path *calls.Path) {
	if c.paths(field, path); path.IsList() {
		c.Add(field, "This takes one value, so it cannot join paths with and. With or, the first that has a value counts.")
	}
}

func tidyType(c *checker, t *receipts.ActionType) {
	if t.Name == receipts.LookupType || t.Name == receipts.ToolCall {
		c.Add("name", "The type %s is built in. Say what a tool does under Tools.", t.Name)
	}
	if t.Effect = receipts.Code(t.Effect); !slices.Contains(receipts.RealEffects, t.Effect) {
		c.Add("effect", "Choose what it does in the world.")
	}
	if t.WaitMinutes < 1 || t.WaitMinutes > longestWaitDays*24*60 {
		c.Add("wait", "Enter a wait from 1 minute to %d days, as a whole number with its unit, such as 2 hours.", longestWaitDays)
	}
}

func tidyTool(c *checker, t *receipts.ToolProfile) {
	t.Provider, t.Name = receipts.ToolKey(t.Provider, t.Name)
	c.Text("target_kind", &t.TargetKind, receipts.MostName)
	c.paths("target", &t.Target)
	c.path("amount", &t.Amount)
	c.path("currency", &t.Currency)
	if t.Amount != "" && t.Currency == "" {
		c.Add("currency", `An amount needs its currency: a path, or a constant such as "eur" with its quotes.`)
	}
	if code := gjson.Parse(string(t.Currency)).Str; t.Currency.IsConstant() && len(code) != len("EUR") {
		c.Add("currency", "A currency is a code of three letters, such as EUR.")
	}
	c.paths("email", &t.Email)
	c.paths("ref", &t.Ref)
	c.paths("full_name", &t.FullName)
	c.path("external_id", &t.ExternalID)
	t.Expected = c.expected(t.Expected)
	if t.PersonLooks {
		t.Impact = receipts.High // Nobody is asked about an action of low impact.
		if t.Connector != "" || t.TakesWord {
			c.Add("person_looks", "Choose one: a person must look, a connector checks it, or the provider's word is enough.")
		}
	}
}

func (c *checker) expected(typed []receipts.ExpectedField) (fields []receipts.ExpectedField) {
	if len(typed) > mostLines {
		c.Add("expected", "List at most %d fields.", mostLines)
		return nil
	}
	for _, line := range typed {
		c.Text("expected", &line.Field, receipts.MostName)
		switch c.path("expected", &line.From); {
		case line.Field == "" || line.From == "":
			c.Add("expected", "Give each line a field and a path, such as amount = request.amount.")
		case slices.ContainsFunc(fields, func(earlier receipts.ExpectedField) bool { return earlier.Field == line.Field }):
			c.Add("expected", "The field %.60s is listed twice.", line.Field)
		}
		fields = append(fields, line)
	}
	return fields
}

func tidyKey(c *checker, k *receipts.KeyDefaults) {
	k.Key = receipts.KeyName(receipts.Lower(string(k.Key)))
	for i := range c.Fields {
		if c.Fields[i].Name == "key" { // Every entry's form calls it the name.
			c.Fields[i].Name = "name"
		}
	}
}

func tidyRule(c *checker, r *replies.Rule) {
	r.Provider, r.Tool, r.When = receipts.Lower(r.Provider), receipts.Lower(r.Tool), strings.TrimSpace(r.When)
	r.Reading = replies.Reading(strings.ToUpper(string(receipts.Code(r.Reading))))

	if err := replies.Check(r.When); err != nil {
		c.Add("when", "The condition cannot be used: %.400s", err)
	}
	if _, err := replies.Compile([]replies.Rule{{Name: "trial", When: "true", Reading: r.Reading}}); err != nil {
		c.Add("reading", "Choose what such a reply means.")
	}
}

func hasType(catalogue *receipts.Catalogue, tool *receipts.ToolProfile) bool {
	return tool.Type == "" || tool.Type == receipts.LookupType ||
		slices.ContainsFunc(catalogue.Types, func(t receipts.ActionType) bool { return t.Name == tool.Type })
}

func toolFits(ctx context.Context, tx *db.Tx, catalogue *receipts.Catalogue, tool *receipts.ToolProfile) error {
	if !hasType(catalogue, tool) {
		return fault.InvalidField("type", "The catalogue has no action type called %s. Add that first.", tool.Type)
	}
	connectors, err := checksdb.New(tx).ListConnectors(ctx, tx.Tenant)
	named := func(connector checksdb.Connector) bool { return connector.Name == string(tool.Connector) }
	if err == nil && tool.Connector != "" && !slices.ContainsFunc(connectors, named) {
		return fault.InvalidField("connector", "No connector is called %s. Check the name under Connectors, or add it first.", tool.Connector)
	}
	return err
}

func usedTypesRemain(catalogue *receipts.Catalogue) error {
	for i := range catalogue.Tools {
		if tool := &catalogue.Tools[i]; !hasType(catalogue, tool) {
			return fault.New(fault.Conflict, "The tool %s has the type %s. Give it another type first.", tool.Name, tool.Type)
		}
	}
	return nil
}

// keyFits catches a mistyped name or authority, with which the defaults would silently apply to nothing.
func keyFits(ctx context.Context, tx *db.Tx, _ *receipts.Catalogue, defaults *receipts.KeyDefaults) error {
	keys, err := tx.ListKeys(ctx, tx.Tenant)
	if err == nil && !slices.ContainsFunc(keys, func(key store.ApiKey) bool {
		return role.Role(key.Role) == role.Agent && receipts.KeyName(receipts.Lower(key.Name)) == defaults.Key
	}) {
		return fault.InvalidField("name", "No agent key is called %s. Check the name under Keys, or make the key first.", defaults.Key)
	}
	if err != nil || !receipts.NamesAuthority(defaults.Authority) {
		return err
	}
	if reference := id.Spelling(receipts.AuthorityPrefix, defaults.Authority); reference != "" {
		_, err = gatedb.New(tx).GetAuthorityByReference(ctx, tx.Tenant, reference)
	} else {
		_, err = gatedb.New(tx).GetAuthority(ctx, tx.Tenant, uuid.MustParse(defaults.Authority))
	}
	if db.IsMissing(err) {
		return fault.InvalidField("authority", "There is no authority %s. Check its reference with the owner who granted it.", defaults.Authority)
	}
	return err
}
