package people

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store/peopledb"
)

// PortalSettings are what an admin chooses, in the console or in the settings file.
type PortalSettings struct {
	Contact         string    `json:"contact" is:"lines" longest:"500"` // How to reach a person at the tenant, in its own words.
	Language        say.Tag   `json:"language"`                         // For those who want none that is offered.
	HiddenLanguages []say.Tag `json:"hidden_languages,omitzero"`        // All others are offered.
	Accent          Colour    `json:"accent,omitzero"`
	FrameOrigins    []string  `json:"frame_origins,omitzero"`          // The sites that may show the portal in a frame.
	MailedTypes     []string  `json:"mailed_types,omitzero" is:"code"` // The action types whose affected people get a mail when a receipt settles.
}

// Portal is how a tenant's portal presents itself.
type Portal struct {
	PortalSettings
	HasLogo bool

	files []peopledb.ListPhraseFilesRow
}

// Languages is ours, and then those that the tenant has added.
func (p Portal) Languages() []say.Tag {
	languages := slices.Clone(say.BuiltIn)
	for _, file := range p.files {
		if tag := say.Tag(file.Language); !slices.Contains(languages, tag) {
			languages = append(languages, tag)
		}
	}
	return languages
}

// Offered is the languages that people can choose.
func (p Portal) Offered() []say.Tag {
	return slices.DeleteFunc(p.Languages(), func(tag say.Tag) bool { return slices.Contains(p.HiddenLanguages, tag) })
}

// Choose gives the first wish that an offered language fits, or else the default. A wish is a tag or a browser's Accept-Language.
func (p Portal) Choose(wishes ...string) say.Tag {
	for _, wish := range wishes {
		if tag := say.Choose(wish, p.Offered()); tag != "" {
			return tag
		}
	}
	return cmp.Or(p.Language, say.DefaultTag)
}

// Portal reads a tenant's settings. They are public.
func (s *Service) Portal(ctx context.Context, tenant access.Tenant) (Portal, error) {
	return db.Read(ctx, s.DB, tenant.ID, func(tx *db.Tx) (Portal, error) { return PortalIn(ctx, tx) })
}

// PortalIn is Portal within a transaction.
func PortalIn(ctx context.Context, tx *db.Tx) (portal Portal, err error) {
	row, err := peopledb.New(tx).GetPortal(ctx, tx.Tenant)
	if err != nil && !db.IsMissing(err) {
		return Portal{}, fmt.Errorf("read the portal's settings: %w", err)
	}
	portal.HasLogo, portal.PortalSettings = row.HasLogo, PortalSettings{
		Contact: row.Contact, Language: cmp.Or(say.Tag(row.Language), say.DefaultTag), Accent: Colour(row.Accent),
		FrameOrigins: append([]string(nil), row.FrameOrigins...), MailedTypes: append([]string(nil), row.MailedTypes...), // Nil if empty.
	}
	for _, tag := range row.HiddenLanguages {
		portal.HiddenLanguages = append(portal.HiddenLanguages, say.Tag(tag))
	}
	if portal.files, err = peopledb.New(tx).ListPhraseFiles(ctx, tx.Tenant); err != nil {
		return Portal{}, fmt.Errorf("list the portal's message files: %w", err)
	}
	return portal, nil
}

// Logo is a tenant's logo, which is a PNG or a JPEG.
func (s *Service) Logo(ctx context.Context, tenant access.Tenant) ([]byte, error) {
	logo, err := db.Read(ctx, s.DB, tenant.ID, func(tx *db.Tx) ([]byte, error) { return peopledb.New(tx).GetPortalLogo(ctx, tx.Tenant) })
	if db.IsMissing(err) {
		return nil, fault.New(fault.NotFound, "This portal has no logo.")
	}
	return logo, err
}
