package input

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/counterfoil-app/counterfoil/access/mailbox"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
)

// Check tidies the struct that request points to, and adds what is wrong with it.
func (c *Checker) Check(request any) {
	value := reflect.ValueOf(request).Elem()
	c.check(rulesOf(value.Type()), value)
}

func (c *Checker) check(all *rules, value reflect.Value) {
	for i := range all.fields {
		r := &all.fields[i]
		field, found := value.FieldByIndex(r.index), len(c.Fields)
		given := !isEmpty(field)
		if given || r.required {
			c.tidy(r, field)
		}
		if r.required || r.Needed != nil || given && r.For != nil {
			c.presence(all, r, value, found)
		}
	}
	if all.refines {
		value.Addr().Interface().(Refiner).Refine(c)
	}
}

// presence asks whether a tidy field should be there, or should not. Its other problems begin at found.
func (c *Checker) presence(all *rules, r *Rule, object reflect.Value, found int) {
	field, kind := object.FieldByIndex(r.index), ""
	if r.For != nil || r.Needed != nil {
		kind = object.FieldByIndex(all.kind).String()
	}
	switch {
	case !isEmpty(field):
		if r.For != nil && !slices.Contains(r.For, kind) && all.knows(kind) {
			c.Fields = c.Fields[:found]
			c.Add(r.Name, "does not belong in an event of kind %s", kind)
		}
	case field.CanInt(): // A number that is zero cannot be told from one that was left out.
	case !r.required && !slices.Contains(r.Needed, kind), len(c.Fields) > found:
	case r.enum != nil:
		c.notAmong(r)
	default:
		c.Add(r.Name, "%s", cmp.Or(r.missing, "is required"))
	}
}

// knows reports whether a kind is one of the struct's. If it is not, that is the only thing to say of it.
func (all *rules) knows(kind string) bool {
	return slices.ContainsFunc(all.fields, func(r Rule) bool { return slices.Equal(r.index, all.kind) && slices.Contains(r.enum, kind) })
}

func isEmpty(value reflect.Value) bool {
	switch value.Kind() {
	case reflect.String, reflect.Slice:
		return value.Len() == 0
	case reflect.Struct:
		if own, knows := value.Addr().Interface().(interface{ IsZero() bool }); knows {
			return own.IsZero()
		}
	default:
	}
	return value.IsZero()
}

func (c *Checker) notAmong(r *Rule) {
	c.Add(r.Name, "%s", cmp.Or(r.missing, "must be one of: "+strings.Join(r.enum, ", ")))
}

func (c *Checker) tidy(r *Rule, value reflect.Value) {
	if r.isJSON {
		c.json(r, value.Addr().Interface().(*doc.JSON))
		return
	}
	switch value = reflect.Indirect(value); {
	case value.Kind() == reflect.Struct && r.inner != nil:
		found := len(c.Fields)
		c.check(r.inner, value)
		c.rename(found, r.Name)
	case value.Kind() == reflect.String:
		c.text(r, r.Name, value)
	case value.Kind() == reflect.Slice:
		c.list(r, value)
	case value.CanInt():
		c.count(r, value.Int())
	}
}

func (c *Checker) text(r *Rule, name string, value reflect.Value) {
	text := value.String()
	if r.is == "code" || r.enum != nil {
		text = Code(text)
	}
	if r.is == "lines" {
		text = Lines(text)
	}
	switch {
	case r.Longest != 0:
		c.Words(name, &text, r.Longest)
	case r.MostBytes != 0:
		c.Text(name, &text, r.MostBytes)
	case r.is == "mailbox":
		text = strings.TrimSpace(text)
	}
	switch {
	case text == "":
	case r.enum != nil && !slices.Contains(r.enum, text):
		c.notAmong(r)
	case r.is == "email", r.is == "contact" && strings.Contains(text, "@"):
		text = c.address(r, name, text, mailbox.Read)
	case r.is == "mailbox":
		text = c.address(r, name, text, mailbox.Parse)
	}
	value.SetString(text)
}

// address leaves what is no address as it was typed.
func (c *Checker) address(r *Rule, name, typed string, read func(string) (string, bool)) string {
	address, ok := read(typed)
	if !ok {
		c.Add(name, "%s", cmp.Or(r.missing, "is not an email address"))
	}
	return cmp.Or(address, typed)
}

func (c *Checker) json(r *Rule, value *doc.JSON) {
	if value.IsZero() {
		*value = nil
		return
	}
	if value.Depth() > MostDepth {
		c.Add(r.Name, "is nested deeper than the limit of %d levels", MostDepth)
	} else if r.is == "exact" && !value.IsUnambiguous() {
		c.Add(r.Name, "must be valid JSON in which no object has the same name twice")
	}
	if r.is == "object" && (*value)[0] != '{' {
		c.Add(r.Name, "must be an object")
	}
	if r.Most != 0 && len(*value) > r.Most {
		c.Add(r.Name, "is longer than the limit of %d KB", r.Most>>10)
	}
}

// list names each item by its place in what was sent, before any blank one was dropped.
func (c *Checker) list(r *Rule, list reflect.Value) {
	isLines := c.isForm && list.Type() == reflect.TypeFor[[]string]()
	if isLines { // Blank lines do not count.
		c.typedList(r, list.Addr().Interface().(*[]string))
	}
	if r.Most != 0 && list.Len() > r.Most {
		if c.isForm {
			c.Add(r.Name, "List at most %d %s.", r.Most, strings.ReplaceAll(r.Name, "_", " "))
		} else {
			c.Add(r.Name, "has %d items, and the limit is %d", list.Len(), r.Most)
		}
		return
	}
	if isLines {
		return
	}
	if r.Longest != 0 {
		c.typedList(r, list.Addr().Interface().(*[]string))
		return
	}
	kept := 0
	for i := range list.Len() {
		item, found := list.Index(i), len(c.Fields)
		if r.inner != nil {
			c.check(r.inner, item)
		} else if item.Kind() == reflect.String {
			c.text(r, "", item)
		}
		if r.is != "" && isEmpty(item) {
			c.Fields = c.Fields[:found]
			continue
		}
		if len(c.Fields) > found {
			c.rename(found, Item(r.Name, i))
		}
		if kept++; kept <= i {
			list.Index(kept - 1).Set(item)
		}
	}
	list.SetLen(kept)
}

// typedList makes a new list, which is nil if nothing was typed in it.
func (c *Checker) typedList(r *Rule, list *[]string) {
	var kept []string
	for i, text := range *list {
		name := r.Name
		if !c.isForm {
			name = Item(name, i)
		}
		if c.text(r, name, reflect.ValueOf(&text).Elem()); text != "" {
			kept = append(kept, text)
		}
	}
	*list = kept
}

func (c *Checker) count(r *Rule, count int64) {
	switch {
	case r.minimum == nil:
	case r.maximum != nil && (count < *r.minimum || count > *r.maximum):
		c.Add(r.Name, "must be from %d to %d", *r.minimum, *r.maximum)
	case count < *r.minimum && *r.minimum == 0:
		c.Add(r.Name, "cannot be negative")
	case count < *r.minimum:
		c.Add(r.Name, "must be %d or more", *r.minimum)
	}
}
