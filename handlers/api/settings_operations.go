package api

import (
	"net/http"
)

func (d *door) settingsOperations() []operation {
	const path, tag = "/api/v1/config", "Settings"
	return []operation{{
		id: "exportSettings", tag: tag, method: http.MethodGet, path: path, handle: d.keyed(d.exportSettings),
		summary: "Export the settings", keys: "admin", description: "The catalogue, connectors, webhooks and portal, without secrets.",
		answers: answersWith[string](http.StatusOK, "The settings file, in YAML."),
	}, {
		id: "diffSettings", tag: tag, method: http.MethodPost, path: path + "/diff",
		summary: "See what a settings file would change", keys: "admin", description: "It changes nothing.",
		use: makes(d.Settings.Diff, http.StatusOK, "What applying it would do."),
	}, {
		id: "applySettings", tag: tag, method: http.MethodPost, path: path + "/apply",
		summary: "Apply a settings file", keys: "admin",
		description: "It makes all of the changes or none. A refusal has a field for each fault, such as “line 3”.",
		use:         makes(d.Settings.Apply, http.StatusOK, "What it did."),
	}}
}

func (d *door) exportSettings(c *call) error {
	text, err := d.Settings.Export(c.ctx, c.caller)
	if err != nil {
		return err
	}
	return c.String(http.StatusOK, text)
}
