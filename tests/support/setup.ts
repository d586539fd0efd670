import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import fc from "fast-check";

fc.configureGlobal({ seed: 20_240_301 });

// A developer's real keys must never be spent by a test, so every service starts without a key
// and pointed at this server, which turns everything down. A test that needs one starts a stand-in.
const deadEnd = createServer((_, response) =>
  response.writeHead(400).end("No stand-in was started."),
);
await once(deadEnd.listen(0, "127.0.0.1").unref(), "listening");
const DEAD_END = `http://127.0.0.1:${(deadEnd.address() as AddressInfo).port}`;

for (const name of Object.keys(process.env)) {
  if (/_API_KEY$|_PROXY$|^(LANGFUSE|RECBENCH|AWS|AZURE|GOOGLE)_/i.test(name))
    delete process.env[name];
}
// Tests need no certificates, and reading them slows the start of each command that they run.
delete process.env.NODE_EXTRA_CA_CERTS;
for (const name of [
  "OPENAI_BASE_URL",
  "GOOGLE_GEMINI_BASE_URL",
  "ANTHROPIC_BASE_URL",
  "CEREBRAS_BASE_URL",
  "OPENAI_COMPATIBLE_BASE_URL",
  "GOOGLE_VERTEX_BASE_URL",
  "AZURE_OPENAI_ENDPOINT",
  "AWS_ENDPOINT_URL_BEDROCK_RUNTIME",
  "DATALAB_HOST",
  "NANONETS_BASE_URL",
  "MISTRAL_BASE_URL",
  "LANGFUSE_BASE_URL",
]) {
  process.env[name] = DEAD_END;
}
