package view

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/replies"
)

// Tone is how something should strike a reader. Verified is kept for what was independently verified.
type Tone string

// The tones.
const (
	Neutral  Tone = "neutral"
	Waiting  Tone = "waiting"
	Bad      Tone = "bad"
	Verified Tone = "verified"
)

// Label is a code in words.
type Label struct {
	Text string `json:"text"`
	Tone Tone   `json:"tone" enum:"neutral,waiting,bad,verified"`
}

type label struct {
	tone Tone
	name say.Phrase
}

func (l label) in(language say.Language) Label { return Label{language.Say(l.name), l.tone} }

var statusLabels = map[receipts.Status]label{
	receipts.Draft:                       {Neutral, "status.draft"},
	receipts.Proposed:                    {Neutral, "status.proposed"},
	receipts.AuthorizationPending:        {Waiting, "status.authorization_pending"},
	receipts.Authorized:                  {Neutral, "status.authorized"},
	receipts.Queued:                      {Neutral, "status.queued"},
	receipts.Requested:                   {Waiting, "status.requested"},
	receipts.Accepted:                    {Waiting, "status.accepted"},
	receipts.Executing:                   {Waiting, "status.executing"},
	receipts.PartiallyCompleted:          {Waiting, "status.partially_completed"},
	receipts.ExternalConfirmationPending: {Waiting, "status.external_confirmation_pending"},
	receipts.Completed:                   {Neutral, "status.completed"},
	receipts.IndependentlyVerified:       {Verified, "status.independently_verified"},
	receipts.Failed:                      {Bad, "status.failed"},
	receipts.CancelRequested:             {Waiting, "status.cancel_requested"},
	receipts.Cancelled:                   {Neutral, "status.cancelled"},
	receipts.RolledBack:                  {Neutral, "status.rolled_back"},
	receipts.IrreversibleEffectRemains:   {Bad, "status.irreversible_effect_remains"},
	receipts.Disputed:                    {Bad, "status.disputed"},
	receipts.OutcomeUnknown:              {Bad, "status.outcome_unknown"},
	receipts.CompensationRequired:        {Bad, "status.compensation_required"},
	receipts.Closed:                      {Neutral, "status.closed"},
}

var (
	notReviewed = label{Neutral, "status.not_reviewed"}
	handedOver  = label{Neutral, "status.handed_over"}
)

// StatusLabel is a status in words.
func StatusLabel(status receipts.Status, language say.Language) Label {
	return statusLabels[status].in(language)
}

// verdictLabel is the status in words, as far as its basis changes them.
func verdictLabel(verdict receipts.Verdict, language say.Language) Label {
	switch {
	case verdict.Status == receipts.Completed && verdict.Basis == receipts.CheckedAlone:
		return notReviewed.in(language)
	case verdict.Status == receipts.Completed && verdict.Basis == receipts.LookedUp:
		return Label{Text: language.Say("status.looked_up")}
	case verdict.Status == verdict.Outcome && verdict.Basis == receipts.WordTaken:
		return Label{Text: language.Say("status.word_taken")}
	case verdict.Status == verdict.Outcome && verdict.Basis == receipts.HandedOver:
		return handedOver.in(language)
	default:
		return StatusLabel(verdict.Status, language)
	}
}

var flagLabels = map[receipts.Flag]label{
	receipts.Mismatch:             {Bad, "flag.mismatch"},
	receipts.Overclaim:            {Bad, "flag.overclaim"},
	receipts.NoAuthority:          {Neutral, "flag.no_authority"},
	receipts.ExceededAuthority:    {Bad, "flag.exceeded_authority"},
	receipts.AfterStop:            {Bad, "flag.after_stop"},
	receipts.PossibleDuplicate:    {Bad, "flag.possible_duplicate"},
	receipts.DuplicateEffect:      {Bad, "flag.duplicate_effect"},
	receipts.ConflictingReport:    {Waiting, "flag.conflicting_report"},
	receipts.UnforeseenSideEffect: {Waiting, "flag.unforeseen_side_effect"},
	receipts.Orphan:               {Waiting, "flag.orphan"},
}

// FlagLabel is a flag in words.
func FlagLabel(flag receipts.Flag, language say.Language) Label { return flagLabels[flag].in(language) }

