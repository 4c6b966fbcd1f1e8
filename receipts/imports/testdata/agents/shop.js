// The tools and the scripted model's turns that every agent here shares. Whatever begins with CANARY must never be stored.
import { z } from "zod";

export const instructions = "CANARY-instructions";
export const prompt = "CANARY-prompt";
export const thought = "CANARY-thought";
export const answer = "Anything else?"; // What an agent says last.
export const conversation = "thread-7";
export const user = "ada@example.com";

const tool = (input, run) => ({ input, schema: z.object(Object.fromEntries(Object.keys(input).map((name) => [name, z.string()]))), run });

export const tools = {
  get_order: tool({ order_id: "A-1" }, ({ order_id }) => ({ id: order_id, fulfillment_status: "partial" })),
  cancel_reservation: tool({ reservation_id: "ZFA04Y" }, ({ reservation_id }) => ({ reservation_id, status: "cancelled" })),
  update_address: tool({ customer_id: "c-17", city: "Leeds" }, () => ({ ok: false, error: "locked" })),
  send_invoice: tool({ invoice_id: "in-5" }, () => {
    throw new Error("socket hang up");
  }),
  refund_order: tool({ order_id: "A-1" }, ({ order_id }) => ({ id: "re_1", order_id, status: "succeeded" })),
  close_ticket: tool({ ticket_id: "T-9" }, ({ ticket_id }) => ({ ticket_id, status: "closed" })),
};

// The tool that waits for a person, in the frameworks that can.
export const needsApproval = "refund_order";

// script gives a function that answers each turn's calls, and then none.
export function script(...turns) {
  return () => (turns.shift() ?? []).map((name) => ({ name, id: `call_${name}`, input: tools[name]?.input ?? ownInputs[name] ?? {} }));
}

const ownInputs = { ask_helpdesk: { input: "Close T-9" } };

// The calls of one turn run in parallel. ask_helpdesk is another agent, used as a tool.
export const turns = [["get_order", "cancel_reservation"], ["update_address", "send_invoice"], ["ask_helpdesk"], ["refund_order"]];
export const helpdeskTurns = [["close_ticket"]];
