package api

import (
	"cmp"
	"context"
	"errors"
	"strconv"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/db/paging"
	"github.com/counterfoil-app/counterfoil/handlers/respond"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/cases"
)

type caseAssignment struct {
	Assignee string `json:"assignee" required:"false" doc:"The email address of a member with the staff role, or empty for nobody."`
}

func (d *door) listCases(c *call) (paging.Page[cases.Line], error) {
	tab := cmp.Or(receipts.Code(cases.Tab(c.QueryParam("show"))), cases.AllOpen)
	return d.Cases.Queue(c.ctx, c.caller, tab, c.QueryParam("cursor"))
}

func (d *door) readCaseFile(c *call) error {
	return respond.Attachment(c, c.caller, d.Cases.File)
}

func (d *door) openCase(c *call, referral *cases.Referral) (cases.StaffCase, error) {
	opened, err := d.Cases.OpenFor(c.ctx, c.caller, *referral)
	if err != nil {
		return cases.StaffCase{}, err
	}
	return d.Cases.Get(c.ctx, c.caller, string(opened.Reference))
}

func (d *door) assignCase(ctx context.Context, p access.Principal, reference string, body caseAssignment) error {
	return d.Cases.Assign(ctx, p, body.Assignee, reference)
}

func (d *door) decideCases(c *call, decision *cases.Decision) (decided paging.Page[cases.Line], err error) {
	if err := d.Cases.Decide(c.ctx, c.caller, *decision); err != nil {
		return decided, nameDecisionPart(err)
	}
	decided.Items, err = d.Cases.Named(c.ctx, c.caller, decision.Cases)
	return decided, err
}

// nameDecisionPart gives the fields of a refused correction or remedy their path in the decision.
func nameDecisionPart(err error) error {
	part, isPart := errors.AsType[cases.PartError](err)
	if !isPart {
		return err
	}
	var wrong fault.Fields
	for _, field := range respond.Explain(err).Fields {
		wrong.Add(string(part.Part)+"."+field.Name, "%s", field.Message)
	}
	return cmp.Or(wrong.Err(), err)
}

func (d *door) previewCaseLink(c *call) (cases.Preview, error) {
	sameAs, err := strconv.Atoi(cmp.Or(c.QueryParam("same_as"), "0"))
	if err != nil {
		return cases.Preview{}, fault.InvalidField("same_as", "must be the number of a listed person")
	}
	return d.Cases.PreviewLink(c.ctx, c.caller, c.Param("id"), c.QueryParam("receipt"), sameAs)
}
