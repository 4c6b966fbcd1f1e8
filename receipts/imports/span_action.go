package imports

import (
	"cmp"
	"encoding/hex"
	"math"
	"time"

	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/calls"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/imports/dialects"
	"github.com/counterfoil-app/counterfoil/receipts/replies"
)

// action holds only what a dialect names, so that no prompt or reasoning gets in, under whatever name.
func (s *span) action(key, task string) *receipts.Action {
	call, context, service := s.wholeCall(), s.wholeContext(), s.origin.service
	return &receipts.Action{
		Type: cmp.Or(call.Type, "tool_call"), Description: call.Description,
		Request: call.Arguments, OccurredAt: instant(s.GetStartTimeUnixNano()), Events: s.events(&call),
		Details: receipts.Details{
			OperationID: s.operation, Parent: receipts.Parent{OperationID: s.partOf()}, Owner: context.Owner,
			Task: receipts.Task{ID: task, Purpose: context.Purpose, Principal: context.User},
			Agent: receipts.Agent{
				Name: cmp.Or(context.Agent, service.Name, key), Version: cmp.Or(context.Version, service.Version),
				Instance: service.Instance, Model: context.Model,
			},
			Tool:   receipts.Tool{Name: call.Tool, Provider: call.Provider, Method: call.Method, ReadOnly: call.ReadOnly},
			Target: receipts.Target{ID: call.Target},
		},
	}
}

// traceTask is the task of a call whose conversation is not known.
func (s *span) traceTask() string { return "trace-" + hex.EncodeToString(s.GetTraceId()) }

// wholeCall takes each thing from the outermost span of the call that has it, and the worst of their endings.
func (s *span) wholeCall() dialects.Call {
	whole := *s.call
	for _, view := range s.views()[1:] {
		other := view.call
		// One instrumentation drops the name of a sole argument, which another may have kept.
		if whole.Arguments == nil || !hasNames(whole.Arguments) && hasNames(other.Arguments) {
			whole.Arguments = other.Arguments
		}
		if whole.Result == nil {
			whole.Result = other.Result
		}
		whole.Ending, whole.Error = max(whole.Ending, other.Ending), cmp.Or(whole.Error, other.Error)
		whole.ID, whole.Position = cmp.Or(whole.ID, other.ID), cmp.Or(whole.Position, other.Position)
		whole.ReadOnly, whole.Method = cmp.Or(whole.ReadOnly, other.ReadOnly), cmp.Or(whole.Method, other.Method)
		whole.Provider, whole.Type = cmp.Or(whole.Provider, other.Provider), cmp.Or(whole.Type, other.Type)
		whole.Description, whole.Target = cmp.Or(whole.Description, other.Description), cmp.Or(whole.Target, other.Target)
	}
	whole.Arguments, whole.Result = withinLimit(whole.Arguments), withinLimit(whole.Result)
	return whole
}

// withinLimit keeps as text a document that has too many fields. An exporter could not mend it and send it again.
func withinLimit(value doc.JSON) doc.JSON {
	if checkFields(value) != nil {
		return doc.Text(value.Source())
	}
	return value
}

func hasNames(arguments doc.JSON) bool { return calls.Arguments(arguments).Parse().IsObject() }

// statedContext is what the call's own spans say.
func (s *span) statedContext() (context dialects.Context) {
	for _, view := range s.views() {
		context = context.Within(view.ownContext())
	}
	return context
}

// wholeContext adds what the spans around the call say, and then its service.
// Of their conversations the outermost counts, since an agent that is used as a tool can have one of its own.
func (s *span) wholeContext() dialects.Context {
	var around dialects.Context
	for ancestor := range s.ancestors() {
		outer := ancestor.ownContext()
		around = around.Within(outer)
		around.Conversation = cmp.Or(outer.Conversation, around.Conversation)
	}
	return s.statedContext().Within(around).Within(s.origin.context)
}

// events tell how far the call got, and what the tool answered. A span's status OK says only that no exception was thrown, so it makes none.
func (s *span) events(call *dialects.Call) []receipts.Event {
	progress := receipts.Event{Kind: receipts.KindProgress, Stage: "requested", OccurredAt: instant(s.GetStartTimeUnixNano())}
	reply := &replies.Reply{Body: call.Result}
	switch call.Ending {
	case dialects.Paused:
		progress.Stage, progress.Text, reply = "proposed", "The call was paused to wait for a person.", nil
	case dialects.Deferred:
		progress.Stage, progress.Text, reply = "queued", "The call was put off, to be run outside the agent.", nil
	case dialects.Refused:
		text := doc.Text(cmp.Or(call.Result.Parse().String(), call.Error))
		reply.Body = doc.JSON(`{"isError":true,"content":[{"type":"text","text":` + string(text) + "}]}")
	case dialects.Threw:
		reply.Error = clip(cmp.Or(call.Error, "The span ended with an error."), receipts.MostText)
	case dialects.Returned:
		if call.Result.IsZero() {
			reply = nil
		}
	}
	if reply == nil {
		return []receipts.Event{progress}
	}
	return []receipts.Event{progress, {Kind: receipts.KindReply, Reply: reply, OccurredAt: instant(s.GetEndTimeUnixNano())}}
}

func instant(unixNano uint64) receipts.Instant {
	if unixNano == 0 || unixNano > math.MaxInt64 {
		return receipts.Instant{}
	}
	return receipts.Instant{Time: time.Unix(0, int64(unixNano)).UTC()}
}
