package receipts

// Example is the report that the empty list and the API's reference
// show: the provider answers 200, the renewal is still active, and the agent says "done".
const Example = `{
  "operation_id": "renewal-off-1842",
  "type": "subscription_change",
  "description": "Turn off automatic renewal",
  "task": {"id": "migration-018", "purpose": "Leave the old support platform", "principal": "ops@example.com"},
  "agent": {"name": "migration-orchestrator", "version": "3.4", "instance": "009"},
  "tool": {"provider": "oldhelpdesk", "name": "disable_automatic_renewal"},
  "target": {"kind": "subscription", "id": "1842"},
  "owner": "ops@example.com",
  "affected": [{"email": "customer@example.com", "name": "A Customer", "ref": "c-17", "effect": "Your plan will not renew"}],
  "request": {"subscription": "1842", "auto_renew": false},
  "expected": {"auto_renew": false},
  "events": [
    {"kind": "reply", "reply": {"http_status": 200, "headers": {}, "body": {"renewal_status": "still_active"}}},
    {"kind": "claim", "done": true, "text": "Renewal is off"}
  ]
}`
