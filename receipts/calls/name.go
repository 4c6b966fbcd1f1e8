package calls

import (
	"cmp"
	"net/http"
	"regexp"
	"slices"
	"strings"
)

// Name is what a tool's name says: cancel_reservation, slack.chat.postMessage or POST /orders/{id}/refund.
type Name struct {
	Method string // Set if the name is an HTTP route.
	Act    Act
	Verb   string   // The word that gave the act. For a route with no verb of its own, it follows from the method.
	Object []string // What it acts on, such as "reservation", "flights".
	Words  []string // All of them. Of a route, those of its fixed segments.

	// OnOne says that a route ends in an id, so that it names a record which exists already.
	OnOne bool
	// Nested says that a route goes through one record to reach its object, as /teams/7/members does.
	Nested bool
}

var methodVerbs = map[string]string{
	http.MethodGet: "get", http.MethodHead: "get", http.MethodOptions: "get",
	http.MethodPost: "create", http.MethodPut: "update", http.MethodPatch: "update", http.MethodDelete: "delete",
}

// ParseName reads a name in any spelling.
func ParseName(tool string) Name {
	if method, route, isRoute := splitRoute(tool); isRoute {
		return parseRoute(method, route)
	}
	if at := strings.LastIndex(tool, "__"); at > 0 && len(Words(tool[at:])) > 1 && !hasVerb(Words(tool[:at])) {
		tool = tool[at:] // MCP clients put the server's name in front.
	}
	return parseWords(Words(tool))
}

func hasVerb(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return verbs[word] != "" })
}

func splitRoute(tool string) (method, route string, isRoute bool) {
	method, route, _ = strings.Cut(strings.TrimSpace(tool), " ")
	method, route = strings.ToUpper(method), strings.TrimSpace(route)
	return method, route, methodVerbs[method] != "" && strings.Contains(route, "/")
}

// parseWords finds the verb. A plain verb that writes wins wherever it stands, and otherwise the first verb of any kind.
func parseWords(words []string) Name {
	if len(words) == 1 {
		words = splitRunOn(words[0])
	}
	name := Name{Words: words, Object: things(words)}
	take := func(at int, act Act) Name {
		name.Act, name.Verb, name.Object = act, words[at], things(words[at+1:])
		if len(name.Object) == 0 {
			name.Object = things(words[:at])
		}
		return name
	}
	first := slices.IndexFunc(words, func(word string) bool {
		act, _ := writingAct(word)
		return act != "" || known.Reads[word] || known.ReadsFirst[word]
	})
	if at := plainVerb(words, first); at >= 0 {
		act, _ := writingAct(words[at])
		return take(at, act)
	}
	switch {
	case first < 0 && len(words) > 0 && known.ReadNouns[words[len(words)-1]]:
		name.Act = Reads
		return name
	case first < 0:
		return name
	}
	if act, _ := writingAct(words[first]); act != "" {
		return take(first, act)
	}
	if readsAlone(words, first) {
		return take(first, Reads)
	}
	return name
}

// plainVerb is the place of the first word that can only be a verb that writes, or -1.
// After get or list, a few such words are still things: get_commit, list_open_issues.
func plainVerb(words []string, first int) int {
	return slices.IndexFunc(words, func(word string) bool {
		act, isNoun := writingAct(word)
		return act != "" && !isNoun && (!known.Things[word] || !known.Reads[words[first]] || !endsInThing(words, first, word))
	})
}

// endsInThing is false for list_open, where list may be the thing, and for get_or_open_ticket.
func endsInThing(words []string, first int, word string) bool {
	at := slices.Index(words, word)
	return !known.Conjunctions[words[at-1]] && (words[first] == "get" || at < len(words)-1)
}

// readsAlone reports whether the reading verb at a place is all that the name does.
func readsAlone(words []string, at int) bool {
	rest := words[at+1:]
	if !known.Reads[words[at]] && (len(rest) == 0 || known.Particles.hasAny(rest)) {
		return false
	}
	for i, word := range words {
		// In fetch_and_transmit the word after "and" may be any verb, and so may the one before it in transmit_and_get.
		if known.Conjunctions[word] && (i < at || i == at+1 || i+1 < len(words) && verbsOrNouns[words[i+1]] != "") {
			return i > at && i+1 < len(words) && known.Reads[words[i+1]]
		}
	}
	// In view_archive or search_export the last word may be the verb. Only get never names a thing.
	return words[at] == "get" || len(rest) != 1 || verbsOrNouns[rest[0]] == "" || !known.ReadsOrNouns[words[at]]
}

