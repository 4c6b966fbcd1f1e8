// An agent of the Vercel AI SDK: node vercel.js ai|ai6 [private]
import { z } from "zod";
import * as shop from "./shop.js";

const [sdk, mode] = process.argv.slice(2);
const { generateText, stepCountIs, tool } = await import(sdk);
const { MockLanguageModelV3 } = await import(`${sdk}/test`);

function model(next) {
  const doGenerate = async () => {
    const calls = next().map((call) => ({ type: "tool-call", toolCallId: call.id, toolName: call.name, input: JSON.stringify(call.input) }));
    return {
      content: [{ type: "reasoning", text: shop.thought }, ...(calls.length ? calls : [{ type: "text", text: shop.answer }])],
      finishReason: { unified: calls.length ? "tool-calls" : "stop" },
      usage: { inputTokens: { total: 1 }, outputTokens: { total: 1 } },
      warnings: [],
    };
  };
  return new MockLanguageModelV3({ modelId: "scripted-1", doGenerate });
}

function settings(functionId, turns) {
  const content = mode === "private" ? { recordInputs: false, recordOutputs: false } : {};
  const ids = { sessionId: shop.conversation, userId: shop.user };
  const telemetry = sdk === "ai6" ? { experimental_telemetry: { isEnabled: true, functionId, metadata: ids, ...content } } : { telemetry: { functionId, ...content } };
  return { model: model(shop.script(...turns)), system: shop.instructions, tools, stopWhen: stepCountIs(9), ...telemetry };
}

const tools = Object.fromEntries(Object.entries(shop.tools).map(([name, { schema, run }]) =>
  [name, tool({ inputSchema: schema, execute: async (input) => run(input), needsApproval: name === shop.needsApproval })]));
tools.ask_helpdesk = tool({
  inputSchema: z.object({ input: z.string() }),
  execute: async ({ input }) => (await generateText({ ...settings("helpdesk", shop.helpdeskTurns), prompt: input })).text,
});

const support = settings("support", shop.turns);
const messages = [{ role: "user", content: shop.prompt }];
const paused = await generateText({ ...support, messages });
const { approvalId } = paused.content.find((part) => part.type === "tool-approval-request");
messages.push(...(paused.responseMessages ?? paused.response.messages), { role: "tool", content: [{ type: "tool-approval-response", approvalId, approved: true }] });
await generateText({ ...support, messages });
