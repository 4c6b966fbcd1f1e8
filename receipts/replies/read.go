package replies

import (
	"cmp"
	"slices"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/counterfoil-app/counterfoil/receipts/calls"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
)

// reader holds one reply while it is read. Readers are reused, because every recorded reply needs one.
type reader struct {
	parser
	reply    Reply
	headers  gjson.Result
	provider *provider
	intent   intent
	request  request
	shown    shown // What the reply shows of the request.
	tools    memo[*tool]
	matched  []ref // The fields that a provider's rule named.
}

var readers = sync.Pool{New: func() any { return new(reader) }}

// Read says what a reply means. The tenant's own rules, which may be nil, come first; then the rules for the
// provider and for common protocols; then the general shapes. Time is linear in the size of the reply.
func Read(call Call, reply Reply, own *Rules) Result {
	if call.Lookup {
		return readLookup(reply)
	}
	ruled, exhausted := own.match(call, reply)
	result := readBuiltIn(call, reply)
	switch {
	case exhausted != nil && (ruled != nil && ruled.Reading == Completed || ruled == nil && result.Reading == Completed):
		result.Reading, result.Rule, result.Understood = Accepted, exhausted.Name, false
		result.Reason = "One of your organisation's rules took too much work to check on this reply, so it does not count as done."
	case ruled != nil:
		result.Reading, result.Rule, result.Reason, result.Understood = ruled.Reading, ruled.Name, ruled.Reason, true
	}
	return result
}

func readBuiltIn(call Call, reply Reply) Result {
	if reply.Error != "" && reply.HTTPStatus < 300 {
		result := readSilence(reply.Error)
		if reply.HTTPStatus == 0 || result.Reading == OutcomeUnknown {
			return result
		}
		return readSilence("The answer broke off.") // A status came, so the request was sent.
	}
	if reply.HTTPStatus == 0 && reply.Body.IsZero() {
		return Result{Reading: OutcomeUnknown, Rule: "no-answer", Reason: "The reply is empty, so the action may or may not have happened."}
	}
	r, _ := readers.Get().(*reader)
	defer r.release()
	r.reply, r.provider = reply, findProvider(call)
	t, arguments := r.toolOf(call)
	r.request.roles = &r.roles
	r.request.note(arguments)
	r.load(calls.Unwrap(reply.Body))
	r.intent = intentOf(call.ActionType, r.mutationOr(t), r.provider, &r.request)
	r.survey()
	return r.read()
}

// load parses the tool's own output as the root, and whatever came with it after that.
func (r *reader) load(output calls.Output) {
	r.reset()
	r.sent = r.request.byKey
	r.parse(output.Value.Source())
	for _, other := range output.Beside {
		r.parse(other.Source())
	}
	if output.IsError {
		r.add(0, "isError", boolean, "true")
	}
	if output.Unfinished {
		r.at(r.add(0, "unfinished", boolean, "true")).taught = pending
	}
	r.unreadable = r.unreadable || output.CutOff
}

// toolOf reads the tool's name, and finds what it was asked to write. A general tool has both in its arguments.
func (r *reader) toolOf(call Call) (*tool, doc.JSON) {
	t, arguments := r.tools.get(shortName(call.Tool), parseTool), calls.Arguments(call.Request)
	if !t.isGeneral || arguments.IsZero() {
		return t, arguments
	}
	name := (&calls.Call{Tool: call.Tool, Request: arguments}).Name()
	if name.Verb == t.Verb && slices.Equal(name.Words, t.Words) {
		return t, arguments
	}
	t = toolNamed(name, phraseOf(name.Words...))
	t.lastSegment = name.Object
	for key, value := range arguments.Parse().ForEach {
		if key.Str == "json" || key.Str == "body" || key.Str == "data" || key.Str == "payload" {
			return t, calls.Arguments(doc.JSON(value.Raw))
		}
	}
	return t, nil
}

// mutationOr names a GraphQL call after the mutation in its reply, since the tool's name is the same for all of them.
func (r *reader) mutationOr(t *tool) *tool {
	if data := r.member(root, "data"); t.thing == "graphql" && r.at(data).kind == object && r.at(data).size == 1 {
		return r.tools.get(shortName(r.at(data+1).key), parseTool)
	}
	return t
}

func (r *reader) read() Result {
	var found findings
	name, rule := r.provider.Name, r.teach(r.provider, &found)
	if rule == nil {
		name, rule = protocols.Name, r.teach(&protocols, &found)
	}
	r.weighBody(&found)
	var v verdict
	switch status := r.reply.HTTPStatus; {
	case rule != nil && rule.Final:
		v.sign = rule.Sign
	case status != 0 && status/100 != 2:
		v = r.decideByStatus(&found)
	default:
		if r.weighTransport(&found); r.request.rehearsal != "" {
			found.note(rehearsed, transport)
		}
		v = r.decide(&found)
	}
	if rule != nil && v.sign == rule.Sign {
		v.rule, v.reason = name+"/"+rule.Name, rule.Reason
	}
	return r.result(v, &found)
}

// weighBody weighs the tool's output. Of what came beside it, only words can speak for the call.
func (r *reader) weighBody(found *findings) {
	for n := root; int(n) < len(r.nodes); n = r.at(n).end {
		var inner findings
		switch top := r.at(n); {
		case top.taught != silent:
			inner.note(top.taught, n)
		case top.role == refusal:
			inner.note(cmp.Or(r.causeOf(root), failed), n)
		case top.kind >= object:
			if inner = r.weigh(n, place{}); n != root {
				inner.drop(record, affirmed, finished)
			}
		case top.kind == text && (n == root || !r.shown.holds()):
			inner.note(r.signOfText(n), n)
		case top.kind == text:
			inner.note(r.signOfRemark(n, place{}), n)
		case top.kind == boolean:
			inner.note(either(top.value == "true", affirmed, failed), n)
		}
		found.absorb(&inner)
	}
	r.weighRequest(found)
}

// release returns the reader to the pool, unless a large reply has swollen it.
func (r *reader) release() {
	if len(r.reply.Body) > 64<<10 {
		return
	}
	r.reply, r.headers, r.shown, r.matched, r.sent = Reply{}, gjson.Result{}, shown{}, r.matched[:0], nil
	r.request.reset()
	readers.Put(r)
}
