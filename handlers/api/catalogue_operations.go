package api

import (
	"net/http"

	"github.com/counterfoil-app/counterfoil/handlers/respond"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/catalogue"
)

func (d *door) catalogueOperations() []operation {
	return []operation{{
		id: "readCatalogue", tag: "Actions", method: http.MethodGet, path: "/api/v1/catalogue", handle: d.keyed(d.readCatalogue),
		summary: "Read the catalogue", keys: "agent",
		description: "Returns the types, tools and reply rules that decide a new receipt's status, without the keys' defaults.",
		answers:     answersWith[receipts.Catalogue](http.StatusOK, "The catalogue."),
	}}
}

func (d *door) readCatalogue(c *call) error {
	known, err := catalogue.ForAgent(c.ctx, d.DB, c.caller)
	if err != nil {
		return err
	}
	return respond.JSON(c, http.StatusOK, &known)
}
