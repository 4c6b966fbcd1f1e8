package imports

import (
	"bytes"
	"fmt"
	"iter"
	"slices"

	trace "go.opentelemetry.io/proto/slim/otlp/trace/v1"

	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts/imports/dialects"
)

const (
	traceIDSize   = 16
	spanIDSize    = 8
	mostAncestors = 256 // It also ends a climb round a cycle.
)

// span is one span, in its place among those of its request.
type span struct {
	*trace.Span
	origin                     *origin
	operation, parentOperation string
	parent                     *span          // Nil for a root, and when the parent is not in this request.
	call                       *dialects.Call // Nil unless it is a span of a tool call.
	context                    *dialects.Context

	isCall  bool    // It stands for its call. The call's other spans do not.
	inner   *span   // The same call, seen further in.
	twins   []*span // The same call, as other instrumentations saw it.
	seams   []seam
	sought  *likeness // What a twin in another request would share with it.
	met     []byte    // The fingerprint of the span there that is its twin.
	pauseID []byte    // What it would share with a paused run of the same call.
	resumes *pause    // The paused call that this one runs again.
	receipt id.Action // Once it has one, of its own or from another request.
}

// origin is what the spans of one scope share.
type origin struct {
	scope   string // The instrumentation's name.
	service dialects.Service
	context dialects.Context
}

func readSpans(resources []*trace.ResourceSpans, rejected *Rejected) (spans []*span) {
	byOperation := map[string]*span{}
	for _, resource := range resources {
		described := resource.GetResource().GetAttributes()
		service, context := dialects.ReadService(described), dialects.ReadContext(described)
		for _, scope := range resource.GetScopeSpans() {
			from := &origin{scope.GetScope().GetName(), service, context}
			for _, sent := range scope.GetSpans() {
				if !isID(sent.GetTraceId(), traceIDSize) || !isID(sent.GetSpanId(), spanIDSize) {
					rejected.add(sent.GetSpanId(), "a trace id must be 16 bytes and a span id 8, not all zero; JSON writes them in hex")
				} else if one := newSpan(sent, from); byOperation[one.operation] == nil {
					byOperation[one.operation], spans = one, append(spans, one)
				}
			}
		}
	}
	for _, one := range spans {
		one.parent = byOperation[one.parentOperation]
	}
	mergeViews(spans)
	mergeTwins(spans)
	return spans
}

func newSpan(sent *trace.Span, from *origin) *span {
	one := &span{Span: sent, origin: from, operation: operationOf(sent.GetTraceId(), sent.GetSpanId()), call: dialects.ReadCall(sent, from.scope)}
	if isID(sent.GetParentSpanId(), spanIDSize) {
		one.parentOperation = operationOf(sent.GetTraceId(), sent.GetParentSpanId())
	}
	one.isCall = one.call != nil
	return one
}

func isID(sent []byte, size int) bool { return len(sent) == size && len(bytes.Trim(sent, "\x00")) > 0 }

func operationOf(traceID, spanID []byte) string { return fmt.Sprintf("otel-%x-%x", traceID, spanID) }

// ownContext is read once, since many calls can lie under one span.
func (s *span) ownContext() dialects.Context {
	if s.context == nil {
		s.context = new(dialects.ReadContext(s.GetAttributes()))
	}
	return *s.context
}

// views are the spans of a call, the outermost first.
func (s *span) views() (all []*span) {
	for view := s; view != nil && len(all) < mostAncestors; view = view.inner {
		all = append(all, view)
	}
	for _, twin := range s.twins {
		all = append(all, twin.views()...)
	}
	return all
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
	case !s.call.MCP:
		return byFramework
	case s.GetKind() == trace.Span_SPAN_KIND_SERVER:
		return byServer
	default:
		return byClient
	}
}

// mergeViews leaves one call where a framework, its MCP client and the MCP server each made a span of it, one inside the other.
// Two calls under one span are two tries, and each keeps its receipt.
func mergeViews(spans []*span) {
	within := map[*span][]*span{}
	for _, one := range spans {
		if !one.isCall {
			continue
		}
		if outer := one.enclosing(); outer != one && outer.isCall && outer.wraps(one) {
			within[outer] = append(within[outer], one)
		}
	}
	for _, outer := range spans {
		// The last condition keeps spans that are each other's parents from forming a ring.
		if views := within[outer]; len(views) == 1 && !slices.Contains(slices.Collect(outer.ancestors()), views[0]) {
			outer.inner, views[0].isCall = views[0], false
		}
	}
}

// wraps reports whether a span below this one can be of the same call. A tool that calls itself does so with other arguments.
func (s *span) wraps(inner *span) bool {
	switch {
	case s.call.Tool != inner.call.Tool:
		return false
	case s.call.MCP || inner.call.MCP:
		return s.layer() < inner.layer()
	default:
		values := valuesOf(s.call.Arguments)
		return s.origin.scope != inner.origin.scope || values != nil && bytes.Equal(values, valuesOf(inner.call.Arguments))
	}
}