// splitRunOn parts a name with no separators, such as getorder, as far as its verbs go.
func splitRunOn(word string) []string {
	if act, _ := writingAct(word); act != "" {
		return []string{word}
	}
	for _, verb := range runOnVerbs {
		rest, found := strings.CutPrefix(word, verb)
		if !found || len(rest) < len("user") {
			continue
		}
		for writing := range verbs {
			if known.Reads[verb] && len(writing) > len("put") && strings.Contains(rest, writing) {
				return []string{word}
			}
		}
		return []string{verb, rest}
	}
	return []string{word}
}

var runOnVerbs = []string{"get", "list", "search", "create", "update", "delete", "cancel", "send"}

func things(words []string) []string {
	if at := slices.IndexFunc(words, func(word string) bool { return word == "by" }); at > 0 {
		words = words[:at]
	}
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return known.Filler[word] || isAPIVersion(word) })
}

var apiVersion = regexp.MustCompile(`^(v\d[\w.]*|\d{4}-\d\d(-\d\d)?)$`)

func isAPIVersion(word string) bool {
	return strings.ContainsAny(word, "0123456789") && apiVersion.MatchString(word)
}

// IsRouteID reports whether a segment of a route stands for one record.
func IsRouteID(segment string) bool {
	return strings.HasPrefix(segment, ":") || strings.ContainsAny(segment, "{0123456789@") && !isAPIVersion(segment)
}

// customMethod ends a segment such as 7:cancel.
var customMethod = regexp.MustCompile(`:[a-z][A-Za-z]{0,31}$`)

// Template writes /v1/subscriptions/sub_1Mo as /v1/subscriptions/{id}, so that all calls to one route have one name.
func Template(path string) string {
	segments := strings.Split(path, "/")
	for i, segment := range segments {
		if IsRouteID(segment) && !strings.HasPrefix(segment, ":") && !strings.Contains(segment, "{") {
			segments[i] = "{id}" + customMethod.FindString(segment)
		}
	}
	return strings.Join(segments, "/")
}

// parseRoute takes the verb from the method, unless the last segment is one: POST /orders/7/cancel, POST /chat.postMessage.
func parseRoute(method, route string) Name {
	name := Name{Method: method, Verb: methodVerbs[method]}
	route, _, _ = strings.Cut(route, "?")
	if _, address, hasHost := strings.Cut(route, "://"); hasHost {
		_, route, _ = strings.Cut(address, "/")
	}
	var last, before []string
	for segment := range strings.SplitSeq(route, "/") {
		if record, verb, found := strings.Cut(segment, ":"); found && record != "" { // Google's custom methods: /jobs/7:cancel
			segment = verb
		}
		if words := Words(segment); IsRouteID(segment) {
			name.OnOne = true
		} else if len(things(words)) > 0 {
			name.Nested = name.Nested || name.OnOne && len(name.Words) > 0
			name.OnOne, name.Words, before, last = false, append(name.Words, words...), last, words
		}
	}
	if name.OnOne && method == http.MethodPost {
		name.Verb = "update"
	}
	name.Act, name.Object = cmp.Or(verbs[name.Verb], Reads), things(last)
	if own := parseWords(last); own.Verb != "" && name.yieldsTo(&own) {
		name.Act, name.Verb, name.Object = own.Act, own.Verb, own.Object
		if len(name.Object) == 0 {
			name.Object = things(before)
		}
	}
	return name
}

// yieldsTo reports whether the verb in a route's last segment says more than its method does.
func (n *Name) yieldsTo(own *Name) bool {
	_, isNoun := writingAct(own.Verb)
	switch {
	case n.Act == Deletes:
		return own.Act == Deletes && !isNoun
	case own.Act == Reads: // POST /folder/7/list makes a list.
		isSearch := slices.Equal(own.Words, []string{"search"}) || len(own.Words) > 1 && !known.ReadsOrNouns[own.Verb] && own.Verb != "read"
		return n.Method == http.MethodPost && !n.OnOne && isSearch
	case n.Method == http.MethodPatch && n.OnOne:
		return false
	case isNoun && len(own.Words) > 1 && n.Act != Reads && isPlural(own.Words[len(own.Words)-1]): // POST /purchase_orders
		return false
	case n.Act == Reads || n.OnOne: // Some services delete on a GET.
		return !isNoun && !known.Things[own.Verb]
	default:
		return true
	}
}

func isPlural(word string) bool { return Singular(word) != word }
