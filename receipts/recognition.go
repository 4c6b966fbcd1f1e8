package receipts

import (
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
)

// Recognisable is text in which customers can be recognised.
type Recognisable interface {
	Roster() stored.Text[listed.Roster]
	Candidates() stored.Text[*listed.Candidates]
	SetRecognised(*listed.Recognised)
	Recognised() stored.Text[*listed.Recognised]
}

// Recognition holds what other receipts tell of the people in a text, once someone has asked.
type Recognition struct{ found *listed.Recognised }

// SetRecognised keeps what was found, for the text's views.
func (r *Recognition) SetRecognised(found *listed.Recognised) { r.found = found }

// IsRecognised reports whether anyone has asked.
func (r *Recognition) IsRecognised() bool { return r.found != nil }

// Recognised is nil until then.
func (r *Recognition) Recognised() stored.Text[*listed.Recognised] { return stored.Of(r.found) }

// Candidates come from the two layers that are read without seeing people.
func (r *Record) Candidates() stored.Text[*listed.Candidates] {
	c := new(listed.Candidates)
	for i := range r.Versions {
		content := &r.Versions[i].content
		listed.EachText(Content{Summary: content.Summary, Operational: content.Operational}, c.Text)
		for j := range content.Lines {
			c.Text(content.Lines[j].Effect)
		}
	}
	return stored.Of(c)
}

// Candidates come from what the line shows.
func (h *Head) Candidates() stored.Text[*listed.Candidates] {
	c, known := new(listed.Candidates), h.particulars()
	listed.EachText(known.Summary, c.Text)
	c.Text(known.Task.ID + "\n\n\n" + known.Target.ID + "\n\n\n" + known.OperationID)
	return stored.Of(c)
}
