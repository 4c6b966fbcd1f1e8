// An agent of the OpenAI Agents SDK, which is reached by a handoff: node openai-agents.js [private]
import { Agent, Runner, tool, Usage } from "@openai/agents";
import * as shop from "./shop.js";

function model(turns) {
  const next = shop.script(...turns);
  const finished = { type: "message", role: "assistant", status: "completed", content: [{ type: "output_text", text: shop.answer }] };
  return {
    async getResponse() {
      const calls = next().map(({ name, id, input }) => ({ type: "function_call", callId: id, name, arguments: JSON.stringify(input) }));
      return { usage: new Usage(), output: calls.length ? calls : [finished] };
    },
  };
}

const tools = Object.entries(shop.tools).map(([name, { schema, run }]) =>
  tool({ name, description: name, parameters: schema, execute: async (input) => run(input), needsApproval: name === shop.needsApproval }));
const agent = (name, turns, more) => new Agent({ name, instructions: shop.instructions, model: model(turns), tools, ...more });
const helpdesk = agent("helpdesk", shop.helpdeskTurns).asTool({ toolName: "ask_helpdesk", toolDescription: "Asks the helpdesk" });
const support = agent("support", shop.turns, { tools: [...tools, helpdesk] });
const triage = agent("triage", [["transfer_to_support"]], { handoffs: [support] });

const runner = new Runner({ groupId: shop.conversation, traceIncludeSensitiveData: process.argv[2] !== "private" });
const { state, interruptions } = await runner.run(triage, shop.prompt);
state.approve(interruptions[0]);
await runner.run(triage, state);
