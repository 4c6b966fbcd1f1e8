package api

import (
	"context"
	"net/http"
	"reflect"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/handlers/respond"
)

// adapter puts a use case on the API. It has the types of the request and of the answer from
// the use case's signature, so the OpenAPI document cannot differ from what is read and sent.
type adapter struct {
	serve   handler
	body    reflect.Type
	answers []answer
}

// The shapes that most use cases have. The string is the id in the path or, for a list, the cursor.
type (
	reader[Out any]    = func(context.Context, access.Principal, string) (Out, error)
	maker[In, Out any] = func(context.Context, access.Principal, In) (Out, error)
	actor[In, Out any] = func(context.Context, access.Principal, string, In) (Out, error)
	changer[In any]    = func(context.Context, access.Principal, string, In) error
)

// decodes gives the body to a handler that sends its own answer.
func decodes[In any](handle func(*call, *In) error, answers ...answer) adapter {
	return adapter{body: reflect.TypeFor[In](), answers: answers, serve: func(c *call) error {
		body, err := readBody[In](c)
		if err != nil {
			return err
		}
		return handle(c, body)
	}}
}

// takes gives the body to use, and answers with its result.
func takes[In, Out any](use func(*call, *In) (Out, error), status int, description string) adapter {
	return decodes(func(c *call, body *In) error {
		result, err := use(c, body)
		if err != nil {
			return err
		}
		return respond.JSON(c, status, &result)
	}, answersWith[Out](status, description)...)
}

// gives answers a request that has no body with the result of use.
func gives[Out any](use func(*call) (Out, error), description string) adapter {
	return adapter{answers: answersWith[Out](http.StatusOK, description), serve: func(c *call) error {
		result, err := use(c)
		if err != nil {
			return err
		}
		return respond.JSON(c, http.StatusOK, &result)
	}}
}

// reads answers with what the path names.
func reads[Out any](read reader[Out], description string) adapter {
	return gives(func(c *call) (Out, error) { return read(c.ctx, c.caller, c.Param("id")) }, description)
}

// lists answers with the page at the query's cursor.
func lists[Page any](list reader[Page]) adapter {
	return gives(func(c *call) (Page, error) { return list(c.ctx, c.caller, c.QueryParam("cursor")) }, onePage)
}

const onePage = "One page."

// makes answers with what a use case makes of the body.
func makes[In, Out any](use maker[In, Out], status int, description string) adapter {
	return takes(func(c *call, body *In) (Out, error) { return use(c.ctx, c.caller, *body) }, status, description)
}

// acts applies the body to what the path names.
func acts[In, Out any](act actor[In, Out], status int, description string) adapter {
	return takes(func(c *call, body *In) (Out, error) { return act(c.ctx, c.caller, c.Param("id"), *body) }, status, description)
}

// changes applies the body to what the path names, and answers with that as it then stands.
func changes[In, Out any](change changer[In], read reader[Out], description string) adapter {
	return takes(func(c *call, body *In) (none Out, _ error) {
		if err := change(c.ctx, c.caller, c.Param("id"), *body); err != nil {
			return none, err
		}
		return read(c.ctx, c.caller, c.Param("id"))
	}, http.StatusOK, description)
}

// records applies the body to what the path names, and answers with no content.
func records[In any](change changer[In], description string) adapter {
	return decodes(func(c *call, body *In) error { return c.done(change(c.ctx, c.caller, c.Param("id"), *body)) }, noContent(description))
}

// saves is records for a path that names nothing.
func saves[In any](save func(context.Context, access.Principal, In) error) adapter {
	return decodes(func(c *call, body *In) error { return c.done(save(c.ctx, c.caller, *body)) }, noContent("It is saved."))
}

// ends is records for a request that has no body.
func ends(end func(context.Context, access.Principal, string) error, description string) adapter {
	return adapter{answers: []answer{noContent(description)}, serve: func(c *call) error { return c.done(end(c.ctx, c.caller, c.Param("id"))) }}
}

func noContent(description string) answer { return answer{http.StatusNoContent, description, nil} }

// needing tells a key that it has the wrong role before anything about its body.
func (a adapter) needing(permission role.Permission) adapter {
	serve := a.serve
	a.serve = func(c *call) error {
		if err := c.caller.Require(permission); err != nil {
			return err
		}
		return serve(c)
	}
	return a
}
