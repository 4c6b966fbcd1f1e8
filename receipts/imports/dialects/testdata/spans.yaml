# Spans of the Python instrumentations, which the tests do not run. Each is written after the source that dialects.yaml names.
# A span without want is no tool call.

- case: ADK, a call
  attributes: {gen_ai.operation.name: execute_tool, gen_ai.tool.name: close_ticket, gen_ai.tool.call.id: adk-1, gcp.vertex.agent.llm_request: "{}",
    gcp.vertex.agent.tool_call_args: '{"id": "T-9"}', gcp.vertex.agent.tool_response: '{"status": "closed"}'}
  want: {tool: close_ticket, id: adk-1, arguments: '{"id":"T-9"}', result: '{"status":"closed"}'}
- case: ADK, with content off
  attributes: {gen_ai.tool.name: close_ticket, gcp.vertex.agent.tool_call_args: "{}", gcp.vertex.agent.tool_response: "{}"}
  want: {tool: close_ticket}
- case: ADK, an exception
  attributes: {gen_ai.tool.name: close_ticket, error.type: TimeoutError, gcp.vertex.agent.tool_call_args: "{}",
    gcp.vertex.agent.tool_response: '{"result": "<not specified>"}'}
  want: {tool: close_ticket, ending: threw, error: TimeoutError}
- case: ADK, waiting for confirmation
  attributes: {gen_ai.tool.name: pay, gcp.vertex.agent.tool_call_args: "{}",
    gcp.vertex.agent.tool_response: '{"error": "This tool call requires confirmation, please approve or reject."}'}
  want: {tool: pay, ending: paused}
- case: ADK, the summary of parallel calls
  attributes: {gen_ai.operation.name: execute_tool, gen_ai.tool.name: (merged tools), gcp.vertex.agent.tool_call_args: N/A}
- case: ADK, the summary under OpenInference
  name: execute_tool (merged)
  attributes: {openinference.span.kind: TOOL, gen_ai.tool.name: (merged tools)}

- case: Pydantic AI, version 2 of its spans
  scope: pydantic-ai
  name: running tool
  attributes: {gen_ai.tool.name: pay, tool_arguments: '{"n":1}', tool_response: paid}
  want: {tool: pay, arguments: '{"n":1}', result: '"paid"'}
- case: Pydantic AI, approval
  attributes: {gen_ai.operation.name: execute_tool, gen_ai.tool.name: pay, pydantic_ai.tool.deferral.name: ApprovalRequired}
  want: {tool: pay, ending: paused}
- case: Pydantic AI, a deferral as an error
  scope: pydantic-ai
  attributes: {gen_ai.tool.name: pay}
  failed: ""
  exception: {exception.type: pydantic_ai.exceptions.CallDeferred}
  want: {tool: pay, ending: deferred}
- case: Pydantic AI, arguments that were not valid
  attributes: {gen_ai.tool.name: pay, pydantic_ai.tool.failure_stage: validation, gen_ai.tool.call.result: Fix the errors and try again.}
  failed: ""
  want: {tool: pay, ending: refused, result: '"Fix the errors and try again."'}

- case: LangSmith, an exception
  attributes: {langsmith.span.kind: tool, langsmith.trace.name: send_invoice, gen_ai.prompt: '{"input":"{''id'': 5}"}', gen_ai.completion: "{}"}
  failed: ""
  exception: {exception.message: "TimeoutError('read')Traceback (most recent call last):\n  File \"dns.py\""}
  want: {tool: send_invoice, arguments: '{"input":"{''id'': 5}"}', ending: threw, error: "TimeoutError('read')"}
- case: LangSmith, an interrupt
  attributes: {langsmith.span.kind: tool, langsmith.trace.name: pay}
  failed: ""
  exception: {exception.type: Exception, exception.message: "GraphInterrupt((Interrupt(value='Sure?'),))"}
  want: {tool: pay, ending: paused}
- case: LangSmith, a handoff
  attributes: {langsmith.span.kind: tool, langsmith.trace.name: transfer_to_billing, gen_ai.prompt: '{"input":"{}"}',
    gen_ai.completion: '{"output":{"graph":"__parent__","goto":"billing"}}'}
- case: LangSmith, a model's turn
  attributes: {langsmith.span.kind: llm, gen_ai.prompt: a prompt}
- case: LangSmith's attributes hold a prompt on anybody else's span
  attributes: {gen_ai.operation.name: execute_tool, gen_ai.tool.name: pay, gen_ai.prompt: a prompt, input.value: a prompt}
  want: {tool: pay}

- case: OpenInference, a tool with agent in its name
  attributes: {openinference.span.kind: AGENT, tool.name: assign_agent, input.value: "{'id': 1}", output.value: '{"type":"tool","data":{"tool_call_id":"c1"}}'}
  want: {tool: assign_agent, id: c1, arguments: '"{''id'': 1}"', result: '{"type":"tool","data":{"tool_call_id":"c1"}}'}
- case: OpenInference, an agent
  attributes: {openinference.span.kind: AGENT, input.value: a prompt}
