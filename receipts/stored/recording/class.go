package recording

import (
	"cmp"

	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/calls"
)

// statement is what an agent said of its call that bears on its class.
type statement struct {
	typeName  string // ToolCall if it gave none.
	isHigh    bool
	hasAmount bool
	isWrite   bool // It said something that fits only a write, such as what a check should find.
	isRead    bool // Its format has a type for reading, and it has that type.
}

// ClassOf is the class of a call whose agent says nothing more about it.
func ClassOf(c *receipts.Catalogue, call *calls.Call) receipts.Class {
	_, class := classify(c, statement{typeName: receipts.ToolCall}, new(c.ToolFor(call)), call)
	return class
}

// classify gives an action's type as its tool's profile corrects it, with the highest impact that the type,
// the tool or the caller gives. A guess can make a call a look-up, and can never make a write matter less.
func classify(c *receipts.Catalogue, said statement, tool *receipts.ToolProfile, call *calls.Call) (typeName string, _ receipts.Class) {
	untyped := said.typeName == receipts.ToolCall
	stated := c.Type(said.typeName)
	statedHigh := said.isHigh || !untyped && stated.Impact == receipts.High && (stated.Effect != "" || tool.Type != receipts.LookupType)
	if !statedHigh && !said.hasAmount && !said.isWrite {
		mayGuess := tool.ReadsToo || tool.Type == "" && tool.Impact != receipts.High && tool.Amount == "" && !tool.MustCheck
		if tool.Type == receipts.LookupType {
			return receipts.LookupType, receipts.Class{Impact: receipts.None}
		} else if untyped && mayGuess && (said.isRead || call.IsLookup()) {
			return receipts.ToolCall, receipts.Class{Impact: receipts.None, Guessed: true}
		}
	}

	actual := stated
	if tool.Type != "" && tool.Type != receipts.LookupType {
		actual = c.Type(tool.Type)
	}
	class := receipts.Class{
		Impact: actual.Impact, Effect: actual.Effect, WaitMinutes: actual.WaitMinutes, Guessed: actual.Name == receipts.ToolCall,
		MustCheck: tool.MustCheck, Rests: actual.Rests && !tool.MustCheck, TakesWord: tool.TakesWord && !tool.MustCheck,
	}
	hasAmount := said.hasAmount || tool.Amount != ""
	if hasAmount || statedHigh || tool.Impact == receipts.High {
		class.Impact = receipts.High
	}
	if hasAmount {
		class.Effect = cmp.Or(class.Effect, receipts.MovesMoney)
	}
	if untyped {
		return actual.Name, class
	}
	return said.typeName, class
}
