// Package dialects reads tool calls out of OpenTelemetry spans, as each instrumentation writes them. What it knows is in dialects.yaml.
package dialects

import (
	"bytes"
	_ "embed"
	"fmt"
	"regexp"
	"slices"

	"go.yaml.in/yaml/v3"
)

//go:embed dialects.yaml
var dialectsFile []byte

// dialect is an entry of dialects.yaml, which explains its fields.
type dialect struct {
	Name, Source string

	Marks, Skip, Unnamed, Thinks      test
	Paused, Deferred, Refused, Broken test

	MCP   bool
	Blank pattern

	Tool, ID, Position, Arguments, Result       []place
	Method, Provider, Type, Description, Target []place
	ReadOnly                                    []place `yaml:"read_only"`

	Context struct{ Conversation, User, Agent, Version, Model, Owner, Purpose []place }
}

var known = load()

func load() (all []*dialect) {
	decoder := yaml.NewDecoder(bytes.NewReader(dialectsFile))
	decoder.KnownFields(true)
	if err := decoder.Decode(&all); err != nil {
		panic(fmt.Errorf("read dialects.yaml: %w", err))
	}
	return all
}

// pattern is a regular expression that must match a whole text. The zero pattern matches nothing.
type pattern struct{ whole *regexp.Regexp }

func (p *pattern) UnmarshalText(text []byte) (err error) {
	if p.whole, err = regexp.Compile(`(?s)^(?:` + string(text) + `)$`); err != nil {
		return fmt.Errorf("compile a pattern: %w", err)
	}
	return nil
}

func (p pattern) matches(text string) bool { return p.whole != nil && p.whole.MatchString(text) }

// test passes if all the conditions of any one of its items hold.
type test []conditions

// conditions are tried in the order in which they are written, so that a cheap one can spare a long search.
type conditions []condition

type condition struct {
	place   place
	pattern pattern
}

func (c *conditions) UnmarshalYAML(mapping *yaml.Node) error {
	for pair := range slices.Chunk(mapping.Content, 2) {
		next := condition{place: place(pair[0].Value)}
		if err := next.pattern.UnmarshalText([]byte(pair[1].Value)); err != nil {
			return err
		}
		*c = append(*c, next)
	}
	return nil
}

func (t test) passes(r *reading) bool {
	fails := func(c condition) bool { return !c.pattern.matches(r.text(c.place)) }
	return slices.ContainsFunc(t, func(all conditions) bool { return !slices.ContainsFunc(all, fails) })
}
