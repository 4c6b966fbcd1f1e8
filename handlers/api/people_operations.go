package api

import (
	"net/http"
	"reflect"

	"github.com/counterfoil-app/counterfoil/receipts"
)

type portalLinkRequest struct {
	Email string `json:"email,omitzero" doc:"The person's address. Give this or ref."`
	Ref   string `json:"ref,omitzero" doc:"Your own id for the person."`
}

type portalLink struct {
	URL string `json:"url" required:"true"`
}

type personAddress struct {
	Ref   string `json:"ref" required:"true" doc:"Your own id for the person, as receipts give it."`
	Email string `json:"email" required:"true"`
}

func (d *door) peopleOperations() []operation {
	const tag = "People"
	return []operation{{
		id: "makePortalLink", tag: tag, method: http.MethodPost, path: "/api/v1/portal-links", handle: d.keyed(d.makePortalLink),
		summary: "Make a sign-in link for the portal", keys: "portal",
		description: "For a customer whom your own app has signed in. The link works once, for 15 minutes. " +
			"The answer is the same whether or not the person is on any receipt.",
		body:    reflect.TypeFor[portalLinkRequest](),
		answers: answersWith[portalLink](http.StatusCreated, "The link."),
	}, {
		id: "setAddress", tag: tag, method: http.MethodPost, path: "/api/v1/people/address", handle: d.keyed(d.setAddress),
		summary: "Set a person's address", keys: "portal or staff",
		description: "The old address loses access to the ref's receipts and cases at once, in open sessions too. " +
			"From then on, no address on a receipt changes it.",
		body:    reflect.TypeFor[personAddress](),
		answers: answersWith[personAddress](http.StatusOK, "The address as it is kept."),
	}}
}

func (d *door) makePortalLink(c *call) error {
	asked, err := readBody[portalLinkRequest](c)
	if err != nil {
		return err
	}
	link, err := d.People.Link(c.ctx, c.caller, receipts.Person{Email: asked.Email, Ref: asked.Ref})
	if err != nil {
		return err
	}
	return c.JSON(http.StatusCreated, portalLink{link})
}

func (d *door) setAddress(c *call) error {
	asked, err := readBody[personAddress](c)
	if err != nil {
		return err
	}
	kept, err := d.People.SetAddress(c.ctx, c.caller, receipts.Person{Email: asked.Email, Ref: asked.Ref})
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, personAddress{kept.Ref, kept.Email})
}
