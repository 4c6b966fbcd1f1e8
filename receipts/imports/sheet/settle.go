package sheet

import (
	"fmt"
	"slices"
)

// ways are the ways in which a column may be written.
type ways struct {
	topic   Topic
	field   Field
	options []Option
	read    func(way, cell string) string // What a cell means in words, or "" if it cannot be written that way.
}

// settle finds how a column is written. One value that fits only one way, such as 25/03/2024, settles the others.
// It asks when two ways fit every value and read one differently, or when no way fits them all.
func (s *Sheet) settle(w *ways) string {
	fitting := slices.Clone(w.options)
	for row := range s.records() {
		cell := s.cell(&row, w.field)
		fits := slices.DeleteFunc(slices.Clone(fitting), func(way Option) bool { return w.read(way.Value, cell) == "" })
		switch {
		case len(fits) > 0:
			fitting = fits
		case len(w.meanings(w.options, cell)) > 0:
			return s.askHow(w, w.options, &row, "Row %d writes “%.40s” in another way than the rows above it. Which rows should go in?")
		}
	}
	for row := range s.records() {
		if len(fitting) == 1 {
			break
		}
		if len(w.meanings(fitting, s.cell(&row, w.field))) > 1 {
			return s.askHow(w, fitting, &row, "What does row %d mean by “%.40s”?")
		}
	}
	if given := s.choices.Answers[w.topic]; slices.ContainsFunc(w.options, func(way Option) bool { return way.Value == given }) {
		return given // It was not needed, and still outranks what the values suggest.
	}
	return fitting[0].Value
}

// meanings lists the different things that a cell means under some ways.
func (w *ways) meanings(options []Option, cell string) (found []string) {
	for _, way := range options {
		if meaning := w.read(way.Value, cell); meaning != "" && !slices.Contains(found, meaning) {
			found = append(found, meaning)
		}
	}
	return found
}

func (s *Sheet) askHow(w *ways, options []Option, example *record, text string) string {
	cell := s.cell(example, w.field)
	question := Question{Topic: w.topic, Text: fmt.Sprintf(text, example.number, cell), Options: slices.Clone(options)}
	for i := range options {
		question.Options[i].Example = w.read(options[i].Value, cell)
	}
	return s.ask(question)
}
