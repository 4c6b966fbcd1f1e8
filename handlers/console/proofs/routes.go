// Package proofs serves the console's pages for proofs.
package proofs

import (
	"net/http"
	"net/url"
	"strconv"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/handlers/console/visit"
	"github.com/counterfoil-app/counterfoil/handlers/respond"
	"github.com/counterfoil-app/counterfoil/receipts/proofs"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/web/console/kit"
	pages "github.com/counterfoil-app/counterfoil/web/console/proofs"
)

type door struct{ visit.Door }

// Mount adds the routes.
func Mount(t *echo.Group, shared visit.Door) {
	d := &door{shared}
	t.GET("/proofs", d.Member(visit.AlsoInUTC(d.proofsShow)))
	t.POST("/proofs/check", d.Member(d.proofsCheck))
	t.POST("/proofs/export", d.Member(d.proofsExport))
	t.GET("/proofs/checkpoint", d.Member(d.proofsCheckpoint))
	t.GET("/proofs/sending", d.Permitted(role.ManageSettings, d.keeperEdit))
	t.POST("/proofs/sending", d.Permitted(role.ManageSettings, d.keeperSave))
	t.GET("/proofs/rotate", d.Permitted(role.ManageSettings, d.signingKeyConfirmRotation))
	t.POST("/proofs/rotate", d.Permitted(role.ManageSettings, d.signingKeyRotate))
	t.GET("/receipts/:id/proof", d.Permitted(role.BrowseReceipts, d.proofDownload))
	t.GET("/receipts/:id/proof/since", d.Permitted(role.BrowseReceipts, d.proofSince))

}

func (d *door) proofsShow(v *visit.Visit) error {
	health, err := d.Proofs.Health(v.Ctx, v.Reader)
	if err != nil {
		return err
	}
	return v.Show(pages.Show(v.Frame, &health))
}

func (d *door) proofsCheck(v *visit.Visit) error {
	if err := d.Proofs.CheckNow(v.Ctx, v.Reader); err != nil {
		return err
	}
	return respond.Redirect(v, v.Frame.URL(kit.Proofs)) // The page says what was found.
}

func (d *door) proofsExport(v *visit.Visit) error {
	err := d.Proofs.Export(v.Ctx, v.Reader, respond.Lines(v, v.Tenant.Slug+"-log.jsonl"))
	if v.Response().Committed && err != nil && !respond.Explain(err).Ours() {
		return nil // The file's last line gives the refusal, and a page must not follow it.
	}
	return err
}

func (d *door) proofsCheckpoint(v *visit.Visit) error {
	head, err := d.Proofs.Checkpoint(v.Ctx, v.Reader, v.Tenant)
	if err != nil {
		return err
	}
	respond.Attach(v, v.Tenant.Slug+"-checkpoint-"+strconv.FormatInt(head.N, 10)+".txt")
	return v.String(http.StatusOK, head.Checkpoint)
}

func (d *door) savedKeeper(v *visit.Visit) (url.Values, error) {
	health, err := d.Proofs.Health(v.Ctx, v.Reader)
	if err != nil || health.Keeper == nil {
		return url.Values{"address": {""}}, err
	}
	return url.Values{"address": {health.Keeper.Address}}, nil
}

func (d *door) keeperEdit(v *visit.Visit) error {
	saved, err := d.savedKeeper(v)
	if err != nil {
		return err
	}
	v.Editing(saved)
	return v.Show(pages.KeeperEdit(v.Frame, saved.Get("address"), nil))
}

func (d *door) keeperSave(v *visit.Visit) error {
	saved, err := d.savedKeeper(v)
	if err != nil {
		return err
	}
	address := v.FormValue("address")
	err = v.SaveFresh(saved, func(admin access.Principal) error { return d.Proofs.SetKeeper(v.Ctx, admin, address) })
	if err != nil {
		return respond.Form(v, err, func(problems fault.Fields) templ.Component { return pages.KeeperEdit(v.Frame, address, problems) })
	}
	return v.Done(v.Frame.URL(kit.Proofs), "The setting is saved.")
}

func (d *door) signingKeyConfirmRotation(v *visit.Visit) error {
	keys, err := d.Proofs.VerifierKeys(v.Ctx, v.Tenant.ID)
	if err != nil {
		return err
	}
	return v.Show(pages.SigningKeyRotation(v.Frame, keys[0].Generation))
}

func (d *door) signingKeyRotate(v *visit.Visit) error {
	retiring, _ := strconv.ParseInt(v.FormValue("retiring"), 10, 32) // The use case refuses zero.
	if err := d.Proofs.RotateKey(v.Ctx, v.Reader, int32(retiring)); err != nil {
		return err
	}
	return v.Done(v.Frame.URL(kit.Proofs), "The log has a new signing key. Give it to your auditors.")
}

func (d *door) proofSince(v *visit.Visit) error {
	found, err := d.Browse.Named(v.Ctx, v.Reader, v.Param("id"))
	if err != nil {
		return err
	}
	if len(found) == 0 {
		return ledger.ErrNoSuchReceipt
	}
	return v.Show(pages.Since(v.Frame, string(found[0].Reference), "", nil))
}

func (d *door) proofDownload(v *visit.Visit) error {
	refuse := func(err error) error {
		return respond.Form(v, err, func(problems fault.Fields) templ.Component {
			return pages.Since(v.Frame, v.Param("id"), v.QueryParam("since"), problems)
		})
	}
	since, err := proofs.ReadSince(v.QueryParam("since"))
	if err != nil {
		return refuse(err)
	}
	bundle, err := d.Proofs.Bundle(v.Ctx, v.Reader, v.Param("id"), since)
	if err != nil {
		return refuse(err)
	}
	respond.Attach(v, v.Param("id")+"-proof.json")
	return respond.JSON(v, http.StatusOK, bundle)
}
