package dialects

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/counterfoil-app/counterfoil/receipts/doc"
)

// notKept stands where a prompt or reasoning was.
const notKept = "[prompts and reasoning are not kept]"

// A framework can give a tool its whole state, and a tool can answer with the next one. These are the signs of that, however it is written.
var (
	conversationHints = []string{"HumanMessage", "SystemMessage", "AIMessage", "FunctionToolResult(", `human`, `system`, `"ai`, `'ai`}
	conversationSign  = regexp.MustCompile(
		`(?s)(Human|System|AI)Message(Chunk)?(\(content=.*(additional_kwargs|, id)=|\\*["']\s*\])|FunctionToolResult\(tool=|` +
			`type\\*["']: ?\\*["'](human|system|ai)\\*["'].*additional_kwargs|additional_kwargs.*type\\*["']: ?\\*["'](human|system|ai)\\*["']|` +
			`role\\*["']: ?\\*["']system\\*["']`)
	messageClass = regexp.MustCompile(`"(Human|System|AI)Message(Chunk)?"`)
)

// mayHoldConversation tries plain words first, which is many times quicker than the pattern.
func mayHoldConversation(text string) bool {
	return slices.ContainsFunc(conversationHints, func(hint string) bool { return strings.Contains(text, hint) }) && conversationSign.MatchString(text)
}

// withoutConversation takes out what a person or a model said, and leaves the rest of a tool's arguments or result.
func withoutConversation(value doc.JSON) doc.JSON {
	switch text := value.Source(); {
	case !mayHoldConversation(text):
		return value
	case !isDocument(text):
		return doc.Text(notKept)
	default:
		return appendFiltered(nil, gjson.Parse(text), mostPacked)
	}
}

// mostPacked is how many times over a document is looked for inside a string.
const mostPacked = 3

func appendFiltered(out doc.JSON, value gjson.Result, packed int) doc.JSON {
	switch {
	case value.Type == gjson.String && mayHoldConversation(value.Str):
		if packed == 0 || !isDocument(value.Str) {
			return append(out, doc.Text(notKept)...)
		}
		return append(out, doc.Text(appendFiltered(nil, gjson.Parse(value.Str), packed-1).Source())...)
	case isMessage(value):
		return append(out, doc.Text(notKept)...)
	case value.IsArray():
		return appendList(out, value, packed)
	case value.IsObject():
		out, count := append(out, '{'), 0
		for name, member := range value.ForEach {
			out = appendFiltered(append(append(separate(out, count), name.Raw...), ':'), member, packed)
			count++
		}
		return append(out, '}')
	default:
		return append(out, value.Raw...)
	}
}

// appendList keeps of a conversation only the tool's own message, which is the last. The earlier ones answer other calls.
func appendList(out doc.JSON, list gjson.Result, packed int) doc.JSON {
	var last gjson.Result
	isConversation := false
	for _, item := range list.ForEach {
		last, isConversation = item, isConversation || isMessage(item)
	}
	out = append(out, '[')
	if isConversation {
		if out = append(out, doc.Text(notKept)...); isToolMessage(last) {
			out = appendFiltered(append(out, ','), last, packed)
		}
		return append(out, ']')
	}
	for index, item := range list.ForEach {
		out = appendFiltered(separate(out, int(index.Int())), item, packed)
	}
	return append(out, ']')
}

// isMessage knows LangChain's three ways to write a message that is not a tool's, and any system prompt.
func isMessage(value gjson.Result) bool {
	switch {
	case !value.IsObject():
		return false
	case slices.Contains([]string{"human", "system", "ai"}, value.Get("type").Str):
		return value.Get("additional_kwargs").Exists() || value.Get("data.additional_kwargs").Exists()
	case value.Get("lc").Exists():
		return messageClass.MatchString(value.Get("id").Raw)
	default:
		return value.Get("role").Str == "system" && value.Get("content").Exists()
	}
}

func isToolMessage(value gjson.Result) bool {
	return value.Get("tool_call_id").Exists() || value.Get("kwargs.tool_call_id").Exists() || value.Get("data.tool_call_id").Exists()
}
