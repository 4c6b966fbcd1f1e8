package dialects

import (
	"cmp"
	"net/mail"
	"slices"
	"strings"

	common "go.opentelemetry.io/proto/slim/otlp/common/v1"

	"github.com/counterfoil-app/counterfoil/receipts"
)

// Context is what a span, or a resource, says of the work that goes on under it.
type Context struct {
	Conversation          string
	User                  string // An email address. Any other id could not be told from a name.
	Agent, Version, Model string
	Owner, Purpose        string
}

// ReadContext reads the attributes of any span or resource.
func ReadContext(of []*common.KeyValue) (c Context) {
	if len(of) == 0 {
		return c
	}
	r := &reading{attributes: of}
	fill := func(field *string, places []place, fits func(string) bool) {
		for i := 0; *field == "" && i < len(places); i++ {
			if text := r.text(places[i]); fits(text) {
				*field = text
			}
		}
	}
	// A call must not be refused for a value that its developer never meant for us.
	isName := func(text string) bool { return len(text) <= receipts.MostName }
	isAddress := func(text string) bool { return text != "" && isName(text) && parsesAsAddress(text) }
	anything := func(string) bool { return true }
	for _, d := range slices.Backward(known) { // The conventions are last in the file, and outweigh a framework's own words.
		fill(&c.Conversation, d.Context.Conversation, isName)
		fill(&c.User, d.Context.User, isAddress)
		fill(&c.Agent, d.Context.Agent, isName)
		fill(&c.Version, d.Context.Version, isName)
		fill(&c.Model, d.Context.Model, isName)
		fill(&c.Owner, d.Context.Owner, anything)
		fill(&c.Purpose, d.Context.Purpose, anything)
	}
	return c
}

func parsesAsAddress(text string) bool {
	_, err := mail.ParseAddress(text)
	return err == nil
}

// Within fills in what a context leaves open from the one around it.
func (c Context) Within(outer Context) Context {
	return Context{
		Conversation: cmp.Or(c.Conversation, outer.Conversation), User: cmp.Or(c.User, outer.User),
		Agent: cmp.Or(c.Agent, outer.Agent), Version: cmp.Or(c.Version, outer.Version), Model: cmp.Or(c.Model, outer.Model),
		Owner: cmp.Or(c.Owner, outer.Owner), Purpose: cmp.Or(c.Purpose, outer.Purpose),
	}
}

// Service is the program that a resource describes.
type Service struct{ Name, Version, Instance string }

// ReadService leaves out the name that an SDK makes up when it is given none.
func ReadService(resource []*common.KeyValue) Service {
	of := attributes(resource)
	service := Service{Version: of.find("service.version").text(), Instance: of.find("service.instance.id").text()}
	if name := of.find("service.name").text(); !strings.HasPrefix(name, "unknown_service") {
		service.Name = name
	}
	return service
}
