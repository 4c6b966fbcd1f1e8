package people

import (
	"bytes"
	"context"
	"fmt"
	"image"
	_ "image/jpeg" // For a logo.
	_ "image/png"  // For a logo.
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/store/peopledb"
	"github.com/counterfoil-app/counterfoil/receipts/input"
)

// The limits on a portal's settings.
const (
	LargestLogo = 512 << 10
	longestSide = 4000
	mostOrigins = 20
)

// PortalChange is what an admin sends.
type PortalChange struct {
	PortalSettings
	Logo       []byte `json:"-"` // Nil keeps the present one.
	RemoveLogo bool   `json:"remove_logo,omitzero"`
}

func (c *PortalChange) check(languages []say.Tag) error {
	wrong := input.Form(c).Fields
	c.checkLanguages(&wrong, languages)
	var isColour bool
	if c.Accent, isColour = parseColour(string(c.Accent)); !isColour {
		wrong.Add("accent", "Enter a colour in hexadecimal digits, such as #7a1fa2.")
	}
	c.FrameOrigins = readOrigins(&wrong, c.FrameOrigins)
	if c.Logo != nil {
		switch size, format, err := image.DecodeConfig(bytes.NewReader(c.Logo)); {
		case err != nil || (format != "png" && format != "jpeg"):
			wrong.Add("logo", "Choose a PNG or JPEG image.")
		case len(c.Logo) > LargestLogo || max(size.Width, size.Height) > longestSide:
			wrong.Add("logo", "Choose an image of at most %d KB, and %d pixels a side.", LargestLogo>>10, longestSide)
		}
	}
	return wrong.Err()
}

func (c *PortalChange) checkLanguages(wrong *fault.Fields, languages []say.Tag) {
	var hidden []say.Tag
	for _, typed := range c.HiddenLanguages {
		tag, isLanguage := say.ParseTag(string(typed))
		if !isLanguage {
			wrong.Add("hidden_languages", "“%s” is not a language's code, such as de.", typed)
		}
		hidden = append(hidden, tag)
	}
	c.HiddenLanguages = hidden
	if c.Language = say.Choose(string(c.Language), languages); c.Language == "" {
		wrong.Add("language", "Choose one of the portal's languages: %s.", say.English.List(column(languages)))
	} else if slices.Contains(hidden, c.Language) {
		wrong.Add("language", "%s is the default, so it must also be offered.", c.Language.Name())
	}
}

// frameOrigin is all that may go into the header. Plain HTTP is only for a developer's own machine.
var frameOrigin = regexp.MustCompile(`^(https://[a-z0-9-]+(\.[a-z0-9-]+)*|http://(localhost|127\.0\.0\.1))(:\d{1,5})?$`)

func readOrigins(wrong *fault.Fields, typed []string) (origins []string) {
	for _, entry := range typed {
		origin := strings.TrimSuffix(strings.ToLower(strings.TrimSpace(entry)), "/")
		if !strings.Contains(origin, "://") {
			origin = "https://" + origin
		}
		if !frameOrigin.MatchString(origin) {
			wrong.Add("frame_origins", "“%s” is not an origin. Write one as https://app.example.com, with no path and no wildcard.", entry)
		} else if !slices.Contains(origins, origin) {
			origins = append(origins, origin)
		}
	}
	if len(origins) > mostOrigins {
		wrong.Add("frame_origins", "List at most %d origins.", mostOrigins)
	}
	return origins
}

// SavePortal changes a tenant's settings, and logs the change.
func (s *Service) SavePortal(ctx context.Context, p access.Principal, change PortalChange) error {
	return s.Access.WriteSettings(ctx, p, func(log *journal.Log) error { return SavePortalIn(ctx, log, p, change) })
}

// SavePortalIn is SavePortal under a lock that the caller holds.
func SavePortalIn(ctx context.Context, log *journal.Log, p access.Principal, change PortalChange) error {
	saved, err := PortalIn(ctx, log.Tx)
	if err != nil {
		return err
	}
	if err := change.check(saved.Languages()); err != nil {
		return err
	}
	if reflect.DeepEqual(change, PortalChange{PortalSettings: saved.PortalSettings}) {
		return nil
	}
	err = peopledb.New(log).SavePortal(ctx, peopledb.SavePortalParams{
		TenantID: log.Tenant, Contact: change.Contact, Language: string(change.Language), Accent: string(change.Accent),
		HiddenLanguages: column(change.HiddenLanguages), FrameOrigins: column(change.FrameOrigins), MailedTypes: column(change.MailedTypes),
	})
	if err != nil {
		return fmt.Errorf("save the portal's settings: %w", err)
	}
	if change.Logo != nil || change.RemoveLogo {
		if err := peopledb.New(log).SetPortalLogo(ctx, change.Logo, log.Tenant); err != nil {
			return fmt.Errorf("save the portal's logo: %w", err)
		}
	}
	return recordSetting(ctx, log, p, "portal_changed", &change)
}

// column is a list as a text[] holds it. It is never nil, which would be NULL.
func column[Text ~string](list []Text) []string {
	texts := make([]string, len(list))
	for i, text := range list {
		texts[i] = string(text)
	}
	return texts
}

func recordSetting[Words any](ctx context.Context, log *journal.Log, p access.Principal, kind string, words *Words) error {
	return journal.RecordSetting(ctx, log, journal.Envelope{Topic: access.TopicTenant, Subject: log.Tenant.UUID(), Kind: kind}, p.Member, words)
}
