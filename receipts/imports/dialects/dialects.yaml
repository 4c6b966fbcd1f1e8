# How each instrumentation writes a tool call into a span. Nothing is read from a span unless it is named here.
#
# A place is an attribute's name, or NAME#PATH for a part of the JSON in it (the path is gjson's), or one of these:
#   $name, $scope               the span's name, and that of its instrumentation scope
#   $exception                  its status message, and the type and message of its last exception, each on a line
#   $tool, $arguments, $result  what was found for these, as text. Only skip, unnamed, thinks and the endings can use them
# A test is a list. It passes if, in any one item, every place matches its regular expression from end to end.
# A place that is not there is empty text.
#
# marks      The test that shows a tool call, to which the entry then applies. An entry without marks applies to every call.
#            Several entries can apply at once. The first that has a value gives it.
# skip       It looks like a call, and no tool ran.
# unnamed    The tool's name is that of a class, which many tools share.
# thinks     Its arguments and its result are the model's reasoning, and are not kept.
# mcp        The span is an MCP client's or server's.
# blank      What stands for arguments or a result that were not captured.
# position   What stays the same when a paused call is run again, if it has no id.
#
# The endings. The first that passes counts:
# paused     The tool did not run to its end, and waits for a person.
# deferred   The call was handed to something outside the agent.
# refused    The tool or the framework answered with an error.
# broken     It ended in an exception that the span's status does not show.
#
# context    Places that count on any span: the call's own, those above it, and the resource.

- name: Google ADK
  source: adk-python, src/google/adk/telemetry/tracing.py and tools/function_tool.py; @google/adk 2.0, agents/functions.js
  marks:
    - gcp.vertex.agent.tool_call_args: .+
    - {$scope: gcp\.vertex\.agent, $name: execute_tool .+}
    - gen_ai.tool.name: \(merged tools\)
  skip:
    - $tool: \(merged( tools)?\) # A summary of parallel calls, each of which has its own span.
    - $tool: transfer_to_agent
  arguments: [gcp.vertex.agent.tool_call_args]
  result: [gcp.vertex.agent.tool_response]
  blank: '\{\}|<not serializable>|\{"result": ?"<not specified>"\}'
  paused:
    - $result: '\{"error": ?"This tool call requires confirmation.*'
    - $result: '\{"result": ?"Pending User Authorization\."\}'
  refused:
    - $result: '\{"error": ?"This tool call is rejected\."\}'
    - error.type: MCP_TOOL_ERROR
  broken:
    - {$scope: gcp\.vertex\.agent, gen_ai.operation.name: ""} # In JavaScript, a tool that throws leaves its span empty.
  context:
    conversation: [gcp.vertex.agent.session_id]

- name: Pydantic AI
  source: pydantic-ai, pydantic_ai_slim/pydantic_ai/capabilities/instrumentation.py and _instrumentation.py
  marks:
    - {$scope: pydantic-ai, gen_ai.tool.name: .+}
    - pydantic_ai.tool.deferral.name: .+
    - pydantic_ai.tool.failure_stage: .+
    - {gen_ai.tool.name: .+, tool_arguments: .+}
  arguments: [tool_arguments]
  result: [tool_response]
  paused:
    - pydantic_ai.tool.deferral.name: ApprovalRequired
    - $exception: (.*\n)?pydantic_ai\.exceptions\.ApprovalRequired\n.*
  deferred:
    - pydantic_ai.tool.deferral.name: .+
    - $exception: (.*\n)?pydantic_ai\.exceptions\.CallDeferred\n.*
  refused:
    - pydantic_ai.tool.failure_stage: validation
  context:
    agent: [agent_name]

# Version 7 follows the conventions, at the end of this file.
- name: Vercel AI SDK 6
  source: ai 6.0, src/generate-text/execute-tool-call.ts and src/telemetry
  marks:
    - ai.toolCall.name: .+
  tool: [ai.toolCall.name]
  id: [ai.toolCall.id]
  arguments: [ai.toolCall.args]
  result: [ai.toolCall.result]
  context:
    conversation: [ai.telemetry.metadata.sessionId, ai.telemetry.metadata.threadId, ai.telemetry.metadata.conversationId]
    user: [ai.telemetry.metadata.userId]
    agent: [ai.telemetry.functionId]
    model: [ai.model.id]

