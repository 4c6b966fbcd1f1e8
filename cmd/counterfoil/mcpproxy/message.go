package mcpproxy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"github.com/counterfoil-app/counterfoil/receipts/doc"
)

// message is one JSON-RPC message. The Index of each of its parts is a position in its line.
type message struct{ gjson.Result }

// messagesIn gives a line's message, or those of its batch.
func messagesIn(line []byte) (messages []message) {
	whole := gjson.ParseBytes(line)
	if !whole.IsArray() {
		return []message{{whole}}
	}
	for _, item := range whole.ForEach {
		messages = append(messages, message{item})
	}
	return messages
}

func (m message) method() string { return m.Get("method").Str }

func (m message) id() requestID { return idOf(m.Get("id")) }

// requestID is the same for each spelling of an id, since a server may write one back in its own way. It is empty for none.
type requestID string

func idOf(id gjson.Result) requestID {
	if id.Type == gjson.Null {
		return ""
	}
	return requestID(doc.JSON(id.Raw).Canonical())
}

func textBlock(text string) string { return `{"type":"text","text":` + string(doc.Text(text)) + "}" }

// withNote adds a block to the content of a result. The line has grown by so many bytes since m was read from it.
func withNote(line []byte, m message, grown int, note string) []byte {
	content := m.Get("result.content")
	if note == "" || !content.IsArray() {
		return line
	}
	block := textBlock(note)
	if content.Get("0").Exists() {
		block = "," + block
	}
	end := grown + content.Index + len(content.Raw) - len("]")
	return slices.Concat(line[:end], []byte(block), line[end:])
}

// withIdempotencyKey leaves the arguments, which the permit binds, as they are. A _meta that is a list has no place for the key.
func withIdempotencyKey(line []byte, key string) []byte {
	if keyed, err := sjson.SetBytes(line, "params._meta.counterfoil/idempotencyKey", key); err == nil {
		return keyed
	}
	return line
}

// JSON-RPC's error codes.
const (
	invalidRequest = -32600
	internalError  = -32603
)

func (m message) failure(code int, text string) []byte {
	id := cmp.Or(m.Get("id").Raw, "null")
	return fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%s,"error":{"code":%d,"message":%s}}`+"\n", id, code, doc.Text(text))
}

// toolFailure is a result and not a protocol error, so that the model gets to read it.
func (m message) toolFailure(text string) []byte {
	kind := ""
	if m.version() != "" {
		kind = `"resultType":"complete",`
	}
	return fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%s,"result":{%s"content":[%s],"isError":true}}`+"\n",
		m.Get("id").Raw, kind, textBlock(text))
}

// From revision 2026-07-28 there is no handshake, and each message says these things itself.
const meta = `._meta.io\.modelcontextprotocol/`

func (m message) version() string { return m.Get("params" + meta + "protocolVersion").Str }

// session is what the two sides have said of themselves.
type session struct {
	client, server gjson.Result
	tools          map[string]gjson.Result
}

func (s *session) hearClient(m message) {
	s.client = firstOf(m.Get("params.clientInfo"), m.Get("params"+meta+"clientInfo"), s.client)
}

func (s *session) hearServer(m message) {
	if m.method() == "notifications/tools/list_changed" {
		clear(s.tools)
	}
	if !s.server.Exists() {
		s.server = firstOf(m.Get("result.serverInfo"), m.Get("result"+meta+"serverInfo"))
	}
	for _, tool := range m.Get("result.tools").Array() {
		s.tools[tool.Get("name").Str] = tool
	}
}

func (s *session) isReadOnly(tool string) bool {
	return s.tools[tool].Get("annotations.readOnlyHint").Type == gjson.True
}

// provider reads "Stripe", "stripe-mcp-server" and "@stripe/mcp" alike.
func (s *session) provider() string {
	words := strings.FieldsFunc(strings.ToLower(s.server.Get("name").Str), func(r rune) bool { return strings.ContainsRune(" -_/@", r) })
	isFiller := func(word string) bool { return word == "mcp" || word == "server" || word == "servers" }
	return strings.Join(slices.DeleteFunc(words, isFiller), "-")
}

func firstOf(values ...gjson.Result) gjson.Result {
	if at := slices.IndexFunc(values, gjson.Result.Exists); at >= 0 {
		return values[at]
	}
	return gjson.Result{}
}
