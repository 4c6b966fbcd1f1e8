package demo

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"

	common "go.opentelemetry.io/proto/slim/otlp/common/v1"
	trace "go.opentelemetry.io/proto/slim/otlp/trace/v1"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/imports"
	"github.com/counterfoil-app/counterfoil/receipts/imports/sheet"
	"github.com/counterfoil-app/counterfoil/receipts/webhooks"
	"github.com/counterfoil-app/counterfoil/web/console/kit"
	pages "github.com/counterfoil-app/counterfoil/web/demo"
)

func connectOthers(s *stage) {
	importHistory(s)
	addWebhook(s)
	traceAgent(s)
}

func importHistory(s *stage) {
	file := "Date,Description,Target,Status\n"
	for month := 3; month >= 1; month-- {
		file += s.clock.now().AddDate(0, -month, 0).Format("2 Jan 2006") + ",Publish the monthly price list,prices.csv,Completed\n"
	}
	table, err := imports.OpenTable(s.shop.Tenant, strings.NewReader(file), sheet.Choices{Fixed: map[sheet.Field]string{
		sheet.Type: "file_write", sheet.Agent: "old-pricing-bot", sheet.Owner: shopkeeper, sheet.Purpose: "Keep prices current",
	}})
	s.check(err)
	_, err = s.Imports.ImportTable(s.ctx, s.shop.operator, table, func(imports.Progress) {})
	s.check(err)
}

func addWebhook(s *stage) {
	receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) }))
	context.AfterFunc(s.ctx, receiver.Close)
	endpoint, _, err := s.Webhooks.Add(s.ctx, s.shop.operator, webhooks.Settings{
		Name: "Billing system", Format: webhooks.Webhook, Address: receiver.URL, Types: webhooks.Types,
	})
	s.check(err)
	s.offer(pages.Link{
		Title: "Webhooks", URL: kit.Root(s.shop.Slug) + string(kit.Webhooks) + "/" + endpoint.String(),
		Text: "A stand-in billing system is told of each change.",
	})
}

// traceAgent is an agent that was connected by pointing its OpenTelemetry exporter at us.
func traceAgent(s *stage) {
	agent := s.holder(s.hireAgent(&s.shop, receipts.KeyDefaults{
		Key: "crm-agent", Owner: shopkeeper, Purpose: "Keep customer records current", Authority: "Routine upkeep of the CRM",
	}))
	span := &trace.Span{
		TraceId: []byte("a-trace-in-demo!"), SpanId: []byte("its-span"), Name: "execute_tool update_contact",
		StartTimeUnixNano: uint64(s.clock.now().UnixNano()), Status: &trace.Status{Code: trace.Status_STATUS_CODE_OK},
	}
	for name, text := range map[string]string{
		"gen_ai.operation.name": "execute_tool", "counterfoil.type": "record_update",
		"counterfoil.description":    "Change a contact's company (from an OpenTelemetry span)",
		"gen_ai.tool.call.arguments": `{"contact":"c-204"}`, "gen_ai.tool.call.result": `{"status":"completed"}`,
	} {
		value := &common.AnyValue{Value: &common.AnyValue_StringValue{StringValue: text}}
		span.Attributes = append(span.Attributes, &common.KeyValue{Key: name, Value: value})
	}
	s.export(agent, span)
}

func (s *stage) export(agent access.Principal, span *trace.Span) {
	_, err := s.Imports.TakeSpans(s.ctx, agent, []*trace.ResourceSpans{{ScopeSpans: []*trace.ScopeSpans{{Spans: []*trace.Span{span}}}}})
	s.check(err)
}
