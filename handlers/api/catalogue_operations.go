package api

import (
	"net/http"

	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/catalogue"
)

func (d *door) catalogueOperations() []operation {
	return []operation{{
		id: "readCatalogue", tag: "Actions", method: http.MethodGet, path: "/api/v1/catalogue",
		summary: "Read the catalogue", keys: "agent",
		description: "Returns the types, tools and reply rules that decide a new receipt's status, without the keys' defaults.",
		use:         gives(d.readCatalogue, "The catalogue."),
	}}
}

func (d *door) readCatalogue(c *call) (receipts.Catalogue, error) {
	return catalogue.ForAgent(c.ctx, d.DB, c.caller)
}
