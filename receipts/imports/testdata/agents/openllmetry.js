// A hand-written agent under OpenLLMetry's wrappers: node openllmetry.js
import { createRequire } from "node:module";
import * as shop from "./shop.js";

const traceloop = createRequire(import.meta.url)("@traceloop/node-server-sdk");
traceloop.initialize({ appName: "shop", traceloopSyncEnabled: false, silenceInitializationMessage: true });

async function agent(name, turns) {
  const next = shop.script(...turns);
  const ids = { conversationId: shop.conversation, associationProperties: { user_id: shop.user } };
  return traceloop.withAgent({ name, ...ids }, async () => {
    for (let calls = next(); calls.length; calls = next()) {
      await Promise.allSettled(calls.map((call) => traceloop.withTool({ name: call.name }, async (input) =>
        call.name === "ask_helpdesk" ? agent("helpdesk", shop.helpdeskTurns) : shop.tools[call.name].run(input), call.input)));
    }
    return shop.answer;
  }, shop.prompt);
}

await agent("support", shop.turns);
await traceloop.forceFlush();
