import { createHash, createHmac, generateKeyPairSync, verify } from "node:crypto";
import { expect, test } from "vitest";
import { modelStrategies } from "../../src/evals/recognition/strategies/model-strategies.ts";
import { cliIn } from "../support/cli-in-process.ts";
import { readSample } from "../support/read-sample.ts";
import { resolveTestStrategy } from "../support/run-strategy.ts";
import { startLlmStandIn } from "../support/stand-ins/llm-stand-in.ts";
import { type Received, startLoopback } from "../support/stand-ins/loopback.ts";
import { readSampleReport, samplePdf } from "../support/stand-ins/sample-report.ts";
import { STAND_IN_KEY } from "../support/stand-ins/stand-in.ts";
import { temporaryDirectory } from "../support/temporary-directory.ts";

const { publicKey, privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
const ACCOUNT = {
  type: "service_account",
  project_id: "clinic",
  client_email: "bench@clinic.example",
  private_key: privateKey.export({ type: "pkcs8", format: "pem" }),
};
const GEMINI = "vision:model=vertex/gemini-3.8-flash";

async function withKeyFile(file: object, ...replies: any[]) {
  const vertex = await startLlmStandIn("vertex", readSampleReport);
  const grants: URLSearchParams[] = [];
  const url = await startLoopback(({ bytes }) => {
    grants.push(new URLSearchParams(bytes.toString()));
    return replies.shift() ?? { body: { access_token: STAND_IN_KEY, expires_in: 3599 } };
  });
  const environment = {
    GOOGLE_VERTEX_BASE_URL: vertex.url,
    GOOGLE_VERTEX_LOCATION: "europe-west4",
    GOOGLE_APPLICATION_CREDENTIALS: "key.json",
  };
  const files = { "key.json": { ...file, token_uri: `${url}/token` } };
  const read = (pages = 1) =>
    readSample(`${GEMINI},pagesPerBatch=1,dpi=50`, { environment, files, pages });
  return { vertex, grants, read, tokenUrl: `${url}/token` };
}

test("a service account's key is exchanged once, with a signed grant, and its token is hidden", async () => {
  const { vertex, grants, read, tokenUrl } = await withKeyFile(ACCOUNT);
  vertex.faults.push({ status: 503, body: `No room for ${STAND_IN_KEY}` });
  const result = await read(2);
  expect(result.output.parameters).toHaveLength(6);
  expect(JSON.stringify(result)).not.toContain(STAND_IN_KEY);
  expect(vertex.received[0].headers).not.toHaveProperty("x-goog-api-key");
  expect(grants).toHaveLength(1);
  const [header, claims, signature] = grants[0].get("assertion").split(".");
  const signed = Buffer.from(`${header}.${claims}`);
  expect(verify("sha256", signed, publicKey, Buffer.from(signature, "base64url"))).toBe(true);
  expect(JSON.parse(Buffer.from(claims, "base64url").toString())).toMatchObject({
    iss: ACCOUNT.client_email,
    aud: tokenUrl,
    scope: "https://www.googleapis.com/auth/cloud-platform",
  });
});

test("a token is renewed when it lapses, and a failed exchange is tried again", async () => {
  const lapsing = { body: { access_token: STAND_IN_KEY, expires_in: 1 } };
  const user = { type: "authorized_user", client_id: "i", client_secret: "s", refresh_token: "r" };
  const busy = { status: 503, headers: { "retry-after": "0" }, body: "" };
  const { vertex, grants, read } = await withKeyFile(
    { ...user, quota_project_id: "clinic" },
    busy,
    lapsing,
  );
  vertex.faults.push("rate-limit");
  expect((await read()).output.parameters).toHaveLength(3);
  expect(grants.map((grant) => grant.get("refresh_token"))).toEqual(["r", "r", "r"]);
});

test("a revoked key stops the run, and a file that points elsewhere for credentials is refused", async () => {
  const revoked = { status: 400, body: { error: "invalid_grant" } };
  const { vertex, read } = await withKeyFile(ACCOUNT, revoked);
  expect((await read()).error).toMatchObject({
    kind: "key",
    message: expect.stringContaining("GOOGLE_APPLICATION_CREDENTIALS"),
  });
  expect(vertex.received).toEqual([]);
  for (const file of [{ type: "external_account" }, { ...ACCOUNT, private_key: "cut off" }]) {
    const refused = await withKeyFile(file);
    await expect(refused.read()).rejects.toThrow(/key\.json is not a whole key file/);
    expect(refused.grants).toEqual([]);
  }
});

/** Signature Version 4, worked out again from what arrived. */
function expectedSignature({ method, path, headers, bytes }: Received, secret: string) {
  const hash = (data) => createHash("sha256").update(data).digest("hex");
  const [, scope, names] = /Credential=[^/]+\/(\S+), SignedHeaders=(\S+),/.exec(
    headers.authorization,
  );
  const canonical = [
    method,
    path.split("/").map(encodeURIComponent).join("/"),
    "",
    names
      .split(";")
      .map((name) => `${name}:${headers[name]}\n`)
      .join(""),
    names,
    hash(bytes),
  ].join("\n");
  const toSign = ["AWS4-HMAC-SHA256", headers["x-amz-date"], scope, hash(canonical)].join("\n");
  const sign = (key, part) => createHmac("sha256", key).update(part).digest();
  return [...scope.split("/"), toSign].reduce(sign, `AWS4${secret}`).toString("hex");
}

test("Bedrock's requests are signed over the bytes that are sent, images and all", async () => {
  const bedrock = await startLlmStandIn("bedrock", readSampleReport);
  const { output } = await readSample(
    "vision:model=bedrock/eu.anthropic.claude-haiku-4-5-v1:0,dpi=50",
    {
      environment: {
        ...bedrock.environment,
        AWS_BEARER_TOKEN_BEDROCK: "",
        AWS_ACCESS_KEY_ID: STAND_IN_KEY,
        AWS_SECRET_ACCESS_KEY: "the-secret-half",
        AWS_SESSION_TOKEN: "the-session",
      },
    },
  );
  expect(output.parameters).toHaveLength(3);
  expect(bedrock.requests[0].images).toHaveLength(1);
  const [request] = bedrock.received;
  expect(request.headers["x-amz-security-token"]).toBe("the-session");
  expect(request.headers.authorization).toContain("/eu-central-1/bedrock/aws4_request");
  expect(request.headers.authorization).toContain(expectedSignature(request, "the-secret-half"));
});

test.each([
  ["vertex", "vertex/claude-haiku-4-5@20251001", { GOOGLE_VERTEX_ACCESS_TOKEN: STAND_IN_KEY }],
  ["azure", "azure/gpt-6-luna", { AZURE_OPENAI_API_KEY: "", AZURE_OPENAI_AD_TOKEN: STAND_IN_KEY }],
  ["mistralChat", "mistral/mistral-small-latest", {}],
] as const)("%s is sent pages with a bearer token, as %s", async (provider, model, more) => {
  const service = await startLlmStandIn(provider, readSampleReport);
  const environment = { ...service.environment, ...more };
  const { output } = await readSample(`vision:model=${model},dpi=50`, { environment });
  expect(service.rejections).toEqual([]);
  expect(output.parameters).toHaveLength(3);
  expect(service.requests[0].images).toHaveLength(1);
  expect(service.received[0].headers.authorization).toBe(`Bearer ${STAND_IN_KEY}`);
});

test("Azure's filter is a refusal, and the region that it names is kept", async () => {
  const azure = await startLlmStandIn("azure", readSampleReport);
  const read = () => readSample("vision:model=azure/gpt-6-luna,dpi=50", azure);
  const message = { role: "assistant", content: '{"parameters":[]}' };
  azure.faults.push(
    { status: 400, body: { error: { code: "content_filter", message: "Filtered." } } },
    {
      headers: { "x-ms-region": "Sweden Central" },
      body: { choices: [{ index: 0, message, finish_reason: "stop" }] },
    },
  );
  expect((await read()).error.kind).toBe("refused");
  expect((await read()).stages[0].notes.region).toBe("Sweden Central");
});

test("no region or credential is assumed, and where documents go is said first", async () => {
  const unset = {
    GOOGLE_VERTEX_BASE_URL: "",
    AZURE_OPENAI_ENDPOINT: "",
    AWS_ENDPOINT_URL_BEDROCK_RUNTIME: "",
  };
  const profileOf = async (model: string, providers = {}) => {
    const options = { strategies: modelStrategies, environment: unset, settings: { providers } };
    return (await resolveTestStrategy(`vision:model=${model}`, options)).profile;
  };
  expect((await profileOf("vertex/m")).missingKeys).toEqual([
    "GOOGLE_VERTEX_LOCATION",
    "GOOGLE_VERTEX_PROJECT",
    "GOOGLE_APPLICATION_CREDENTIALS",
  ]);
  expect((await profileOf("bedrock/m")).missingKeys).toEqual([
    "AWS_REGION",
    "AWS_BEARER_TOKEN_BEDROCK",
  ]);
  expect((await profileOf("azure/m")).missingKeys).toEqual([
    "AZURE_OPENAI_ENDPOINT",
    "AZURE_OPENAI_API_KEY",
  ]);
  expect((await profileOf("vertex/m", { vertex: { region: "eu", project: "p" } })).routes).toEqual([
    "Vertex AI is called at aiplatform.eu.rep.googleapis.com, in eu.",
  ]);
  const anywhere = await profileOf("bedrock/global.anthropic.claude-x", {
    bedrock: { region: "eu-west-1" },
  });
  expect(anywhere.routes.join()).toContain("bedrock-runtime.eu-west-1.amazonaws.com");
  expect(anywhere.warnings.join()).toContain("may be answered anywhere");
  await expect(profileOf("bedrock/m", { bedrock: { region: "x.example/" } })).rejects.toThrow(
    "not a region",
  );
  await expect(profileOf("openai/m", { openai: { region: "eu" } })).rejects.toThrow(
    "take a region",
  );

  const vertex = await startLlmStandIn("vertex", readSampleReport);
  const cwd = temporaryDirectory({
    "datasets/d/a.pdf": await samplePdf(),
    "datasets/d/a.truth.json": { parameters: [{ name: "CRP", value: "1" }] },
  });
  const run = await cliIn(
    cwd,
    vertex.environment,
  )(`run --dataset d --strategy ${GEMINI} --dry-run`);
  expect(run.stderr).toMatch(/Vertex AI is called at \S+, in europe-west4\./);
});

test.each([
  ["https://api.eu.mistral.ai", "Mistral is called at api.eu.mistral.ai, in the EU."],
  ["", "Mistral is called at api.mistral.ai, which names no region."],
])("Mistral's region is in view for the base URL %j", async (MISTRAL_BASE_URL, sentence) => {
  const { profile } = await resolveTestStrategy("vision:model=mistral/mistral-small-latest", {
    strategies: modelStrategies,
    environment: { MISTRAL_BASE_URL },
  });
  expect(profile.routes?.join()).toContain(sentence);
});