# LangSmith's session is a project, and not a conversation.
- name: LangSmith
  source: langsmith 0.14 for JavaScript, experimental/otel/translator; the spans of langsmith 0.7 for Python
  marks:
    - langsmith.span.kind: (?i)tool
  tool: [langsmith.trace.name]
  id: [gen_ai.completion#output.tool_call_id, gen_ai.completion#output.kwargs.tool_call_id]
  position: [langsmith.metadata.langgraph_checkpoint_ns]
  arguments: [gen_ai.prompt]
  result: [gen_ai.completion]
  blank: '\{\}'
  read_only: [langsmith.metadata.readOnlyHint]
  context:
    conversation: [langsmith.metadata.thread_id, langsmith.metadata.session_id, langsmith.metadata.conversation_id]
    user: [langsmith.metadata.user_id]
    agent: [langsmith.metadata.lc_agent_name]

- name: OpenInference
  source: >-
    openinference, the instrumentations of LangChain and of the OpenAI Agents SDK, for Python and JavaScript;
    langchain-mcp-adapters, tools.py, which puts a tool's hints in its metadata
  marks:
    - openinference.span.kind: (?i)tool
    - {openinference.span.kind: AGENT, tool.name: .+} # In Python, any run with "agent" in its name has this kind.
  skip:
    - {$name: 'handoff( to .+)?', tool.name: '(handoff_to_.+)?'}
    - {$name: mcp_tools, tool.name: ""} # A listing of a server's tools.
  tool: [tool.name]
  id: [tool.id, tool_call.id, output.value#output.kwargs.tool_call_id, output.value#data.tool_call_id]
  position: [metadata#langgraph_checkpoint_ns]
  arguments: [input.value]
  result: [output.value]
  blank: __REDACTED__
  read_only: [metadata#readOnlyHint]
  paused:
    - $result: FunctionToolResult\(.*type='tool_approval_item'.* # The OpenAI Agents SDK in Python.
  context:
    conversation: [session.id, metadata#thread_id]
    user: [metadata#user_id]
    agent: [agent.name, metadata#lc_agent_name, graph.node.id]
    model: [llm.model_name]

- name: OpenLLMetry for LangChain in Python
  source: openllmetry, opentelemetry/instrumentation/langchain/callback_handler.py
  marks:
    - {traceloop.span.kind: tool, traceloop.entity.input#input_str: .+}
  id: [traceloop.entity.input#kwargs.tool_call_id, traceloop.entity.output#output.kwargs.tool_call_id]
  position: [traceloop.entity.input#metadata.langgraph_checkpoint_ns]
  arguments: [traceloop.entity.input#inputs, traceloop.entity.input#input_str]
  result: [traceloop.entity.output#output]

# It names a tool after its class. Only the message that comes back has the real name.
- name: OpenLLMetry for LangChain in JavaScript
  source: "@traceloop/instrumentation-langchain 0.27, handleToolStart"
  marks:
    - {traceloop.span.kind: task, gen_ai.operation.name: execute_tool}
  tool: [traceloop.entity.output#kwargs.name, traceloop.entity.name]
  unnamed:
    - $tool: Dynamic(Structured)?Tool
  id: [traceloop.entity.output#kwargs.tool_call_id]
  arguments: [traceloop.entity.input#args.0]
  result: [traceloop.entity.output]

- name: OpenLLMetry for MCP
  source: openllmetry, opentelemetry/instrumentation/mcp; @traceloop/instrumentation-mcp 0.27
  marks:
    - {traceloop.span.kind: tool, $scope: .*instrumentation.mcp.*}
  arguments: [traceloop.entity.input#arguments]
  refused:
    - traceloop.entity.output#is_error: "true"

- name: OpenLLMetry, for a function that was called with named arguments alone
  source: openllmetry, traceloop/sdk/decorators/base.py; @traceloop/node-server-sdk 0.27, withEntity
  marks:
    - {traceloop.span.kind: tool, traceloop.entity.input#args: '\[\]'}
  arguments: [traceloop.entity.input#kwargs]

- name: OpenLLMetry
  source: openllmetry, traceloop/sdk/decorators/base.py; @traceloop/node-server-sdk 0.27, withEntity
  marks:
    - traceloop.span.kind: tool
  tool: [traceloop.entity.name]
  arguments: [traceloop.entity.input]
  result: [traceloop.entity.output]
  context:
    conversation: [traceloop.association.properties.thread_id, traceloop.association.properties.session_id]
    user: [traceloop.association.properties.user_id]

- name: LangGraph, under any instrumentation
  source: the spans of @langchain/langgraph 1.7 and of langgraph 1.1 for Python
  skip: # A handoff takes no arguments, and answers with a command that names the next node.
    - $tool: transfer_(back_)?to_.+|DynamicStructuredTool
      $arguments: '(\{\}|\{"input": ?"\{\}"\})?'
      $result: '.*"goto": ?\[?["{].*'
  paused:
    - $exception: (.*\n)?(langgraph\.errors\.)?(Graph|Node)Interrupt\b.*

- name: Tools that a model thinks in
  source: the think tool of tau-bench; MCP's sequential thinking server
  thinks:
    - $tool: (?i)think(_?tool)?|sequential[_-]?thinking

- name: The conventions for MCP
  source: OpenTelemetry semantic conventions, gen-ai/mcp
  marks:
    - mcp.method.name: tools/call
  mcp: true

- name: The conventions for generative AI
  source: OpenTelemetry semantic conventions, gen-ai; @ai-sdk/otel 1.0, src/open-telemetry.ts
  marks:
    - gen_ai.operation.name: execute_tool

# Instrumentations mix these with their own, so they count on every call.
- name: The conventions' attributes, and ours
  source: OpenTelemetry semantic conventions; docs/opentelemetry.md
  tool: [gen_ai.tool.name]
  id: [gen_ai.tool.call.id]
  arguments: [gen_ai.tool.call.arguments]
  result: [gen_ai.tool.call.result]
  method: [http.request.method, http.method]
  provider: [counterfoil.provider, service.peer.name, peer.service]
  type: [counterfoil.type]
  description: [counterfoil.description]
  target: [counterfoil.target]
  refused:
    - error.type: tool_error # An MCP result with isError.
  context:
    conversation: [gen_ai.conversation.id]
    user: [user.email, user.id, enduser.id]
    agent: [gen_ai.agent.name]
    version: [gen_ai.agent.version]
    model: [gen_ai.request.model]
    owner: [counterfoil.owner]
    purpose: [counterfoil.purpose]
