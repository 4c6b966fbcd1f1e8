// Package portal is the console's pages for how the portal looks and speaks.
package portal

import (
	"net/url"
	"slices"

	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/people"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
	"github.com/counterfoil-app/counterfoil/web/ui"
)

// Settings is the portal's settings, and what there is to choose from.
type Settings struct {
	people.Portal
	URL     string
	Types   []receipts.ActionType
	CanMail bool
}

func (s *Settings) hiddenOptions() []ui.Option {
	options := ui.LanguageOptions(s.Languages())
	for i, tag := range s.Languages() {
		options[i].Chosen = slices.Contains(s.HiddenLanguages, tag)
	}
	return options
}

func (s *Settings) mailedOptions() (options []ui.Option) {
	for _, kind := range s.Types {
		options = append(options, ui.Option{Value: kind.Name, Label: view.Humane(kind.Name), Chosen: slices.Contains(s.MailedTypes, kind.Name)})
	}
	return options
}

func (s *Settings) mailedHint() string {
	if !s.CanMail {
		return "This server sends no mail, so nothing goes out until it is given a mail server."
	}
	return "Each affected person with an address hears once it is done, has failed or is partly done. The mail holds no amount or other detail."
}

// SavedPortal puts the saved settings in words, by the fields of Edit. The refusal of a stale form quotes them.
func SavedPortal(portal people.Portal) url.Values {
	saved := url.Values{
		"contact": {portal.Contact}, "language": {portal.Language.Name()}, "accent": {string(portal.Accent)}, "frame_origins": portal.FrameOrigins,
	}
	for _, tag := range portal.HiddenLanguages {
		saved.Add("hidden_languages", tag.Name())
	}
	for _, name := range portal.MailedTypes {
		saved.Add("mailed_types", view.Humane(name))
	}
	return saved
}
