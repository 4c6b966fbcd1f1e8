package input_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/input"
)

type line struct {
	Where string `json:"where" required:"true" is:"name"`
	Owner string `json:"owner,omitzero" is:"contact"`
}

func (l *line) Refine(c *input.Checker) {
	if l.Where == "nowhere" {
		c.Add("", "is not a place")
	}
}

type request struct {
	Kind   string   `json:"kind" required:"true" enum:"hand_over,note"`
	Text   string   `json:"text,omitzero" is:"text" needed:"note"`
	Count  *int     `json:"count,omitzero" for:"hand_over" minimum:"1"`
	Body   doc.JSON `json:"body,omitzero" is:"object"`
	First  line     `json:"first,omitzero"`
	Copies []line   `json:"copies,omitzero" is:"rows" most:"copies"`
}

func decode(t *testing.T, text string) *request {
	t.Helper()
	r := new(request)
	if err := json.Unmarshal([]byte(text), r); err != nil {
		t.Fatal(err)
	}
	return r
}

func TestWhatIsUntidyGetsItsOneSpelling(t *testing.T) {
	t.Parallel()
	untidy := decode(t, `{"kind":" Hand over","text":" a ","body":null,"copies":[{"where":" "},{"where":"b ","owner":"Bo <BO@x.example>"}]}`)
	want := decode(t, `{"kind":"hand_over","text":"a","copies":[{"where":"b","owner":"bo@x.example"}]}`)
	if err := input.Check(untidy); err != nil || !reflect.DeepEqual(untidy, want) {
		t.Errorf("it became %+v: %v", untidy, err)
	}
}

func TestEachProblemNamesItsField(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		`{}`:                                         "kind must be one of: hand_over, note",
		`{"kind":"other","count":1}`:                 "kind must be one of: hand_over, note",
		`{"kind":"note","text":" "}`:                 "text is required",
		`{"kind":"note","text":"a","count":0}`:       "count does not belong in an event of kind note",
		`{"kind":"hand_over","count":0}`:             "count must be 1 or more",
		`{"kind":"hand_over","body":[]}`:             "body must be an object",
		`{"kind":"hand_over","first":{"owner":"@"}}`: "first.where is required; first.owner is not an email address",

		`{"kind":"hand_over","copies":[{},{"where":"nowhere"}]}`:                    "copies[1] is not a place",
		`{"kind":"hand_over","copies":[` + strings.Repeat("{},", 100) + `{}]}`:      "copies has 101 items, and the limit is 100",
		`{"kind":"hand_over","first":{"where":"` + strings.Repeat("é", 251) + `"}}`: "first.where is longer than the limit of 500 bytes",
	} {
		var c input.Checker
		c.Check(decode(t, text))
		var got []string
		for _, problem := range c.Fields {
			got = append(got, problem.Name+" "+problem.Message)
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%.60s gave %q, want %q", text, got, want)
		}
	}
}

type form struct {
	Text    string   `json:"text" is:"lines" longest:"3"`
	Names   []string `json:"names" longest:"3" most:"3"`
	Ref     string   `json:"ref" most:"3"`
	Email   string   `json:"email" is:"mailbox" missing:"Give an address."`
	Answer  string   `json:"answer" enum:"yes,no" missing:"Say yes or no."`
	Request doc.JSON `json:"request" is:"exact"`
	Later   line     `json:"later" is:"apart"`
}

func TestTypedWordsAreMadeFitToStore(t *testing.T) {
	t.Parallel()
	typed := []string{" ", "a\x00\xff"}
	untidy := form{Text: " é\r\né ", Names: typed, Ref: " a\x00 ", Email: " Bo <BO@x.example>", Later: line{Owner: "@"}}
	want := form{Text: "é\né", Names: []string{"a\uFFFD"}, Ref: "a\x00", Email: "bo@x.example", Later: line{Owner: "@"}}
	if err := input.Check(&untidy); err != nil || !reflect.DeepEqual(untidy, want) || typed[0] != " " {
		t.Errorf("it became %+v, and the caller's list %q: %v", untidy, typed, err)
	}
	blank := form{Names: []string{" "}}
	if err := input.Check(&blank); err != nil || blank.Names != nil {
		t.Errorf("a list of blanks became %#v: %v", blank.Names, err)
	}
}

func TestAFormHasItsOwnWordsForProblems(t *testing.T) {
	t.Parallel()
	c := input.Checker{TooLong: func(longest int) string { return fmt.Sprintf("Use %d.", longest) }}
	c.Check(&form{Text: "abcd", Names: []string{"", "abcd"}, Ref: "éé", Email: `"a b"@x.example`, Answer: "maybe", Request: doc.JSON(`{"a":1,"a":2}`)})
	const want = "text: Use 3.; names[1]: Use 3.; ref: is longer than the limit of 3 bytes; email: Give an address.; answer: Say yes or no.; " +
		"request: must be valid JSON in which no object has the same name twice"
	if err := c.Err(); err == nil || err.Error() != want {
		t.Errorf("it gave %v", err)
	}
}

type entry struct {
	Name  string   `json:"name" is:"name" most:"4"`
	Note  string   `json:"note" longest:"3"`
	Lines []string `json:"side_effects" is:"name" most:"2"`
}

func TestAFormSaysItsLimitsInSentences(t *testing.T) {
	t.Parallel()
	for want, typed := range map[string]entry{
		"name: Shorten this to 4 bytes or fewer.":           {Name: "abcde"},
		"note: Use at most 3 characters for the note.":      {Note: "abcd"},
		"side_effects: List at most 2 side effects.":        {Lines: []string{"a", "b", "c"}},
		"side_effects: Shorten this to 500 bytes or fewer.": {Lines: []string{"a", strings.Repeat("b", 501)}},
	} {
		if err := input.Form(&typed).Err(); err == nil || err.Error() != want {
			t.Errorf("it gave %v, want %q", err, want)
		}
	}
	lines := []string{" ", " a ", "\r"}
	typed := entry{Name: " e\u0301e\u0301 ", Lines: lines}
	if err := input.Form(&typed).Err(); err != nil || !reflect.DeepEqual(typed, entry{Name: "\u00e9\u00e9", Lines: []string{"a"}}) || lines[1] != " a " {
		t.Errorf("it became %+v, and the caller's list %q: %v", typed, lines, err)
	}
}
