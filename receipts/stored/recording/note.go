package recording

import (
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/rewrite"
)

// Note makes a use case's event into an entry, scrubbed and concealed like any other.
func (c *Recorder) Note(record *receipts.Record, note receipts.Note, by receipts.Author) receipts.Entry {
	note = rewrite.All(note, c.Scrubber)
	file := c.reopen(record)
	entry := draft{Kind: note.Kind, Facts: note.Facts, Content: receipts.Content{
		Summary: &receipts.Summary{Text: note.Text}, Operational: &receipts.Operational{Told: note.Told, Amendment: note.Amendment}, Appendix: note.Appendix,
	}}
	entry.Facts.By = by.Reporter
	file.sign(&entry, by)
	if note.Amendment != nil {
		file.people.Enrol(listed.Contact(note.Amendment.Owner), listed.Owns)
	}
	for _, person := range note.People {
		for _, way := range person.As {
			file.people.Enrol(person.Person, way)
		}
	}
	for _, line := range note.Lines {
		file.people.Add(line)
	}
	return file.conceal(entry)
}
