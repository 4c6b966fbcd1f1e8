package proofs_test

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// The check takes the kind of a subject's last event for its state, so a kind that the query cannot spell would raise a false alarm.
func TestTheCheckKnowsEveryKindOfGateEvent(t *testing.T) {
	t.Parallel()
	tables := map[string]string{
		"TopicApproval": "approvals", "TopicAuthority": "authorities", "TopicConsent": "consents", "TopicStop": "stops",
	}
	query, seen := string(must(os.ReadFile("../../queries/proofs/current_states.sql"))), map[string]bool{}
	for _, name := range must(filepath.Glob("../gate/*.go")) {
		for node := range ast.Preorder(must(parser.ParseFile(token.NewFileSet(), name, nil, 0))) {
			topic, kind, isEvent := gateEvent(node)
			if !isEvent || topic == "TopicPolicy" || topic == "TopicApproval" && kind == "row.State" { // No state, and the state itself.
				continue
			}
			seen[topic] = true
			states := regexp.MustCompile(`SELECT id, .*\s+FROM ` + tables[topic] + ` `).FindString(query)
			if !strings.Contains(states, strings.ReplaceAll(kind, `"`, "'")) {
				t.Errorf("%s logs the kind %s under %s, which ListCurrentStates does not spell", name, kind, topic)
			}
		}
	}
	if len(seen) != len(tables) {
		t.Errorf("events were found only for %v", seen)
	}
}

// gateEvent reads the source of an event[…]{topic: …, kind: …}. A state stands in for the kind.
func gateEvent(node ast.Node) (topic, kind string, isEvent bool) {
	literal, isLiteral := node.(*ast.CompositeLit)
	if !isLiteral || literal.Type == nil || !strings.HasPrefix(types.ExprString(literal.Type), "event[") {
		return "", "", false
	}
	fields := map[string]string{}
	for _, element := range literal.Elts {
		if field, isKeyed := element.(*ast.KeyValueExpr); isKeyed {
			fields[types.ExprString(field.Key)] = types.ExprString(field.Value)
		}
	}
	return fields["topic"], cmp.Or(fields["state"], fields["kind"]), true
}