var readingLabels = map[replies.Reading]label{
	replies.Completed:            {Neutral, "reading.completed"},
	replies.Accepted:             {Waiting, "reading.accepted"},
	replies.AuthorizationPending: statusLabels[receipts.AuthorizationPending],
	replies.PartiallyCompleted:   statusLabels[receipts.PartiallyCompleted],
	replies.Failed:               {Bad, "reading.failed"},
	replies.OutcomeUnknown:       {Bad, "reading.outcome_unknown"},
}

// ReadingLabel is a reply's reading in words.
func ReadingLabel(reading replies.Reading, language say.Language) Label {
	return readingLabels[reading].in(language)
}

var findingLabels = map[receipts.Finding]label{
	receipts.Confirms:     {Neutral, "finding.confirms"},
	receipts.Pending:      {Waiting, "finding.pending"},
	receipts.Differs:      {Bad, "finding.differs"},
	receipts.Deviates:     {Bad, "finding.deviates"},
	receipts.Partial:      statusLabels[receipts.PartiallyCompleted],
	receipts.NoEffect:     statusLabels[receipts.Failed],
	receipts.Duplicate:    flagLabels[receipts.DuplicateEffect],
	receipts.Inconclusive: {Waiting, "finding.inconclusive"},
	receipts.Borrowed:     {Bad, "finding.borrowed"},
}

var effectLabels = map[receipts.RealEffect]say.Phrase{
	receipts.MovesMoney:       "effect.moves_money",
	receipts.ChangesContract:  "effect.changes_contract",
	receipts.Communicates:     "effect.communicates",
	receipts.DisclosesData:    "effect.discloses_data",
	receipts.DestroysData:     "effect.destroys_data",
	receipts.Publishes:        "effect.publishes",
	receipts.ChangesAccess:    "effect.changes_access",
	receipts.ChangesBehaviour: "effect.changes_behaviour",
	receipts.ChangesRecord:    "effect.changes_record",
}

// EffectLabel is a real effect in words.
func EffectLabel(effect receipts.RealEffect, language say.Language) string {
	return language.Say(effectLabels[effect])
}

var remedyLabels = map[receipts.RemedyKind]say.Phrase{
	receipts.Stop:         "remedy.stop",
	receipts.Reversal:     "remedy.reversal",
	receipts.Compensation: "remedy.compensation",
}

var remedyStateLabels = map[receipts.RemedyState]label{
	receipts.RemedyOpen:       {Waiting, "remedy_state.open"},
	receipts.RemedyDone:       {Neutral, "remedy_state.done"},
	receipts.RemedyImpossible: {Bad, "remedy_state.impossible"},
	receipts.RemedyDropped:    {Neutral, "remedy_state.dropped"},
}

// Humane writes a code as words: renewal_status becomes "Renewal status".
func Humane(code string) string {
	words := spaced(code)
	first, size := utf8.DecodeRuneInString(words)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + words[size:]
}

func spaced(code string) string {
	if listed.Slots(code) != nil {
		return code
	}
	var words strings.Builder
	previous := ' '
	for _, r := range code {
		switch {
		case r == '_' || r == '.':
			r = ' '
		case unicode.IsUpper(r) && unicode.IsLower(previous):
			words.WriteByte(' ')
		}
		words.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.TrimSpace(words.String())
}

// valueWords writes a JSON value for someone who does not read JSON.
func valueWords(value doc.JSON, language say.Language) string {
	parsed := value.Parse()
	switch {
	case parsed.IsObject() || parsed.IsArray():
		var items []string
		for key, item := range parsed.ForEach {
			words := valueWords(doc.JSON(item.Raw), language)
			if parsed.IsObject() {
				words = spaced(key.Str) + ": " + words
			}
			items = append(items, words)
		}
		if items == nil {
			return language.Say("word.none")
		}
		return strings.Join(items, ", ")
	case parsed.Raw == "null" || parsed.Raw == `""`:
		return language.Say("word.none")
	case parsed.Str != "":
		return parsed.Str
	default:
		return scalarWords(parsed.Raw, language)
	}
}

// scalarWords leaves alone whatever might be an id.
func scalarWords(value string, language say.Language) string {
	switch {
	case value == "true":
		return language.Say("word.yes")
	case value == "false":
		return language.Say("word.no")
	case strings.IndexFunc(value, func(r rune) bool { return !unicode.IsLetter(r) && r != '_' }) < 0:
		return spaced(value)
	default:
		return value
	}
}
