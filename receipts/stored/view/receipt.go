package view

import (
	"cmp"
	"time"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/db/files"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/replies"
	"github.com/counterfoil-app/counterfoil/receipts/rewrite"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/internal/plain"
)

// Receipt is an action as one reader may see it.
type Receipt struct {
	StatusLine
	Summary     *Summary     `json:"summary,omitzero"`
	Operational *Operational `json:"operational,omitzero"`
	Technical   *Technical   `json:"technical,omitzero"`
	Check       *Check       `json:"check,omitzero" doc:"All that a verifier key is shown."`
	Withheld    []Withheld   `json:"withheld,omitzero"`
	Abridged    bool         `json:"abridged,omitzero" doc:"In the answer to a write: older events or large appendices are left out."`
	Erasures    []Erasure    `json:"erasures,omitzero" doc:"What has been removed from the receipt, in every version."`

	// Opened is what this view shows only through an elevation, which must be logged before it is shown.
	Opened    access.Opened `json:"-"`
	Elevation id.Elevation  `json:"-"`
	// LostDetails is set if the part that described the action has been erased.
	LostDetails bool `json:"-"`
	// OpensFiles is set if the reader may have its attachments.
	OpensFiles bool `json:"-"`
}

// StatusLine is where a receipt stands. It holds nothing personal.
type StatusLine struct {
	ID           id.Action       `json:"id"`
	Reference    id.Reference    `json:"reference" doc:"A short name that can be read over the phone."`
	Version      int             `json:"version"`
	Latest       int             `json:"latest_version,omitzero" doc:"Set when this is an earlier version."`
	Status       receipts.Status `json:"status"`
	Outcome      receipts.Status `json:"outcome" doc:"What happened, which a disputed, remedied or closed receipt still shows."`
	Reading      replies.Reading `json:"reading,omitzero" doc:"What the provider's replies say."`
	MayClaimDone bool            `json:"may_claim_done" doc:"Whether the agent may tell anyone that the work is done."`
	Flags        []receipts.Flag `json:"flags"`
	Impact       receipts.Impact `json:"impact"`
	Damaged      bool            `json:"damaged,omitzero" doc:"Some of what was stored cannot be read, so something is missing here. The alarm has been raised."`
	RecordedAt   time.Time       `json:"recorded_at"`
	UpdatedAt    time.Time       `json:"updated_at"`
	Imported     bool            `json:"imported,omitzero" doc:"It came from a file."`
	OccurredAt   time.Time       `json:"occurred_at,omitzero" doc:"For an imported action: when the file says that it took place."`
}

// Check is what a verifier needs to look for an effect.
type Check struct {
	Target     receipts.Target `json:"target,omitzero"`
	ExternalID string          `json:"external_id,omitzero"`
	Expected   doc.JSON        `json:"expected,omitzero"`
}

// Withheld labels something that the reader is not shown.
type Withheld struct {
	What   Concealable `json:"what" enum:"technical,people"`
	Reason string      `json:"reason"`
}

// Erasure is one removal of content.
type Erasure struct {
	Text receipts.Sentence `json:"text"`
	At   time.Time         `json:"recorded_at"`
}

func (s *subject) erasures() (erasures []Erasure) {
	for i := range s.Versions {
		if version := &s.Versions[i]; version.IsMark() && contentOf(version).Operational != nil {
			erasures = append(erasures, Erasure{contentOf(version).Operational.Told, version.RecordedAt})
		}
	}
	return erasures
}

// Concealable is something that can be withheld.
type Concealable string

// What can be withheld from someone who may read a receipt.
const (
	TheAppendix Concealable = "technical"
	ThePeople   Concealable = "people"
)

// Withholds gives the reason for which something is withheld, or "" if it is not.
func (r *Receipt) Withholds(what Concealable) string {
	for _, withheld := range r.Withheld {
		if withheld.What == what {
			return withheld.Reason
		}
	}
	return ""
}

// Options choose among what a reader may see. They never add to it.
type Options struct {
	Version      int // An earlier version, or 0 for the latest.
	OpenAppendix bool
	Abridge      bool // Leave out what would make the answer grow with the receipt's history.
	Language     say.Language
}

// subject is a record with what every part of its view needs.
type subject struct {
	receipts.Record
	say.Language
	sight               sight
	known               receipts.Particulars
	roster              listed.Roster
	verdict             receipts.Verdict
	from                int // The index of the first version that lists tell of.
	lastWithoutAppendix int // The last version whose appendix is left out.
}

