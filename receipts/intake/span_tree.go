package intake

import (
	"bytes"
	"fmt"
	"iter"
	"strings"

	trace "go.opentelemetry.io/proto/slim/otlp/trace/v1"

	"github.com/counterfoil-app/counterfoil/db/id"
)

const (
	traceIDSize   = 16
	spanIDSize    = 8
	mostAncestors = 256 // It also ends a climb round a cycle.
)

// span is one span, in its place among those of its request.
type span struct {
	*trace.Span
	resource                   attributes
	operation, parentOperation string
	parent                     *span // Nil for a root, and when the parent is not in this request.
	isCall                     bool  // It gets a receipt.
	inner                      *span // The same call, seen further in.
	seams                      []seam
	receipt                    id.Action // Once it has one, of its own or from another request.
}

func readSpans(resources []*trace.ResourceSpans, rejected *Rejected) (spans []*span) {
	byOperation := map[string]*span{}
	for _, resource := range resources {
		for _, scope := range resource.GetScopeSpans() {
			for _, sent := range scope.GetSpans() {
				if one, valid := newSpan(sent, resource.GetResource().GetAttributes()); !valid {
					rejected.add(sent.GetSpanId(), "a trace id must be 16 bytes and a span id 8, not all zero; JSON writes them in hex")
				} else if byOperation[one.operation] == nil {
					byOperation[one.operation], spans = one, append(spans, one)
				}
			}
		}
	}
	for _, one := range spans {
		one.parent = byOperation[one.parentOperation]
	}
	mergeViews(spans)
	return spans
}

func newSpan(sent *trace.Span, resource attributes) (one *span, valid bool) {
	one = &span{Span: sent, resource: resource, operation: operationOf(sent.GetTraceId(), sent.GetSpanId())}
	if isID(sent.GetParentSpanId(), spanIDSize) {
		one.parentOperation = operationOf(sent.GetTraceId(), sent.GetParentSpanId())
	}
	one.isCall = one.isMCPCall() || one.own().text("gen_ai.operation.name") == "execute_tool"
	return one, isID(sent.GetTraceId(), traceIDSize) && isID(sent.GetSpanId(), spanIDSize)
}

func isID(sent []byte, size int) bool { return len(sent) == size && len(bytes.Trim(sent, "\x00")) > 0 }

func operationOf(traceID, spanID []byte) string { return fmt.Sprintf("otel-%x-%x", traceID, spanID) }

func (s *span) own() attributes { return s.GetAttributes() }

func (s *span) isMCPCall() bool { return s.own().text("mcp.method.name") == "tools/call" }

func (s *span) toolName() string {
	if name := s.own().text("gen_ai.tool.name"); name != "" {
		return name
	}
	return strings.TrimPrefix(strings.TrimPrefix(s.GetName(), "execute_tool "), "tools/call ")
}

// ancestors are those in this request, nearest first.
func (s *span) ancestors() iter.Seq[*span] {
	return func(yield func(*span) bool) {
		for at, height := s.parent, 0; at != nil && at != s && height < mostAncestors; at, height = at.parent, height+1 {
			if !yield(at) {
				return
			}
		}
	}
}

// enclosing is the nearest call that this span is part of. If the request has none, it is the topmost span that it does have.
func (s *span) enclosing() *span {
	top := s
	for top = range s.ancestors() {
		if top.isCall {
			break
		}
	}
	return top
}

// partOf is the operation id of the enclosing call, or else of the nearest ancestor that this request lacks.
func (s *span) partOf() string {
	top := s.enclosing()
	if top != s && top.isCall {
		return top.operation
	}
	return top.parentOperation
}

// The layers that can each make a span of one call, from the outside in.
const (
	byFramework = iota
	byClient
	byServer
)

func (s *span) layer() int32 {
	switch {
	case !s.isMCPCall():
		return byFramework
	case s.GetKind() == trace.Span_SPAN_KIND_SERVER:
		return byServer
	default:
		return byClient
	}
}

// mergeViews leaves one call where a framework, its MCP client and the MCP server each made a span of it.
// Two MCP calls under one span are two tries, and each keeps its receipt.
func mergeViews(spans []*span) {
	within := map[*span][]*span{}
	for _, one := range spans {
		if one.layer() == byFramework {
			continue
		}
		if outer := one.enclosing(); outer.isCall && outer.layer() < one.layer() && outer.toolName() == one.toolName() {
			within[outer] = append(within[outer], one)
		}
	}
	for outer, views := range within {
		if len(views) == 1 {
			outer.inner, views[0].isCall = views[0], false
		}
	}
}
