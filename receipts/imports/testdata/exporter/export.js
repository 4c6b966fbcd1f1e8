// Makes an agent's trace with the OpenTelemetry SDK, and exports it: node export.js http|proto URL KEY
import { context, trace, SpanKind, SpanStatusCode } from "@opentelemetry/api";
import { resourceFromAttributes } from "@opentelemetry/resources";
import { BasicTracerProvider, BatchSpanProcessor } from "@opentelemetry/sdk-trace-base";

const [encoding, url, key] = process.argv.slice(2);
const { OTLPTraceExporter } = await import(`@opentelemetry/exporter-trace-otlp-${encoding}`);
const exporter = new OTLPTraceExporter({ url, headers: { Authorization: `Bearer ${key}` }, compression: "gzip" });
const provider = new BasicTracerProvider({
  resource: resourceFromAttributes({ "service.name": "node-agent" }),
  spanProcessors: [new BatchSpanProcessor(exporter)],
});
const start = (name, parent, attributes, kind) =>
  provider.getTracer("test").startSpan(name, { attributes, kind }, parent && trace.setSpan(context.active(), parent));

const outer = start(`execute_tool ${encoding}-parent`, undefined, { "gen_ai.operation.name": "execute_tool" });
const chat = start("chat", outer, { "gen_ai.operation.name": "chat", "gen_ai.input.messages": "CANARY-prompt" });
start("tools/call", chat, {
  "mcp.method.name": "tools/call",
  "gen_ai.tool.name": `${encoding}-child`,
  "gen_ai.tool.call.arguments": JSON.stringify({ charge: encoding }),
  "gen_ai.tool.call.result": JSON.stringify({ status: "pending" }),
}, SpanKind.CLIENT).end();
await provider.forceFlush(); // The child leaves before its ancestors have ended.

chat.end();
outer.setStatus({ code: SpanStatusCode.OK }).end();
await provider.forceFlush();
await provider.shutdown();
