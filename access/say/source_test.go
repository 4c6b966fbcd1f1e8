package say

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// sourceFiles parses the module's Go, generated templates included and tests left out.
func sourceFiles(t *testing.T, positions *token.FileSet) (files []*ast.File) {
	t.Helper()
	for _, root := range []string{"access", "handlers", "receipts", "web"} {
		err := filepath.WalkDir(filepath.Join("../..", root), func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") || strings.Contains(path, "testdata") {
				return err
			}
			file, err := parser.ParseFile(positions, path, nil, parser.SkipObjectResolution)
			files = append(files, file)
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return files
}

func literal(node ast.Node) string {
	if basic, is := node.(*ast.BasicLit); is && basic.Kind == token.STRING {
		text, _ := strconv.Unquote(basic.Value)
		return text
	}
	return ""
}

func calledName(call *ast.CallExpr) string {
	if selector, is := call.Fun.(*ast.SelectorExpr); is {
		return selector.Sel.Name
	}
	if name, is := call.Fun.(*ast.Ident); is {
		return name.Name
	}
	return ""
}

// phraseAndFields reads a call of Say or Refuse whose phrase is written out.
func phraseAndFields(call *ast.CallExpr) (phrase Phrase, fields []string) {
	at := slices.IndexFunc(call.Args, func(arg ast.Expr) bool { return literal(arg) != "" })
	if !slices.Contains([]string{"Say", "say", "Refuse"}, calledName(call)) || at < 0 || at > 1 || call.Ellipsis.IsValid() {
		return "", nil
	}
	for _, arg := range call.Args[at+1:] {
		if field, is := arg.(*ast.CallExpr); is && calledName(field) == countField {
			fields = append(fields, countField)
		} else if is {
			fields = append(fields, literal(field.Args[0]))
		}
	}
	slices.Sort(fields)
	return Phrase(literal(call.Args[at])), fields
}

var looksLikeID = regexp.MustCompile(`^([a-z_]+)\.[a-z_.]+$`)

func speaks(file *ast.File) bool {
	return slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return strings.HasSuffix(literal(spec.Path), "/access/say") })
}

func TestTheSourceUsesEveryPhraseAndNoOther(t *testing.T) {
	known, sections, used := maps.Clone(english().messages), map[string]bool{}, map[Phrase]bool{}
	maps.Copy(known, staff().messages)
	for phrase := range known {
		sections[looksLikeID.FindStringSubmatch(string(phrase))[1]] = true
	}
	positions := token.NewFileSet()
	for _, file := range sourceFiles(t, positions) {
		ast.Inspect(file, func(node ast.Node) bool {
			text := cmp.Or(reflect.StructTag(literal(node)).Get("missing"), literal(node)) // A request's tag may name a phrase.
			if id := looksLikeID.FindStringSubmatch(text); id != nil && sections[id[1]] {
				if used[Phrase(id[0])] = true; known[Phrase(id[0])] == nil && speaks(file) {
					t.Errorf("%s: en.yaml lacks %s", positions.Position(node.Pos()), id[0])
				}
			}
			if call, is := node.(*ast.CallExpr); is {
				phrase, fields := phraseAndFields(call)
				if message := known[phrase]; phrase != "" && (message == nil || !slices.Equal(fields, FieldsIn(message.Other))) {
					t.Errorf("%s: en.yaml has no %s with the fields %v", positions.Position(node.Pos()), phrase, fields)
				}
			}
			return true
		})
	}
	for phrase := range known {
		if !used[phrase] {
			t.Errorf("nothing says %s", phrase)
		}
	}
}

func TestEveryLanguageHasEveryPhraseWithItsFields(t *testing.T) {
	for _, tag := range BuiltIn {
		translated := builtIn[tag]().messages
		for phrase := range translated {
			if english().messages[phrase] == nil {
				t.Errorf("%s.yaml has %s, and en.yaml has not", tag, phrase)
			}
		}
		for phrase, source := range english().messages {
			message := translated[phrase]
			if message == nil {
				t.Errorf("%s.yaml lacks %s", tag, phrase)
				continue
			}
			fields := FieldsIn(source.Other)
			for _, form := range []string{message.One, message.Few, message.Many, message.Other} {
				if tidy, ok := TidyFields(form, fields); form != "" && (!ok || tidy != form || !slices.Equal(FieldsIn(form), fields)) {
					t.Errorf("%s.yaml: %s must have the fields %v: %s", tag, phrase, fields, form)
				}
			}
		}
	}
}
