package console

import (
	"net/url"

	"github.com/a-h/templ"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/web/ui"
)

// typedField is a question with whatever was typed into it.
func typedField(typed url.Values, name, label, hint string) ui.Field {
	return ui.Field{Name: name, Label: label, Hint: hint, Value: typed.Get(name)}
}

// typedForm holds what was typed, so that a refused form loses nothing.
type typedForm struct {
	typed    url.Values
	problems fault.Fields
}

func (f typedForm) field(name, label, hint string) ui.Field {
	field := typedField(f.typed, name, label, hint)
	field.Autocomplete = "off"
	return field
}

func (f typedForm) line(name, label, hint string) templ.Component {
	return ui.Input(f.field(name, label, hint), f.problems)
}

func (f typedForm) lines(name, label, hint string) templ.Component {
	return ui.TextArea(f.field(name, label, hint), f.problems)
}

func (f typedForm) tick(name, label string, option ui.Option) templ.Component {
	return ui.Checkboxes(f.field(name, label, ""), []ui.Option{option}, f.problems)
}

var languageOptions = []ui.Option{{Value: string(say.English), Label: "English"}, {Value: string(say.Russian), Label: "Russian"}}
