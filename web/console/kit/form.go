package kit

import (
	"net/url"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/web/ui"
)

// Form is what was typed into a form, and what is wrong with it. A page that draws its questions from one loses nothing when it is refused.
type Form struct {
	Typed    url.Values
	Problems fault.Fields
}

// Field is a question with whatever was typed into it. The console asks about other people, so the browser is not to fill it in.
func (f Form) Field(name, label, hint string) ui.Field {
	return ui.Field{Name: name, Label: label, Hint: hint, Value: f.Typed.Get(name), Autocomplete: "off"}
}

// Line asks for one line.
func (f Form) Line(name, label, hint string) templ.Component {
	return ui.Input(f.Field(name, label, hint), f.Problems)
}

// Short asks for a few characters.
func (f Form) Short(name, label, hint string) templ.Component {
	field := f.Field(name, label, hint)
	field.Short = true
	return ui.Input(field, f.Problems)
}

// Day asks for a date.
func (f Form) Day(name, label, hint string) templ.Component {
	field := f.Field(name, label, hint)
	field.Type, field.Short = "date", true
	return ui.Input(field, f.Problems)
}

// Lines asks for several lines.
func (f Form) Lines(name, label, hint string) templ.Component {
	return ui.TextArea(f.Field(name, label, hint), f.Problems)
}

// Select asks for one of many options.
func (f Form) Select(name, label, hint string, options []ui.Option) templ.Component {
	return ui.Select(f.Field(name, label, hint), options, f.Problems)
}

// Radios asks for one of a few options.
func (f Form) Radios(name, label, hint string, options []ui.Option) templ.Component {
	return ui.Radios(f.Field(name, label, hint), options, f.Problems)
}

// Tick asks whether one option applies.
func (f Form) Tick(name, label string, option ui.Option) templ.Component {
	return ui.Checkboxes(f.Field(name, label, ""), []ui.Option{option}, f.Problems)
}

// Touches reports whether a field whose name starts with one of these holds an answer or a problem. Folded fields that do must be open.
func (f Form) Touches(prefixes ...string) bool {
	within := func(name string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
	}
	for name := range f.Typed {
		if within(name) && f.Typed.Get(name) != "" {
			return true
		}
	}
	return slices.ContainsFunc(f.Problems, func(problem fault.Field) bool { return within(problem.Name) })
}

// LanguageOptions are the languages of the portal and of mail.
var LanguageOptions = ui.LanguageOptions(say.BuiltIn)