// For is a record as a principal may see it. It reports false if they may see nothing, or the version does not exist.
func For(p access.Principal, record *receipts.Record, options Options) (Receipt, bool) {
	// Rights come from the record as it stands now, whichever version is shown.
	s := subject{Record: *record, Language: options.Language, known: plain.Of(record.Particulars()), roster: plain.Of(record.Roster())}
	if s.sight = sightOn(p, record, &s.known, s.roster); !s.sight.anything() {
		return Receipt{}, false
	}
	if options.Version < 0 || options.Version > len(record.Versions) {
		return Receipt{}, false
	}
	erasures := s.erasures()
	if options.Version > 0 {
		s.Record = record.At(options.Version)
		s.known = plain.Of(s.Particulars())
	}
	head := s.Head()
	s.verdict = head.Verdict

	r := Receipt{StatusLine: statusLine(&head), Erasures: erasures}
	if len(s.Versions) < len(record.Versions) {
		r.Latest, r.Status = len(record.Versions), s.Latest().Status
	}
	if options.Abridge {
		r.Abridged = s.abridge()
	}
	if s.sight.layers {
		s.addLayers(&r, options.OpenAppendix)
	} else {
		r.Check = new(rewrite.All(Check{s.known.Target, s.known.ExternalID, s.known.Expected}, s.roster.RealValues()))
	}
	return r, true
}

func (s *subject) addLayers(r *Receipt, openAppendix bool) {
	restore := s.sight.restorer(s.roster, s.Language)
	open := s.uncertainties()
	r.Summary = rewrite.All(s.summary(open), restore)
	for _, erasure := range r.Erasures {
		r.Summary.Text += " " + s.Date(erasure.At) + ": " + string(erasure.Text) + "."
	}
	r.Operational = rewrite.All(s.operational(open), s.sight.withNumbers(restore, s.roster))
	r.Operational.Affected = s.affected(restore)

	if !s.sight.appendix {
		r.Withheld = append(r.Withheld, Withheld{TheAppendix, "The requests and replies as they came need elevated access."})
	} else if openAppendix {
		r.Technical = rewrite.All(s.technical(), s.sight.withNumbers(restore, s.roster))
	}
	hasPeople := s.namesOutsiders()
	if hasPeople && !s.sight.people {
		r.Withheld = append(r.Withheld,
			Withheld{ThePeople, "People's details are for staff and the action's owner. Others need elevated access."})
	}
	r.OpensFiles, r.LostDetails = s.sight.files, r.Erasures != nil && (contentOf(&s.Versions[0]).Operational == nil || contentOf(&s.Versions[0]).Summary == nil)
	if !s.sight.elevation.IsZero() {
		r.Elevation, r.Opened = s.sight.elevation, access.Opened{Appendix: r.Technical != nil, People: s.sight.unmasked}
	}
}

func (s *subject) namesOutsiders() bool {
	for i := range s.roster {
		if !s.roster[i].IsColleague() && !s.roster[i].IsErased() {
			return true
		}
	}
	return false
}

// Line is a receipt's line in a list. It never uses an elevation, whose every use is logged.
func Line(p access.Principal, head *receipts.Head, language say.Language) (Receipt, bool) {
	return line(p, head, plain.Of(head.Particulars()), plain.Of(head.Roster()), language)
}

// LineOf is Line for a record that is loaded whole.
func LineOf(p access.Principal, record *receipts.Record) (Receipt, bool) {
	return line(p, new(record.Head()), plain.Of(record.Particulars()), plain.Of(record.Roster()), say.English)
}

func line(p access.Principal, head *receipts.Head, known receipts.Particulars, roster listed.Roster, language say.Language) (Receipt, bool) {
	p.Elevations = nil
	if known.Key == "" && !p.Key.IsZero() && head.Opening.Facts.By.ID == p.Key.UUID() {
		known.Key = receipts.KeyName(receipts.Lower(p.Name)) // The part that named it is erased.
	}
	seen := sightOf(p, &head.Opening, &known, roster)
	if !seen.layers {
		return Receipt{}, false
	}
	if !seen.people {
		seen.elsewhere = elsewhereOf(head)
	}
	summary := brief(&known, head.Class(), head.Verdict, language)
	if summary.Text = summary.Headline; head.IsDamaged() {
		summary.markDamaged(&known, language)
	}
	return Receipt{StatusLine: statusLine(head), Summary: rewrite.All(summary, seen.restorer(roster, language))}, true
}

// StatusLineOf is where a record stands, for a caller who has just written to it.
func StatusLineOf(record *receipts.Record) StatusLine { return statusLine(new(record.Head())) }

func statusLine(head *receipts.Head) StatusLine {
	verdict, opening := head.Verdict, head.Opening.Facts.Opening
	return StatusLine{
		ID: head.ID, Reference: cmp.Or(opening.Reference, id.Reference(head.ID.String())), Damaged: head.IsDamaged(),
		Version: head.Version, Status: verdict.Status, Outcome: verdict.Outcome,
		Reading: verdict.Reading, MayClaimDone: verdict.MayClaimDone, Flags: verdict.Flags.List(), Impact: head.Class().Impact,
		RecordedAt: head.Opening.RecordedAt, UpdatedAt: head.UpdatedAt, Imported: head.Opening.Facts.By == receipts.Imported, OccurredAt: head.Opening.OwnDate(),
	}
}

// File opens one of the receipt's attachments, if its reader may have them.
func (r *Receipt) File(file stored.Text[files.File]) (_ files.File, allowed bool) {
	if !r.OpensFiles {
		return files.File{}, false
	}
	return plain.Of(file), true
}
