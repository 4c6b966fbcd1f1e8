package api

import (
	"net/http"
	"reflect"

	"github.com/counterfoil-app/counterfoil/db/paging"
	"github.com/counterfoil-app/counterfoil/handlers/respond"
	"github.com/counterfoil-app/counterfoil/receipts/people"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

type portalListRequest struct {
	people.Customer
	Cursor string `json:"cursor,omitzero" doc:"The next_cursor of the page before."`
}

type portalLink struct {
	URL string `json:"url" required:"true"`
}

func (d *door) peopleOperations() []operation {
	const tag = "People"
	return []operation{{
		id: "makePortalLink", tag: tag, method: http.MethodPost, path: "/api/v1/portal-links", handle: d.keyed(d.makePortalLink),
		summary: "Make a sign-in link for the portal", keys: "portal",
		description: "For a customer whom your own app has signed in. The link works once, for 15 minutes or the days that you ask for. " +
			"After that it asks for an emailed code, and then opens the same page. " +
			"The answer is the same whether or not the person is on any receipt.",
		body:    reflect.TypeFor[people.LinkRequest](),
		answers: answersWith[portalLink](http.StatusCreated, "The link."),
	}, {
		id: "listPortalReceipts", tag: tag, method: http.MethodPost, path: "/api/v1/portal-receipts", handle: d.keyed(d.listPortalReceipts),
		summary: "List a customer's receipts, as they see them", keys: "portal",
		description: "For showing them in your own app. It changes nothing: it is a POST so that no address stands in a URL.",
		body:        reflect.TypeFor[portalListRequest](),
		answers:     answersWith[paging.Page[view.PersonReceipt]](http.StatusOK, "A page of their receipts, newest first, each without its details."),
	}, {
		id: "getPortalReceipt", tag: tag, method: http.MethodPost, path: "/api/v1/portal-receipts/{id}", handle: d.keyed(d.getPortalReceipt),
		summary: "Read a receipt, as a customer sees it", keys: "portal",
		description: "Exactly what the portal would show them, in their language. A receipt that is not theirs is not found.",
		body:        reflect.TypeFor[people.Customer](),
		answers:     answersWith[view.PersonReceipt](http.StatusOK, "Their view of the receipt."),
	}, {
		id: "setAddress", tag: tag, method: http.MethodPost, path: "/api/v1/people/address", handle: d.keyed(d.setAddress),
		summary: "Set a person's address", keys: "portal or staff",
		description: "The old address loses access to the ref's receipts and cases at once, in open sessions too. " +
			"From then on, no address on a receipt changes it.",
		body:    reflect.TypeFor[people.PersonAddress](),
		answers: answersWith[people.PersonAddress](http.StatusOK, "The address as it is kept."),
	}}
}

func (d *door) makePortalLink(c *call) error {
	asked, err := readBody[people.LinkRequest](c)
	if err != nil {
		return err
	}
	link, err := d.People.Link(c.ctx, c.caller, *asked)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusCreated, portalLink{link})
}

func (d *door) listPortalReceipts(c *call) error {
	asked, err := readBody[portalListRequest](c)
	if err != nil {
		return err
	}
	visitor, err := d.People.VisitorAs(c.ctx, c.caller, asked.Customer)
	if err != nil {
		return err
	}
	page, err := d.People.List(c.ctx, visitor, asked.Cursor)
	if err != nil {
		return err
	}
	return respond.JSON(c, http.StatusOK, &page)
}

func (d *door) getPortalReceipt(c *call) error {
	asked, err := readBody[people.Customer](c)
	if err != nil {
		return err
	}
	visitor, err := d.People.VisitorAs(c.ctx, c.caller, *asked)
	if err != nil {
		return err
	}
	receipt, err := d.Retention.OwnReceipt(c.ctx, visitor, c.Param("id"))
	if err != nil {
		return err
	}
	return respond.JSON(c, http.StatusOK, &receipt)
}

func (d *door) setAddress(c *call) error {
	asked, err := readBody[people.PersonAddress](c)
	if err != nil {
		return err
	}
	kept, err := d.People.SetAddress(c.ctx, c.caller, *asked)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, kept)
}
