// A hand-written agent under LangSmith's wrappers, which export through OpenTelemetry alone: node langsmith.js
import { Client } from "langsmith";
import { initializeOTEL } from "langsmith/experimental/otel/setup";
import { traceable } from "langsmith/traceable";
import * as shop from "./shop.js";

const { DEFAULT_LANGSMITH_SPAN_PROCESSOR: processor } = initializeOTEL();
const client = new Client();

function agent(name, turns) {
  const next = shop.script(...turns);
  return traceable(async () => {
    for (let calls = next(); calls.length; calls = next()) {
      await Promise.allSettled(calls.map((call) => traceable(async (input) =>
        call.name === "ask_helpdesk" ? agent("helpdesk", shop.helpdeskTurns) : shop.tools[call.name].run(input),
      { name: call.name, run_type: "tool", client })(call.input)));
    }
    return shop.answer;
  }, { name, client, metadata: { thread_id: shop.conversation, user_id: shop.user } })(shop.prompt);
}

await agent("support", shop.turns);
await client.awaitPendingTraceBatches();
await processor.shutdown();
