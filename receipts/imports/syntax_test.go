package imports

import (
	"slices"
	"strings"
	"testing"
)

func TestBrokenJSONIsExplainedInPlainWords(t *testing.T) {
	t.Parallel()
	type report struct {
		A string `json:"a"`
		B []int  `json:"b"`
	}
	for text, want := range map[string]string{
		`{"a":"x"`:              "ends too soon",
		`{"a":"x"} {}`:          "character 11: more follows",
		"{\"a\":\"é\n\"}":       "line 1, character 8: a closing quote is missing",
		`{"a":"C:\Users"}`:      "backslash",
		`{"a" "x"}`:             "colon is missing",
		"{\n\"a\":\"x\"\n\"b\"": "line 3, character 1: a comma or a closing bracket is missing",
		`{"a":"x",}`:            "comma too many",
		`{"b":[1,]}`:            "comma too many",
		`{"b":[-]}`:             "number is not complete",
		`{"a":}`:                "a value is missing",
		`{a:"x"}`:               "double quotes",
		`{'a':"x"}`:             "double quotes",
		`{"a":“x”}`:             "straight double quotes",
		`{"a":None}`:            "true, false, null",
	} {
		if _, err := Decode[report]([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", text, err, want)
		}
	}

	const sound = 20_000 // So that the file is longer than any buffer.
	read := slices.Collect(entries(strings.NewReader("[\n" + strings.Repeat("{\"a\":1},\n", sound) + "{\"a\":1,\n\"b\" 2},\n{}\n]\n")))
	last := read[len(read)-1]
	if want := "at line 20003: a colon is missing"; last.err == nil || !strings.Contains(last.err.Error(), want) {
		t.Errorf("the file gives %v, want %q", last.err, want)
	}
}
