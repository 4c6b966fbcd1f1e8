package api

import (
	"net/http"

	"github.com/counterfoil-app/counterfoil/db/paging"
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
		id: "makePortalLink", tag: tag, method: http.MethodPost, path: "/api/v1/portal-links",
		summary: "Make a sign-in link for the portal", keys: "portal",
		description: "For a customer whom your own app has signed in. The link works once, for 15 minutes or the days that you ask for. " +
			"After that it asks for an emailed code, and then opens the same page. " +
			"The answer is the same whether or not the person is on any receipt.",
		use: takes(d.makePortalLink, http.StatusCreated, "The link."),
	}, {
		id: "listPortalReceipts", tag: tag, method: http.MethodPost, path: "/api/v1/portal-receipts",
		summary: "List a customer's receipts, as they see them", keys: "portal",
		description: "For showing them in your own app. It changes nothing: it is a POST so that no address stands in a URL.",
		use:         takes(d.listPortalReceipts, http.StatusOK, "A page of their receipts, newest first, each without its details."),
	}, {
		id: "getPortalReceipt", tag: tag, method: http.MethodPost, path: "/api/v1/portal-receipts/{id}",
		summary: "Read a receipt, as a customer sees it", keys: "portal",
		description: "Exactly what the portal would show them, in their language. A receipt that is not theirs is not found.",
		use:         takes(d.getPortalReceipt, http.StatusOK, "Their view of the receipt."),
	}, {
		id: "setAddress", tag: tag, method: http.MethodPost, path: "/api/v1/people/address",
		summary: "Set a person's address", keys: "portal or staff",
		description: "The old address loses access to the ref's receipts and cases at once, in open sessions too. " +
			"From then on, no address on a receipt changes it.",
		use: makes(d.People.SetAddress, http.StatusOK, "The address as it is kept."),
	}}
}

func (d *door) makePortalLink(c *call, asked *people.LinkRequest) (portalLink, error) {
	link, err := d.People.Link(c.ctx, c.caller, *asked)
	return portalLink{link}, err
}

func (d *door) listPortalReceipts(c *call, asked *portalListRequest) (none paging.Page[view.PersonReceipt], _ error) {
	visitor, err := d.People.VisitorAs(c.ctx, c.caller, asked.Customer)
	if err != nil {
		return none, err
	}
	return d.People.List(c.ctx, visitor, asked.Cursor)
}

func (d *door) getPortalReceipt(c *call, asked *people.Customer) (view.PersonReceipt, error) {
	visitor, err := d.People.VisitorAs(c.ctx, c.caller, *asked)
	if err != nil {
		return view.PersonReceipt{}, err
	}
	return d.Retention.OwnReceipt(c.ctx, visitor, c.Param("id"))
}
