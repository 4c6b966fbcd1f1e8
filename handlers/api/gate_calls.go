package api

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db/paging"
	"github.com/counterfoil-app/counterfoil/handlers/respond"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/gate"
	"github.com/counterfoil-app/counterfoil/receipts/input"
)

// permitRefusal is a problem with the gate's reasons.
type permitRefusal struct {
	respond.Problem
	Reasons  gate.Reasons `json:"reasons"`
	Approval uuid.UUID    `json:"approval_id,omitzero" doc:"The approval to wait for."`
}

// withReasons answers a refusal by the gate with its reasons.
func withReasons(serve handler) handler {
	return func(c *call) error {
		err := serve(c)
		if refusal, refused := errors.AsType[*gate.Refusal](err); refused {
			problem := permitRefusal{*respond.Explain(refusal.Unwrap()).Problem(), refusal.Reasons, refusal.Approval}
			return respond.ProblemWith(c, problem.Status, &problem)
		}
		return err
	}
}

// withOptionalBody takes a body that is left out for one with no fields.
func withOptionalBody(serve handler) handler {
	return func(c *call) error {
		c.mayOmitBody = true
		return serve(c)
	}
}

func forReason(end changer[string]) changer[gate.StatedReason] {
	return func(ctx context.Context, p access.Principal, name string, body gate.StatedReason) error {
		return end(ctx, p, name, body.Reason)
	}
}

func (d *door) resumeTask(ctx context.Context, p access.Principal, receipt string, body gate.Resumption) error {
	return d.Gate.Resume(ctx, p, receipt, body.Reason)
}

// waitOf reads how long the caller is willing to wait for news.
func waitOf(c *call) (time.Duration, error) {
	seconds, err := strconv.ParseUint(cmp.Or(strings.TrimSpace(c.QueryParam("wait")), "0"), 10, 16)
	patience := time.Duration(seconds) * time.Second
	if err != nil || patience > gate.LongestWait {
		return 0, fault.InvalidField("wait", "must be a number of seconds from 0 to %.0f", gate.LongestWait.Seconds())
	}
	return patience, nil
}

// awaits reads what the path names, once it has news or the caller's wait is over.
func awaits[Out any](await actor[time.Duration, Out], description string) adapter {
	return gives(func(c *call) (none Out, _ error) {
		patience, err := waitOf(c)
		if err != nil {
			return none, err
		}
		return await(c.ctx, c.caller, c.Param("id"), patience)
	}, description)
}

func (d *door) askToCall(c *call, action *receipts.Action) (gate.CallAnswer, error) {
	patience, err := waitOf(c)
	if err != nil {
		return gate.CallAnswer{}, err
	}
	if err := admitAction(c, action); err != nil {
		return gate.CallAnswer{}, err
	}
	return d.Gate.AskToCall(c.ctx, c.caller, action, patience)
}

func (d *door) listApprovals(c *call) (none paging.Page[gate.Approval], _ error) {
	state := receipts.Code(c.QueryParam("state"))
	if !slices.Contains([]string{"", "pending", string(receipts.ApprovalWaiting)}, state) {
		return none, fault.InvalidField("state", "must be pending, or be left out")
	}
	return d.Gate.Approvals(c.ctx, c.caller, state != "", c.QueryParam("cursor"))
}

type approvalDecision struct {
	Approve *bool `json:"approve" required:"true" missing:"is required, as true or false"`
	gate.Decision
}

func (d *door) decideApproval(ctx context.Context, p access.Principal, name string, body approvalDecision) (gate.Approval, error) {
	if err := p.Require(role.GrantAuthority); err != nil {
		return gate.Approval{}, err
	}
	approval, err := d.Gate.Approval(ctx, p, name)
	if err != nil {
		return approval, err
	}
	if err := input.Check(&body); err != nil {
		return approval, err
	}
	body.Decision.Approve = *body.Approve
	if err := d.Gate.Decide(ctx, p, name, body.Decision); err != nil {
		return approval, err
	}
	return d.Gate.Approval(ctx, p, name)
}

func (d *door) listPolicies(c *call) (paging.Page[gate.PolicyVersion], error) {
	current, err := d.Gate.Policies(c.ctx, c.caller)
	return paging.Page[gate.PolicyVersion]{Items: current}, err
}

func (d *door) listConsents(c *call) (paging.Page[gate.Consent], error) {
	return d.Gate.Consents(c.ctx, c.caller, c.QueryParam("person"), c.QueryParam("cursor"))
}
