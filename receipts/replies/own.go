package replies

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/interpreter"
	"github.com/tidwall/gjson"

	"github.com/counterfoil-app/counterfoil/receipts/doc"
)

// Rule is a tenant's own way to read a reply.
type Rule struct {
	Name     string  `json:"name" required:"true" is:"name" missing:"Name the rule. Receipts that it decides show this name."`
	Provider string  `json:"provider,omitzero" is:"name"` // Empty matches every provider.
	Tool     string  `json:"tool,omitzero" is:"name"`     // Empty matches every tool.
	When     string  `json:"when"`                        // CEL over http_status, headers, body and error.
	Reading  Reading `json:"reading"`
	Reason   string  `json:"reason,omitzero" is:"name"`
}

// Rules are a tenant's rules, ready to run from any goroutine. The first that matches decides.
type Rules struct{ rules []compiledRule }

type compiledRule struct {
	Rule
	condition *cel.Ast
	program   cel.Program // Nil if the rule is too costly even to prepare.
}

// MostRules is how many rules a tenant may have.
const MostRules = 200

const (
	longestCondition = 4096
	mostValues       = 250_000 // In a body that a rule looks at.
)

// newEnvironment is called for each set of rules, because two checks that share an environment race.
func newEnvironment() (*cel.Env, error) {
	return cel.NewEnv(append(paidFunctions(),
		cel.Variable("http_status", cel.IntType),
		cel.Variable("headers", cel.MapType(cel.StringType, cel.StringType)),
		cel.Variable("body", cel.DynType),
		cel.Variable("error", cel.StringType),
		cel.CrossTypeNumericComparisons(true),
		cel.ParserExpressionSizeLimit(longestCondition),
	)...)
}

// Check says why a condition may not be saved. It is stricter than Compile, which must take whatever was saved before.
func Check(when string) error {
	env, err := newEnvironment()
	if err != nil {
		return err
	}
	rule, err := compile(env, Rule{When: when, Reading: Accepted})
	if err != nil {
		return err
	}
	if err := checkPatterns(rule.condition.NativeRep()); err != nil {
		return err
	}
	if _, exhausted := (&Rules{[]compiledRule{rule}}).match(Call{}, Reply{}); exhausted != nil {
		return fmt.Errorf("%w, even on an empty reply", errTooCostly)
	}
	return nil
}

// Compile prepares rules. An error names the rule and what is wrong with it. A rule's cost is never an error:
// one that is too costly runs out on every reply that it is for.
func Compile(rules []Rule) (*Rules, error) {
	if len(rules) > MostRules {
		return nil, fmt.Errorf("there are %d rules, and the limit is %d", len(rules), MostRules)
	}
	env, err := newEnvironment()
	if err != nil {
		return nil, err
	}
	var own Rules
	for i, rule := range rules {
		if rule.Name = strings.TrimSpace(rule.Name); rule.Name == "" {
			return nil, fmt.Errorf("rule %d has no name", i+1)
		}
		compiled, err := compile(env, rule)
		if err != nil && !errors.Is(err, errTooCostly) {
			return nil, fmt.Errorf("rule %q: %w", rule.Name, err)
		}
		own.rules = append(own.rules, compiled)
	}
	return &own, nil
}

func compile(env *cel.Env, rule Rule) (compiledRule, error) {
	usual := lookUp(signOfReading, string(rule.Reading))
	if usual == silent {
		return compiledRule{}, fmt.Errorf("%q is not one of the readings %s, %s, %s, %s, %s and %s", rule.Reading,
			Completed, Accepted, AuthorizationPending, PartiallyCompleted, Failed, OutcomeUnknown)
	}
	rule.Reading, rule.Provider, rule.Tool = meanings[usual].reading, fold(rule.Provider), fold(rule.Tool)
	if rule.Reason = strings.TrimSpace(rule.Reason); rule.Reason == "" {
		rule.Reason = meanings[usual].reason
	}
	if strings.TrimSpace(rule.When) == "" {
		return compiledRule{}, errors.New("it has no condition")
	}
	parsed, issues := env.Parse(rule.When)
	if issues.Err() != nil {
		return compiledRule{}, issues.Err()
	}
	if sizeOfType(ast.NavigateAST(parsed.NativeRep()), map[string]int{"headers": 1}) > largestType {
		return compiledRule{Rule: rule}, fmt.Errorf("%w: it builds a value of more than %d lists and maps, one inside another", errTooCostly, largestType)
	}
	checked, issues := env.Check(parsed)
	if issues.Err() != nil {
		return compiledRule{}, issues.Err()
	}
	if result := checked.OutputType(); !result.IsAssignableType(cel.BoolType) {
		return compiledRule{}, fmt.Errorf("its condition must be true or false, and gives a value of type %s", result)
	}
	makePay(checked.NativeRep())
	program, err := env.Program(checked, cel.CostLimit(mostSteps))
	return compiledRule{rule, checked, program}, err
}

var signOfReading = map[string]sign{
	"completed": finished, "accepted": pending, "authorizationpending": awaiting,
	"partiallycompleted": partial, "failed": failed, "outcomeunknown": lost,
}

// match finds the first rule that holds, and any before it that ran out of cost and so might have held.
func (own *Rules) match(call Call, reply Reply) (matched, exhausted *compiledRule) {
	if own == nil {
		return nil, nil
	}
	var variables map[string]any
	work := workForReply
	for i := range own.rules {
		rule := &own.rules[i]
		if rule.Provider != "" && !spells(call.Provider, rule.Provider) || rule.Tool != "" && !spells(call.Tool, rule.Tool) {
			continue
		}
		if rule.program == nil || work <= 0 {
			exhausted = rule
			continue
		}
		if variables == nil {
			variables = variablesOf(reply)
		}
		allowed := newAllowance(workForRule)
		variables[allowanceName] = allowed
		holds, details, err := rule.program.Eval(variables)
		if holds == types.True {
			return rule, exhausted
		}
		if errors.As(err, new(interpreter.EvalCancelledError)) {
			exhausted = rule
		}
		work -= workForRule - max(0, allowed.left)
		if steps := details.ActualCost(); steps != nil {
			work -= workForStep * int(min(*steps, mostSteps))
		}
	}
	return nil, exhausted
}

// variablesOf decodes the body only if a rule looks at it, and then once.
func variablesOf(reply Reply) map[string]any {
	headers := map[string]string{}
	for name, value := range reply.Headers.Parse().Map() {
		if value.IsArray() {
			value = value.Get("0")
		}
		headers[strings.ToLower(name)] = value.String()
	}
	return map[string]any{
		"http_status": reply.HTTPStatus, "error": reply.Error, "headers": headers,
		"body": sync.OnceValue(func() any {
			body := reply.Body.Parse()
			if packed := gjson.Parse(body.Str); packed.Type == gjson.JSON && doc.JSON(body.Str).Depth() <= deepest && gjson.Valid(body.Str) {
				body = packed
			}
			return celValue(body, newAllowance(mostValues))
		}),
	}
}

// celValue keeps whole numbers whole, so that a rule can tell long ids apart.
func celValue(value gjson.Result, allowed *allowance) any {
	allowed.spend(1)
	switch {
	case value.IsObject():
		members := map[string]any{}
		for key, member := range value.ForEach {
			members[key.Str] = celValue(member, allowed)
		}
		return members
	case value.IsArray():
		items := []any{}
		for _, item := range value.ForEach {
			items = append(items, celValue(item, allowed))
		}
		return items
	}
	if whole, err := strconv.ParseInt(value.Raw, 10, 64); err == nil {
		return whole
	}
	return value.Value()
}