- case: OpenInference, an interrupt under the status OK
  attributes: {openinference.span.kind: TOOL, tool.name: pay}
  exception: {exception.type: langgraph.errors.GraphInterrupt, exception.message: "(Interrupt(value='Sure?'),)"}
  want: {tool: pay, ending: paused}
- case: OpenInference, an error that only mentions an interrupt
  attributes: {openinference.span.kind: TOOL, tool.name: pay}
  failed: cannot pickle GraphInterrupt
  want: {tool: pay, ending: threw, error: cannot pickle GraphInterrupt}
- case: OpenInference, a command thrown to the parent graph
  attributes: {openinference.span.kind: TOOL, tool.name: pay}
  exception: {exception.message: "Command(update={'messages': [HumanMessage(content='a prompt', additional_kwargs={})]})"}
  want: {tool: pay, ending: threw, error: "[prompts and reasoning are not kept]"}
- case: OpenInference, an exception that the tool dealt with
  attributes: {openinference.span.kind: TOOL, tool.name: pay, output.value: paid}
  exception: {exception.type: Retry}
  want: {tool: pay, result: '"paid"'}
- case: OpenInference, with content hidden and an MCP hint
  attributes: {openinference.span.kind: TOOL, tool.name: tree, input.value: __REDACTED__, output.value: __REDACTED__, metadata: '{"readOnlyHint": true}'}
  want: {tool: tree, read_only: true}
- case: OpenInference, a transfer that is no handoff
  attributes: {openinference.span.kind: TOOL, tool.name: transfer_to_savings, input.value: '{"amount":5}', output.value: '{"goto":"end"}'}
  want: {tool: transfer_to_savings, arguments: '{"amount":5}', result: '{"goto":"end"}'}
- case: OpenAI Agents, a handoff
  name: handoff to support
  attributes: {openinference.span.kind: TOOL, input.value: triage, output.value: support}
- case: OpenAI Agents, a listing of tools
  name: mcp_tools
  attributes: {openinference.span.kind: TOOL, output.value: '["a"]'}
- case: OpenAI Agents, approval
  attributes: {openinference.span.kind: TOOL, tool.name: pay,
    output.value: "FunctionToolResult(tool=FunctionTool(name='pay'), run_item=ToolApprovalItem(agent=Agent(instructions='x'), type='tool_approval_item'))"}
  want: {tool: pay, ending: paused}

- case: OpenLLMetry, named arguments
  attributes: {traceloop.span.kind: tool, traceloop.entity.name: pay, traceloop.entity.input: '{"args": [], "kwargs": {"n": 1}}', traceloop.entity.output: "true"}
  want: {tool: pay, arguments: '{"n":1}', result: "true"}
- case: OpenLLMetry, arguments of both kinds
  attributes: {traceloop.span.kind: tool, traceloop.entity.name: pay, traceloop.entity.input: '{"args": ["A-1"], "kwargs": {"n": 1}}'}
  want: {tool: pay, arguments: '{"args":["A-1"],"kwargs":{"n":1}}'}
- case: OpenLLMetry, LangChain
  attributes: {traceloop.span.kind: tool, traceloop.entity.name: pay, traceloop.entity.output: '{"output": "paid", "kwargs": {}}',
    traceloop.entity.input: '{"input_str": "{''n'': 1}", "metadata": {"a": 1}, "inputs": {"n": 1}, "kwargs": {"tool_call_id": "c1"}}'}
  want: {tool: pay, id: c1, arguments: '{"n":1}', result: '"paid"'}
- case: OpenLLMetry, a result that was cut short
  attributes: {traceloop.span.kind: tool, traceloop.entity.name: pay, traceloop.entity.output: '{"output": {"ok": true}, "kwa',
    traceloop.entity.input: '{"input_str": "5"}'}
  want: {tool: pay, arguments: "5", result: '"{\"output\": {\"ok\": true}, \"kwa"'}
- case: OpenLLMetry, MCP
  scope: opentelemetry.instrumentation.mcp.instrumentation
  attributes: {traceloop.span.kind: tool, traceloop.entity.name: pay, traceloop.entity.input: '{"tool_name": "pay", "arguments": {"n": 1}}',
    traceloop.entity.output: '{"result": "no", "is_error": true}'}
  want: {tool: pay, arguments: '{"n":1}', result: '{"result":"no","is_error":true}', ending: refused}
- case: OpenLLMetry, a task
  attributes: {traceloop.span.kind: task, traceloop.entity.name: plan}

- case: A tool to think in
  attributes: {gen_ai.operation.name: execute_tool, gen_ai.tool.name: think, gen_ai.tool.call.arguments: '{"thought":"x"}', gen_ai.tool.call.result: x}
  want: {tool: think, result: '"[prompts and reasoning are not kept]"'}
- case: A tool's HTTP method
  name: execute_tool orders
  attributes: {gen_ai.operation.name: execute_tool, http.request.method: GET}
  want: {tool: orders, method: GET}
- case: The HTTP method of MCP's transport
  name: tools/call orders
  attributes: {mcp.method.name: tools/call, http.request.method: POST}
  want: {tool: orders}
