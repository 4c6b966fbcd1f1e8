package imports

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/replies"
)

// agentReceipt is what we read of a credential in the Agent Receipts protocol.
type agentReceipt struct {
	ID     string `json:"id"`
	Issuer struct {
		ID      string `json:"id"`
		Name    string `json:"name"`
		Model   string `json:"model"`
		Session string `json:"session_id"`
	} `json:"issuer"`
	Subject struct {
		Principal identified `json:"principal"`
		Action    struct {
			Type   string           `json:"type"`
			Risk   string           `json:"risk_level"`
			At     receipts.Instant `json:"timestamp"`
			Target struct {
				System   string `json:"system"`
				Resource string `json:"resource"`
			} `json:"target"`
		} `json:"action"`
		Intent struct {
			Prompt string `json:"prompt_preview"`
		} `json:"intent"`
		Outcome       outcome `json:"outcome"`
		Authorization struct {
			Scopes []string `json:"scopes"`
		} `json:"authorization"`
		Delegation struct {
			Parent    string     `json:"parent_receipt_id"`
			Delegator identified `json:"delegator"`
		} `json:"delegation"`
		Chain    place `json:"chain"`
		Rotation struct {
			NewKey string `json:"new_public_key"`
		} `json:"keyRotation"`
	} `json:"credentialSubject"`
	Proof struct {
		Value string `json:"proofValue"`
	} `json:"proof"`
}

type identified struct {
	ID string `json:"id"`
}

type outcome struct {
	Status     string `json:"status"`
	Error      string `json:"error"`
	Reversible *bool  `json:"reversible"`
	Method     string `json:"reversal_method"`
	Window     int32  `json:"reversal_window_seconds"`
}

// place is a receipt's in its chain.
type place struct {
	ID       string `json:"chain_id"`
	Sequence int64  `json:"sequence"`
	Previous string `json:"previous_receipt_hash"`
	Terminal bool   `json:"terminal"`
}

// readTypes are the types of the protocol's taxonomy that change nothing.
var readTypes = []string{"filesystem.file.read", "filesystem.directory.list", "communication.email.read", "data.api.read", "data.database.query"}

// action keeps the signed receipt whole in the appendix. Its outcome is how the call ended, and nothing that the agent told anyone.
func (r *agentReceipt) action(signed doc.JSON) (*receipts.Action, error) {
	subject, done := &r.Subject, &r.Subject.Action
	action := &receipts.Action{
		Type: strings.ReplaceAll(done.Type, ".", "_"), OccurredAt: done.At, Request: doc.JSON(`{"agent_receipt":` + string(signed) + "}"),
		Events: []receipts.Event{{Kind: receipts.KindProgress, Stage: "requested", OccurredAt: done.At}},
		Details: receipts.Details{
			OperationID: r.ID, Parent: receipts.Parent{OperationID: subject.Delegation.Parent},
			Task: receipts.Task{ID: subject.Chain.ID, Instruction: subject.Intent.Prompt, Principal: principalName(subject.Principal.ID)},
			Agent: receipts.Agent{
				Name: cmp.Or(r.Issuer.Name, r.Issuer.ID), Model: r.Issuer.Model, Instance: r.Issuer.Session,
				DelegatedBy: subject.Delegation.Delegator.ID,
			},
			Authority: receipts.Authority{Basis: strings.Join(subject.Authorization.Scopes, ", ")},
			Tool:      receipts.Tool{Provider: done.Target.System, Name: done.Type},
			Target:    receipts.Target{ID: clip(done.Target.Resource, receipts.MostName)},
			Undo:      receipts.Undo{Possible: subject.Outcome.Reversible, How: subject.Outcome.Method},
		},
	}
	if done.Risk == "low" {
		action.ReadType = slices.Contains(readTypes, done.Type)
	} else {
		action.Impact = receipts.High
	}
	if window := subject.Outcome.Window; window > 0 && done.At.Year() < 9000 {
		action.Undo.Until.Time = done.At.Add(time.Duration(window) * time.Second)
	}
	if !slices.Contains([]string{"success", "failure", "pending"}, subject.Outcome.Status) {
		return nil, fault.InvalidField("credentialSubject.outcome.status", "must be one of: success, failure, pending")
	}
	action.Events = append(action.Events, receipts.Event{Kind: receipts.KindReply, Reply: subject.Outcome.reply(), OccurredAt: done.At})
	return action, nil
}

func (o *outcome) reply() *replies.Reply {
	body := `{"status":` + string(doc.Text(o.Status))
	if o.Error != "" {
		body += `,"error":` + string(doc.Text(o.Error))
	}
	return &replies.Reply{Body: doc.JSON(body + "}")}
}

// principalName takes the address out of a URI such as mailto:ann@example.com.
func principalName(uri string) string {
	if strings.Contains(uri, "@") {
		return uri[strings.LastIndexByte(uri, ':')+1:]
	}
	return uri
}

func clip(text string, most int) string { return strings.ToValidUTF8(text[:min(len(text), most)], "") }
