package view_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

func TestEachRoleHasExactlyItsRow(t *testing.T) {
	const all, own, recorded = view.Everywhere, view.Owned, view.Recorded
	for held, want := range map[role.Role]view.Rights{
		role.Owner:    {Layers: all, People: own, Files: own, Requests: own, Terms: all, Drafts: all},
		role.Staff:    {Layers: all, People: all, Files: all, Terms: all, Drafts: all, Cases: all, CaseFiles: all},
		role.Auditor:  {Layers: all},
		role.Security: {Layers: all},
		role.Agent:    {Layers: recorded, Appendix: recorded, People: recorded, Requests: recorded, Terms: recorded},
		role.Verifier: {Check: all},
		role.Reviewer: {Drafts: all},
		role.Admin:    {}, role.Portal: {},
	} {
		if got := view.RightsOf(access.Principal{Roles: role.Set{held}}); got != want {
			t.Errorf("%s has %+v", held, got)
		}
	}
	if view.RightsOf(access.Principal{Roles: role.Set{role.Staff}, Key: id.New[id.Key]()}).Files != view.Nowhere {
		t.Error("a key opens attachments")
	}
}

// planted has one word in each field, by which a view shows what it holds.
func planted() *receipts.Record {
	record := receipts.Record{}
	record.SetRecognised(&listed.Recognised{})
	facts := receipts.Facts{By: receipts.Reporter{Channel: receipts.ByAgent}, Opening: &receipts.OpeningFacts{}}
	record.Extend(receipts.Entry{Kind: receipts.KindAction, Facts: facts}.With(receipts.Content{
		Summary: &receipts.Summary{Type: "refund", Description: "described for ⟦0.0⟧, phone +49 30 90182055"},
		Operational: &receipts.Operational{Key: "bot", Details: &receipts.Details{
			Owner: "⟦1.1⟧", Target: receipts.Target{ID: "targeted"}, Expected: []byte(`{"last_name":"Labelled"}`),
		}},
		Appendix: &receipts.Appendix{Request: []byte(`{"a":"requested"}`)},
		Lines: []listed.Line{
			{Person: listed.Person{Name: "Listed Customer", Effect: "effected"}, As: []listed.Involvement{listed.Affected}},
			{Slot: 1, Person: listed.Person{Email: "owner@acme.example"}, As: []listed.Involvement{listed.Owns}},
		},
	}), time.Unix(1, 0))
	return &record
}

func TestEachReaderSeesExactlyTheirFields(t *testing.T) {
	member := func(email string, held role.Role) access.Principal {
		return access.Principal{Email: email, Roles: role.Set{held}}
	}
	key := func(name string, held role.Role) access.Principal {
		return access.Principal{Name: name, Roles: role.Set{held}, Key: id.New[id.Key]()}
	}
	const layers, people = "described targeted", "Listed 90182055 Labelled effected"
	for name, c := range map[string]struct {
		reader access.Principal
		sees   string
	}{
		"its owner": {member("owner@acme.example", role.Owner), layers + " " + people + " files"}, "another owner": {member("x@acme.example", role.Owner), layers},
		"staff": {member("", role.Staff), layers + " " + people + " files"}, "a staff key": {key("desk", role.Staff), layers + " " + people},
		"an auditor": {member("", role.Auditor), layers}, "security": {member("", role.Security), layers}, "mail": {view.Mail, layers},
		"its agent": {key("bot", role.Agent), layers + " " + people + " requested"}, "another agent": {key("other", role.Agent), ""},
		"a verifier": {key("bank", role.Verifier), "targeted Labelled"}, "an admin": {member("", role.Admin), ""}, "a reviewer": {key("r", role.Reviewer), ""},
	} {
		receipt, _ := view.For(c.reader, planted(), view.Options{OpenAppendix: true})
		shown, err := json.Marshal(receipt)
		if err != nil {
			t.Fatal(err)
		}
		for _, field := range strings.Fields(layers + " " + people + " requested files") {
			sees := strings.Contains(string(shown), field) || field == "files" && receipt.OpensFiles
			if want := slices.Contains(strings.Fields(c.sees), field); sees != want {
				t.Errorf("%s sees %s: %t, want %t", name, field, sees, want)
			}
		}
	}
}

func TestTextThatNobodyLookedUpHidesEveryPossibleName(t *testing.T) {
	const text = "Pay greta holm: 17"
	words := &view.Words[string]{Text: stored.Of(text)}
	if shown := words.For(view.Mail); strings.Contains(shown, "holm") || !strings.Contains(shown, "17") {
		t.Errorf("unrecognised text reads %q", shown)
	}
	words.SetRecognised(&listed.Recognised{})
	if shown := words.For(view.Mail); shown != text {
		t.Errorf("text that names no customer reads %q", shown)
	}
}

func TestExactWordsOpenOnlyByTheTable(t *testing.T) {
	for kind, want := range map[view.Kind]struct{ anyones, own role.Set }{
		view.People:    {role.Set{role.Staff}, role.Set{role.Owner, role.Agent}},
		view.Requests:  {nil, role.Set{role.Owner, role.Agent}},
		view.Terms:     {role.Set{role.Owner, role.Staff}, role.Set{role.Agent}},
		view.Drafts:    {role.Set{role.Owner, role.Staff, role.Reviewer}, nil},
		view.Cases:     {role.Set{role.Staff}, nil},
		view.CaseFiles: {role.Set{role.Staff}, nil},
	} {
		for _, held := range slices.Concat(role.OfKeys, role.OfMembers) {
			for _, isOwn := range []bool{false, true} {
				shown, allowed := view.Exact(access.Principal{Roles: role.Set{held}}, kind, isOwn, stored.Of("words"))
				if may := want.anyones.Has(held) || isOwn && want.own.Has(held); allowed != may || (shown != "") != may {
					t.Errorf("%s, of kind %d, own %t: %q, %t", held, kind, isOwn, shown, allowed)
				}
			}
		}
	}
}
