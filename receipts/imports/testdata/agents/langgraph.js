// A LangGraph agent. One tool interrupts the graph and runs again when it resumes, and one hands over to another node.
import { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { AIMessage, ToolMessage } from "@langchain/core/messages";
import { tool } from "@langchain/core/tools";
import { Command, getCurrentTaskInput, interrupt, MemorySaver, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { createReactAgent } from "@langchain/langgraph/prebuilt";
import { z } from "zod";
import * as shop from "./shop.js";

class Scripted extends BaseChatModel {
  constructor(turns) {
    super({});
    this.next = shop.script(...turns);
  }
  _llmType() {
    return "scripted";
  }
  bindTools() {
    return this;
  }
  async _generate() {
    const tool_calls = this.next().map(({ name, id, input }) => ({ name, id, args: input }));
    return { generations: [{ text: "", message: new AIMessage({ content: tool_calls.length ? shop.thought : shop.answer, tool_calls }) }] };
  }
}

// A tool may answer with a command, which can carry the whole conversation.
const command = (content, config, more) => new Command({
  update: { messages: [...getCurrentTaskInput(config).messages, new ToolMessage({ content, tool_call_id: config.toolCall.id })] }, ...more,
});

const tools = Object.entries(shop.tools).map(([name, { schema, run }]) => tool(async (input, config) => {
  if (name === shop.needsApproval) interrupt({ question: "CANARY-question" });
  return name === "close_ticket" ? command(JSON.stringify(run(input)), config) : run(input);
}, { name, schema }));
const agent = (name, turns) => createReactAgent({ name, llm: new Scripted(turns), tools, prompt: shop.instructions });
tools.push(
  tool(async ({ input }) => (await agent("helpdesk", shop.helpdeskTurns).invoke({ messages: [input] })).messages.at(-1).content,
    { name: "ask_helpdesk", schema: z.object({ input: z.string() }) }),
  tool(async (_, config) => command("Transferred", config, { goto: "farewell", graph: Command.PARENT }),
    { name: "transfer_to_farewell", schema: z.object({}) }),
);

const graph = new StateGraph(MessagesAnnotation)
  .addNode("support", agent("support", [...shop.turns, ["transfer_to_farewell"]]), { ends: ["farewell"] })
  .addNode("farewell", () => ({}))
  .addEdge(START, "support")
  .compile({ checkpointer: new MemorySaver() });
const config = { configurable: { thread_id: shop.conversation }, metadata: { user_id: shop.user } };
await graph.invoke({ messages: [shop.prompt] }, config);
await graph.invoke(new Command({ resume: true }), config);
