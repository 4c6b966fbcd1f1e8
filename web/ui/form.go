package ui

import (
	"slices"
	"strings"

	"github.com/a-h/templ"

	"github.com/counterfoil-app/counterfoil/access/fault"
)

// Field is one question of a form. Its name is also its id, which the error summary links to.
type Field struct {
	Name         string
	Label        string
	Hint         string
	Value        string
	Type         string // Of an Input; text unless set.
	Autocomplete string
	InputMode    string
	Short        bool     // The answer is a few characters.
	Suggestions  []string // Of an Input, which still takes any answer.
}

// Option is one answer that can be chosen.
type Option struct {
	Value  string
	Label  string
	Hint   string
	Chosen bool // Needed only where several can be: otherwise the field's value chooses.
}

func (o Option) selected(field Field) bool { return o.Chosen || o.Value == field.Value }

// Title marks the title of a page whose form was refused, which a screen reader says first.
func Title(title string, problems fault.Fields) string {
	if len(problems) > 0 {
		return "Error: " + title
	}
	return title
}

func (f Field) own(problems fault.Fields) fault.Fields {
	return slices.DeleteFunc(slices.Clone(problems), func(problem fault.Field) bool { return problem.Name != f.Name })
}

func (f Field) invalid(problems fault.Fields) bool { return len(f.own(problems)) > 0 }

// describedBy is the ids of the field's hint and errors.
func (f Field) describedBy(problems fault.Fields) string {
	var ids []string
	if f.Hint != "" {
		ids = append(ids, f.Name+"-hint")
	}
	if f.invalid(problems) {
		ids = append(ids, f.Name+"-error")
	}
	return strings.Join(ids, " ")
}

// attributes is what every kind of control has.
func (f Field) attributes(problems fault.Fields) templ.OrderedAttributes {
	var attributes templ.OrderedAttributes
	add := func(name, value string) {
		if value != "" {
			attributes = append(attributes, templ.KeyValue[string, any]{Key: name, Value: value})
		}
	}
	add("id", f.Name)
	add("name", f.Name)
	add("autocomplete", f.Autocomplete)
	add("inputmode", f.InputMode)
	add("aria-describedby", f.describedBy(problems))
	if f.invalid(problems) {
		add("aria-invalid", "true")
	}
	return attributes
}
