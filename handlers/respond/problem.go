package respond

import (
	"bytes"
	"net/http"

	"github.com/go-json-experiment/json"
	"github.com/labstack/echo/v4"

	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts"
)

// Problem is an error as RFC 9457 writes it.
type Problem struct {
	Title     string         `json:"title"`
	Status    int            `json:"status"`
	Detail    string         `json:"detail"`
	Errors    []FieldProblem `json:"errors,omitzero"`
	ReceiptID id.Action      `json:"receipt_id,omitzero" doc:"For a conflicting report: the receipt that has the operation id."`
}

// FieldProblem is one thing wrong with one field.
type FieldProblem struct {
	Field  string `json:"field"`
	Detail string `json:"detail"`
}

// Problem is the failure as a program reads it.
func (f Failure) Problem() *Problem {
	problem := &Problem{Title: http.StatusText(f.Status), Status: f.Status, Detail: f.Detail}
	for _, field := range f.Fields {
		problem.Errors = append(problem.Errors, FieldProblem{Field: field.Name, Detail: field.Message})
	}
	return problem
}

// Send answers with the problem.
func (p *Problem) Send(c echo.Context) error {
	if p.Status == http.StatusUnauthorized {
		c.Response().Header().Set(echo.HeaderWWWAuthenticate, "Bearer")
	}
	return ProblemWith(c, p.Status, p)
}

// JSON answers with a value.
func JSON[T any](c echo.Context, status int, value *T) error {
	return sendJSON(c, status, echo.MIMEApplicationJSON, value)
}

func sendJSON[T any](c echo.Context, status int, contentType string, value *T) error {
	return send(c, status, contentType, func(body *bytes.Buffer) error {
		if err := json.MarshalWrite(body, value, receipts.Lenient); err != nil {
			return err
		}
		return body.WriteByte('\n')
	})
}

// ProblemWith answers with a value that embeds a Problem, and adds members of its own.
func ProblemWith[T any](c echo.Context, status int, problem *T) error {
	return sendJSON(c, status, "application/problem+json", problem)
}
