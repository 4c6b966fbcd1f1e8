package portal

import (
	"github.com/a-h/templ"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/handlers/console/visit"
	"github.com/counterfoil-app/counterfoil/handlers/respond"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
	"github.com/counterfoil-app/counterfoil/web/console/kit"
	pages "github.com/counterfoil-app/counterfoil/web/console/portal"
)

func (d *door) wordingsPage(v *visit.Visit) (page *pages.Wordings, err error) {
	page = &pages.Wordings{Form: kit.Form{Typed: v.QueryParams()}}
	if page.Portal, err = d.People.Portal(v.Ctx, v.Tenant); err != nil {
		return nil, err
	}
	if page.Tools, err = d.Catalogue.Tools.All(v.Ctx, v.Reader); err != nil {
		return nil, err
	}
	page.Saved, err = d.People.Wordings(v.Ctx, v.Reader)
	return page, err
}

func (d *door) wordingList(v *visit.Visit) error {
	page, err := d.wordingsPage(v)
	if err != nil {
		return err
	}
	return v.Show(pages.WordingList(v.Frame, page))
}

// chosenWording is what is saved for the tool and language in the address, which may be no sentence yet.
func (d *door) chosenWording(v *visit.Visit) (view.Wording, error) {
	chosen := view.Wording{Provider: v.QueryParam("provider"), Tool: v.QueryParam("tool"), Language: say.Tag(v.QueryParam("language"))}
	return d.People.Wording(v.Ctx, v.Reader, chosen)
}

func (d *door) wordingEdit(v *visit.Visit) error {
	saved, refusal := d.chosenWording(v)
	if refusal == nil {
		v.Editing(pages.SavedWording(saved))
		return d.wordingPreview(v, saved)
	}
	page, err := d.wordingsPage(v)
	if err != nil {
		return err
	}
	return respond.Form(v, refusal, func(problems fault.Fields) templ.Component {
		page.Problems = problems
		return pages.WordingList(v.Frame, page)
	})
}

func (d *door) wordingPreview(v *visit.Visit, wording view.Wording) error {
	var known receipts.Catalogue
	var err error
	if known.Tools, err = d.Catalogue.Tools.All(v.Ctx, v.Reader); err != nil {
		return err
	}
	if known.Types, err = d.Catalogue.Types.All(v.Ctx, v.Reader); err != nil {
		return err
	}
	preview, err := d.People.PreviewWording(v.Ctx, v.Reader, wording, known.Type(known.Tool(wording.Provider, wording.Tool).Type))
	if err != nil {
		return refuseWording(v, wording, err)
	}
	return v.Show(pages.WordingEdit(v.Frame, wording, preview, nil))
}

func (d *door) wordingSave(v *visit.Visit) error {
	saved, err := d.chosenWording(v)
	if err != nil {
		return err
	}
	typed := saved
	typed.Done, typed.Pending, typed.Failed, typed.Unknown = v.FormValue("done"), v.FormValue("pending"), v.FormValue("failed"), v.FormValue("unknown")
	if v.FormValue("save") == "" {
		if err := v.CheckFresh(pages.SavedWording(saved)); err != nil {
			return refuseWording(v, typed, err)
		}
		return d.wordingPreview(v, typed)
	}
	err = v.SaveFresh(pages.SavedWording(saved), func(admin access.Principal) error { return d.People.SaveWording(v.Ctx, admin, typed) })
	if err != nil {
		return refuseWording(v, typed, err)
	}
	return v.Done(v.Frame.URL(kit.Portal, "wording"), "The wording is saved. Customers see it on old receipts too.")
}

func refuseWording(v *visit.Visit, typed view.Wording, refusal error) error {
	return respond.Form(v, refusal, func(problems fault.Fields) templ.Component { return pages.WordingEdit(v.Frame, typed, nil, problems) })
}
