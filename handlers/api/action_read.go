package api

import (
	"strconv"
	"strings"
	"time"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/browse"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

type receiptList struct {
	Items      []view.Receipt `json:"items" doc:"Newest first, each with a short summary and no other layer."`
	NextCursor *string        `json:"next_cursor" doc:"Null on the last page."`
}

func (d *door) readAction(c *call) (view.Receipt, error) {
	query := queryReader{call: c}
	options := view.Options{Version: query.number("version"), OpenAppendix: true}
	if err := query.Err(); err != nil {
		return view.Receipt{}, err
	}
	return d.Browse.Get(c.ctx, c.caller, c.Param("id"), options)
}

func (d *door) listActions(c *call) (receiptList, error) {
	query := queryReader{call: c}
	filter := browse.Filter{
		Text: c.QueryParam("q"), Statuses: codes[receipts.Status](c, "status"), Flags: codes[receipts.Flag](c, "flag"),
		Type: c.QueryParam("type"), Agent: c.QueryParam("agent"), Task: c.QueryParam("task"), Owner: c.QueryParam("owner"),
		From: query.time("from"), Before: query.time("before"), Cursor: c.QueryParam("cursor"), Limit: query.number("limit"),
	}
	if err := query.Err(); err != nil {
		return receiptList{}, err
	}
	page, err := d.Browse.List(c.ctx, c.caller, filter)
	if err != nil {
		return receiptList{}, err
	}
	list := receiptList{Items: page.Items}
	if page.NextCursor != "" {
		list.NextCursor = &page.NextCursor
	}
	return list, nil
}

// queryReader reads query parameters, and collects what is wrong with them.
type queryReader struct {
	fault.Fields
	call *call
}

func (q *queryReader) number(name string) int {
	text := strings.TrimSpace(q.call.QueryParam(name))
	number, err := strconv.Atoi(text)
	if text != "" && (err != nil || number < 1) {
		q.Add(name, "must be a whole number from 1")
	}
	return number
}

func (q *queryReader) time(name string) time.Time {
	var instant receipts.Instant
	if err := instant.UnmarshalJSON(doc.Text(q.call.QueryParam(name))); err != nil {
		q.Add(name, "%v", err)
	}
	return instant.Time
}

// codes reads a parameter that may be repeated, or hold a list with commas.
func codes[Code ~string](c *call, name string) (found []Code) {
	for code := range strings.SplitSeq(strings.Join(c.QueryParams()[name], ","), ",") {
		if strings.TrimSpace(code) != "" {
			found = append(found, Code(code))
		}
	}
	return found
}
