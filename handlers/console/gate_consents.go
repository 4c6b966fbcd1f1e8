package console

import (
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/receipts/gate"
	pages "github.com/counterfoil-app/counterfoil/web/console"
)

func (d *door) consentList(v *visit) error {
	list, err := d.Gate.Consents(v.ctx, v.reader, v.QueryParam("person"), v.QueryParam("cursor"))
	if err != nil {
		return err
	}
	return v.show(pages.ConsentList(v.frame, v.QueryParam("person"), list))
}

func (d *door) consentShow(v *visit) error {
	consent, err := d.Gate.Consent(v.ctx, v.reader, v.Param("id"))
	if err != nil {
		return err
	}
	return v.show(pages.ConsentShow(v.frame, &consent))
}

func (d *door) consentRecord(v *visit, form pages.GateForm) error {
	typed := gateReader{GateForm: form}
	agreement := gate.Agreement{
		Email: typed.text("email"), Ref: typed.text("ref"), Types: typed.lines("types"), Purpose: typed.text("purpose"),
		Source: typed.text("source"), GivenAt: typed.moment("given_at"), ExpiresAt: typed.end("expires_at"),
		OperationID: typed.text("operation_id"),
	}
	if err := typed.wrong.Err(); err != nil {
		return err
	}
	consent, err := d.Gate.RecordConsent(v.ctx, v.reader, agreement)
	if fault.Is(err, fault.Conflict) {
		return fault.New(fault.Conflict, "%s To record this one as well, send the form again.", err)
	}
	if err != nil {
		return err
	}
	return v.done(v.frame.URL(pages.Consents, consent.ID.String()), "The consent is recorded.")
}

func (d *door) consentWithdraw(v *visit) error {
	if err := d.Gate.WithdrawConsent(v.ctx, v.reader, v.Param("id")); err != nil {
		return err
	}
	return v.done(v.frame.URL(pages.Consents, v.Param("id")), "The consent is withdrawn.")
}
