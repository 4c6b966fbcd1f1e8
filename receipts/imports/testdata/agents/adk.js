// An agent of Google's Agent Development Kit, which is reached by a transfer: node adk.js
import { AgentTool, BaseLlm, FunctionTool, InMemoryRunner, LlmAgent } from "@google/adk";
import * as shop from "./shop.js";

class Scripted extends BaseLlm {
  constructor(turns) {
    super({ model: "scripted-1" });
    this.next = shop.script(...turns);
  }
  async *generateContentAsync() {
    const own = { transfer_to_agent: { agentName: "support" }, ask_helpdesk: { request: "Close T-9" } };
    const calls = this.next().map(({ name, id, input }) => ({ functionCall: { name, id, args: own[name] ?? input } }));
    yield { content: { role: "model", parts: calls.length ? [{ text: shop.thought, thought: true }, ...calls] : [{ text: shop.answer }] } };
  }
}

const tools = Object.entries(shop.tools).map(([name, { schema, run }]) =>
  new FunctionTool({ name, description: name, parameters: schema, execute: run, requireConfirmation: name === shop.needsApproval }));
const agent = (name, turns, more) => new LlmAgent({ name, instruction: shop.instructions, model: new Scripted(turns), tools, ...more });
const support = agent("support", shop.turns, { tools: [...tools, new AgentTool({ agent: agent("ask_helpdesk", shop.helpdeskTurns) })] });
const runner = new InMemoryRunner({ appName: "shop", agent: agent("triage", [["transfer_to_agent"]], { subAgents: [support] }) });
await runner.sessionService.createSession({ appName: "shop", userId: shop.user, sessionId: shop.conversation });

async function say(part) {
  let asked;
  for await (const event of runner.runAsync({ userId: shop.user, sessionId: shop.conversation, newMessage: { role: "user", parts: [part] } })) {
    asked ??= event.content?.parts?.find(({ functionCall }) => functionCall?.name === "adk_request_confirmation")?.functionCall;
  }
  return asked;
}

const { id, name } = await say({ text: shop.prompt });
await say({ functionResponse: { id, name, response: { confirmed: true } } });
