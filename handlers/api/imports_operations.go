package api

import (
	"encoding/base64"
	"encoding/hex"
	"mime"
	"net/http"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/labstack/echo/v4"
	collector "go.opentelemetry.io/proto/slim/otlp/collector/trace/v1"
	"google.golang.org/genproto/googleapis/rpc/status"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/handlers/bodies"
	"github.com/counterfoil-app/counterfoil/handlers/respond"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/imports"
)

func (d *door) importsOperations() []operation {
	return []operation{{
		id: "exportTraces", tag: "OpenTelemetry", method: http.MethodPost, path: "/api/v1/otlp/v1/traces", handle: d.exportTraces,
		summary: "Take OpenTelemetry spans", keys: "agent", body: otlp,
		description: "OTLP/HTTP: an ExportTraceServiceRequest in protobuf or JSON, with or without gzip. The spans of tool " +
			"calls become receipts. Prompts and reasoning are dropped, and a span that is sent again adds nothing.",
		answers: []answer{
			{http.StatusOK, "An ExportTraceServiceResponse. Its partial success counts and explains any spans that were refused.", otlp},
			{http.StatusBadRequest, "The body cannot be read. This and every other refusal is a google.rpc.Status.", otlp},
			{http.StatusServiceUnavailable, "Send it again.", otlp},
		},
	}}
}

// otlpEncoding is one of the protocol's two. An answer uses that of its request.
type otlpEncoding struct {
	mediaType string
	marshal   func(proto.Message) ([]byte, error)
	count     func(*imports.SpanCount, []byte) error
	unmarshal func([]byte, *collector.ExportTraceServiceRequest) error
}

var (
	otlpJSON      = otlpEncoding{echo.MIMEApplicationJSON, protojson.Marshal, (*imports.SpanCount).CountJSON, unmarshalTracesJSON}
	otlpProtobuf  = otlpEncoding{"application/x-protobuf", proto.Marshal, (*imports.SpanCount).CountProtobuf, unmarshalTracesProtobuf}
	otlpEncodings = map[string]otlpEncoding{otlpJSON.mediaType: otlpJSON, otlpProtobuf.mediaType: otlpProtobuf}
)

func (e otlpEncoding) send(c echo.Context, code int, message proto.Message) error {
	body, err := e.marshal(message)
	if err != nil {
		return err
	}
	return c.Blob(code, e.mediaType, body)
}

func (e otlpEncoding) refuse(c echo.Context, code int, why string) error {
	return e.send(c, code, &status.Status{Message: strings.ToValidUTF8(why, "")})
}

func (d *door) exportTraces(c echo.Context) error {
	request := c.Request()
	mediaType, _, _ := mime.ParseMediaType(request.Header.Get(echo.HeaderContentType))
	encoding, known := otlpEncodings[mediaType]
	if !known {
		encoding = otlpJSON
	}
	err := d.keyed(func(c *call) error {
		if !known {
			return encoding.refuse(c, http.StatusUnsupportedMediaType, "Content-Type must be application/x-protobuf or application/json.")
		}
		return d.takeTraces(c, encoding)
	})(c)
	if err == nil {
		return nil
	}
	failure := respond.Explain(err)
	switch {
	case failure.Ours(): // An exporter drops its spans on a 500, and keeps them on a 503.
		respond.Log(request.Context(), d.Logger, request.Method, c.Path(), err)
		failure.Status = http.StatusServiceUnavailable
	case fault.Is(err, fault.Invalid):
		failure.Status = http.StatusBadRequest
	}
	failure.SetHeaders(c.Response().Header())
	return encoding.refuse(c, failure.Status, failure.Detail)
}

func (d *door) takeTraces(c *call, encoding otlpEncoding) error {
	if err := c.caller.Require(role.RecordActions); err != nil {
		return err
	}
	body := bodies.Of(c)
	if body.Err != nil {
		return nameLimit(body.Err)
	}
	switch receipts.Lower(c.Request().Header.Get(echo.HeaderContentEncoding)) {
	case "", "identity":
	case "gzip":
		if err := body.Unpack(mostBytes); err != nil {
			return nameLimit(err)
		}
	default:
		return encoding.refuse(c, http.StatusUnsupportedMediaType, "Content-Encoding must be gzip, or be left out.")
	}
	var count imports.SpanCount
	if err := encoding.count(&count, body.Bytes); err != nil {
		return err
	}
	if err := body.Admit(bodies.WorkOn(body.Bytes) + bodies.WorkOnValues(count.Values())); err != nil {
		return err
	}
	var traces collector.ExportTraceServiceRequest
	if err := encoding.unmarshal(body.Bytes, &traces); err != nil {
		return fault.New(fault.Invalid, "The body is not an ExportTraceServiceRequest in %s: %.300v.", encoding.mediaType, err)
	}
	rejected, err := d.Imports.TakeSpans(c.ctx, c.caller, traces.GetResourceSpans())
	if err != nil {
		return err
	}
	var answer collector.ExportTraceServiceResponse
	if rejected.Count > 0 {
		answer.PartialSuccess = &collector.ExportTracePartialSuccess{RejectedSpans: rejected.Count, ErrorMessage: rejected.String()}
	}
	return encoding.send(c, http.StatusOK, &answer)
}

func unmarshalTracesProtobuf(body []byte, into *collector.ExportTraceServiceRequest) error {
	return proto.UnmarshalOptions{DiscardUnknown: true}.Unmarshal(body, into)
}

func unmarshalTracesJSON(body []byte, into *collector.ExportTraceServiceRequest) error {
	// This replaces the half of a character that an SDK leaves when it cuts a long attribute.
	text := jsontext.Value(body)
	if err := text.Format(receipts.Lenient); err != nil {
		return err
	}
	if err := (protojson.UnmarshalOptions{DiscardUnknown: true}).Unmarshal(text, into); err != nil {
		return err
	}
	for _, resource := range into.GetResourceSpans() {
		for _, scope := range resource.GetScopeSpans() {
			for _, span := range scope.GetSpans() {
				span.TraceId, span.SpanId, span.ParentSpanId = fromHex(span.GetTraceId()), fromHex(span.GetSpanId()), fromHex(span.GetParentSpanId())
			}
		}
	}
	return nil
}

// fromHex rereads an id. OTLP writes ids in hex, which protojson has taken for base64. One that is not hex is left as it was read.
func fromHex(misread []byte) []byte {
	if id, err := hex.DecodeString(base64.StdEncoding.EncodeToString(misread)); err == nil {
		return id
	}
	return misread
}
