package tools

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/calls"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
	"github.com/counterfoil-app/counterfoil/receipts/tools"
	cataloguepages "github.com/counterfoil-app/counterfoil/web/console/catalogue"
	"github.com/counterfoil-app/counterfoil/web/console/kit"
	"github.com/counterfoil-app/counterfoil/web/ui"
)

// Values is a tool's profile as its forms hold it.
func Values(tool *tools.Tool) url.Values {
	values := cataloguepages.Tools.Values(tool.Profile)
	values.Set("entry", tool.Entry)
	values.Set("proof", string(tool.Proof))
	return values
}

// choiceFields are those of Values that a row's buttons send, besides the answer itself.
var choiceFields = []string{
	"entry", "title", "type", "reads_too", "target", "target_kind", "amount", "minor_units", "currency", "email", "ref", "full_name",
}

func toolName(tool *tools.Tool) string { return kit.Joined(" at ", tool.Name, tool.Provider) }

func toolTitle(tool *tools.Tool) string {
	return cmp.Or(tool.Profile.Title, new(calls.ParseName(tool.Name)).Title(), tool.Name)
}

func proofWords(proof tools.Proof) string {
	if connector, checks := proof.Connector(); checks {
		return "The connector " + string(connector) + " checks it"
	}
	if proof == tools.ProvidersWord {
		return "The provider’s word is enough"
	}
	return "A person must look"
}

// proofKeys are the answers that a row offers beside the proposed one, with their keys.
var proofKeys = []struct {
	proof tools.Proof
	key   string
}{{tools.ProvidersWord, "w"}, {tools.PersonLooks, "p"}}

func proofOptions(connectors []receipts.ConnectorName) (options []ui.Option) {
	for _, connector := range connectors {
		proof := tools.CheckedBy(connector)
		options = append(options, ui.Option{Value: string(proof), Label: proofWords(proof), Hint: "Only this, or a person, can verify a call."})
	}
	return append(options, ui.Option{
		Value: string(tools.ProvidersWord), Label: proofWords(tools.ProvidersWord),
		Hint: "A call that is reported done stays out of the inbox. If its type is high impact or it has an amount, the agent still may not say “done”.",
	}, ui.Option{
		Value: string(tools.PersonLooks), Label: proofWords(tools.PersonLooks), Hint: "Each call goes to its owner’s inbox, unless evidence comes first.",
	})
}

func typeOptions(types []receipts.ActionType) []ui.Option {
	options := []ui.Option{{Value: receipts.LookupType, Label: "Look-up: it changes nothing"}}
	for _, t := range types {
		options = append(options, ui.Option{Value: t.Name, Label: view.Humane(t.Name) + " (" + string(t.Impact) + " impact)"})
	}
	return options
}

var pathWording = strings.NewReplacer(
	"request.", "", "reply.", "the reply’s ", ".#.", " › ", `\`, "", ".", " › ", string(calls.NoCurrency), "none given", `"`, "",
)

// pathWords says where a value is found, for someone who has never written a path.
func pathWords(path calls.Path) string { return pathWording.Replace(string(path)) }

// fieldOptions are the fields of recent calls, after the path that is chosen now if that is none of them.
func fieldOptions(fields []tools.Field, chosen string) []ui.Option {
	options := []ui.Option{{Label: "None"}}
	if chosen != "" && !slices.ContainsFunc(fields, func(field tools.Field) bool { return string(field.Path) == chosen }) {
		options = append(options, ui.Option{Value: chosen, Label: pathWords(calls.Path(chosen))})
	}
	for _, field := range fields {
		options = append(options, ui.Option{Value: string(field.Path), Label: pathWords(field.Path) + " (" + field.Example + ")"})
	}
	return options
}

// placeWords is where a profile finds each thing, as a row tells it.
func placeWords(profile *receipts.ToolProfile) string {
	named := func(name string, paths ...calls.Path) string {
		words := make([]string, len(paths))
		for i, path := range paths {
			words[i] = pathWords(path)
		}
		return kit.TextIf(kit.Joined("", words...) != "", name+": "+kit.Joined(", ", words...))
	}
	return kit.Joined(" · ", named("Target", profile.Target), named("Amount", profile.Amount),
		kit.TextIf(profile.Amount != "", named("Currency", profile.Currency)),
		named("People", profile.Email, profile.Ref, profile.FullName), kit.TextIf(profile.ReadsToo, "A call that only reads stays a look-up"))
}

func toolIDs(list []tools.Tool) string {
	ids := make([]string, len(list))
	for i := range list {
		ids[i] = string(list[i].ID)
	}
	return strings.Join(ids, " ")
}

func settledWords(tool *tools.Tool) (kind, proof string) {
	switch {
	case !tool.Confirmed && tool.ReadBackBy != "":
		return "As its agents report it", proofWords(tool.Proof)
	case !tool.Confirmed:
		return "As its agents report it", "As its type requires"
	case tool.Profile.Type == receipts.LookupType:
		return kit.TypeLabel(tool.Profile.Type), "It changes nothing"
	default:
		return kit.TypeLabel(tool.Profile.Type), proofWords(tool.Proof)
	}
}

// keyValues is what a key's form holds: what was typed into it, or its defaults with the reader as the likely owner.
func keyValues(frame kit.Frame, key receipts.KeyDefaults, typed url.Values) url.Values {
	if typed.Get("key") == string(key.Key) {
		return typed
	}
	return url.Values{"owner": {cmp.Or(key.Owner, kit.TextIf(frame.Reader.Roles.Can(role.ManageOutcomes), frame.Reader.Email))}, "purpose": {key.Purpose}}
}
